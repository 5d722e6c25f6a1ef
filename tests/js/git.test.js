// A workspace's folder in real git, with two people who label in clones of it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { catchUp, judgewise, openTab } from "./tab.js";

const { unzipSync, zipSync } = createRequire(new URL("../../js/", import.meta.url))("fflate");

const root = mkdtempSync(join(tmpdir(), "judgewise-"));
after(() => rmSync(root, { recursive: true }));

// The judge fails the even rows.
const ROWS = Array.from({ length: 12 }, (_, n) => `r${n},Reply number ${n} to a customer,${n % 2}`);

function git(clone, ...words) {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: "1",
    HOME: root,
  };
  const who = ["-c", "user.name=Made up", "-c", "user.email=made-up@example.invalid"];
  const options = { cwd: join(root, clone), env, encoding: "utf8", stdio: "pipe" };
  return execFileSync("git", [...who, ...words], options).trim();
}

/** Save, unzip over the clone, and commit. Returns the files that changed. */
async function commit(tab, clone) {
  const zip = await tab.workspaceFile(tab.workspace.value);
  for (const [path, bytes] of Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())))) {
    mkdirSync(dirname(join(root, clone, path)), { recursive: true });
    writeFileSync(join(root, clone, path), bytes);
  }
  git(clone, "add", "-A");
  const changed = git(clone, "diff", "--cached", "--name-only");
  git(clone, "commit", "--allow-empty", "-m", "Label");
  return changed.split("\n").filter(Boolean);
}

async function open(tab, clone) {
  const paths = git(clone, "ls-files").split("\n");
  const files = paths.map((path) => [path, readFileSync(join(root, clone, path))]);
  assert.equal(await tab.openFiles([new File([zipSync(Object.fromEntries(files))], "evals")]), "");
  await catchUp(tab);
  return tab;
}

async function label(tab, given) {
  tab.startLabelling(given.r1 ? "random" : "balanced");
  for (const [row, label] of Object.entries(given)) {
    const { fingerprint } = await tab.ask("label.row", { criterion: "", pool: "random", row });
    tab.giveLabels({ row, criterion: "", fingerprint, label, chosen: "random" });
  }
}

async function counts(tab) {
  const report = JSON.parse(await tab.ask("check.export", { form: "json", row_text: true }));
  return report.judges[0].counts;
}

test("people who label in clones merge with no conflict, and each keeps their labels", async () => {
  const owner = await openTab();
  await owner.openFiles([new File([["id,answer,judge", ...ROWS].join("\n")], "rows.csv")]);
  await catchUp(owner);
  owner.confirmFields(["answer"]);
  await label(owner, { r1: "pass" });
  mkdirSync(join(root, "owner"));
  git("owner", "init", "-b", "main");
  await commit(owner, "owner");
  for (const clone of ["ana", "ben"]) git(".", "clone", "owner", clone);

  const [ana, ben] = [await open(await openTab(), "ana"), await open(await openTab(), "ben")];
  assert.equal(ana.userOf(ana.workspace.value), null);
  assert.deepEqual(await commit(ana, "ana"), [], "Opening and saving changes nothing.");
  ana.labelAs("Ana");
  ben.labelAs("Bén");
  // Both label r4, alike, and r5, otherwise.
  await label(ana, { r2: "fail", r4: "fail", r5: "pass", r7: "fail" });
  await label(ben, { r3: "pass", r4: "fail", r5: "fail", r6: "pass" });
  for (const [tab, row] of [
    [ana, "r7"],
    [ben, "r6"],
  ]) {
    tab.setSkipped("", [row === "r7" ? "r8" : "r9"]);
    tab.setUnfinished("notes", { r10: { note: `Unlike ${row}` } });
    tab.setReview({ id: row, judge: null, criterion: "" }, { mark: "unclear", reason: "" });
  }
  await label(owner, { r0: "fail", r1: "pass" });
  assert.deepEqual(await commit(ana, "ana"), ["labels/Ana.json", "labels/Ana.jsonl"]);
  const own = Object.entries(unzipSync(ana.ownFiles(ana.workspace.value)));
  assert.deepEqual(
    own.map(([path, bytes]) => [path, readFileSync(join(root, "ana", path)).equals(bytes)]),
    [
      ["labels/Ana.jsonl", true],
      ["labels/Ana.json", true],
    ],
  );
  assert.equal((await commit(ben, "ben")).length, 2);
  assert.deepEqual(await commit(ben, "ben"), [], "Saving twice gives the same bytes.");
  assert.deepEqual(await commit(owner, "owner"), ["labels/me.jsonl"]);

  git("owner", "config", "core.quotepath", "false");
  for (const clone of ["ana", "ben"]) git("owner", "pull", "--no-rebase", `../${clone}`, "main");

  // Passed by both: r1, r3. Failed by both: r0, r2, r4. The people differ on r5.
  const expected = [
    [2, 1],
    [1, 3],
  ];
  assert.deepEqual(
    JSON.parse(judgewise("check", join(root, "owner"), "--json")).judges[0].counts,
    expected,
  );
  for (const [tab, rows, skipped] of [
    [ana, "r2,r4,r5,r7", "r8"],
    [ben, "r3,r4,r5,r6", "r9"],
    [owner, "r1,r0", ""],
  ]) {
    await open(tab, "owner");
    assert.deepEqual(await counts(tab), expected);
    assert.equal(String(tab.ownLabels(tab.workspace.value, "").map(({ row }) => row)), rows);
    assert.equal(String(tab.skippedRows(tab.workspace.value, "")), skipped);
    assert.deepEqual(await commit(tab, "owner"), []);
  }

  // In a new browser Ana says who she is, and the owner takes a name.
  const again = await open(await openTab(), "owner");
  again.labelAs("ana");
  assert.equal(again.ownLabels(again.workspace.value, "").length, 4);
  assert.throws(() => owner.nameUser("ANA"), /A colleague is called/);
  owner.nameUser("Cy");
  await commit(owner, "owner");
  await open(again, "owner");
  assert.deepEqual([...again.authorsOf(again.workspace.value)].sort(), [
    ["", 4],
    ["Bén", 4],
    ["Cy", 2],
  ]);
  // The old file must not bring back labels that were removed.
  again.removeAuthor("Cy");
  await commit(again, "owner");
  assert.equal(readFileSync(join(root, "owner/labels/Cy.jsonl"), "utf8"), "");
});
