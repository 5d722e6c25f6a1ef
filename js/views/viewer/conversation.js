/** Messages in the shapes of the common APIs and libraries, as one kind of turn.
 * Reading takes keys out of a copy, and whatever is left is shown too, so nothing is dropped. */

import { isEmpty, isRecord } from "./values.js";

/** @typedef {Record<string, any>} Keys */

/**
 * @typedef {object} Part
 * @property {"text" | "call" | "result" | "thinking" | "other"} kind All but text is folded.
 * @property {string} name A tool's name, or the type of any other part.
 * @property {unknown} value
 * @property {Keys} [rest] Its other keys, such as ids.
 * @property {string} [callId] What ties a result to its call.
 * @property {boolean} [failed]
 */

/** @typedef {{role: string, name: string, parts: Part[], status?: string}} Turn */

const ROLES = new Map(
  Object.entries({
    system: ["system", "developer"],
    user: ["user", "human"],
    assistant: ["assistant", "ai", "gpt", "chatgpt", "model", "bot"],
    tool: ["tool", "function", "observation", "function_response"],
    function_call: ["function_call"],
  }).flatMap(([role, spellings]) => spellings.map((spelling) => [spelling, role])),
);
const TEXT = /^((input|output|summary|reasoning)_)?text$|^refusal$/;
/** @type {[Part["kind"], RegExp][]} */
const KINDS = [
  ["text", TEXT],
  ["result", /(tool.?result|call_output|(call|function).?response)$/i],
  // Vercel's UI messages name the tool in the type.
  ["call", /(tool.?use|tool.?call|function.?call)$|^tool-|^dynamic-tool$/i],
  ["thinking", /^(thinking|reasoning|reasoningContent)$/],
];
/** The keys that may hold the body of each kind of part. */
const BODIES = {
  text: ["text", "content", "refusal"],
  call: ["arguments", "args", "input"],
  result: ["content", "value", "output", "response", "result", "errorText"],
  thinking: ["thinking", "reasoning", "text", "content", "summary", "reasoningText"],
  other: [],
};
// Gemini and Bedrock give a part no type, and put it under a key that names one.
const WRAPPER = /^(function(_?(call|response))?|tool(Use|Result|Invocation)|reasoningContent)$/i;
const ENDED_WELL = /^(completed|success|stop|end_turn|tool_(use|calls?))$/i;

/** The turns of a list of messages, or null if the value is something else.
 * @param {unknown} value @returns {Turn[] | null} */
export function turnsOf(value) {
  // LangChain logs a batch of one conversation as a list in a list.
  const nested = Array.isArray(value) && value.length === 1 && Array.isArray(value[0]);
  const messages = Array.isArray(value) ? (nested ? value[0] : value) : [value];
  /** @type {(Turn | null)[]} */
  const read = messages.map(turnOf);
  if (2 * read.filter(Boolean).length <= read.length) return null;
  const turns = read.map((turn, at) => turn ?? step([otherPart(messages[at])]));
  nameResults(turns.flatMap(({ parts }) => parts));
  return turns;
}

/** @param {Turn} turn */
export function textOf({ parts }) {
  return parts.flatMap(({ kind, value }) => (kind === "text" ? [value] : [])).join("\n\n");
}

