/**
 * The versions that `judgewise run` added to a folder. A page that was open meanwhile saves a
 * `judgewise.json` without them, and that must not lose them. `workspace/runs.py` does the same.
 */

/** @import { Workspace } from "./format.js" */
import { strFromU8 } from "fflate";
import { newKey } from "./format.js";
import { entriesOf } from "./recipe.js";

/** A source at such a path keeps it, so that `judgewise run` can go on with it. */
export const RUN = /^runs\/([^/.\\]+\/v\d+)\.jsonl$/;

/** The runs that the folder had, and that the user has removed. @param {Workspace} workspace */
export function removedRuns({ shared, sources }) {
  return (shared?.runs ?? []).filter((run) => !sources.some(({ path }) => path === run));
}

/** With each finished run on these rows that it neither lists nor has removed.
 * @param {Workspace} workspace @param {Map<string, Uint8Array>} files @returns {Workspace} */
export function withEveryRun(workspace, files) {
  const known = [...removedRuns(workspace), ...workspace.sources.map(({ path }) => path)];
  const unlisted = [...files.keys()].filter((path) => RUN.test(path) && !known.includes(path));
  let { sources, choices } = workspace;
  for (const path of unlisted.sort((a, b) => a.length - b.length || (a < b ? -1 : 1))) {
    const stem = RUN.exec(path)?.[1] ?? "";
    const [replies, prompt] = [files.get(path), files.get(`prompts/${stem}.md`)];
    const { dataset, rates } = madeFor(replies);
    if (!replies || !prompt || dataset !== workspace.dataset) continue;
    const name = `${stem.replace("/", "-")}.jsonl`;
    const entry = {
      file: sources.length + 1,
      adds: /** @type {const} */ ("version"),
      rates,
      name: stem.replace(/.*\//, ""),
    };
    choices = { ...choices, sources: [...entriesOf(choices, sources.length), entry] };
    const about = { name, path, prompt: strFromU8(prompt), size: replies.length };
    sources = [...sources, { key: newKey(), ...about }];
  }
  const runs = [
    ...removedRuns(workspace),
    ...sources.flatMap(({ path = "" }) => RUN.exec(path)?.[0] ?? []),
  ];
  return {
    ...workspace,
    sources,
    choices,
    ...(workspace.shared && { shared: { ...workspace.shared, runs } }),
  };
}

/** @param {Uint8Array} [replies] @returns {{dataset?: string, rates: string}} */
function madeFor(replies = new Uint8Array()) {
  try {
    return { ...JSON.parse(strFromU8(replies.subarray(0, replies.indexOf(10)))).workspace };
  } catch {
    return { rates: "" };
  }
}
