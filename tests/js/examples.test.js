// Rows that were picked as a prompt's examples.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab } from "./tab.js";

async function withExample() {
  const tab = await openTab();
  tab.pickExample({ id: "p1", criterion: "", first_label: "b" }, [{ header: "q", text: "When?" }]);
  return [tab, () => tab.draftOf(tab.workspace.value, "")];
}

test("a pair's example takes a reason, and stays", async () => {
  const [tab, draft] = await withExample();
  tab.changeExample(draft(), 0, { ...draft().examples[0], reason: "It names a day." });
  const [{ id, verdict, reason }] = draft().examples;
  assert.deepEqual([id, verdict, reason], ["p1", "B", "It names a day."]);
});

test("a removed example stays quoted only by a prompt that is known to hold it", async () => {
  const [tab, draft] = await withExample();
  const quoted = (source) =>
    tab.inputsOf({ ...tab.workspace.value, sources: [source] }).edits.quotes[""]?.quoted ?? [];
  assert.deepEqual(quoted({ quoted: ["p1"] }), ["p1"]);
  tab.changeExample(draft(), 0, null);
  assert.deepEqual(quoted({ quoted: ["p1"] }), []);
  assert.deepEqual(quoted({ quoted: ["p1"], prompt: "As in: When?" }), ["p1"]);
});
