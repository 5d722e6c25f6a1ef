// Workspace files and stored workspaces, of this format and the earlier ones.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { catchUp, newStorage, openTab } from "./tab.js";

const { strFromU8, strToU8, unzipSync, zipSync } = createRequire(
  new URL("../../js/", import.meta.url),
)("fflate");

const SAMPLES = new URL("../fixtures/workspaces/", import.meta.url);
const sample = (name) => readFileSync(new URL(name, SAMPLES));
const saved = async (tab) =>
  new Uint8Array(await (await tab.workspaceFile(tab.workspace.value)).arrayBuffer());

async function opened(bytes) {
  const tab = await openTab();
  assert.equal(await tab.openFiles([new File([bytes], "saved")]), "");
  return [tab, await catchUp(tab)];
}

async function report(tab) {
  return JSON.parse(await tab.ask("check.export", { form: "json", row_text: true }));
}

async function assertAsReleased(tab, { reading, aside }, name) {
  const expected = JSON.parse(sample(`format-2/${name}.expected.json`));
  assert.deepEqual([reading.doubts, aside], [[], ""]);
  assert.deepEqual(
    (await report(tab)).judges.map(({ counts }) => counts),
    expected.judges.map(({ counts }) => counts),
  );
  const unlocked = { ...tab.workspace.value, split: null };
  for (const list of ["labels", "corrections", "settled", "reviews"]) {
    const entries = tab.workspace.value.edits[list];
    assert.equal(entries.length, expected[list].length);
    for (const [at, { row, fingerprint }] of entries.entries()) {
      const shown = await tab.askAbout(
        unlocked,
        "label.row",
        { criterion: "", pool: "random", row },
        {},
      );
      const { text } = expected[list][at];
      assert.ok(fingerprint);
      if (text && shown.fields.length)
        assert.ok(
          shown.fields.some((one) => one.text.includes(text.trim())),
          text,
        );
    }
  }
}

for (const file of readdirSync(new URL("format-2/", SAMPLES))) {
  const [name, kind] = file.split(".");
  if (kind === "judgewise") {
    test(`the file ${name} of format 2 opens as it did, and so does its zip`, async () => {
      const [tab, shown] = await opened(sample(`format-2/${file}`));
      await assertAsReleased(tab, shown, name);
      assert.deepEqual(await report((await opened(await saved(tab)))[0]), await report(tab));
    });
  }
  if (kind === "storage") {
    test(`${name} in the storage of format 2 opens as it did, also after Undo and Redo`, async () => {
      const stored = JSON.parse(sample(`format-2/${file}`));
      const tab = await openTab(newStorage(stored.localStorage ?? stored));
      await assertAsReleased(tab, await catchUp(tab), name);
      const steps = tab.workspace.value.undo;
      for (const [press, order] of [
        [tab.undo, steps.toReversed()],
        [tab.redo, steps],
      ]) {
        for (const step of order) {
          await press(step);
          assert.equal(tab.workspace.value.earlier, null);
          assert.ok(!(await catchUp(tab)).aside);
        }
      }
      await assertAsReleased(tab, await catchUp(tab), name);
    });
  }
}

test("rows and labels that a step of format 2 had displaced come back on Undo", async () => {
  const old = JSON.parse(sample("format-2/no-id.judgewise.json"));
  const now = JSON.parse(sample("format-2/title-rows.judgewise.json"));
  const { judgewise, id, name, tools, undo, redo, ...parts } = old;
  const text = JSON.stringify({ ...now, undo: [{ text: "Replaced.", parts }] });
  const items = { "judgewise:current": now.id, [`judgewise:workspace:${now.id}`]: text };
  const tab = await openTab(newStorage(items));
  await assertAsReleased(tab, await catchUp(tab), "title-rows");
  await tab.undo(tab.workspace.value.undo[0]);
  await assertAsReleased(tab, await catchUp(tab), "no-id");
});

