// Saved work: the journal, two tabs, full and damaged storage, and the switch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { afterCrash, journals, KEY, labelOf, MARK, onDisk, textOf, withLabels } from "./stored.js";
import { IDBObjectStore, newStorage, openTab } from "./tab.js";

const SAVING = "judgewise:saving";
const LARGE = "pass,fail\n".repeat(3000);

const hear = (tab, key = "") => tab.listeners.storage({ key });
const secondTab = (tab) => openTab(tab.storage, tab);
const nameOf = (tab) => `judgewise:workspace:${tab.workspace.value.id}`;
const rows = (tab) => tab.workspace.value.edits.labels.map(({ row }) => row);
const everything = async (tab) => JSON.stringify([tab.storage, await onDisk(tab.disk)]);

async function label(tab, row, more) {
  tab.giveLabels(labelOf(row, more));
  await tab.allSaved();
}

async function paste(tab, text) {
  tab.update(() => ({ sources: [tab.sourceOfText("rows", text)] }));
  await tab.allSaved();
}

function asksBeforeLeaving(tab) {
  let asked = false;
  tab.listeners.beforeunload({ preventDefault: () => (asked = true) });
  return asked;
}

for (const [where, key] of [["on a host"], ["in a copy", KEY]]) {
  test(`${where}, a label among many is a small write, and the journal is folded in`, async () => {
    const sizes = [];
    const storage = newStorage(
      {},
      (name, text) => name.includes(":workspace:") && sizes.push(text?.length ?? 0),
    );
    const tab = await secondTab(await withLabels(await openTab(storage, { key })));
    sizes.length = 0;
    for (let row = 0; row < 60; row++) await label(tab, row);
    assert.ok(sizes[0] < 500);
    const wholes = sizes.filter((size) => size > 10_000).length;
    assert.ok(wholes >= 1 && wholes <= 3, `${wholes} whole writes`);
    assert.equal(textOf(await afterCrash(tab)), textOf(tab));
  });

  test(`${where}, two tabs that take turns keep each other's labels`, async () => {
    const first = await withLabels(await openTab(newStorage(), { key }));
    const tabs = [first, await secondTab(first)];
    const given = Array.from({ length: 30 }, (_, at) => String(at));
    for (const row of given) {
      await label(tabs[row % 2], row);
      await hear(tabs[1 - (row % 2)]);
    }
    for (const tab of [...tabs, await afterCrash(first)]) {
      assert.deepEqual(rows(tab).slice(500), given);
    }
  });

  test(`${where}, erasing leaves no journal`, async () => {
    const tab = await withLabels(await openTab(newStorage(), { key }));
    await label(tab, "new");
    const before = { ...tab.storage };
    assert.equal(journals(before).length, 1);
    await tab.eraseEverything();
    assert.doesNotMatch(await everything(tab), /journal/);
    assert.deepEqual(journals((await afterCrash(tab, before)).storage), []);
  });
}

test("a label that is given while another tab's is being decrypted goes into a copy", async () => {
  const first = await withLabels(await openTab(newStorage(), { key: KEY }));
  const second = await secondTab(first);
  // Its opening ends with a look at storage, which would find the first label in good time.
  await second.rekey();
  await label(first, "first");
  await label(second, "second");
  await hear(second);
  await second.allSaved();
  assert.match(second.workspace.value.name, /this tab/);
  const stored = (await afterCrash(first)).savedWorkspaces().workspaces;
  assert.deepEqual(stored.map(({ edits }) => edits.labels.at(-1).row).sort(), ["first", "second"]);
});

test("a saved copy encrypts plain work with its journal", async () => {
  const plain = await withLabels(await openTab());
  await label(plain, "new", { note: MARK });
  const copy = await openTab(plain.storage, { disk: plain.disk, key: KEY });
  await copy.allSaved();
  assert.ok(!(await everything(copy)).includes(MARK));
  await label(copy, "later");
  assert.equal(copy.saving.value.elsewhere, "");
  assert.deepEqual(rows(await afterCrash(copy)).slice(500), ["new", "later"]);
});

test("the last answer is fetched as the page opens, and is encrypted with its work", async (t) => {
  globalThis.BUILT = { python: "made up" };
  const plain = await withLabels(await openTab(), 1);
  const { id } = plain.workspace.value;
  await plain.keepAnswer(id, "inputs", { answer: MARK });
  for (const key of [undefined, KEY, KEY]) {
    const tab = await openTab(plain.storage, { disk: plain.disk, key });
    const get = t.mock.method(IDBObjectStore.prototype, "get");
    assert.deepEqual(await tab.readAnswer(id, "inputs"), { answer: MARK });
    assert.equal(get.mock.callCount(), 0);
    t.mock.restoreAll();
    assert.equal(await tab.readAnswer(id, "other inputs"), null);
    const [[, kept]] = await onDisk(tab.disk, "sources");
    assert.equal((await new Blob([kept.encrypted ?? kept]).text()).includes(MARK), !key);
  }
});

