// Made-up work to save, and what the browser's two storages then hold.
import { IDBFactory, newStorage, openTab } from "./tab.js";

export const KEY = "7".repeat(80);
export const MARK = "zq7marker";

const done = (request) =>
  new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });

async function storeOf(disk, name, mode) {
  const request = disk.open(`judgewise:${name}`);
  request.onupgradeneeded = () => request.result.createObjectStore(name);
  return (await done(request)).transaction(name, mode).objectStore(name);
}

/** What IndexedDB has committed, as pairs of a name and a value. */
export async function onDisk(disk, name = "work") {
  const all = await storeOf(disk, name, "readonly");
  const [names, values] = await Promise.all([done(all.getAllKeys()), done(all.getAll())]);
  return names.map((one, at) => [one, values[at]]);
}

/** The page after a crash that left this much of localStorage, and all that was committed. */
export async function afterCrash(tab, items = {}, beforeChange = undefined) {
  const [committed, disk] = [await onDisk(tab.disk), new IDBFactory()];
  const all = await storeOf(disk, "work", "readwrite");
  await Promise.all(committed.map(([name, value]) => done(all.put(value, name))));
  return openTab(newStorage(items, beforeChange), { disk, key: tab.key });
}

export const labelOf = (row, more) => ({
  ...{ row: String(row), criterion: "", label: "pass", chosen: "random", fingerprint: "0a1b2c3d" },
  ...more,
});

/** With 500 labels, a workspace is large enough to have a journal. */
export async function withLabels(tab, count = 500) {
  const label = (_, at) => labelOf(`old${at}`, { author: "", serial: at + 1 });
  tab.updateEdits(() => ({ labels: Array.from({ length: count }, label) }));
  await tab.allSaved();
  return tab;
}

export const textOf = (tab) => JSON.stringify(tab.workspace.value);
export const journals = (storage) => Object.keys(storage).filter((one) => one.includes("journal"));
