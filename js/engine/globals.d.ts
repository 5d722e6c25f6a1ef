/** Filled in by the build. */
declare const BUILT: {
  version: string;
  /** A digest of the Python package. */
  python: string;
  /** index.html, cut at its slots. */
  shell: string[];
  /** How many pieces each asset has. */
  pieces: Record<import("./messages").AssetName, number>;
};

/** Filled in by the build: Pyodide's lock file, with no packages. */
declare const PYODIDE_LOCK: import("pyodide").Lockfile;

/** Each call's arguments and result, by name. The files in protocol/ add to it. */
// biome-ignore lint/suspicious/noEmptyInterface: an interface, so that they can
interface EngineCalls {}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: import("./snapshot.js").CreateModule;
  export default createPyodideModule;
}
