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

/** What every entry of this tab's history is to hold. */
let constant = {};

/** Keep this across every move and a refresh, where no other page can read it.
 * @param {object} state */
export function carry(state) {
  constant = { ...constant, ...state };
  remember({});
}

/** What was carried here. @param {string} name */
export function carried(name) {
  return history.state?.[name];
}

/** @param {string} hash @param {object | null} [state] */
export function goTo(hash, state = null) {
  if (hash === location.hash && !state) return;
  history.pushState({ ...state, ...constant }, "", hash);
  follow();
}

/** Add to what is kept for Back and reload, without moving. @param {object} state */
export function remember(state) {
  try {
    history.replaceState({ ...history.state, ...state, ...constant }, "");
  } catch {
    // Safari allows only so many in a few seconds, and the next one will do as well.
  }
}

function follow() {
  remember({});
  address.value = { hash: location.hash, state: history.state, visit: address.value.visit + 1 };
}

// A link to a fragment fires this too.
addEventListener("popstate", follow);
addEventListener("beforeunload", () => remember({}));
