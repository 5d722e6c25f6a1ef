// A page's script that hands the engine to the tests, in place of the app.
import { notices, version } from "../../js/engine/about.js";
import { engine, startEngine } from "../../js/engine/bridge.js";

const statuses = [];
engine.status.subscribe((status) => statuses.push(status));
startEngine();

const outcome = (promise) =>
  promise.then(
    (result) => ({ result }),
    (error) => ({ [error.name]: error.message }),
  );
const call = (name, args = {}, options = {}) =>
  outcome(engine.call(`probe.${name}`, args, options));

/** Starts a call that never ends. Resolves, with its outcome to come, once it is under way. */
const endless = (options) =>
  new Promise((resolve) => {
    const ended = call("endless", {}, { ...options, onProgress: () => resolve({ ended }) });
  });

Object.assign(window, { engine, statuses, call, endless, notices, version });
window.early = { phase: engine.status.value.phase, outcome: call("echo", { value: "early" }) };
