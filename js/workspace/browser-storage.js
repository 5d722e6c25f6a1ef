/** localStorage, whose reading never throws here, and IndexedDB, whose writing reaches the disk. */

import { promisifyRequest } from "idb-keyval";

/** @param {string} name */
export function stored(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** Whether localStorage took it. Null removes it. @param {string} name @param {string | null} text */
export function store(name, text) {
  try {
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function storedNames(prefix) {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * A store for idb-keyval. With its own, a transaction may end before the disk has been written.
 * @param {string} name Of the store, and with "judgewise:" before it, of its database.
 * @returns {import("idb-keyval").UseStore}
 */
export function durableStore(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  const forget = () => {
    opened = undefined;
  };
  async function open() {
    const request = indexedDB.open(`judgewise:${name}`);
    request.onupgradeneeded = () => request.result.createObjectStore(name);
    return Object.assign(await promisifyRequest(request), { onclose: forget });
  }
  return async (mode, use) => {
    opened ??= open();
    opened.catch(forget);
    return use((await opened).transaction(name, mode, { durability: "strict" }).objectStore(name));
  };
}
