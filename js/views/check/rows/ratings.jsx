/** Who said what about the open row, on each criterion. Any label can be corrected here. */

/** @import { CriterionRatings, RowHead } from "../../../engine/protocol/rows" */
/** @import { Edits } from "../../../workspace/format.js" */
import { userOf } from "../../../workspace/authors.js";
import { correctionOf, correctLabel } from "../../../workspace/edits.js";
import { workspace } from "../../../workspace/store.js";
import { Select } from "../../shared/controls.jsx";
import { Said } from "./row-line.jsx";

/** @param {{head: RowHead, ratings: CriterionRatings[], edits: Edits}} props */
export function Ratings({ head, ratings, edits }) {
  return (
    <>
      {ratings.map(({ criterion, title, first_label, options, said }, at) => (
        <div key={criterion} class="ratings">
          {title && <h3>{title}</h3>}
          {options.length > 0 && userOf(workspace.value) !== null && (
            <Select
              label={title ? `Label for ${title}` : "Label"}
              value={correctionOf(edits, head.id, criterion)?.label ?? first_label}
              options={options.map(({ label, text }) => [label, text])}
              onChange={(label) => correctLabel(head, { criterion, first_label }, label)}
            />
          )}
          <p class="said">
            <Said said={said} />
          </p>
          {at === 0 && head.remark && <p class="hint">{head.remark}</p>}
        </div>
      ))}
    </>
  );
}
