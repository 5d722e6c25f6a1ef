/** A verdict as Python has worded it. */

/** @import { Band, ShownBench, ShownVerdict } from "../../engine/protocol/scoring" */
import { Heads, Notes, PartCell } from "./parts.jsx";

/** @param {{verdict: ShownVerdict, bands: Band[]}} props */
export function Score({ verdict, bands }) {
  const { position, score, label, distance, notes } = verdict;
  return (
    <>
      <p class={position === null ? "score-line quiet" : "score-line"}>
        <strong>{score}</strong> <span>{label}</span>
      </p>
      <div class="band-scale">
        {position !== null && <span class="needle" style={{ left: `${position}%` }} />}
        <ol aria-label="The scale">
          {bands.map((band) => (
            <li
              key={band.label}
              aria-current={band.label === label}
              style={{ width: `${band.end - band.start}%` }}
            >
              <span class="from">
                <span class="unseen">From </span>
                {band.start}
              </span>{" "}
              <span class="band-name">{band.label}</span>
            </li>
          ))}
        </ol>
      </div>
      {distance && <p>{distance}</p>}
      <Notes notes={notes.filter(({ code }) => code !== "unused")} />
    </>
  );
}

/** @param {{verdict: ShownVerdict}} props */
export function Crowd({ verdict: { crowd, crowd_detail } }) {
  return (
    <>
      {crowd && <p class="finding">{crowd}</p>}
      {crowd_detail && <p>{crowd_detail}</p>}
    </>
  );
}

/** @param {{verdict: ShownVerdict}} props */
export function Findings({ verdict: { verified, claim, findings } }) {
  if (verified === null) return null;
  return (
    <>
      <p class={verified ? "finding" : "finding fails"}>{claim}</p>
      <ul class="claims">
        {findings.map(({ holds, text }) => (
          <li key={text} class={holds ? "holds" : "fails"}>
            {text}
          </li>
        ))}
      </ul>
    </>
  );
}

/** @param {{bench: ShownBench | undefined}} props */
export function BenchMarks({ bench }) {
  return (
    <span class="bench-marks">
      {bench?.primary && <span class="bench-mark is-primary">primary</span>}{" "}
      {bench?.relevant && <span class="bench-mark">relevant</span>}
    </span>
  );
}

/** @param {{verdict: ShownVerdict}} props */
export function BenchParts({ verdict }) {
  const digits = ["Weight", "Score", "Points"];
  return (
    <table class="benches">
      <caption>Each bench's part</caption>
      <Heads names={["Bench", ...digits]} digits={digits} />
      <tbody>
        {verdict.benches.map((bench) => (
          <tr key={bench.bench}>
            <th scope="row">
              {bench.title} <BenchMarks bench={bench} />
            </th>
            <td class="digits">{bench.weight}</td>
            <td class="digits">{bench.score || <span class="quiet">left out</span>}</td>
            <PartCell room={bench.room} filled={bench.filled} text={bench.points} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
