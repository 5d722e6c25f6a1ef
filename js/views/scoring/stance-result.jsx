/** Stances as Python has worded them. */

/** @import { ShownStance, StanceLine } from "../../engine/protocol/scoring" */
import { Scroller } from "../shared/controls.jsx";
import { Heads, RowChoice, TwoWayCell } from "./parts.jsx";

const UNSCORED = "Needs mending";

/** It stays in view while the evidence is ticked. @param {{shown: ShownStance | undefined}} props */
export function Figures({ shown }) {
  const figures = [
    ["Score", shown?.figures.score],
    ["Confidence", shown?.figures.confidence],
    ["Ambivalence", shown?.figures.ambivalence],
  ];
  return (
    <div class="stance-figures">
      <h2>{shown?.headline ?? "Not scored yet"}</h2>
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure ?? "–"}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** @param {{shown: ShownStance}} props */
export function Sources({ shown: { detail, sources, working, figures } }) {
  const digits = ["Evidence", "Points"];
  return (
    <>
      <h3>Where the points came from</h3>
      <p>{detail}</p>
      {sources.length > 0 && (
        <table class="point-sources">
          <Heads names={["Source", ...digits]} digits={digits} />
          <tbody>
            {sources.map(({ title, remark, evidence, points, length }) => (
              <tr key={title}>
                <th scope="row">
                  {title} <span class="aside">{remark}</span>
                </th>
                <td class="digits">{evidence}</td>
                <TwoWayCell length={length} text={points} />
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row" colSpan={2}>
                Score <span class="aside">{working}</span>
              </th>
              <td class="digits">{figures.score}</td>
            </tr>
          </tfoot>
        </table>
      )}
    </>
  );
}

/**
 * @param {object} props
 * @param {(StanceLine | null)[]} props.lines
 * @param {(string | undefined)[]} props.names For the subjects that could not be scored.
 * @param {number} props.start
 * @param {number} props.opened
 * @param {(at: number) => void} props.onOpen
 */
export function SubjectsTable({ lines, names, start, opened, onOpen }) {
  const digits = ["Score", "Confidence", "Ambivalence"];
  return (
    <Scroller label="Subjects">
      <table class="choosable">
        <caption>Choose one to see its evidence</caption>
        <Heads names={["Subject", "Stance", ...digits]} digits={digits} wide="Stance" />
        <tbody>
          {lines.map((line, row) => (
            <tr key={start + row}>
              <RowChoice
                name={line?.name ?? (names[start + row]?.trim() || `Subject ${start + row + 1}`)}
                label={line?.label ?? UNSCORED}
                chosen={opened === start + row}
                onChoose={() => onOpen(start + row)}
              />
              <td class={line ? "when-wide" : "when-wide fails"}>{line?.label ?? UNSCORED}</td>
              <td class="digits">{line?.score}</td>
              <td class="digits">{line?.confidence}</td>
              <td class="digits">{line?.ambivalence}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
