// Random sequences of a user's work, beside a plain account of what each row should then have.
import assert from "node:assert/strict";
import { test } from "node:test";
import { randomOf } from "./random.js";
import { catchUp, newStorage, openTab } from "./tab.js";

const SEEDS = Number(process.env.JUDGEWISE_SEEDS ?? 4);
const STEPS = 24;
const ROWS = 14;

const answerOf = (n) => `Parcel number ${n} left the depot this morning`;

class User {
  /** By a row's text: the user's label, their correction, a colleague's label, and its side. */
  expected = { "": new Map(), corrected: new Map(), Sam: new Map() };
  sides = new Map();
  /** What each step of Undo and of Redo does to `expected`. */
  steps = { undo: [], redo: [] };
  count = ROWS;
  reloads = 0;

  constructor(seed) {
    this.random = randomOf(seed);
    this.withIds = seed % 2 === 0;
  }

  get workspace() {
    return this.tab.workspace.value;
  }

  file(numbers) {
    const id = (cell) => (this.withIds ? `${cell},` : "");
    const lines = numbers.map((n) => `${id(`k${n}`)}${answerOf(n)},${n % 3 ? "pass" : "fail"}`);
    return new File([[`${id("id")}answer,judge`, ...lines].join("\n")], "rows.csv");
  }

  /** Every row that a packet or the labelling screen could show, with its text. */
  async rows() {
    const args = { criterion: "", pool: "random", skipped: [], held: [] };
    const { sources } = this.workspace.choices;
    const bare = {
      ...this.workspace,
      choices: { sources, raters: [] },
      edits: { labels: [], corrections: [], settled: [], reviews: [], examples: [] },
      fields: ["answer", this.withIds ? "Column 2" : "Column 1"],
      split: null,
    };
    const { rows } = await this.tab.askAbout(bare, "label.queue", args, {});
    const texts = (row) => row.fields.map(({ text }) => text).find((text) => /^Parcel/.test(text));
    return rows.map((row) => ({ ...row, text: texts(row) })).filter(({ text }) => text);
  }

  /** Record what a step does, if `change` makes one. */
  async step(change, back = () => {}, forth = () => {}) {
    const last = this.workspace.undo.at(-1);
    await change();
    await this.tab.intakeEnded();
    if (this.workspace.undo.at(-1)?.id === last?.id) return;
    this.steps = { undo: [...this.steps.undo, { undo: back, redo: forth }], redo: [] };
  }

  async start() {
    assert.equal(await this.tab.openFiles([this.file([...Array(ROWS).keys()])]), "");
  }

  /** A copy in another order, and perhaps longer. */
  async open() {
    this.count = Math.min(this.count + this.random.pick([0, 1]), 18);
    const keyed = [...Array(this.count).keys()].map((n) => [this.random.next(), n]);
    const numbers = keyed.sort(([a], [b]) => a - b).map(([, n]) => n);
    this.tab.answers = ["A corrected copy"];
    await this.step(async () => assert.equal(await this.tab.openFiles([this.file(numbers)]), ""));
  }

  async header({ reading }) {
    const header_row = reading.recipe.sources[0].header_row ? 0 : 1;
    await this.step(() => this.tab.setReading(reading, 0, "The header moved.", { header_row }));
  }

  /** Rows that every copy has, so that Undo never takes a labelled row away. */
  async anyRow() {
    const lasting = (await this.rows()).filter(({ text }) => Number(text.match(/\d+/)) < ROWS);
    return this.random.pick(lasting);
  }

  async label() {
    const { id, fingerprint, text } = await this.anyRow();
    const label = this.random.pick(["pass", "fail"]);
    this.tab.giveLabels({ row: id, criterion: "", fingerprint, label, chosen: "random" });
    if (this.expected[""].get(text) !== label) this.expected.corrected.delete(text);
    this.expected[""].set(text, label);
  }

