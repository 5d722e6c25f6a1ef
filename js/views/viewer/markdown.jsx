/** Markdown as elements. HTML stays text, and an image or a link is only named, so nothing loads. */

import { Lexer } from "marked";
import { useMemo } from "preact/hooks";
/** @import { MarkedToken, Token, Tokens } from "marked" */
/** @import { ComponentChildren } from "preact" */
import { Scroller } from "../shared/controls.jsx";

// The parser's time grows with the square of a paragraph's marks.
const MOST_MARKS = 400;
const MOST_TEXT = 100_000;
const MOST_CELLS = 3_000;
const DEEPEST_QUOTE = /^(?: *>){20}/m;
const FENCED = /^ *```.*?(^ *```|$(?!.))/gms;
// A line of a diff or a script, a statement's end, or an indented line that is in no list.
const CODE = /^(\+|@@ |#!)|([{}]|\);)\r?$|^[^\s\d*-].*\r?\n[ \t]+[^\s\d*-]/m;
// Marks that touch a name or a bracket are operators, as in a*b*2, tmp/*.log and calls[0](x).
const OPERAND = /[\w/.)\]*]$/;

/** @param {{text: string}} props */
export function Markdown({ text }) {
  const tokens = useMemo(() => tokensOf(text), [text]);
  return tokens ? <div class="prose">{drawn(tokens)}</div> : <Verbatim text={text} />;
}

/** @param {{text: string}} props */
export function Verbatim({ text }) {
  return (
    <div class="prose written">
      <AsWritten text={text} />
    </div>
  );
}

/** @param {{text: string}} props */
function AsWritten({ text }) {
  return <p dir="auto">{text}</p>;
}

/** The text's tokens, or null where it is better shown as written. @param {string} text */
function tokensOf(text) {
  /** @param {string} paragraph */
  const crowded = (paragraph) => paragraph.split(/[*_~[`<]/, MOST_MARKS + 1).length > MOST_MARKS;
  if (text.length > MOST_TEXT || DEEPEST_QUOTE.test(text)) return null;
  if (CODE.test(text.replace(FENCED, ""))) return null;
  const blocks = text.split(/\n\s*\n/);
  if (blocks.some(crowded)) return null;
  if (blocks.reduce((sum, block) => sum + cellsAtMost(block), 0) > MOST_CELLS) return null;
  try {
    return new Lexer({ gfm: true }).lex(text);
  } catch {
    return null;
  }
}

/** The parser pads each line of a table to the width of the rule under its header.
 * @param {string} block */
function cellsAtMost(block) {
  const lines = block.split(/\r\n?|\n/);
  const rules = lines.filter((line) => line.includes("|") && /^[\s>|:-]+$/.test(line));
  return lines.length * Math.max(0, ...rules.map((rule) => rule.match(/-+/g)?.length ?? 0));
}

/** @param {Token[]} tokens @returns {ComponentChildren} */
function drawn(tokens) {
  return tokens.map((token, at) => {
    if (["em", "strong", "link"].includes(token.type)) {
      // Underscores make names such as __init__ far more often than emphasis.
      const before = tokens[at - 1]?.raw.slice(-1) ?? "";
      if (OPERAND.test(before) || /^(_|\*[.,/)])/.test(token.raw)) return token.raw;
    }
    const draw = /** @type {((token: Token) => ComponentChildren) | undefined} */ (
      DRAW[token.type]
    );
    return draw ? draw(token) : token.raw;
  });
}

/** @type {{[Type in MarkedToken["type"]]?: (token: Extract<MarkedToken, {type: Type}>) => ComponentChildren} & Record<string, unknown>} */
const DRAW = {
  space: () => null,
  paragraph: ({ tokens }) => <p dir="auto">{drawn(tokens)}</p>,
  // A row's headings are no part of the page's outline. One may be a comment, so its mark stays.
  heading: ({ tokens, raw }) => (
    <p class="heading" dir="auto">
      <Aside text={/^ *#+ /.exec(raw)?.[0] ?? ""} />
      {drawn(tokens)}
    </p>
  ),
  blockquote: ({ tokens }) => <blockquote>{drawn(tokens)}</blockquote>,
  code: ({ text, raw, codeBlockStyle }) => <pre>{codeBlockStyle ? raw : text}</pre>,
  hr: () => <hr />,
  list: (list) => <List list={list} />,
  table: (table) => <Table table={table} />,
  def: ({ raw }) => <AsWritten text={raw} />,
  html: ({ raw, block }) => (block ? <AsWritten text={raw.trimEnd()} /> : raw),
  text: ({ tokens, raw }) => (tokens ? drawn(tokens) : raw),
  escape: ({ raw }) => raw,
  strong: ({ tokens }) => <strong>{drawn(tokens)}</strong>,
  em: ({ tokens }) => <em>{drawn(tokens)}</em>,
  // One tilde means "about" far more often than it strikes a word out.
  del: ({ tokens, raw }) => (raw.startsWith("~~") ? <del>{drawn(tokens)}</del> : raw),
  codespan: ({ text }) => <code>{text}</code>,
  br: () => "\n",
  link: ({ tokens, href, title, raw }) =>
    raw.startsWith("[") && !title
      ? [drawn(tokens), " ", <Aside key="to" text={`(${href})`} />]
      : raw,
  image: ({ text, href, title, raw }) =>
    title ? raw : <Aside text={`[Image${text && `: ${text}`}] (${href})`} />,
};

/** @param {{text: string}} props */
function Aside({ text }) {
  return <span class="quiet">{text}</span>;
}

/** An item keeps the number that it was written with. @param {{list: Tokens.List}} props */
function List({ list: { ordered, items } }) {
  const Tag = ordered ? "ol" : "ul";
  return (
    <Tag dir="auto">
      {items.map(({ tokens, raw }, at) => (
        <li key={at} value={ordered ? Number.parseInt(raw, 10) : undefined}>
          {drawn(tokens)}
        </li>
      ))}
    </Tag>
  );
}

/** @param {{table: Tokens.Table}} props */
function Table({ table: { header, rows, raw } }) {
  /** @param {string} line */
  const cellsIn = (line) => line.replace(/^\s*\||\|\s*$/g, "").split(/(?<!\\)\|/).length;
  // The parser drops the cells that a line has beyond the header's.
  if (raw.split("\n").some((line) => cellsIn(line) > header.length)) return <pre>{raw}</pre>;
  return (
    <Scroller label="A table">
      <table>
        <thead>
          <tr>
            {header.map(({ tokens, text }, at) =>
              text ? <th key={at}>{drawn(tokens)}</th> : <td key={at} />,
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, line) => (
            <tr key={line}>
              {cells.map(({ tokens }, at) => (
                <td key={at}>{drawn(tokens)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
