// Random edits, and a crash at a random moment: what opens is whole, and no older than was shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { randomOf } from "./random.js";
import { afterCrash, journals, KEY, labelOf, MARK, onDisk, textOf, withLabels } from "./stored.js";
import { newStorage, openTab } from "./tab.js";

const SEEDS = Number(process.env.JUDGEWISE_SEEDS ?? 4);
const CRASHES = 10;

function editsOf(tab, { next, pick }) {
  const anyRow = () => pick(tab.workspace.value.edits.labels).row;
  const add = () => tab.giveLabels(labelOf(next(), { note: MARK }));
  const tool = (change) =>
    tab.update(({ tools }) => ({ tools: { ...tools, made: change(tools.made ?? {}) } }));
  const anyKey = () => pick(["b", "a", "7", "constructor", "__proto__"]);
  const anyValue = () => pick([undefined, null, [1, 2], [2], { a: [] }, "\n \ud800"]);
  const small = [
    ...[add, add, add],
    () => tab.giveLabels(labelOf(anyRow(), { label: "fail", note: MARK.repeat(next() * 200) })),
    () => tab.takeBack("", anyRow()),
    () => tab.setSkipped("", next() < 0.5 ? [] : [anyRow()]),
    () => tool((old) => ({ ...old, [anyKey()]: anyValue() })),
    () => tool((old) => Object.fromEntries(Object.entries(old).reverse())),
  ];
  const rename = () => tab.update(() => ({ name: `${MARK} ${next()}` }));
  // A whole write that a journal overtakes before it is committed.
  const both = () => [rename(), add()];
  return [...small, ...small, rename, both, both, both];
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`a crash loses nothing that was shown as saved, in sequence ${seed}`, async () => {
    const random = randomOf(seed);
    const upTo = (most) => Math.floor(random.next() * (most + 1));
    // localStorage reaches the disk late, so a crash may leave it as it was at any earlier time.
    let [tab, earlier, withJournal] = [undefined, [], 0];
    const recording = (states) => () => states.push({ ...tab?.storage });
    const key = seed % 2 ? KEY : undefined;
    tab = await withLabels(await openTab(newStorage({}, recording(earlier)), { key }));

    for (let crash = 0; crash < CRASHES; crash++) {
      let allowed = [textOf(tab)];
      const edits = editsOf(tab, random);
      for (let left = 1 + upTo(12); left > 0; left--) {
        random.pick(edits)();
        allowed.push(textOf(tab));
        if (random.next() < 0.3) await tab.allSaved();
        for (let turns = upTo(4); turns > 0; turns--) await nextTurn();
        assert.equal(tab.saving.value.failed, false);
        if (!tab.saving.value.pending) allowed = allowed.slice(-1);
      }
      const left = random.pick([random.pick([{}, ...earlier]), { ...tab.storage }]);
      withJournal += journals(tab.storage).length;
      if (key) assert.ok(!JSON.stringify([left, await onDisk(tab.disk)]).includes(MARK));
      earlier = [left];
      const crashed = tab;
      tab = await afterCrash(crashed, left, recording(earlier));
      assert.ok(allowed.includes(textOf(tab)), `Crash ${crash} left other work`);
      assert.deepEqual(tab.saving.value.unreadable, []);
      await crashed.allSaved();
    }
    assert.ok(withJournal > 0);
  });
}
