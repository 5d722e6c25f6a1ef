// Undo reverses the entries that its step changed, and nothing done since.
import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyWorkspace, everySource, noRows, withParts } from "../../js/workspace/format.js";
import { parseWorkspace } from "../../js/workspace/parse.js";
import { patched, reversal } from "../../js/workspace/patches.js";

const file = (key) => ({ key, name: `${key}.csv`, size: 1, text: key });
const label = (row, given, author = "") => ({
  row,
  author,
  criterion: "",
  label: given,
  chosen: "random",
});
const judge = (ref, more) => ({ id: `${ref}:judge`, side: "judge", source: ref, ...more });

/** The workspace after a step, later work, and Undo. */
function undone(start, step, later) {
  const before = withParts(emptyWorkspace(), start);
  const after = withParts(before, step);
  const patches = JSON.parse(JSON.stringify(reversal(before, after)));
  return patched(withParts(after, later), patches);
}

test("subjects entered after the weights were reset outlast Undo", () => {
  const stance = (weights, subjects) => ({ tools: { stance: { weights, subjects } } });
  const { tools } = undone(
    stance({ uses: "9", pays: "8" }, []),
    stance({ uses: "1", pays: "1" }, []),
    stance({ uses: "1", pays: "5" }, ["Pip"]),
  );
  assert.deepEqual(tools.stance, { weights: { uses: "9", pays: "5" }, subjects: ["Pip"] });
});

test("a bar, a threshold and a test set chosen after a file was added outlast Undo", () => {
  const [first, second] = [
    { ref: "a", file: 1, id: ["id"] },
    { ref: "b", file: 2, id: ["id"] },
  ];
  const split = { seed: 1, share: 0.5, input: null, test: ["1"], dev: [], seen: 0, scored: [] };
  const now = undone(
    { sources: [file("a")], choices: { sources: [first], raters: [judge("a")] } },
    {
      sources: [file("a"), file("b")],
      choices: { sources: [first, second], raters: [judge("a"), judge("b")] },
    },
    {
      choices: {
        sources: [first, second],
        raters: [judge("a", { threshold: 3 }), judge("b", { threshold: 4 })],
        min_kappa: 0.8,
      },
      split,
    },
  );
  assert.deepEqual(now.sources, [file("a")]);
  assert.deepEqual(now.choices, {
    sources: [first],
    raters: [judge("a", { threshold: 3 })],
    min_kappa: 0.8,
  });
  assert.deepEqual(now.split, split);
});

test("undoing a merge keeps the labels given or changed since, wherever they stand", () => {
  const labels = (...list) => ({ edits: { labels: list } });
  const { edits } = undone(
    labels(label("1", "pass"), label("2", "pass")),
    labels(label("1", "pass"), label("2", "fail"), label("3", "fail"), label("4", "fail")),
    labels(label("2", "fail"), label("3", "pass"), label("4", "fail"), label("5", "pass")),
  );
  assert.deepEqual(edits.labels, [label("2", "pass"), label("3", "pass"), label("5", "pass")]);
});

test("a removed file returns to its place, and is kept in storage until then", () => {
  const before = withParts(emptyWorkspace(), { sources: ["a", "b", "c"].map(file) });
  for (const parts of [{ sources: ["a", "c"].map(file) }, noRows()]) {
    const after = withParts(before, parts);
    const patches = reversal(before, after);
    const kept = everySource({ ...after, undo: [{ patches }] }).map(({ key }) => key);
    assert.deepEqual(kept.sort(), ["a", "b", "c"]);
    assert.deepEqual(patched(after, patches), before);
  }
});

test("a column may be called constructor", () => {
  const chosen = (flip) => ({
    choices: { sources: [{ file: 1, columns: { constructor: { flip } } }] },
  });
  const { choices } = undone({ sources: [file("a")], ...chosen(true) }, chosen(false), {});
  assert.deepEqual(choices, chosen(true).choices);
});

test("choices of the wrong shape make a workspace unreadable", () => {
  for (const choices of [{ sources: 5 }, { sources: [null] }, { sources: [{ columns: 1 }] }, []]) {
    const text = JSON.stringify({ ...emptyWorkspace(), choices });
    assert.throws(() => parseWorkspace(text), /damaged/);
  }
});