/** @param {unknown} given @returns {Turn | null} */
function turnOf(given) {
  const rest = unwrapped(given);
  if (!rest) return null;
  // A payment or an email has a `from` too, so there it must name a known speaker.
  const key = ["role", "from", "type"].find(
    (key) =>
      typeof rest[key] === "string" && (key === "role" || ROLES.has(rest[key].toLowerCase())),
  );
  const bodies = ["parts", "content", ...(key === "from" ? ["value"] : [])];
  if (!key || ![...bodies, "tool_calls", "function_call", "refusal"].some((body) => body in rest)) {
    // OpenAI's Responses list calls, results and reasoning between the messages.
    const parts = "type" in rest ? blockParts(given) : [];
    return parts[0] && !["text", "other"].includes(parts[0].kind) ? step(parts) : null;
  }
  const speaker = take(rest, key);
  const role = ROLES.get(speaker.toLowerCase()) ?? speaker;
  if (rest.type === "message") delete rest.type;
  const content = take(rest, ...bodies);
  if (role === "function_call") {
    // ShareGPT writes a call as JSON in a string.
    const call = toolPart("call", rest, content);
    call.name ||= /"name":\s*"([^"]*)"/.exec(plainly(content))?.[1] ?? "";
    return step([call]);
  }
  const blocks = [content].flat().filter((block) => !isEmpty(block));
  const said = blocks.flatMap((block) => blockParts(block));
  if (role === "tool" && !onlyResults(said)) return step([toolPart("result", rest, content)]);
  const parts = withPartsBeside(said, rest);
  const name = takeName(rest);
  const status = [rest.status, rest.finish_reason, rest.stop_reason].find(
    (ending) => typeof ending === "string" && !ENDED_WELL.test(ending),
  );
  // Anthropic sends a tool's result in the user's name.
  const isResult = role === "user" && onlyResults(parts);
  return { role: isResult ? "tool" : role, name, status, parts: [...parts, ...details(rest)] };
}

/** A copy of a message, without LangChain's wrappers. @param {unknown} given
 * @returns {Keys | null} */
function unwrapped(given) {
  if (Array.isArray(given)) {
    const [role, content] = given;
    return given.length === 2 && ROLES.has(role) ? { role, content } : null;
  }
  if (!isRecord(given)) return null;
  const { lc, id, type, ...others } = given;
  if (lc && type === "constructor" && Array.isArray(id)) {
    const speaker = plainly(id.at(-1)).replace(/Message(Chunk)?$/, "");
    return { type: speaker.toLowerCase(), ...lifted(others, "kwargs") };
  }
  return ROLES.has(type) ? lifted(given, "data") : { ...given };
}

/** @param {Part[]} parts @returns {Turn} */
function step(parts) {
  return { role: onlyResults(parts) ? "tool" : "assistant", name: "", parts };
}

/** @param {Part[]} parts */
function onlyResults(parts) {
  return parts.length > 0 && parts.every(({ kind }) => kind === "result");
}

/** Adds the reasoning, refusal and calls that stand beside a message's content.
 * @param {Part[]} said @param {Keys} rest @returns {Part[]} */
function withPartsBeside(said, rest) {
  /** @param {string} key */
  const listed = (key) => [take(rest, key)].flat().filter((item) => !isEmpty(item));
  /** @param {Part} part */
  const sign = ({ name, value, rest }) =>
    JSON.stringify([name, value, { ...rest, type: undefined }]);
  // LangChain repeats Anthropic's calls beside the content that holds them.
  const known = new Set(said.map(sign));
  const calls = [...listed("tool_calls"), ...listed("function_call")]
    .flatMap((call) => (isRecord(call) ? blockParts(call, "tool_call") : otherPart(call)))
    .filter((call) => !known.has(sign(call)));
  return [
    ...listed("reasoning_content").flatMap((text) => blockParts({ text }, "thinking")),
    ...said,
    ...listed("refusal").flatMap((block) => blockParts(block)),
    ...calls,
  ];
}

/** @param {unknown} block @param {string} [implied] Its type, where its place tells it.
 * @returns {Part[]} */
