// Versions, the test set and packets, while files are mended, added and merged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { catchUp, openTab } from "./tab.js";

const truth = (n) => (n % 2 ? "pass" : "fail");
const lenient = (n) => (n % 4 ? "pass" : "fail");

function csv(name, count, columns) {
  const line = (n) => [`r${n}`, ...Object.values(columns).map((say) => say(n))].join();
  const lines = Array.from({ length: count }, (_, n) => line(n));
  return new File([[["id", ...Object.keys(columns)].join(), ...lines].join("\n")], name);
}

const question = (n) => `Where is my order number ${n} today?`;

async function opened(file) {
  const tab = await openTab();
  assert.equal(await tab.openFiles([file]), "");
  await catchUp(tab);
  return tab;
}

async function judges(tab) {
  await catchUp(tab);
  return JSON.parse(await tab.ask("check.export", { form: "json", row_text: true })).judges;
}

const mended = (n) => (n === 1 ? "fail" : truth(n));

test("mended and longer labels are no version, and keep the test result", async () => {
  const tab = await opened(csv("labels.csv", 80, { question, human: truth, judge: lenient }));
  await tab.addFiles([csv("v2.csv", 100, { judge: truth })], "version");
  await catchUp(tab);
  const { lock } = await tab.ask("improve.propose", { seen: [], share: 0.5, seed: 1 });
  tab.lockTestSet(lock);
  tab.scoreOnTest(tab.workspace.value.choices.raters.map(({ id }) => id));

  await tab.addFiles(
    [csv("more.csv", 100, { question, human: mended, judge: lenient })],
    "version",
  );
  assert.deepEqual(
    (await judges(tab)).map(({ version, test }) => [version, Boolean(test)]),
    [
      ["more.csv", true],
      ["v2.csv", true],
    ],
  );
});

test("beside the same verdicts, further labels are a copy and the same labels a rerun", async () => {
  const columns = { question, human: truth, judge: lenient };
  const tab = await opened(csv("labels.csv", 80, columns));
  await tab.addFiles([csv("longer.csv", 90, columns)], "version");
  await catchUp(tab);
  await tab.addFiles([csv("again.csv", 90, columns)], "version");
  assert.deepEqual(
    (await judges(tab)).map(({ version }) => version),
    ["longer.csv", "again.csv"],
  );
});

test("mended labels are never taken for a version's verdicts", async () => {
  const tab = await opened(csv("labels.csv", 80, { question, human: truth, judge: lenient }));
  tab.answers = ["A new version"];
  await tab.openFiles([csv("again.csv", 80, { question, human: mended, judge: lenient })]);
  const [first, second] = await judges(tab);
  assert.deepEqual(second.counts, first.counts);
});

test("a resent file removes a label, and Undo brings it back", async () => {
  const tab = await opened(csv("rows.csv", 20, { question }));
  const { packet } = await tab.ask("label.packet", { criterion: "", which: "unlabelled", most: 3 });
  const [one, ...others] = packet.rows.map(({ id, fingerprint }) => ({ row: id, fingerprint }));
  function merge(rows, removed) {
    const { question, fields } = packet;
    const labels = rows.map((row) => ({ ...row, label: "pass" }));
    const reply = { judgewise_labels: 1, author: "Sam", question, fields, labels, removed };
    return tab.mergeLabelsFiles([new Blob([JSON.stringify(reply)])]);
  }
  const held = () => tab.workspace.value.edits.labels.map(({ fingerprint }) => fingerprint).sort();
  await merge([one, ...others], []);
  const all = held();
  tab.answers = ["Use this file's"];
  await merge(others, [one]);
  assert.deepEqual(held(), others.map(({ fingerprint }) => fingerprint).sort());
  await tab.undo(tab.workspace.value.undo.at(-1));
  assert.deepEqual(held(), all);
});
