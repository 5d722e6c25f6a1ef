// A correction follows its row through new pastes, removed files and Undo. The rows are made up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { catchUp, openTab } from "./tab.js";

// The judge passes a2, which the person failed. They agree on the other three.
const HEAD = "id,answer,human,judge\n";
const BODY = `a1,It ships on Monday morning,pass,pass
a2,I have no idea at all,fail,pass
a3,Go and ask someone else,fail,fail
a4,It is in stock in every size,pass,pass
`;
const MORE = "a5,We deliver to all of Europe,pass,fail\n";
const VERSION = "id,verdict\na1,pass\na2,fail\na3,fail\na4,pass\n";

async function take(tab, work) {
  assert.ok(!(await work));
  await catchUp(tab);
}

async function corrected(rows) {
  const tab = await openTab();
  await take(tab, tab.checkText(rows));
  const [head] = await tab.ask("rows.heads", { query: { kind: "all", judge: 0 }, rows: [1] });
  tab.setReview(head, { mark: "label-wrong", reason: "" });
  assert.equal(await counts(tab), "3,0,0,1");
  return tab;
}

async function withVersion() {
  const tab = await corrected(HEAD + BODY);
  await take(tab, tab.addFiles([new File([VERSION], "second.csv")], "version"));
  return tab;
}

/** Each judge's table, row by row. */
async function counts(tab) {
  const report = JSON.parse(await tab.ask("check.export", { form: "json", row_text: true }));
  return report.judges.map((judge) => String(judge.counts)).join(" and ");
}

const undoLast = (tab) => take(tab, tab.undo(tab.workspace.value.undo.at(-1)));

for (const [by, written] of [
  ["id", (rows) => rows],
  ["text", (rows) => rows.replace(/^\w+,/gm, "")],
]) {
  test(`edits follow their rows into a longer paste, by their ${by}`, async () => {
    const tab = await corrected(written(HEAD + BODY));
    await take(tab, tab.checkText(written(HEAD + MORE + BODY)));
    assert.equal(await counts(tab), "3,1,0,1");
    assert.match(tab.workspace.value.undo.at(-1).text, /labels and reviews followed their rows/);
    assert.equal(tab.workspace.value.edits.reviews.length, 1);
    await undoLast(tab);
    assert.equal(await counts(tab), "3,0,0,1");
  });
}

test("an edited paste keeps the versions beside it", async () => {
  const tab = await withVersion();
  await take(tab, tab.checkText(HEAD + BODY + MORE));
  assert.match(tab.workspace.value.undo.at(-1).text, /followed their rows/);
  assert.equal(await counts(tab), "3,1,0,1 and 2,1,0,1");
});

test("removing the first file, a version or the only file can be undone", async () => {
  const tab = await withVersion();
  const { sources, edits } = tab.workspace.value;
  for (const removed of [[sources[0]], [sources[1]], sources.toReversed()]) {
    for (const source of removed) {
      await take(tab, tab.removeSource(source));
      assert.ok(tab.workspace.value.undo.at(-1).text.includes(`“${source.name}” was removed.`));
    }
    for (const _ of removed) await undoLast(tab);
    assert.deepEqual([tab.workspace.value.sources, tab.workspace.value.edits], [sources, edits]);
  }
  assert.equal(await counts(tab), "3,0,0,1 and 2,1,0,1");
});
