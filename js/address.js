/** Where on the page the user is. Back and reload return there. */

import { signal } from "@preact/signals";

/**
 * `state` says what a view has open. It may quote the user's rows, so it stays out of the address,
 * which a browser may send to its other devices. `visit` changes with every move.
 * @typedef {{hash: string, state: any, visit: number}} Address
 */

export const address = signal(
  /** @type {Address} */ ({ hash: location.hash, state: history.state, visit: 0 }),
);

/** @param {string} hash @param {object | null} [state] */
export function goTo(hash, state = null) {
  if (hash === location.hash && !state) return;
  history.pushState(state, "", hash);
  follow();
}

/** Add to what is kept for Back and reload, without moving. @param {object} state */
export function remember(state) {
  try {
    history.replaceState({ ...history.state, ...state }, "");
  } catch {
    // Safari allows only so many in a few seconds, and the next one will do as well.
  }
}

function follow() {
  address.value = { hash: location.hash, state: history.state, visit: address.value.visit + 1 };
}

// A link to a fragment fires this too.
addEventListener("popstate", follow);