function blockParts(block, implied) {
  if (Array.isArray(block)) return [otherPart(block)];
  if (!isRecord(block)) return [{ kind: "text", name: "", value: String(block) }];
  const wrapper = Object.keys(block).find((key) => WRAPPER.test(key) && isRecord(block[key]));
  const rest = lifted(block, wrapper);
  const type = plainly(implied ?? (block.thought ? "thinking" : (block.type ?? wrapper ?? "text")));
  const kind = KINDS.find(([, pattern]) => pattern.test(type))?.[0] ?? "other";
  const value = take(rest, ...BODIES[kind]);
  if (kind === "text" && typeof value === "string") {
    delete rest.type;
    return [{ kind, name: "", value }, ...details(rest)];
  }
  if (kind === "text" || kind === "other") return [otherPart(block)];
  if (kind === "thinking") return [{ kind, name: "", value: bare(value), rest: filled(rest) }];
  // In Vercel's UI messages, a call holds its result.
  const output = kind === "call" ? take(rest, "output", "result", "errorText") : undefined;
  const part = toolPart(kind, rest, value);
  part.name ||= /^tool-(?!call$|result$)(.+)/.exec(type)?.[1] ?? "";
  if (output === undefined) return [part];
  const { callId, failed } = part;
  return [
    { ...part, failed: false },
    { kind: "result", name: "", value: output, callId, failed },
  ];
}

/** @param {"call" | "result"} kind @param {Keys} rest @param {unknown} value @returns {Part} */
function toolPart(kind, rest, value) {
  const name = takeName(rest);
  const id = Object.keys(rest).find((key) => /^(tool_?(call|use)|call)_?id$/i.test(key));
  const failed = [rest.status, rest.state].some((end) => ["error", "output-error"].includes(end));
  return {
    kind,
    name,
    value: kind === "result" ? bare(value) : value,
    rest: filled(rest),
    callId: rest[id ?? "id"],
    failed: failed || rest.is_error === true || rest.isError === true,
  };
}

/** @param {any} value @returns {Part} */
function otherPart(value) {
  return { kind: "other", name: typeof value?.type === "string" ? value.type : "Data", value };
}

/** What is left of a message or a text, such as its citations. @param {Keys} rest
 * @returns {Part[]} */
function details(rest) {
  const value = filled(rest);
  return isEmpty(value) ? [] : [{ kind: "other", name: "Details", value }];
}

/** A result takes the name of its call. @param {Part[]} parts */
function nameResults(parts) {
  const names = new Map();
  for (const part of parts) {
    if (part.kind === "call") names.set(part.callId, part.name);
    if (part.kind === "result") part.name ||= names.get(part.callId) ?? "";
  }
}

/** Removes and returns the value of one of the keys, a filled one if there is any.
 * @param {Keys} rest @param {...string} keys */
function take(rest, ...keys) {
  const key = keys.find((key) => !isEmpty(rest[key])) ?? keys.find((key) => key in rest);
  if (key === undefined) return undefined;
  const value = rest[key];
  delete rest[key];
  return value;
}

/** @param {Keys} rest @returns {string} */
function takeName(rest) {
  const keys = ["name", "toolName", "function"].filter((key) => typeof rest[key] === "string");
  return take(rest, ...keys) ?? "";
}

/** A copy with the keys under `key` brought up a level, unless one would replace another.
 * @param {Keys} record @param {string} [key] @returns {Keys} */
function lifted(record, key = "") {
  const { [key]: inner, ...outer } = record;
  const fits = key && isRecord(inner);
  return fits && Object.keys(inner).every((name) => (outer[name] ?? inner[name]) === inner[name])
    ? { ...outer, ...inner }
    : { ...record };
}

/** @param {Keys} rest */
function filled(rest) {
  return Object.fromEntries(Object.entries(rest).filter(([, value]) => !isEmpty(value)));
}

/** The text of a lone block that holds nothing else, or else the value. @param {unknown} value */
function bare(value) {
  if (!Array.isArray(value) || value.length !== 1 || !isRecord(value[0])) return value;
  const { type, text, ...rest } = value[0];
  return TEXT.test(plainly(type)) && typeof text === "string" && isEmpty(rest) ? text : value;
}

/** @param {unknown} value */
function plainly(value) {
  return isRecord(value) || Array.isArray(value) ? JSON.stringify(value) : String(value);
}