test("the same work gives the same bytes, also once it has been opened again", async () => {
  const [tab] = await opened(sample("format-2/packet.judgewise.json"));
  const first = await saved(tab);
  assert.deepEqual(await saved(tab), first);
  assert.deepEqual(await saved((await opened(first))[0]), first);
  const paths = Object.keys(unzipSync(first));
  assert.match(
    String(paths),
    /^judgewise\.json,data\/[^,]+\.csv,labels\/me\.jsonl,labels\/me\.json,labels\/[^,]+\.jsonl,\.gitattributes$/,
  );
});

test("a scored version is still the one that was scored, after a workspace file", async () => {
  const [tab] = await opened(sample("format-2/test-set.judgewise.json"));
  const state = async (own) => (await own.ask("improve.state", { judge: 0 })).locked;
  tab.scoreOnTest((await state(tab)).unscored.map(({ key }) => key));
  const again = await state((await opened(await saved(tab)))[0]);
  assert.deepEqual(again.unscored, []);
  assert.match(again.text, /1 version has been scored/);
});

test("a folder that was unzipped, edited and zipped under its own name opens", async () => {
  const [tab] = await opened(sample("format-2/packet.judgewise.json"));
  const files = unzipSync(await saved(tab));
  const [first, ...lines] = strFromU8(files["labels/me.jsonl"]).split("\n");
  const zipped = (mine) => {
    const all = Object.entries({ ...files, "labels/me.jsonl": strToU8(mine.join("\r\n")) });
    return zipSync(Object.fromEntries(all.map(([path, bytes]) => [`work/${path}`, bytes])));
  };
  const size = (own) => Object.values(own.workspace.value.edits).flat().length;
  assert.equal(size((await opened(zipped(lines)))[0]), size(tab) - 1);

  const damaged = new File([zipped([first, "<<<<<<< HEAD", ...lines])], "work.zip");
  assert.match(
    await (await openTab()).openFiles([damaged]),
    /line 2 of labels\/me\.jsonl is damaged/,
  );
});

test("labels given after a replacement outlast its Undo and the next file", async () => {
  const rows = (what) =>
    new File(
      [
        `id,answer,judge\na,Your ${what} is on its way to you,pass\nb,Your ${what} has been lost in the post,fail`,
      ],
      `${what}.csv`,
    );
  const tab = await openTab();
  tab.answers = ["Other data", "A new version"];
  for (const what of ["parcel", "letter"]) await tab.openFiles([rows(what)]);
  const { fingerprint } = await tab.ask("label.row", { criterion: "", pool: "random", row: "a" });
  tab.giveLabels({ row: "a", criterion: "", fingerprint, label: "fail", chosen: "random" });
  const [stale] = tab.workspace.value.undo;
  await tab.undo(stale);
  assert.match((await catchUp(tab)).aside, /^1 label is set aside/);
  assert.deepEqual(tab.ownLabels(tab.workspace.value, ""), []);

  await tab.addFiles([new File(["id,verdict\na,fail\nb,fail"], "second.csv")], "version");
  await tab.undo(stale);
  assert.equal(tab.workspace.value.sources.length, 2, "A stale notice undoes nothing.");
  await catchUp(tab);
  await tab.openFiles([rows("letter")]);
  assert.equal((await catchUp(tab)).aside, "");
  assert.deepEqual(
    tab.ownLabels(tab.workspace.value, "").map(({ label }) => label),
    ["fail"],
  );
});

test("a step of format 2 whose file storage has lost does not keep the rest from opening", async () => {
  const now = JSON.parse(sample("format-2/title-rows.judgewise.json"));
  const lost = { key: "lost", name: "large.csv", size: 900_000 };
  const undo = [{ text: "Replaced.", parts: { sources: [lost], choices: {} } }];
  const text = JSON.stringify({ ...now, undo });
  const items = { "judgewise:current": now.id, [`judgewise:workspace:${now.id}`]: text };
  const tab = await openTab(newStorage(items));
  await assertAsReleased(tab, await catchUp(tab), "title-rows");
  await tab.undo(tab.workspace.value.undo[0]);
  assert.deepEqual(tab.workspace.value.sources, [lost]);
  await tab.redo(tab.workspace.value.redo[0]);
  await assertAsReleased(tab, await catchUp(tab), "title-rows");
});
