/** A further analysis: a plain sentence, then its charts, remarks and rows. */

/** @import { Heat as HeatChart, RowList, Section as SectionView, ShownFinding } from "../../../engine/protocol/check" */
import { useContext } from "preact/hooks";
import { Curve } from "../../../charts/curve.jsx";
import { Grid } from "../../../charts/grid.jsx";
import { Heat } from "../../../charts/heat.jsx";
import { Leaderboard } from "../../../charts/leaderboard.jsx";
import { Ranges } from "../../../charts/ranges.jsx";
import { Trend } from "../../../charts/trend.jsx";
import { choose } from "../../../workspace/changes.js";
import { useWorkspace } from "../../../workspace/store.js";
import { NumberField } from "../../shared/number-field.jsx";
import { OpensRows, openRows, RowsLink } from "../rows/open-rows.jsx";
import { Printed, PrintedRows } from "./printed.jsx";
import { Slider } from "./slider.jsx";

/**
 * @typedef {object} Props
 * @property {SectionView} section
 * @property {string | undefined} [about] Its judge and criterion, where there are several.
 * @property {boolean} [brief] All but the first chart is folded.
 * @property {number} [judge] The judge whose answer is open.
 * @property {(judge: number) => void} [onJudge]
 */

/** @param {Props} props */
export function Section(props) {
  return (
    <div class="section">
      <h2>
        {props.section.title} <About about={props.about} />
      </h2>
      <SectionBody {...props} />
    </div>
  );
}

/** Its title and sentence, with the rest a press away. @param {Props & {lead?: boolean}} props */
export function FoldedSection({ lead = true, ...props }) {
  const { section, about } = props;
  return (
    <details class="fold">
      <summary>
        {section.title} <About about={about} />
        {lead && <span class="fold-lead">{section.lead}</span>}
      </summary>
      <SectionBody {...props} section={lead ? { ...section, lead: "" } : section} />
    </details>
  );
}

/** @param {{about: string | undefined}} props */
export function About({ about }) {
  return about ? <span class="about">{about}</span> : null;
}

/** @param {Props} props */
export function SectionBody({ section, brief = false, judge, onJudge }) {
  const printed = useContext(Printed);
  /** @param {SectionView["charts"][number]} chart */
  function draw(chart) {
    const key = chart.title;
    if (chart.kind === "grid")
      return (
        <Grid key={key} {...{ chart, judge, onJudge }} RowsLink={printed ? undefined : CellLink} />
      );
    if (chart.kind === "curve") return <Curve key={key} chart={chart} />;
    if (chart.kind === "trend") return <Trend key={key} chart={chart} />;
    if (chart.kind === "leaderboard") return <Leaderboard key={key} chart={chart} />;
    if (chart.kind === "heat") return <Counts key={key} chart={chart} />;
    return <Ranges key={key} chart={chart} onJudge={onJudge} />;
  }
  const shown = brief ? 1 : section.charts.length;
  return (
    <>
      {section.lead && <p>{section.lead}</p>}
      {section.slider && !printed && <Slider slider={section.slider} />}
      {section.findings?.[0] && <Findings findings={section.findings} />}
      {section.charts.slice(0, shown).map(draw)}
      {section.charts.length > shown && (
        <details class="folded">
          <summary>
            <span>{section.charts[shown]?.title}</span>
          </summary>
          {section.charts.slice(shown).map(draw)}
        </details>
      )}
      {section.remarks.map((remark) => (
        <p key={remark} class="hint">
          {remark}
        </p>
      ))}
      {section.key === "alt-test" && !printed && <Epsilon />}
      {printed && section.lists.map((list) => <PrintedRows key={list.title} list={list} />)}
      {!printed && section.lists.length > 0 && (
        <p class="links">
          {section.lists.map((list) => (
            <RowsLink key={list.title} list={list} />
          ))}
        </p>
      )}
    </>
  );
}

/** @param {{list: RowList, children: string}} props */
function CellLink({ list: { title, query }, children }) {
  return (
    <OpensRows wanted={{ query, title }}>
      <span class="unseen">{title}: </span>
      {children}
    </OpensRows>
  );
}

/** @param {{findings: ShownFinding[]}} props */
function Findings({ findings }) {
  return (
    <ul class="findings">
      {findings.map(({ text, opens, rows: { title, query } }) => (
        <li key={text}>
          <span>{text}</span>
          <OpensRows wanted={{ query, title }}>{opens}</OpensRows>
        </li>
      ))}
    </ul>
  );
}

/** @param {{chart: HeatChart}} props */
function Counts({ chart }) {
  /** @param {[number, number]} cell */
  function open(cell) {
    const [human, verdict] = cell.map((at) => chart.shown[at]);
    openRows({
      title: `Person: ${human}, judge: ${verdict}`,
      query: { kind: "cell", judge: chart.judge, cell: cell.map((at) => chart.labels[at] ?? "") },
    });
  }
  return <Heat chart={chart} onCell={useContext(Printed) ? undefined : open} />;
}

function Epsilon() {
  return (
    <NumberField
      label="The margin ε: 0.2 for experts, 0.15 for skilled raters, 0.1 for crowd workers"
      value={useWorkspace().choices.epsilon}
      placeholder="0.15"
      min={0}
      max={1}
      onChange={(epsilon) => choose({ epsilon })}
    />
  );
}
