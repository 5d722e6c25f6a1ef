/** Systems from the best down: each one's ranks, its corrected figure, and the judge's own. */

import { Track } from "./track.jsx";

/** @param {{chart: import("../engine/protocol/check").Leaderboard}} props */
export function Leaderboard({ chart: { title, standings, ticks } }) {
  const [start, end] = [ticks[0]?.at ?? 0, ticks.at(-1)?.at ?? 1];
  /** @param {number | null} at */
  const place = (at) => (at === null ? null : (at - start) / (end - start));
  return (
    <figure class="leaderboard">
      <table aria-label="Leaderboard">
        <thead>
          <tr>
            <th scope="col" class="rank">
              Rank
            </th>
            <th scope="col" class="name">
              System
            </th>
            <td class="drawn">
              <div class="ticks" aria-hidden="true">
                {ticks.map(({ label }) => (
                  <span key={label}>{label}</span>
                ))}
              </div>
            </td>
            <th scope="col" class="figure">
              {title}
            </th>
            <th scope="col" class="alone">
              Judge alone
            </th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ name, rank, apart, figure, likely, judge, why, ...at }) => (
            <tr key={name} class={apart ? "apart" : rank ? "" : "unranked"}>
              <td class="rank">{rank || <span class="quiet">none</span>}</td>
              <th scope="row" class="name">
                {name}
              </th>
              <td class="drawn">
                <Track
                  value={place(at.value)}
                  low={place(at.low)}
                  high={place(at.high)}
                  lines={[]}
                  beside={place(at.beside)}
                />
              </td>
              <td class="figure">
                {figure ? <b>{figure}</b> : <span class="quiet">not known</span>}{" "}
                {likely && <span class="quiet">{likely}</span>}
              </td>
              <td class="alone">{judge}</td>
              {why && <td class="why">{why}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        A dot is the corrected figure, in its likely range. A ring marks what the judge alone says.
      </p>
    </figure>
  );
}
