/** The answer, from the top down: about two screens, with the further analyses folded. */

/** @import { Answer, JudgeView, Section as SectionView } from "../../../engine/protocol/check" */
/** @import { ViewProps } from "../views.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../../workspace/ask.js";
import { useCall } from "../../shared/use-call.js";
import { AddSource } from "../input/add-source.jsx";
import { JudgePicker } from "../judge-picker.jsx";
import { judgeAt } from "../judges.js";
import { PassRateFold } from "../systems/one-rate.jsx";
import { GroupsFold, JuryFold, NextBatchFold } from "./asked-for.jsx";
import { FirstDisagreements } from "./disagreements.jsx";
import { aboutOf, Verdict } from "./judge.jsx";
import { FoldedSection, Section } from "./section.jsx";
import { TakeAway } from "./take-away.jsx";
import { UnreadFold } from "./unread.jsx";

// These stand beside the controls that ask for them.
const ASKED_FOR = ["groups", "pass-rate", "unread"];

/** @param {ViewProps & {answer: Answer}} props */
export function Results({ answer, reading, workspace, judge: place, onJudge, onAdded }) {
  // The verdict is painted a frame before all that lies below it.
  const [topDrawn, setTopDrawn] = useState(false);
  useEffect(() => setTopDrawn(true), []);
  const { judge, about, own, unfolded } = partsOf(answer, place);
  const comparisons = answer.overview.slice(1);

  /** @param {SectionView[]} sections @param {string} [whose] */
  const folded = (sections, whose) =>
    sections
      .filter((section) => !unfolded.includes(section))
      .map((section) => <FoldedSection key={section.key} section={section} about={whose} />);
  return (
    <>
      <Top answer={answer} judge={place} onJudge={onJudge} />
      {topDrawn && judge && (
        <>
          <FirstDisagreements judge={judge} about={about} />
          <Onward judge={judge} />
          <h2>In more detail</h2>
          {folded(own, about)}
          {folded([...comparisons, ...answer.closing])}
          <JuryFold {...{ answer, workspace }} />
          <ReviewTally {...{ workspace, place, about }} />
          <GroupsFold {...{ judge, about, reading, workspace }} />
          <PassRateFold key={place} first={place === 0} {...{ judge, about, workspace }} />
          {judge.pass_fail && <UnreadFold {...{ judge, about, reading, workspace }} />}
          {judge.pass_fail && <NextBatchFold />}
          <FoldedSection section={judge.statistics} about={about} lead={false} />
        </>
      )}
      {!judge && (
        <>
          <h2>Check a judge against these labels</h2>
          <AddSource side="judge" onAdded={onAdded} />
        </>
      )}
      {topDrawn && <TakeAway workspace={workspace} />}
    </>
  );
}

/** The verdict, and what stands unfolded around it. It asks Python for nothing.
 * @param {Pick<ViewProps, "judge" | "onJudge"> & {answer: Answer}} props */
export function Top({ answer, judge: place, onJudge }) {
  const picker = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { judge, about, unfolded } = partsOf(answer, place);
  const [leading] = answer.overview;

  /** @param {number} opened */
  function open(opened) {
    onJudge(opened);
    picker.current?.focus({ preventScroll: true });
    picker.current?.scrollIntoView();
  }
  return (
    <>
      {leading && (
        <Section section={leading} brief={leading.key === "ranking"} judge={place} onJudge={open} />
      )}
      {answer.judges.length > 1 && (
        <div ref={picker} tabIndex={-1} class="judges">
          <JudgePicker answer={answer} judge={place} onJudge={onJudge} />
        </div>
      )}
      {judge && <Verdict key={`verdict ${place}`} judge={judge} about={about} />}
      {unfolded.map((section) => (
        <Section
          key={`${section.key} ${place}`}
          section={section}
          about={about}
          brief={Boolean(judge)}
        />
      ))}
    </>
  );
}

/** @param {Answer} answer @param {number} place */
function partsOf(answer, place) {
  const judge = judgeAt(answer, place);
  const about = judge && answer.judges.length > 1 ? aboutOf(judge) : "";
  const own = judge?.sections.filter(({ key }) => !ASKED_FOR.includes(key)) ?? [];
  const unfolded = judge ? own.filter(({ slider }, at) => at === 0 || slider) : answer.closing;
  return { judge, about, own, unfolded };
}

/** @param {{judge: JudgeView}} props */
function Onward({ judge }) {
  return (
    <div class="actions">
      <a class="button" href="#check/improve">
        Improve the judge
      </a>
      {judge.awaiting > 0 && (
        <a class="button" href="#check/label">
          Label more rows
        </a>
      )}
    </div>
  );
}

/** @param {Pick<ViewProps, "workspace"> & {place: number, about: string}} props */
function ReviewTally({ workspace, place, about }) {
  const { reviews } = workspace.edits;
  const { result } = useCall(
    async (lane) => (reviews.length ? ask("rows.tally", { judge: place }, { lane }) : null),
    [reviews, place],
  );
  return result ? <FoldedSection section={result} about={about} /> : null;
}
