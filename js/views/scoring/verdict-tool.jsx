/** The Judge Human calculator: one case, verdicts to verify, and the Humanity Index. */

/** @import { VerdictMethod } from "../../engine/protocol/scoring" */
/** @import { Form } from "./parts.jsx" */
import { engine } from "../../engine/bridge.js";
import { useToolState } from "../../workspace/store.js";
import { useDrop } from "../check/input/use-drop.js";
import { Alert } from "../shared/controls.jsx";
import { confirmAloud } from "../shared/status.jsx";
import { useCall } from "../shared/use-call.js";
import { Downloads } from "./batch-controls.jsx";
import { Benches, Claim, Votes } from "./case-form.jsx";
import { EXAMPLE_CASE } from "./examples.js";
import { Humanity } from "./humanity.jsx";
import { FormProblem, goTo, mayLose, useAnnounced, useMethods } from "./parts.jsx";
import { VerdictBatch } from "./verdict-batch.jsx";
import { VerdictMethodFold } from "./verdict-method.jsx";
import { Crowd, Findings, Score } from "./verdict-result.jsx";

/** @type {Form} */
const BLANK = { type: "ETHICAL_DILEMMA" };

export function VerdictTool() {
  const method = useMethods()?.verdict;
  const [{ form }, change] = useToolState("verdict", { form: BLANK });
  const filled = Object.entries(form).some(([field, text]) => field !== "type" && text);
  const hasWork = filled && JSON.stringify(form) !== JSON.stringify(EXAMPLE_CASE);

  /** @param {Form} next @param {string} answer */
  const replace = async (next, answer) => {
    const agreed = await mayLose(hasWork, "the case in the calculator", answer);
    if (agreed) change(() => ({ form: next }));
    return agreed;
  };
  /** @param {string} id @param {string} words */
  const jump = (id, words) => (
    <button type="button" class="link" onClick={() => goTo(id)}>
      {words}
    </button>
  );

  useDrop(() => confirmAloud("Drop the file on the box for verdicts, or on the one for cases."));

  return (
    <div class="calculator">
      <h1 id="case" tabIndex={-1}>
        How human is the verdict?
      </h1>
      <p class="lede">
        Judge Human, a public site, scores a case on five benches. This follows its published
        method, so that you can check its sums. It is not affiliated with the site.
      </p>
      <div class="actions">
        <button type="button" onClick={() => replace(EXAMPLE_CASE, "Replace")}>
          Load an example
        </button>
        <button type="button" onClick={() => replace(BLANK, "Clear")}>
          Clear the case
        </button>
        <span class="jumps hint">
          {jump("verify", "Verify a verdict")}
          {jump("humanity", "Humanity Index")}
        </span>
      </div>
      {method && (
        <>
          <Case
            method={method}
            form={form}
            onChange={(edit) => change((now) => ({ form: edit(now.form) }))}
          />
          <VerdictBatch
            method={method}
            onEdit={async (next) => (await replace(next, "Replace")) && goTo("case")}
          />
          <Humanity />
          <VerdictMethodFold method={method} />
        </>
      )}
    </div>
  );
}

/** @param {{method: VerdictMethod, form: Form, onChange: (edit: (form: Form) => Form) => void}} props */
function Case({ method, form: saved, onChange }) {
  // The score's last bit follows the order of the benches, which must not be the order of typing.
  /** @param {Form} form @returns {Form} */
  const withBenches = (form) => {
    const missing = Object.keys(method.benches).filter((bench) => !(bench in form));
    return { ...form, ...Object.fromEntries(missing.map((bench) => [bench, ""])) };
  };
  const form = withBenches(saved);
  const { result, error } = useCall(
    (lane) => engine.call("scoring.verdict", { form }, { lane }),
    [saved],
  );
  const verdict = result?.verdict ?? undefined;
  /** @param {string} field @param {string} text */
  const set = (field, text) => onChange((now) => ({ ...withBenches(now), [field]: text }));
  /** @param {"scores" | "votes" | "claim"} part */
  const editing = (part) => ({ form, set, problem: result?.[`${part}_problem`] });
  const sound = verdict && !result?.votes_problem && !result?.claim_problem;
  useAnnounced(verdict && `${verdict.score}: ${verdict.label}.`);
  useAnnounced(verdict?.crowd);
  useAnnounced(verdict?.claim);

  return (
    <>
      {error && <Alert>{error}</Alert>}
      <Benches method={method} editing={editing("scores")} verdict={verdict} onChange={onChange} />
      <section aria-label="Results" class="case-result">
        <FormProblem problem={result?.scores_problem} />
        {verdict && <Score verdict={verdict} bands={method.bands} />}
        {sound && (verdict.position !== null || verdict.crowd) && (
          <Downloads
            what="this case"
            options={{ tool: "verdict" }}
            input={() => ({ given: { forms: [form] }, blobs: {} })}
          />
        )}
      </section>

      <h2>What did the crowd say?</h2>
      <p class="quiet">Voters agree or disagree with the AI's verdict on each bench.</p>
      <Votes method={method} editing={editing("votes")} verdict={verdict} />
      <FormProblem problem={result?.votes_problem} />
      {verdict && <Crowd verdict={verdict} />}

      <h2 id="verify" tabIndex={-1}>
        Verify a verdict
      </h2>
      <p class="quiet">Give what was claimed for the case above: a score, a label, or both.</p>
      <Claim method={method} editing={editing("claim")} />
      <FormProblem problem={result?.claim_problem} />
      {verdict && <Findings verdict={verdict} />}
    </>
  );
}
