/** Starts Pyodide from the assets of the page. Runs in the worker. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { writeFiles } from "./files.js";
import { asset, withoutFetching } from "./inbox.js";
import { header, keepingStatics, restore } from "./snapshot.js";

/**
 * The functions of judgewise.page.
 * @typedef {object} Page
 * @property {() => void} wake
 * @property {(id: number, name: string, args: string) => void} begin
 * @property {(id: number) => string} step
 * @property {(id: number) => void} end
 * @property {(key: string, buffer: ArrayBuffer) => void} put_blob
 * @property {(digest: string) => import("pyodide/ffi").PyBuffer | undefined} undecoded
 * @property {(digest: string, buffer: ArrayBuffer) => void} put_decoded
 * @property {(key: string) => void} drop_blob
 * @property {() => void} forget
 * @property {() => void} notice_new_modules
 */

// Pyodide wants an address to load from. Nothing is ever requested from it.
const NOWHERE = "file:///";

/** @returns {Promise<{page: Page, installWheels: () => Promise<void>}>} */
export async function startPython() {
  const [pyodide, files] = await Promise.all([wakePyodide(), asset("files")]);
  writeFiles(pyodide.FS, files);
  /** @type {Page} */
  const page = pyodide.pyimport("judgewise.page");
  page.wake();
  return { page, installWheels: installer(pyodide, page) };
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {Page} page */
function installer(pyodide, page) {
  return async () => {
    writeFiles(pyodide.FS, await asset("wheels"));
    page.notice_new_modules();
  };
}

async function wakePyodide() {
  // The browser compiles on other threads while this one unpacks the memory.
  const compiling = asset("wasm").then((bytes) => WebAssembly.compile(bytes));
  const [module, memory] = await Promise.all([compiling, asset("memory")]);
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) =>
      WebAssembly.instantiate(module, imports).then(
        (instance) => ({ instance, module }),
        // Pyodide would log this and wait for ever.
        (error) => new Promise(() => reject(error)),
      );
  });
  const loading = withoutFetching(() =>
    loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: PYODIDE_LOCK,
      createPyodideModule: keepingStatics(createPyodideModule, (created, untouched) =>
        restore(memory, created, untouched),
      ),
      _loadSnapshot: header(memory),
    }),
  );
  return Promise.race([loading, failure]);
}
