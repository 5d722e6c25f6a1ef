// Each criterion's own prompt, verdicts and bar.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { catchUp, openTab } from "./tab.js";

const { strToU8, unzipSync, zipSync } = createRequire(new URL("../../js/", import.meta.url))(
  "fflate",
);

const NUMBERS = [...Array(40).keys()];
const verdict = (fails) => (fails ? "fail" : "pass");
const table = (name, head, line) =>
  new File([[head, ...NUMBERS.map((n) => `r${n},${line(n)}`)].join("\n")], name);
// Rows 0 to 9 are rude, and rows 30 to 39 have the facts wrong. Each judge misses one of its own.
const rudeResults = () => table("results.csv", "id,judge", (n) => verdict(n < 9));
const factsResults = (name = "judge") => table("output.csv", `id,${name}`, (n) => verdict(n > 30));
const EACH = [
  [30, 0],
  [1, 9],
];

async function withTwoModes() {
  const tab = await openTab();
  await tab.openFiles([table("rows.csv", "id,answer", (n) => `Reply number ${n} to a customer`)]);
  await catchUp(tab);
  tab.confirmFields(["answer"]);
  const question = {
    criterion: "",
    text: "Did it work?",
    kind: "pass-fail",
    labels: ["pass", "fail"],
  };
  tab.setQuestion(question);
  for (const n of NUMBERS) {
    const tags = n < 10 ? ["rude"] : n >= 30 ? ["facts"] : [];
    const given = { label: verdict(tags.length), tags, ...(n === 3 && { note: "It sneers." }) };
    tab.giveLabels({ row: `r${n}`, criterion: "", chosen: "random", ...given });
  }
  tab.defineTag("rude", "It mocks the customer.");
  for (const criterion of ["rude", "facts"]) {
    tab.makeCriterion(
      { ...question, criterion },
      criterion,
      tab.ownLabels(tab.workspace.value, ""),
    );
  }
  return tab;
}

async function judges(tab) {
  await catchUp(tab);
  const report = JSON.parse(await tab.ask("check.export", { form: "json", row_text: true }));
  return Object.fromEntries(report.judges.map((judge) => [judge.criterion, judge]));
}

test("a draft starts from its mode's definition and another's task, and has its own examples", async () => {
  const tab = await withTwoModes();
  const draft = (criterion) => tab.draftOf(tab.workspace.value, criterion);
  tab.writingFor.value = "facts";
  tab.changePrompt(() => ({ task: "A shop's bot.", conditions: ["It is true."] }));
  tab.startPrompt("rude", false);
  assert.equal(draft("rude").task, "A shop's bot.");
  assert.match(draft("rude").conditions[0], /It mocks the customer\.$/);
  assert.deepEqual(draft("facts").conditions, ["It is true."]);

  const { row, fields, reason } = await tab.ask("prompt.example", {
    draft: draft("rude"),
    verdict: "fail",
  });
  assert.deepEqual([row, reason], ["r3", "It sneers."]);
  tab.pickExample({ id: row, criterion: "rude", first_label: "fail" }, fields, reason);
  const count = async (key) => (await tab.ask("prompt.rows", { draft: draft(key) })).count;
  assert.deepEqual([await count("rude"), await count("facts")], [39, 40]);
});

test("with two prompts out, the user is asked whose verdicts came back", async () => {
  const tab = await withTwoModes();
  tab.noteExported("rude", { prompt: "Is it rude?", quoted: ["r20"] });
  tab.noteExported("facts", { prompt: "Is it true?", quoted: [] });
  // The file is opened under the wrong criterion.
  tab.answers = ["Rude"];
  assert.equal(await tab.addFiles([rudeResults()], "version", { rates: "facts" }), "");
  assert.deepEqual(Object.keys(await judges(tab)), ["rude"]);
  // Now only one is out, so the button is believed.
  assert.equal(await tab.addFiles([factsResults()], "version", { rates: "facts" }), "");
  const { rude, facts } = await judges(tab);
  assert.deepEqual([rude.counts[0], facts.counts], [[29, 0], EACH]);
  const prompts = tab.workspace.value.sources.map(({ prompt }) => prompt);
  assert.deepEqual(prompts, [undefined, "Is it rude?", "Is it true?"]);
  const zip = await (await tab.workspaceFile(tab.workspace.value)).text();
  assert.match(zip, /prompts\/rude\/v1\.mdIs it rude\?.*prompts\/facts\/v1\.mdIs it true\?/s);
});

test("a file that names its criterion goes there, and each criterion has its own bar", async () => {
  const tab = await withTwoModes();
  tab.answers = ["Rude"];
  await tab.addFiles([factsResults("judge_facts")], "version", { rates: "rude" });
  await catchUp(tab);
  await tab.addFiles([rudeResults()], "version");
  const verdicts = async () => Object.values(await judges(tab)).map((one) => one.verdict);
  assert.deepEqual(
    Object.entries(await judges(tab)).map(([key, one]) => [key, one.counts]),
    [
      ["facts", EACH],
      ["rude", EACH],
    ],
  );
  tab.choose({ min_caught: 0.95 });
  assert.deepEqual(await verdicts(), ["trends", "trends"]);
  tab.setBar((await tab.ask("improve.state", { judge: 1 })).bar, { min_caught: 0.9 });
  assert.deepEqual(await verdicts(), ["trends", "trust"]);
});

test("a run outlasts a save from a page that never saw it, and stays away once removed", async () => {
  const tab = await withTwoModes();
  const workspace = { dataset: tab.workspace.value.dataset, rates: "facts" };
  const line = (n) => ({
    id: `r${n}`,
    reply: verdict(n > 30),
    workspace,
    model: "m",
    prompt_hash: "0",
    message_hash: "0",
  });
  const run = {
    "runs/facts/v1.jsonl": strToU8(NUMBERS.map((n) => JSON.stringify(line(n))).join("\n")),
    "prompts/facts/v1.md": strToU8("Is it true?"),
  };
  async function saveOverAndOpen() {
    const saved = await (await tab.workspaceFile(tab.workspace.value)).arrayBuffer();
    const folder = zipSync({ ...run, ...unzipSync(new Uint8Array(saved)) });
    assert.equal(await tab.openFiles([new File([folder], "evals")]), "");
    await catchUp(tab);
    return tab.workspace.value.sources.map(({ prompt }) => prompt);
  }
  for (const _ of [1, 2]) assert.deepEqual(await saveOverAndOpen(), [undefined, "Is it true?"]);
  assert.deepEqual((await judges(tab)).facts.counts, EACH);
  tab.removeSource(tab.workspace.value.sources[1]);
  await catchUp(tab);
  for (const _ of [1, 2]) assert.deepEqual(await saveOverAndOpen(), [undefined]);
});

test("a prompt that was written before the criteria is kept, and can be given to one", async () => {
  const tab = await withTwoModes();
  tab.changePrompt(() => ({ mode: "own", own: "Judge it." }));
  tab.movePrompt("", "rude");
  assert.deepEqual(tab.draftedCriteria(tab.workspace.value), ["rude"]);
  await tab.undo(tab.workspace.value.undo.at(-1));
  assert.deepEqual(tab.draftedCriteria(tab.workspace.value), [""]);
});