test("rows that are removed leave storage at once, however large the workspace", async () => {
  const tab = await withLabels(await openTab());
  await paste(tab, MARK);
  tab.update(() => ({ tools: { score: { file: tab.sourceOfText("cases", MARK) } } }));
  await label(tab, "new");
  tab.update(() => ({ sources: [] }));
  tab.update(() => ({ tools: { score: { file: null } } }));
  await tab.allSaved();
  assert.ok(!(await everything(tab)).includes(MARK));
});

for (const count of [1, 500]) {
  test(`full storage is reported beside ${count} labels, and room mends it`, async () => {
    let full = false;
    const storage = newStorage({}, (_, text) => assert.ok(!(full && text)));
    const tab = await withLabels(await openTab(storage), count);
    await label(tab, "before");
    const before = { ...storage };
    full = true;
    await label(tab, "refused");
    tab.update(() => ({ name: "Written whole" }));
    await label(tab, "refused too");
    assert.deepEqual([tab.saving.value.failed, asksBeforeLeaving(tab)], [true, true]);
    assert.deepEqual({ ...storage }, before);
    full = false;
    await label(tab, "after");
    assert.deepEqual([tab.saving.value.failed, asksBeforeLeaving(tab)], [false, false]);
    assert.equal(textOf(await openTab(storage)), textOf(tab));
  });
}

test("what IndexedDB refused is reported, and goes with the next change", async (t) => {
  const tab = await withLabels(await openTab());
  t.mock.method(IDBObjectStore.prototype, "put", () => {
    throw new DOMException("", "QuotaExceededError");
  });
  await paste(tab, LARGE);
  await label(tab, "refused");
  assert.equal(tab.saving.value.failed, true);
  t.mock.restoreAll();
  await label(tab, "after");
  assert.equal(tab.saving.value.failed, false);
  assert.equal((await onDisk(tab.disk, "sources")).length, 1);
  assert.equal(textOf(await afterCrash(tab)), textOf(tab));
});

test("a damaged journal is mended from IndexedDB, or else kept and offered", async () => {
  const tab = await withLabels(await openTab());
  await label(tab, "new", { note: MARK });
  const [name] = journals(tab.storage);
  const damaged = (change) => ({ ...tab.storage, [name]: change(tab.storage[name]) });
  const [cut, altered] = [
    damaged((text) => text.slice(0, -20)),
    damaged((text) => text.replace("edits", "exits")),
  ];
  for (const items of [cut, altered])
    assert.equal(textOf(await afterCrash(tab, items)), textOf(tab));

  const alone = await openTab(newStorage(altered));
  const [{ why, text }] = alone.saving.value.unreadable;
  assert.match(why, /damaged/);
  assert.ok(text.includes("old499") && text.includes(MARK));
  assert.equal(alone.storage[name], altered[name]);
});

test("a newer version's work is offered as one file, with its journal folded in", async () => {
  const tab = await withLabels(await openTab());
  await label(tab, "new");
  const newer = (text) => text.replace('"judgewise":3', '"judgewise":4');
  const items = { ...tab.storage, [nameOf(tab)]: newer(tab.storage[nameOf(tab)]) };
  const [{ why, text }] = (await openTab(newStorage(items))).saving.value.unreadable;
  assert.match(why, /newer version/);
  assert.equal(text, newer(textOf(tab)));
});

test("the switch empties storage, and turning it on keeps the work of both tabs", async () => {
  const first = await withLabels(await openTab());
  await paste(first, LARGE);
  await label(first, "both");
  const second = await secondTab(first);
  await second.bytesOf(second.workspace.value.sources[0]);
  await first.turnSaving(false);
  await hear(second, SAVING);
  await label(second, "second");
  assert.ok(asksBeforeLeaving(second));
  assert.doesNotMatch(await everything(first), /old499|both/);
  assert.deepEqual(await onDisk(first.disk, "sources"), []);

  await first.turnSaving(true);
  await hear(second, SAVING);
  assert.match(second.saving.value.elsewhere, /this tab now has its own copy/);
  await Promise.all([first.allSaved(), second.allSaved()]);
  await first.deleteWorkspace(first.workspace.value);
  const again = await secondTab(first);
  assert.deepEqual(rows(again).slice(500), ["both", "second"]);
  assert.equal(await (await again.bytesOf(again.workspace.value.sources[0])).text(), LARGE);
});

test("the browser is asked to keep storage once there is a label", async (t) => {
  const tab = await openTab();
  const persist = t.mock.fn(async () => true);
  tab.navigator.storage = { persist };
  await paste(tab, "pass,fail");
  assert.equal(persist.mock.callCount(), 0);
  await label(tab, "first");
  await label(tab, "second");
  assert.equal(persist.mock.callCount(), 1);
});
