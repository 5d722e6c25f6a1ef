/** The patches that reverse one change to a Workspace, and leave alone what is done after it. */

/** @import { Source, Workspace } from "./format.js" */
import { enablePatches, Immer } from "immer";
import { fromIndexed, IDENTITY, indexed } from "./entries.js";
import { isRecord, isSource } from "./validity.js";

/**
 * One of Immer's patches. `wrote` is what the change left at its path, and the patch applies only
 * while that is still there. A `whole` thing, such as a file, goes with all that was done to it.
 * @typedef {import("immer").Patch & {wrote?: any, whole?: true}} Patch
 */

enablePatches();
const immer = new Immer({ autoFreeze: false });

/** The patches that lead from `after` back to `before`.
 * @param {Workspace} before @param {Workspace} after @returns {Patch[]} */
export function reversal(before, after) {
  const [old, now] = [asStored(indexed(before)), asStored(indexed(after))];
  const [, patches] = immer.produceWithPatches(now, (draft) => assign(draft, now, old));
  return patches.map((patch) => {
    const wrote = valueAt(now, patch.path);
    return isWhole(wrote) || isWhole(patch.value) ? { ...patch, whole: true } : { ...patch, wrote };
  });
}

/** @param {Workspace} workspace @param {Patch[]} patches @returns {Workspace} */
export function patched(workspace, patches) {
  const now = asStored(indexed(workspace));
  /** @param {Patch} patch */
  const applies = ({ path, wrote, whole }) =>
    isRecord(valueAt(now, path.slice(0, -1))) && (whole || same(valueAt(now, path), wrote));
  // An entry that followed its row to another id has two patches, which stand or fall together.
  const fallen = new Set(
    patches.filter((one) => !applies(one)).map((one) => sansRow(one, "wrote")),
  );
  fallen.delete("");
  const standing = patches.filter(
    (patch) => applies(patch) && !fallen.has(sansRow(patch, "value")),
  );
  return fromIndexed(workspace, immer.applyPatches(now, standing));
}

/** The sources that these patches would bring back. @param {Patch[]} patches @returns {Source[]} */
export function sourcesIn(patches) {
  return patches.flatMap(({ path, value }) => {
    if (path.includes("edits")) return [];
    const held =
      String(path) === "rows" ? Object.values({ ...value?.sources, ...value?.batches }) : [value];
    return held.flatMap((one) => [one, one?.file, one?.texts]).filter(isSource);
  });
}

/** Make the draft of `from` equal to `to`, by the smallest assignments.
 * @param {any} draft @param {any} from @param {any} to */
function assign(draft, from, to) {
  for (const key of Object.keys(from)) if (!Object.hasOwn(to, key)) delete draft[key];
  for (const [key, value] of Object.entries(to)) {
    if (same(from[key], value)) continue;
    const inParts = [from[key], value].every(hasParts);
    if (inParts && same(from[key][IDENTITY], value[IDENTITY])) assign(draft[key], from[key], value);
    else draft[key] = value;
  }
}

/** All of an entry but its row's id, or "" for anything else.
 * @param {Patch} patch @param {"wrote" | "value"} side */
function sansRow(patch, side) {
  const entry = patch.path[0] === "edits" && patch[side]?.[0];
  return entry?.serial ? JSON.stringify([patch.path[1], { ...entry, row: null }]) : "";
}

/** A key may be the user's text, and Immer refuses paths through such as "constructor".
 * @param {unknown} value */
function hasParts(value) {
  return isRecord(value) && !Object.keys(value).some((key) => key in Object.prototype);
}

/** @param {unknown} first @param {unknown} second */
function same(first, second) {
  return JSON.stringify(first) === JSON.stringify(second);
}

/** @param {unknown} value */
function isWhole(value) {
  return isRecord(value) && IDENTITY in value;
}

/** @param {any} root @param {(string | number)[]} path */
function valueAt(root, path) {
  return path.reduce((value, key) => value?.[key], root);
}

/** As it will be after a reload: with no undefined value. @param {object} value @returns {object} */
function asStored(value) {
  return JSON.parse(JSON.stringify(value));
}
