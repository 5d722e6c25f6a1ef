/** The corrected figure by period, beside the judge's own. Its numbers are in the table below it. */

/** @import { Trend as TrendChart } from "../engine/protocol/check" */

const [TOP, HEIGHT] = [10, 200];
const MOST_DOTS = 60;

/** @param {{chart: TrendChart}} props */
export function Trend({ chart: { title, points, ticks } }) {
  /** Percentages let the chart fill any width while its text keeps its size.
   * @param {number} at */
  const x = (at) => `${(100 * at).toFixed(2)}%`;
  const [bottom, top] = [ticks[0]?.at ?? 0, ticks.at(-1)?.at ?? 1];
  /** @param {number} value */
  const y = (value) => TOP + (HEIGHT * (top - value)) / (top - bottom);
  const radius = points.length > MOST_DOTS ? 2 : 4.5;
  /** @param {"value" | "beside"} key */
  const line = (key) =>
    points.map((to, at) => {
      const from = points[at - 1];
      const [start, end] = [from?.[key] ?? null, to[key]];
      if (!from || start === null || end === null) return null;
      return (
        <line key={to.label} class={key} x1={x(from.at)} y1={y(start)} x2={x(to.at)} y2={y(end)} />
      );
    });
  return (
    <figure class="trend">
      <figcaption>{title}</figcaption>
      <svg height={HEIGHT + 36} aria-hidden="true">
        {ticks.map(({ at, label }) => (
          <g key={label}>
            <line class="axis" x1="0" x2="100%" y1={y(at)} y2={y(at)} />
            <text x="-12" y={y(at) + 4} text-anchor="end">
              {label}
            </text>
          </g>
        ))}
        {points.map(
          ({ label, at, low, high }) =>
            low !== null &&
            high !== null && (
              <line key={label} class="span" x1={x(at)} x2={x(at)} y1={y(low)} y2={y(high)} />
            ),
        )}
        {line("beside")}
        {line("value")}
        {points.map(({ label, at, value, beside }) => (
          <g key={label}>
            {beside !== null && <circle class="beside" cx={x(at)} cy={y(beside)} r={radius} />}
            {value !== null && <circle cx={x(at)} cy={y(value)} r={radius} />}
          </g>
        ))}
        <text x="0" y={y(bottom) + 22}>
          {points[0]?.label}
        </text>
        <text x="100%" y={y(bottom) + 22} text-anchor="end">
          {points.at(-1)?.label}
        </text>
      </svg>
      <p class="hint">
        Dots are the corrected figure, with its likely range. Rings mark what the judge alone says.
      </p>
    </figure>
  );
}
