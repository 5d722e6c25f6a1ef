/** Which of a row's fields are chips, and which stand side by side. Nothing is left out. */

/** @typedef {{header: string, text: string}} Field */

const ANSWER = /\b(answer|response|output|completion|summary|prediction|generation|reply)s?\b/;
const SOURCE = /\b(context|source|document|doc|passage|knowledge|article|evidence|chunk)s?\b/;
const EXPECTED = /\b(reference|expected|ground truth|gold|ideal|target|right|correct)\b/;
const ASKED = /\b(question|prompt|input|query|instruction|text|note|message|reason)s?\b/;
// A field of this name is about a text, and is not the text itself.
const ABOUT = /\b(id|type|name|model|length|tokens|count|time|version|format|score)$/;
const SIDES = [
  ["a", "b"],
  ["1", "2"],
  ["chosen", "rejected"],
  ["left", "right"],
  ["baseline", "candidate"],
  ["old", "new"],
  ["before", "after"],
];

/** The short fields, and the others in lines of one or two.
 * @param {Field[]} fields @returns {{chips: Field[], lines: Field[][]}} */
export function arrange(fields) {
  const pairs = pairsIn(fields).filter((pair) => !pair.every(isChip));
  const paired = new Set(pairs.flat());
  const chips = new Set(fields.filter((field) => !paired.has(field) && isChip(field)));
  const single = fields.filter((field) => !paired.has(field) && !chips.has(field));
  const groups = pairs.length ? pairs : sourceBesideAnswer(single);
  const lines = fields.flatMap((field) => {
    const group = groups.find((candidate) => candidate.includes(field));
    if (!group) return chips.has(field) ? [] : [[field]];
    // Where the later of the two stood, so that the question still comes first.
    return fields.findLast((other) => group.includes(other)) === field ? [group] : [];
  });
  return { chips: [...chips], lines };
}

/** Whether a field holds instructions that are much the same in every row. @param {Field} field */
export function isBackground(field) {
  return /\b(system( prompt| message| instructions?)?|tools)$/.test(wordsOf(field));
}

/** @param {Field} field */
function wordsOf({ header }) {
  const spaced = header.replace(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase();
  return spaced.replace(/[^\p{L}\d]+/gu, " ").trim();
}

/** @param {Field} field */
function isChip(field) {
  const name = wordsOf(field);
  const isText = [ANSWER, EXPECTED, ASKED].some((kind) => kind.test(name)) && !ABOUT.test(name);
  return !isText && /^(.{0,32}|\S{0,64})$/.test(field.text) && !/^[[{]../.test(field.text);
}

/** @param {Field[]} fields @returns {Field[][]} */
function pairsIn(fields) {
  const byName = new Map(fields.map((field) => [wordsOf(field), field]));
  const taken = new Set();
  return [...byName].flatMap(([name, first]) => {
    const words = name.split(" ");
    const second = SIDES.flatMap(([one, other]) =>
      words.flatMap((word, at) => (word === one ? [words.with(at, String(other)).join(" ")] : [])),
    )
      .map((partner) => byName.get(partner))
      .find((field) => field && !taken.has(field));
    if (!second || taken.has(first)) return [];
    taken.add(first).add(second);
    return [[first, second]];
  });
}

/** @param {Field[]} fields @returns {Field[][]} */
function sourceBesideAnswer(fields) {
  /** @param {RegExp} kind */
  const named = (kind) => fields.filter((field) => kind.test(wordsOf(field)));
  const sources = [...named(SOURCE), ...named(EXPECTED)];
  const answer = named(ANSWER).findLast((field) => !sources.includes(field));
  return sources[0] && answer ? [[sources[0], answer]] : [];
}
