/** Which column divides the rows into systems or periods, and which is the baseline. */

/** @import { Choices, SystemsAnswer } from "../../../engine/protocol/check" */
/** @import { ShownSystemOffer } from "../../../engine/protocol/systems" */
import { choose } from "../../../workspace/changes.js";
import { compareBy } from "../../../workspace/systems.js";
import { Select } from "../../shared/controls.jsx";

/** @param {{offers: ShownSystemOffer[], systems: SystemsAnswer | undefined, choices: Choices, children: import("preact").ComponentChildren}} props */
export function CompareBy({ offers, systems, choices, children }) {
  const chosen = offers.findIndex(({ chosen }) => chosen);
  if (!offers.length) {
    return (
      <p class="notice">
        These rows seem to come from one system. To compare, give them a column that names each
        row's system or date, or open one file of verdicts for each system, all at once.
      </p>
    );
  }
  const suggested = chosen < 0 ? offers.filter(({ likely }) => likely) : [];
  return (
    <>
      {suggested.length > 0 && (
        <div class="actions">
          {suggested.map((offer, at) => (
            <button
              key={offer.title}
              type="button"
              class={at ? "" : "primary"}
              onClick={() => compareBy(offer)}
            >
              {offer.action}
            </button>
          ))}
        </div>
      )}
      <div class="fields">
        <Select
          label="Compare by"
          value={chosen < 0 ? "" : String(chosen)}
          options={[
            ["", "Nothing"],
            ...offers.map(({ title }, at) => /** @type {[string, string]} */ ([`${at}`, title])),
          ]}
          onChange={(at) => compareBy(at ? offers[Number(at)] : undefined)}
        />
        {choices.period && (
          <Select
            label="Period"
            value={choices.period}
            options={[
              ["day", "Day"],
              ["week", "Week"],
              ["month", "Month"],
            ]}
            onChange={(period) => choose({ period, baseline: undefined })}
          />
        )}
        {systems && systems.names.length > 0 && (
          <Select
            label="Baseline"
            value={systems.baseline}
            options={systems.names.map((name) => [name, name])}
            onChange={(baseline) => choose({ baseline })}
          />
        )}
        {!systems && choices.baseline !== undefined && (
          <button type="button" onClick={() => choose({ baseline: undefined })}>
            Use the first as the baseline
          </button>
        )}
        {children}
      </div>
    </>
  );
}
