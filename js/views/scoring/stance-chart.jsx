/** Score against confidence. No score can outrun its confidence, so all lie within a triangle. */

/** @import { StanceMark, StanceMethod } from "../../engine/protocol/scoring" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { withCommas } from "../../numbers.js";
import { placeNames } from "./place-names.js";

const MARGIN = { top: 30, right: 18, bottom: 62, left: 34 };

/** @param {{method: StanceMethod, marks: StanceMark[], total: number, opened: number}} props */
export function StanceChart({ method, marks, total, opened }) {
  const figure = useRef(/** @type {HTMLElement | null} */ (null));
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const measure = () => setWidth(figure.current?.clientWidth || 300);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);

  const height = Math.min(380, Math.max(300, width * 0.6));
  const { top, right, bottom, left } = MARGIN;
  /** @param {number} score */
  const x = (score) => left + ((score + 100) / 200) * (width - left - right);
  /** @param {number} confidence */
  const y = (confidence) => top + (1 - confidence) * (height - top - bottom);
  /** @param {number} reach */
  const wedge = (reach) => `${x(0)},${y(0)} ${x(-reach)},${y(1)} ${x(reach)},${y(1)}`;

  const points = marks.map((mark) => ({ ...mark, x: x(mark.score), y: y(mark.confidence) }));
  const chosen = points.find(({ at }) => at === opened);
  const bounds = { left, right: width, top: top - 8, bottom: y(0) };
  const names = placeNames(points, chosen, bounds, nameWidth);

  return (
    <figure ref={figure} class="stance-chart">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="Each subject's score against its confidence. The table below has the numbers."
      >
        <polygon class="reach" points={wedge(100)} />
        <polygon class="torn-zone" points={wedge(method.torn_within)} />
        <text x={0} y={12}>
          Confidence
        </text>
        {[0, 0.5, 1].map((tick) => (
          <g key={tick}>
            <line x1={x(-100)} x2={x(100)} y1={y(tick)} y2={y(tick)} />
            <text x={left - 8} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          </g>
        ))}
        {[-100, -50, 0, 50, 100].map((tick) => (
          <text key={tick} x={x(tick)} y={y(0) + 28} text-anchor="middle">
            {tick > 0 ? `+${tick}` : String(tick).replace("-", "−")}
          </text>
        ))}
        <text x={x(-100)} y={height - 12}>
          ← Against AI
        </text>
        <text x={x(0)} y={height - 12} text-anchor="middle">
          Score
        </text>
        <text x={x(100)} y={height - 12} text-anchor="end">
          For AI →
        </text>
        {points.map((point) => (
          <g key={point.at} transform={`translate(${point.x} ${point.y})`}>
            <title>{point.name}</title>
            <Shape label={point.label} />
          </g>
        ))}
        {chosen && <circle class="chosen" cx={chosen.x} cy={chosen.y} r={11} />}
        {names.map((name) => (
          <text key={name.at} class="name" x={name.x} y={name.y} text-anchor={name.anchor}>
            {name.text}
          </text>
        ))}
      </svg>
      <figcaption>
        {method.labels.map(([label, words]) => (
          <span key={label}>
            <svg viewBox="-9 -9 18 18" aria-hidden="true">
              <Shape label={label} />
            </svg>
            {words}
          </span>
        ))}
        <span>
          <svg viewBox="0 0 18 18" aria-hidden="true">
            <path class="torn-zone" d="M0 1H18L9 18Z" />
          </svg>
          Torn subjects
        </span>
        {marks.length < total && (
          <span>
            {marks.length} of {withCommas(total)} subjects are drawn
          </span>
        )}
      </figcaption>
    </figure>
  );
}

/** @type {CanvasRenderingContext2D | null | undefined} */
let ruler;

/** In the font that the style sheet gives names. @param {string} text */
function nameWidth(text) {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  }
  return ruler?.measureText(text).width ?? text.length * 8;
}

/** @param {{label: StanceMark["label"]}} props */
function Shape({ label }) {
  if (label === "undocumented") return <circle class="undocumented" r={6} />;
  if (label === "against") return <path class="against" d="M-7 0 5 -6.5V6.5Z" />;
  if (label === "for") return <path class="for" d="M7 0 -5 -6.5V6.5Z" />;
  return (
    <g class="torn">
      <path class="against" d="M-8 0 -1 -7V7Z" />
      <path class="for" d="M8 0 1 -7V7Z" />
    </g>
  );
}
