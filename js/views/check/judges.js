/** The judges of an answer. Of many versions, only some are in it in full. */

/** @import { Answer } from "../../engine/protocol/check" */

/** @param {Answer | null | undefined} answer @param {number} place Among its `names`. */
export function judgeAt(answer, place) {
  return answer?.judges.find((judge) => judge.place === place);
}
