/** A table of text. A cell may open a judge's answer, or some rows. */

import { Scroller } from "../views/shared/controls.jsx";

/**
 * @param {object} props
 * @param {import("../engine/protocol/check").ShownGrid} props.chart
 * @param {number | undefined} [props.judge] The judge whose answer is open.
 * @param {((judge: number) => void) | undefined} [props.onJudge]
 * @param {import("preact").FunctionComponent<{list: import("../engine/protocol/check").RowList, children: string}> | undefined} [props.RowsLink]
 */
export function Grid({ chart: { title, head, rows, opens, lists }, judge, onJudge, RowsLink }) {
  /** @param {string} text @param {number} line @param {number} column */
  function cell(text, line, column) {
    const list = lists?.[line]?.[column];
    if (list && RowsLink) return <RowsLink list={list}>{text}</RowsLink>;
    const opened = opens?.[line]?.[column] ?? null;
    if (opened === null || !onJudge) return text;
    return (
      <button
        type="button"
        class="link"
        aria-current={opened === judge}
        onClick={() => onJudge(opened)}
      >
        {text}
      </button>
    );
  }
  return (
    <Scroller label={title}>
      <table class={opens ? "opens-answer" : undefined}>
        <caption class="unseen">{title}</caption>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name = "", ...cells], line) => (
            <tr key={line}>
              <th scope="row">{cell(name, line, 0)}</th>
              {cells.map((text, at) => (
                <td key={at}>{cell(text, line, at + 1)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
