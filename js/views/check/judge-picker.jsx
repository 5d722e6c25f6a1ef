/** Which judge, on which criterion, the views are about. */

/** @import { Answer } from "../../engine/protocol/check" */
import { Select } from "../shared/controls.jsx";

/** @param {{answer: Answer | null, judge: number, onJudge: (judge: number) => void}} props */
export function JudgePicker({ answer, judge, onJudge }) {
  const judges = answer?.names ?? [];
  const shown = judges[judge];
  if (!shown || judges.length < 2) return null;
  const criteria = [...new Set(judges.map(({ criterion }) => criterion))];
  const rivals = [...judges.entries()].filter(([, { criterion }]) => criterion === shown.criterion);

  /** The same judge, where it rated that criterion too, or else its newest. @param {string} criterion */
  function turnTo(criterion) {
    const its = judges.filter((other) => other.criterion === criterion);
    const next = its.find(({ who }) => who === shown?.who) ?? its.at(-1);
    if (next) onJudge(judges.indexOf(next));
  }
  return (
    <div class="judge-picker">
      {criteria.length > 1 && (
        <Select
          label="Criterion"
          value={shown.criterion}
          options={criteria.map((criterion) => [criterion, criterion])}
          onChange={turnTo}
        />
      )}
      {rivals.length > 1 && (
        <Select
          label="Judge"
          value={String(judge)}
          options={rivals.map(([place, { who }]) => [String(place), who])}
          onChange={(place) => onJudge(Number(place))}
        />
      )}
    </div>
  );
}
