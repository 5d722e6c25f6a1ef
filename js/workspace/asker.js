/** Verdicts that are brought back return to the criterion that asked for them. */

/** @import { SourceChoices } from "../engine/protocol/check" */
/** @import { PromptCriterion } from "../engine/protocol/prompt" */
/** @import { ImportJob } from "./arrival.js" */
/** @import { Source, Workspace } from "./format.js" */
import { askUser } from "../ask-user.js";
import { Refusal, Superseded } from "../engine/bridge.js";
import { askAbout } from "./ask.js";
import { awaitsVerdicts, draftedCriteria, judgesOf, promptOfNextVersion } from "./prompt.js";
import { workspace } from "./store.js";

/** What a new file takes along: its prompt, and for its entry in the choices, its criterion.
 * @typedef {{about: Pick<Source, "prompt" | "quoted">, entry: SourceChoices}} Asker */

/**
 * A file that names its criterion is believed, and else the button that was pressed, unless
 * another criterion awaits verdicts too. Rejects as superseded if the user cancels.
 * @param {Source} file @param {SourceChoices | undefined} own What that button says of it.
 * @param {ImportJob} job @returns {Promise<Asker>}
 */
export async function askerOf(file, { rates, ...own } = {}, job) {
  const now = workspace.value;
  const { criteria, named } = await rated({ ...now, sources: [...now.sources, file] });
  job.ensure();
  if (criteria.length < 2) {
    const drafted = criteria.find(({ key }) => draftedCriteria(now).includes(key));
    return { about: promptOfNextVersion(now, drafted?.key ?? ""), entry: own };
  }
  if (named.length > 1) {
    return { about: { quoted: now.edits.examples.map(({ row }) => row) }, entry: own };
  }
  /** @param {PromptCriterion} one */
  const isFollowed = ({ key }) => judgesOf(now, key).some(({ id }) => id === own.version_of);
  const said = rates ?? criteria.find(isFollowed)?.key;
  const isSure = !criteria.some(({ key }) => key !== said && awaitsVerdicts(now, key));
  const known = criteria.find(({ key }) => key === (named[0] ?? (isSure ? said : undefined)));
  const { key, in_recipe } = known ?? (await chosen(file, criteria, said, job));
  return { about: promptOfNextVersion(now, key), entry: { ...own, rates: in_recipe } };
}

/** What Python refuses here, it refuses again with its reason when the file is joined.
 * @param {Workspace} candidate */
function rated(candidate) {
  return askAbout(candidate, "prompt.rated", { added: 1 }, { lane: "intake" }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { criteria: [], named: [] };
  });
}

/** @param {Source} file @param {PromptCriterion[]} criteria @param {string | undefined} said
 * @param {ImportJob} job */
async function chosen(file, criteria, said, job) {
  /** @param {PromptCriterion} one */
  const awaits = ({ key }) => awaitsVerdicts(workspace.value, key);
  /** @param {PromptCriterion} one */
  const likelihood = (one) => 4 * +(one.key === said) + 2 * +awaits(one) + +(one.judges.length > 0);
  const offers = criteria.toSorted((first, second) => likelihood(second) - likelihood(first));
  const answer = await job.waitFor(
    askUser(
      `Which criterion ${file.pasted ? "do these verdicts" : `does “${file.name}”`} rate?`,
      "The verdicts are compared with that criterion's labels alone.",
      offers.map(({ title }) => title),
      offers.map((one) => {
        if (awaits(one)) return "Its prompt has left this page, and no verdicts have come back.";
        return one.judges.length ? "It has a judge already." : "It has no judge yet.";
      }),
    ),
  );
  const found = offers.find(({ title }) => title === answer);
  if (!found) throw new Superseded();
  return found;
}
