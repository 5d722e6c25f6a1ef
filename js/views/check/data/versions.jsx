/** Which judges are versions of one. */

/** @import { RaterRecipe, ShownReading } from "../../../engine/protocol/check" */
import { choose } from "../../../workspace/changes.js";
import { setVersionOf } from "../../../workspace/columns.js";
import { Checkbox, Select } from "../../shared/controls.jsx";

/** @param {{reading: ShownReading}} props */
export function Versions({ reading }) {
  const rivals = rivalsIn(reading);
  if (!rivals.length) return null;
  return (
    <>
      <Checkbox
        label="The judges are versions of one, oldest first"
        checked={rivals.every(({ version, version_of }) => version && !version_of)}
        onChange={(versions) => choose({ versions })}
      />
      {newcomers(reading).map(({ judge, name, earlier }) => (
        <Select
          key={judge.id}
          label={`“${name}” is`}
          value={judge.version_of ?? ""}
          options={[
            ["", "A judge of its own"],
            ...earlier.map(
              ({ id, name }) => /** @type {[string, string]} */ ([id, `A new version of ${name}`]),
            ),
          ]}
          onChange={(id) => setVersionOf(judge.id, id)}
        />
      ))}
    </>
  );
}

/** The answers to the doubt about whose version a file holds.
 * @param {{code: string, reading: ShownReading, busy: boolean}} props */
export function VersionAnswers({ code, reading, busy }) {
  const asked = code === "versions" && newcomers(reading).find(({ judge }) => !judge.version);
  if (!asked) return null;
  return (
    <div class="actions">
      {asked.earlier.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          disabled={busy}
          onClick={() => setVersionOf(asked.judge.id, id)}
        >
          Of {name}
        </button>
      ))}
    </div>
  );
}

/** The judges that share their criterion with another. @param {ShownReading} reading */
function rivalsIn({ recipe }) {
  const judges = recipe.raters.filter((one) => one.side === "judge" && !one.swapped_of);
  return judges.filter((one) =>
    judges.some((other) => other !== one && other.criterion === one.criterion),
  );
}

/** The newest file's judges that could follow any of several earlier ones.
 * @param {ShownReading} reading */
function newcomers(reading) {
  const { recipe, columns } = reading;
  const rivals = rivalsIn(reading);
  /** @param {RaterRecipe} rater */
  const nameOf = ({ source, column }) =>
    columns.find((one) => one.column === column && recipe.sources[one.source]?.ref === source)
      ?.name;
  const newest = rivals.filter(({ source }) => source === rivals.at(-1)?.source);
  return newest.flatMap((judge) => {
    const earlier = rivals
      .filter((one) => !newest.includes(one) && one.criterion === judge.criterion)
      .filter(({ version = 1 }) => version === 1)
      .map((one) => ({ id: one.id, name: nameOf(one) }));
    return earlier.length > 1 ? [{ judge, name: nameOf(judge), earlier }] : [];
  });
}
