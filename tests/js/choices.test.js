// Choices that rest on another, when that one changes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { catchUp, openTab } from "./tab.js";

async function opened(bytes) {
  const tab = await openTab();
  assert.equal(await tab.openFiles([new File([bytes], "rows.csv")]), "");
  return [tab, (await catchUp(tab)).reading];
}

test("a pass mark on a judge's numbers does not become a place among grades in words", async () => {
  const [tab, { recipe }] = await opened("id,answer,judge\na,One,0\nb,Two,1\nc,Three,2\n");
  const mark = () => tab.workspace.value.choices.raters[0].threshold;
  const setMark = (threshold) => tab.choose({ raters: [{ ...recipe.raters[0], threshold }] });
  const question = { criterion: "", text: "How good?", kind: "grades" };
  setMark(2);
  tab.setQuestion({ ...question, labels: ["0", "1", "2"] });
  assert.equal(mark(), 2);
  tab.setQuestion({ ...question, labels: ["wrong", "partial", "right"] });
  assert.equal(mark(), undefined);
  setMark(3);
  tab.setQuestion({ ...question, text: "Well?", labels: ["wrong", "partial", "right"] });
  assert.equal(mark(), 3);
});

test("another encoding respells a column of text, which is still shown", async () => {
  const lines = ["pass", "fail"].map((said, n) => `Où est la commande ${n} ?,${said},${said}\n`);
  const [tab, reading] = await opened(`réponse,human,judge\n${lines.join("")}`);
  await tab.setReading(reading, 0, "The encoding was changed.", { encoding: "cp1252" });
  await tab.intakeEnded();
  const { confirmed, choices } = tab.workspace.value;
  assert.deepEqual([confirmed, choices.sources[0].texts], [true, ["rÃ©ponse"]]);
});
