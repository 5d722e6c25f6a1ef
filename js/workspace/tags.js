/** The tags on labels, as failure modes. A tag is the same in any letter case. */

/** @import { Label, Question, Workspace } from "./format.js" */
import { nextSerial } from "./standing.js";
import { update } from "./store.js";
import { undoable } from "./undo.js";

/** @param {string} first @param {string} second */
const same = (first, second) => first.toLowerCase() === second.toLowerCase();

/** @param {Pick<Label, "tags">} label @param {string} tag */
export function hasTag({ tags = [] }, tag) {
  return tags.some((own) => same(own, tag));
}

/** Each tag in its first spelling, the commonest first. @param {Label[]} labels */
export function tagsOn(labels) {
  /** @type {Map<string, {name: string, count: number}>} */
  const found = new Map();
  for (const name of labels.flatMap(({ tags = [] }) => tags)) {
    const known = found.get(name.toLowerCase()) ?? { name, count: 0 };
    found.set(name.toLowerCase(), { ...known, count: known.count + 1 });
  }
  return [...found.values()].sort((first, second) => second.count - first.count);
}

/** @param {Pick<Workspace, "tags">} workspace @param {string} tag */
export function definitionOf({ tags }, tag) {
  return tags.find(({ name }) => same(name, tag))?.definition ?? "";
}

/** @param {string} tag @param {string} definition */
export function defineTag(tag, definition) {
  update(({ tags }) => ({ tags: withDefinition(tags, tag, definition) }));
}

/** Put a tag on some labels, or take it off. @param {Label[]} labels @param {string} tag
 * @param {boolean} on */
export function setTag(labels, tag, on) {
  const chosen = new Set(labels);
  const rows = `${labels.length} ${labels.length === 1 ? "row" : "rows"}`;
  undoable(`“${tag}” was ${on ? "put on" : "taken off"} ${rows}.`, ({ edits }) => ({
    edits: {
      labels: edits.labels.map((one) =>
        chosen.has(one) && hasTag(one, tag) !== on ? retagged(one, tag, on ? [tag] : []) : one,
      ),
    },
  }));
}

/** On everyone's labels. A name that is in use merges the two. @param {string} old @param {string} name */
export function renameTag(old, name) {
  undoable(`“${old}” became “${name}”.`, (now) => {
    const definitions = new Set([name, old].map((tag) => definitionOf(now, tag)).filter(Boolean));
    const tags = withDefinition(
      withDefinition(now.tags, old, ""),
      name,
      [...definitions].join(" "),
    );
    const labels = now.edits.labels.map((one) =>
      hasTag(one, old) ? retagged(retagged(one, old, []), name, [name]) : one,
    );
    return { tags, edits: { labels } };
  });
}

/** Of several people's labels of a row, one that has the tag. @param {Label[]} labels
 * @param {string} tag */
export function onePerRow(labels, tag) {
  const tagged = labels.filter((label) => hasTag(label, tag));
  return [...new Map([...labels, ...tagged].map((label) => [label.row, label])).values()];
}

/**
 * The tagged rows fail a new criterion, and the others pass. Both come at once, since failures
 * alone would be no sample of the rows.
 * @param {Question} question @param {string} tag @param {Label[]} read One label of each row.
 */
export function makeCriterion(question, tag, read) {
  const { criterion } = question;
  undoable(`“${tag}” became a criterion.`, ({ questions, edits }) => {
    const first = nextSerial(edits);
    const made = read.map(({ note, tags, ...given }, at) => ({
      ...given,
      ...(hasTag({ tags }, tag) ? { label: "fail", note } : { label: "pass" }),
      author: "",
      criterion,
      serial: first + at,
    }));
    return { questions: [...questions, question], edits: { labels: [...edits.labels, ...made] } };
  });
}

/** @param {Label} label @param {string} old @param {string[]} added @returns {Label} */
function retagged({ tags = [], ...label }, old, added) {
  const next = [...tags.filter((tag) => !same(tag, old)), ...added];
  return next.length ? { ...label, tags: next } : label;
}

/** @param {Workspace["tags"]} tags @param {string} name @param {string} definition */
function withDefinition(tags, name, definition) {
  const others = tags.filter((tag) => !same(tag.name, name));
  return definition ? [...others, { name, definition }] : others;
}
