// What the row viewer draws, with every fold open. The messages are made up.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../js/", import.meta.url));
const STAND_INS = {
  hooks: `export const useMemo = (make) => make(), useState = (first) => [first],
    useContext = () => true;`,
  "controls.jsx": "export const Scroller = ({ children }) => children;",
};
const { outputFiles } = await createRequire(root)("esbuild").build({
  entryPoints: [`${root}views/viewer/value.jsx`],
  plugins: [
    {
      name: "stand-ins",
      setup(build) {
        const filter = /(hooks|controls\.jsx)$/;
        build.onResolve({ filter }, ({ path }) => ({ path, namespace: "stand-in" }));
        build.onLoad({ filter }, ({ path }) => ({ contents: STAND_INS[path.split("/").at(-1)] }));
      },
    },
  ],
  bundle: true,
  write: false,
  jsx: "automatic",
  jsxImportSource: "preact",
  globalName: "viewer",
});
const { Value } = new Function(`${outputFiles[0].text}; return viewer;`)();

/** The text of the elements, or of those with one class. A fold's preview does not count. */
function textIn(node, only) {
  if (Array.isArray(node)) return node.map((child) => textIn(child, only)).join("");
  if (!node?.props) return only || node == null || node === false ? "" : String(node);
  const { type, props } = node;
  if (typeof type === "function") return textIn(type(props), only);
  if (props.class === "preview-line") return "";
  return textIn(props.children, props.class === only ? undefined : only);
}
const shown = (value, only) =>
  textIn(Value({ value: typeof value === "string" ? value : JSON.stringify(value) }), only);

const CODE = [
  "return a*b*2",
  "x**2 + y**2 in __init__.py",
  "rm -rf build/*.o tmp/*.log",
  "cp *.c *.h src",
  "handlers[0](event)",
  "def f(a):\n    # twice\n    return a *2* 1\n",
  "--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n- old\n+ new",
  "- old\n+ new",
  '{"status": "DECLINED", "status": "OK"}',
];

function seeded(seed) {
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  return { below, pick: (items) => items[below(items.length)] };
}

test("code and diffs keep every character, in a field and in a message", () => {
  for (const text of CODE) {
    assert.equal(shown(text), text);
    assert.equal(shown([{ role: "assistant", content: text }]), `Assistant${text}`);
  }
  assert.equal(shown("# count\nwc -l"), "# countwc -l");
  assert.equal(shown("It is **late** (*very*).\n```\nif (a) {\n```"), "It is late (very).if (a) {");
});

test("every key and value that a tool was given or returned is shown exactly", () => {
  const { below, pick } = seeded(1);
  const keys = ["role", "from", "type", "content", "value", "text", "status", "id", "name"];
  const texts = [...CODE, "**bold**", "> 1. `a`\n\n* b", "  two  spaces ", "user", "tool_use"];
  const ways = [
    (data) => ({ role: "tool", tool_call_id: "c", content: JSON.stringify(data) }),
    (data) => ({ role: "assistant", tool_calls: [{ function: { arguments: data } }] }),
    (data) => ({ type: "function_call_output", output: data }),
    (data) => ({ role: "user", content: [{ type: "tool_result", content: data }] }),
    (data) => ({ role: "user", parts: [{ functionResponse: { response: data } }] }),
    (data) => ({ role: "assistant", parts: [{ type: "tool-pay", input: {}, output: data }] }),
    (data) => ({ from: "observation", value: data }),
  ];
  const record = (depth) =>
    Object.fromEntries(
      Array.from({ length: 4 }, () => [
        pick(keys),
        depth && !below(3) ? record(depth - 1) : pick([pick(texts), pick(texts), 0, false, null]),
      ]),
    );
  const written = (value) =>
    value instanceof Object
      ? Object.entries(value).reduce((all, [key, inner]) => `${all}${key} ${written(inner)}`, "")
      : String(value);
  for (let round = 0; round < 300; round++) {
    const data = record(2);
    const message = pick(ways)(data);
    assert.ok(shown([message]).includes(written(data)), JSON.stringify(message));
  }
});

test("no value is lost, under any mix of the keys that messages have", () => {
  const { below, pick } = seeded(2);
  const words = (text) => text.split(/\s+/);
  const keys = words(`role from type content parts value text name id status refusal tool_calls
    function function_call functionCall toolResult arguments input output result summary data
    kwargs lc thought annotations reasoning_content tool_call_id toolName example`);
  const kinds = words(`user assistant tool ai system function_call message text refusal reasoning
    tool_use tool_result tool-pay constructor`);
  let conversations = 0;
  for (let round = 0; round < 1500; round++) {
    const values = [];
    const value = (depth) => {
      if (depth && below(2)) return below(2) ? record(depth - 1) : [record(depth - 1), value(0)];
      values.push(`v${values.length}w`);
      return values.at(-1);
    };
    const record = (depth) => {
      const names = new Set([pick(["role", "from", "type"]), pick(["content", "text"])]);
      for (let more = below(5); more > 0; more--) names.add(pick(keys));
      const [first, ...others] = names;
      return Object.fromEntries([[first, pick(kinds)], ...others.map((k) => [k, value(depth)])]);
    };
    const row = [record(2)];
    const text = shown(row);
    assert.deepEqual(
      values.filter((one) => !text.includes(one)),
      [],
      JSON.stringify(row),
    );
    if (shown(row, "turns")) conversations++;
  }
  assert.ok(conversations > 250);
});

test("reasoning ends, a refusal is the answer, and citations and a status are shown", () => {
  const said = (content, more) => ({ type: "message", role: "assistant", content, ...more });
  const cited = { type: "output_text", text: "Yes", annotations: [{ title: "Returns policy" }] };
  const row = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Look it up" }] },
    said([cited], { status: "incomplete" }),
    said([{ type: "refusal", refusal: "I cannot" }]),
  ];
  assert.equal(shown(row).split("Look it up").length, 2);
  assert.match(shown(row, "turn"), /^Assistant · incompleteYes.*Returns policy/);
  assert.equal(shown(row, "turn last"), "AssistantI cannot");
  assert.equal(shown([...row, said([])], "turn last"), "");
});

test("a payment is not a message", () => {
  assert.equal(shown({ from: "ACC-1", value: 100 }), "from ACC-1value 100");
});
