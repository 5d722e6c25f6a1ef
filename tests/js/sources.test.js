// What storage and a workspace file hold of the user's files. The rows are made up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { catchUp, openTab } from "./tab.js";

const { strFromU8, unzipSync } = createRequire(new URL("../../js/", import.meta.url))("fflate");

const STORAGE_CHARACTERS = 5_000_000;
const HEAD = "human,judge,note\n";

async function open(tab, name, content) {
  assert.equal(await tab.openFiles([new File([content], name)]), "");
  await catchUp(tab);
  return tab;
}

const opened = async (name, content) => open(await openTab(), name, content);
const saved = async (tab) =>
  new Uint8Array(await (await tab.workspaceFile(tab.workspace.value)).arrayBuffer());
const inFile = async (tab, path) => strFromU8(unzipSync(await saved(tab))[path]);

for (const count of [640, 6000]) {
  test(`a workspace of ${count} short rows takes less than a hundredth of localStorage`, async () => {
    const tab = await opened("rows.csv", HEAD + "pass,fail,a long enough to count\n".repeat(count));
    await tab.allSaved();
    assert.equal(
      JSON.parse(tab.storage[`judgewise:workspace:${tab.workspace.value.id}`]).sources.length,
      1,
    );
    assert.ok(100 * JSON.stringify(tab.storage).length < STORAGE_CHARACTERS);
  });
}

test("a source of several pieces travels in a file byte for byte", async () => {
  const rows = HEAD + `pass,pass,${"é😀 ".repeat(1000)}\n`.repeat(460);
  const zip = await saved(await opened("rows.csv", rows));
  assert.equal(await inFile(await opened("saved", zip), "data/rows.csv"), rows);
  const cut = new File([zip.slice(0, zip.length / 2)], "cut.json");
  assert.match(await (await openTab()).openFiles([cut]), /damaged or cut short/);

  const sample = new URL("../fixtures/workspaces/format-2/no-id.judgewise.json", import.meta.url);
  const source = { key: "k", name: "old.csv", base64: Buffer.from(rows).toString("base64") };
  const old = { ...JSON.parse(readFileSync(sample)), sources: [source], choices: {} };
  assert.equal(await inFile(await opened("old.json", JSON.stringify(old)), "data/old.csv"), rows);
});

test("a workspace file holds nothing that was replaced", async () => {
  const tab = await opened("first.csv", `${HEAD}pass,pass,a secret\nfail,pass,b\n`);
  const everything = async () =>
    String(Object.values(unzipSync(await saved(tab))).map((bytes) => strFromU8(bytes)));
  assert.match(await everything(), /a secret/);
  tab.answers = ["Other data"];
  await open(tab, "other.csv", `${HEAD}fail,fail,c\npass,pass,d\npass,fail,e\n`);
  assert.doesNotMatch(await everything(), /a secret/);
});