  async correct() {
    const row = await this.anyRow();
    const first_label = this.expected[""].get(row.text);
    if (!first_label) return;
    const label = first_label === "pass" ? "fail" : "pass";
    this.tab.correctLabel(row, { criterion: "", first_label }, label);
    this.expected.corrected.set(row.text, label);
  }

  async merge() {
    const { id, fingerprint, text } = await this.anyRow();
    const [label, { Sam }] = [this.random.pick(["pass", "fail"]), this.expected];
    const before = Sam.get(text);
    const head = "judgewise_row,criterion,author,label,how,fingerprint";
    this.tab.answers = ["Use this file's"];
    await this.step(
      () =>
        this.tab.mergeLabelsFiles([
          new Blob([`${head}\n${id},,Sam,${label},random,${fingerprint}`]),
        ]),
      () => (before ? Sam.set(text, before) : Sam.delete(text)),
      () => Sam.set(text, label),
    );
    Sam.set(text, label);
  }

  async lock() {
    if (this.workspace.split) return;
    const args = { seen: this.tab.seenRows(this.workspace), share: 0.5, seed: 5, former: null };
    const { lock } = await this.tab.ask("improve.propose", args);
    if (lock) this.tab.lockTestSet(lock);
  }

  async press(from, to) {
    const step = this.workspace[from].at(-1);
    if (!step) return;
    await this.tab[from](step);
    const effect = this.steps[from].pop();
    effect[from]();
    this.steps[to].push(effect);
  }

  undo = () => this.press("undo", "redo");
  redo = () => this.press("redo", "undo");

  /** Every second time, a crash has taken localStorage. */
  async reload() {
    await this.tab.allSaved();
    this.tab = await openTab(this.reloads++ % 2 ? this.tab.storage : newStorage(), this.tab);
  }

  async saveAsFile() {
    const saved = new File([await this.tab.workspaceFile(this.workspace)], "saved.zip");
    this.tab = await openTab(newStorage(), { key: this.tab.key });
    assert.equal(await this.tab.openFiles([saved]), "");
    this.steps = { undo: [], redo: [] };
  }

  async check({ aside }) {
    assert.equal(aside, "");
    const texts = new Map((await this.rows()).map(({ id, text }) => [id, text]));
    const lines = async (name, args) =>
      (await this.tab.ask(name, args))
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(","));

    const found = { "": new Map(), corrected: new Map(), Sam: new Map() };
    const labels = await lines("check.export", { form: "labels", row_text: true });
    for (const [row, , author, label, how] of labels) {
      found[how === "corrected" ? how : author].set(texts.get(row), label);
    }
    assert.deepEqual(found, this.expected);
    assert.equal(
      labels.length,
      Object.values(found).reduce((sum, { size }) => sum + size, 0),
    );

    for (const [row, side] of this.workspace.split ? await lines("improve.parts", {}) : []) {
      const text = texts.get(row);
      if (!text || Number(text.match(/\d+/)) >= ROWS) continue;
      assert.equal(side, this.sides.get(text) ?? side, `${text} changed sides`);
      this.sides.set(text, side);
    }
  }
}

const ACTIONS = "open header label label label correct merge lock undo undo redo reload saveAsFile";

// In 8 a label is changed after it has moved. In 40 and 42 a gone row's number names another.
for (const seed of new Set([...Array.from({ length: SEEDS }, (_, at) => at + 1), 8, 40, 42])) {
  test(`no label is lost or moved, and no row changes sides, in sequence ${seed}`, async () => {
    const [user, done] = [new User(seed), []];
    user.tab = await openTab(newStorage(), { key: seed % 2 ? "7".repeat(80) : undefined });
    await user.start();
    let shown = await catchUp(user.tab);
    while (done.length < STEPS) {
      done.push(user.random.pick(ACTIONS.split(" ")));
      try {
        await user[done.at(-1)](shown);
        shown = await catchUp(user.tab);
        await user.check(shown);
      } catch (cause) {
        throw new Error(`After ${done.join(", ")}: ${cause.message}`, { cause });
      }
    }
  });
}
