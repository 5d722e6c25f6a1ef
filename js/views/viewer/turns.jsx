/** A conversation, with enough of it folded that its last answer is in view. */

/** @import { ComponentChildren } from "preact" */
/** @import { Part, Turn } from "./conversation.js" */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { textOf } from "./conversation.js";
import { Fold } from "./fold.jsx";
import { isEmpty, opened, previewOf } from "./values.js";

/** @typedef {(value: unknown, exact?: boolean) => ComponentChildren} Draw */

/** Set where the reader has asked for every turn. */
export const EveryTurn = createContext(false);

// In lines on a wide screen: what may stand before the last answer, and a turn that is folded.
const ROOM = 14;
const LONG = 8;
const LINE = 90;
const SPEAKERS = new Map([
  ["system", "System prompt"],
  ["user", "User"],
  ["assistant", "Assistant"],
]);
const PARTS = { text: "", call: "Call", result: "Result", thinking: "Reasoning", other: "" };

/** @param {{turns: Turn[], draw: Draw}} props */
export function Turns({ turns, draw }) {
  const every = useContext(EveryTurn);
  const answer = turns.findLastIndex((turn) => turn.role === "assistant" && textOf(turn) !== "");
  // Where the assistant went on without a word, its earlier reply is not its answer.
  const isFinal = answer === turns.findLastIndex(({ role }) => role === "assistant");
  const last = answer < 0 ? turns.length - 1 : answer;
  const crowded = !every && linesIn(turns.slice(0, last)) > ROOM;
  /** @param {Turn} turn */
  const drawTurn = (turn) => {
    const at = turns.indexOf(turn);
    const brief = crowded && at < last && linesIn([turn]) > LONG;
    const marked = isFinal && at === answer;
    return <Message key={at} turn={turn} brief={brief} last={marked} draw={draw} />;
  };
  return (
    <div key={String(every)} class="turns">
      {(crowded ? inRuns(turns, last) : turns.map((turn) => [turn])).map((run, at) =>
        run.length === 1 ? (
          run.map(drawTurn)
        ) : (
          <div key={`run ${at}`} class="between">
            <Fold title={`${run.length} more turns`} preview={callsIn(run)}>
              {() => run.map((turn, place) => <Message key={place} turn={turn} draw={draw} />)}
            </Fold>
          </div>
        ),
      )}
    </div>
  );
}

/** The turns in groups. The first and last questions, and all from the answer on, stand alone.
 * @param {Turn[]} turns @param {number} last @returns {Turn[][]} */
function inRuns(turns, last) {
  const first = turns.findIndex(({ role }) => role === "user");
  const asked = turns.findLastIndex(({ role }, at) => role === "user" && at < last);
  /** @param {number} at */
  const alone = (at) => at <= first || at === asked || at >= last;
  /** @type {Turn[][]} */
  const runs = [];
  turns.forEach((turn, at) => {
    if (at === 0 || alone(at) || alone(at - 1)) runs.push([]);
    runs.at(-1)?.push(turn);
  });
  // A few calls take no more room than their fold would.
  return runs.flatMap((run) => (linesIn(run) <= 4 ? run.map((turn) => [turn]) : [run]));
}

/** @param {Turn[]} turns */
function linesIn(turns) {
  /** @param {Turn} turn */
  const lines = (turn) => {
    const text = turn.role === "system" ? "" : textOf(turn);
    return turn.parts.length + text.length / LINE + (text.match(/\n+/g)?.length ?? 0);
  };
  return turns.reduce((sum, turn) => sum + lines(turn), 0);
}

/** @param {Turn[]} turns */
function callsIn(turns) {
  const calls = turns.flatMap(({ parts }) => parts).filter(({ kind }) => kind === "call");
  const names = [...new Set(calls.map(({ name }) => name || "a tool"))];
  return names.length ? `calls ${names.join(", ")}` : "";
}

/** @param {{turn: Turn, brief?: boolean, last?: boolean, draw: Draw}} props */
function Message({ turn, brief = false, last = false, draw }) {
  const { role, name, parts, status } = turn;
  const speaker = [SPEAKERS.get(role) ?? role, name].filter(Boolean).join(": ");
  const body = () => parts.map((part, at) => <Piece key={at} part={part} draw={draw} />);
  if (role === "system" || brief) {
    return (
      <div class="step">
        <Fold title={speaker} preview={previewOf(textOf(turn))}>
          {body}
        </Fold>
      </div>
    );
  }
  const isStep = parts.some(({ kind }) => kind !== "other") && textOf(turn) === "";
  if (isStep && !name && !status && ["assistant", "tool"].includes(role))
    return <div class="step">{body()}</div>;
  return (
    <div class={`turn${role === "user" ? " asks" : ""}${last ? " last" : ""}`}>
      <p class="speaker">
        {speaker}
        {status && <b> · {status}</b>}
      </p>
      {parts.length ? body() : <p class="quiet">Nothing was said.</p>}
    </div>
  );
}

/** @param {{part: Part, draw: Draw}} props */
function Piece({ part: { kind, name, value, rest, failed }, draw }) {
  if (kind === "text") return draw(value);
  const title = (
    <>
      {failed ? "Error" : PARTS[kind]} {kind === "other" ? name : name && <code>{name}</code>}
    </>
  );
  return (
    <Fold title={title} preview={previewOf(opened(value === undefined ? rest : value))}>
      {() => (
        <>
          {value !== undefined && draw(value, true)}
          {!isEmpty(rest) && <div class="other-keys">{draw(rest, true)}</div>}
        </>
      )}
    </Fold>
  );
}
