/** What has been entered about a row but is no label yet, kept across Stop and a refresh. */

import { update, workspace } from "./store.js";
import { isRecord } from "./validity.js";

/** @param {string} kind @returns {Record<string, any>} By row id. */
export function unfinished(kind) {
  const { tools, dataset } = workspace.value;
  const kept = tools.unfinished;
  return (isRecord(kept) && kept.dataset === dataset && kept.kinds?.[kind]) || {};
}

/** @param {string} kind @param {Record<string, unknown>} byRow */
export function setUnfinished(kind, byRow) {
  if (JSON.stringify(byRow) === JSON.stringify(unfinished(kind))) return;
  update(({ tools, dataset }) => {
    const kept = tools.unfinished;
    const others = isRecord(kept) && kept.dataset === dataset ? kept.kinds : {};
    return { tools: { ...tools, unfinished: { dataset, kinds: { ...others, [kind]: byRow } } } };
  });
}
