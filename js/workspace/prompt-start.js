/** Where a criterion's first draft comes from. */

/** @import { Parts, Workspace } from "./format.js" */
/** @import { Kept } from "./prompt.js" */
import { withPut } from "./entries.js";
import { withParts } from "./format.js";
import { draftedCriteria, keptPrompt, toolOf, withPrompt } from "./prompt.js";
import { update, workspace } from "./store.js";
import { definitionOf, tagsOn } from "./tags.js";
import { undoable } from "./undo.js";

/** @param {Kept} kept */
export function hasText({ task, conditions, examples, own }) {
  return [task, own, ...conditions, ...examples.map(({ text }) => text)].some((one) => one.trim());
}

/**
 * A lone criterion takes the prompt that was written before it had a name. One of several starts
 * from its failure mode's definition, and from the task of another's, since the system is the same.
 * @param {string} criterion @param {boolean} isAlone
 */
export function startPrompt(criterion, isAlone) {
  const now = workspace.value;
  const drafted = draftedCriteria(now);
  if (drafted.includes(criterion)) return;
  if (isAlone) {
    const waits = drafted.includes("") || now.edits.examples.some((one) => !one.criterion);
    if (criterion && waits) update((own) => withParts(own, moved(own, "", criterion)));
    return;
  }
  const task = drafted.map((key) => keptPrompt(now, key).task).find(Boolean) ?? "";
  const definition = definitionOf(now, criterion).trim().replace(/\s+/g, " ");
  const isMode = definition || tagsOn(now.edits.labels).some(({ name }) => name === criterion);
  if (!task && !isMode) return;
  const fault = `The result is free of “${criterion}”`;
  const conditions = [isMode ? `${fault}${definition ? `, defined as: ${definition}` : "."}` : ""];
  update((own) =>
    withParts(own, { tools: withPrompt(own, criterion, () => ({ task, conditions })) }),
  );
}

/** Give a prompt and its examples to another criterion. @param {string} from @param {string} to */
export function movePrompt(from, to) {
  undoable("The prompt was moved here.", (now) => moved(now, from, to));
}

/** @param {Workspace} now @param {string} from @param {string} to @returns {Parts} */
function moved(now, from, to) {
  const examples = now.edits.examples.map((one) =>
    one.criterion === from ? { ...one, criterion: to } : one,
  );
  return {
    tools: { [toolOf(from)]: undefined, [toolOf(to)]: keptPrompt(now, from) },
    edits: withPut({ ...now.edits, examples }, {}),
  };
}
