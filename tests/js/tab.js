// js/workspace/ as a browser's tab would load it, with storage in memory and the real Python.
import { execFileSync, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const esbuild = createRequire(path("js/"))("esbuild");
export const { IDBFactory, IDBKeyRange, IDBObjectStore } = createRequire(path("js/"))(
  "fake-indexeddb",
);

const MODULES = "ask changes edits file improve intake labels merging migrate reversing set-aside";
const MORE = "authors bars prompt prompt-start store switching tables tags undo unfinished";
const SAVING = "archive last-answer saved sources";
const STAND_INS = {
  "bridge.js": `export * from "./errors.js";
    import { Refusal } from "./errors.js";
    export const engine = {
      async call(name, args, { blobs = {} } = {}) {
        const { result, refusal, detail } = await python(name, args, blobs);
        if (detail) throw new Error(detail);
        if (refusal) throw new Refusal(refusal);
        return result;
      },
      cancel() {}, forget() {}, holds: () => false,
    };`,
  "address.js": "export function goTo() {} export function carry() {} export function carried() {}",
};

const { outputFiles } = await esbuild.build({
  stdin: {
    resolveDir: path("js/workspace"),
    contents: [...`${MODULES} ${MORE} ${SAVING}`.split(" "), "../ask-user"]
      .map((name) => `export * from "./${name}.js";`)
      .join("\n"),
  },
  plugins: [
    {
      name: "stand-ins",
      setup: (build) =>
        build.onLoad({ filter: /[\\/](bridge|address)\.js$/ }, (file) => ({
          contents: STAND_INS[file.path.split(/[\\/]/).at(-1)],
        })),
    },
  ],
  bundle: true,
  write: false,
  globalName: "tab",
});
const GLOBALS =
  "python localStorage sessionStorage indexedDB IDBKeyRange location document navigator addEventListener";
const load = new Function(...GLOBALS.split(" "), `${outputFiles[0].text}; return tab;`);

const program = process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python";
const child = spawn(path(program), [path("tests/js/engine.py")], {
  env: { ...process.env, PYTHONPATH: path("py"), PYTHONUTF8: "1" },
  stdio: ["pipe", "pipe", "inherit"],
});
const waiting = [];
createInterface(child.stdout).on("line", (line) => waiting.shift()(JSON.parse(line)));
after(() => child.stdin.end());

/** What the command prints. */
export function judgewise(...words) {
  const env = { ...process.env, PYTHONPATH: path("py"), PYTHONUTF8: "1" };
  return execFileSync(path(program), ["-m", "judgewise", ...words], { env, encoding: "utf8" });
}

async function python(name, args, given) {
  const blobs = {};
  for (const [key, blob] of Object.entries(given)) {
    blobs[key] = Buffer.from(await blob.arrayBuffer()).toString("hex");
  }
  child.stdin.write(`${JSON.stringify({ name, args, blobs })}\n`);
  return new Promise((done) => waiting.push(done));
}

/** `beforeChange(key, value)` may throw, as a full storage does. A removal has no value. */
export function newStorage(items = {}, beforeChange = () => {}) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem(key, value) {
      beforeChange(key, value);
      storage[key] = value;
    },
    removeItem(key) {
      beforeChange(key);
      delete storage[key];
    },
  };
  const storage = Object.assign(Object.create(methods), items);
  return storage;
}

/**
 * A hosted page or, with a key, a saved copy. A question is answered with the first of
 * `tab.answers` that it offers, or else its own first.
 */
export async function openTab(storage = newStorage(), { disk = new IDBFactory(), key } = {}) {
  const location = { protocol: key ? "file:" : "https:" };
  const document = { querySelector: () => ({ getAttribute: () => key }) };
  const [navigator, listeners] = [{ userAgent: "" }, {}];
  const listen = (type, listener) => Object.assign(listeners, { [type]: listener });
  const browser = [disk, IDBKeyRange, location, document, navigator, listen];
  const loaded = load(python, storage, newStorage(), ...browser);
  const tab = { ...loaded, storage, disk, key, navigator, listeners, answers: [] };
  await tab.openSaved();
  tab.workspace.subscribe(freeze);
  tab.asked.subscribe((question) => {
    question?.done(
      tab.answers.find((one) => question.answers.includes(one)) ?? question.answers[0],
    );
  });
  return tab;
}

/** A journal would miss a change that is made in place. */
function freeze(value) {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
}

/** What the views do after each change: migrate, accept the reading, and find what is set aside. */
export async function catchUp(tab) {
  await tab.intakeEnded();
  if (tab.workspace.value.earlier) await tab.migrateWorkspace();
  if (!tab.workspace.value.sources.length) return {};
  const reading = await tab.ask("check.read", {});
  if (!tab.workspace.value.confirmed || reading.doubts.length) tab.confirmReading(reading.recipe);
  else tab.keepRecipe(tab.workspace.value.choices, reading);
  return { reading, aside: await tab.findSetAside("") };
}
