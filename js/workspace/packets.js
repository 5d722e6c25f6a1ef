/** The rows that were sent out to share the work, so that the next packet holds others. */

/** @import { Workspace } from "./format.js" */
import * as v from "valibot";
import { update } from "./store.js";

const STORED = v.object({
  dataset: v.string(),
  sent: v.array(v.object({ criterion: v.string(), rows: v.array(v.string()) })),
});

/** Every packet of these rows, oldest first. @param {Workspace} workspace */
export function sentPackets({ tools: { packets }, dataset }) {
  return v.is(STORED, packets) && packets.dataset === dataset ? packets.sent : [];
}

/** @param {string} criterion @param {string[]} rows */
export function recordPacket(criterion, rows) {
  change((sent) => [...sent, { criterion, rows }]);
}

/** Their rows can then be sent again. @param {string} criterion */
export function forgetPackets(criterion) {
  change((sent) => sent.filter((packet) => packet.criterion !== criterion));
}

/** This part of `tools` once the rows have followed their ids into a new copy.
 * @param {Workspace} workspace @param {(old: string[]) => string[]} ids */
export function followedPackets(workspace, ids) {
  const sent = sentPackets(workspace).map((packet) => ({ ...packet, rows: ids(packet.rows) }));
  return sent.length ? { packets: { dataset: workspace.dataset, sent } } : {};
}

/** @param {(sent: ReturnType<typeof sentPackets>) => ReturnType<typeof sentPackets>} next */
function change(next) {
  update((now) => ({
    tools: { ...now.tools, packets: { dataset: now.dataset, sent: next(sentPackets(now)) } },
  }));
}
