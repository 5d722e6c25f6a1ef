/**
 * Who labels in a workspace that several people share. On the page the user is the author with no
 * name. In the folder each person has their own name and files, so git merges their work.
 */

/** @import { Desk, Shared, Workspace } from "./format.js" */
import { undoable } from "./undo.js";

/** What the page calls the person who gave no name, while someone else labels. */
const NAMELESS = "Unnamed colleague";
/** @type {Desk} */
export const NEW_DESK = { labelling: null, skipped: [] };

/** The user's name in the folder: "" for none, and null until they have said who they are.
 * @param {Workspace} workspace */
export function userOf({ shared }) {
  return shared ? shared.user : "";
}

/** Each author, with how many labels they gave. @param {Workspace} workspace */
export function authorsOf({ edits, batch_labels }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { author } of [...edits.labels, ...batch_labels]) {
    counts.set(author, 1 + (counts.get(author) ?? 0));
  }
  return counts;
}

/** A name that is there already is that person's, in any letter case. @param {string} typed */
export function labelAs(typed) {
  undoable(typed ? `You label as ${typed}.` : "The labels with no name are yours.", (now) => {
    const folder = inFolder(now);
    return onPage(folder, spelt(folder, typed) ?? typed);
  });
}

/** Leave it to the next person to say who they are. */
export function stopLabellingAs() {
  undoable("Your labels were left to their author.", (now) => inFolder(now));
}

/** Put the user's labels under a name. Throws if that is a colleague's. @param {string} name */
export function nameUser(name) {
  undoable(`You label as ${name}.`, (now) => {
    if (spelt(now, name)) throw new Error(`A colleague is called ${name}. Choose another name.`);
    return { shared: { ...sharedOf(now), user: name } };
  });
}

/** With everyone under their name in the folder. @param {Workspace} workspace */
export function inFolder(workspace) {
  const user = userOf(workspace);
  const found = user ? turned(workspace, user, NAMELESS, "") : workspace;
  return { ...found, shared: { ...sharedOf(found), user: null } };
}

/** The reverse of `inFolder`, for this user. @param {Workspace} workspace @param {string} user */
export function onPage(workspace, user) {
  const found = user ? turned(workspace, NAMELESS, user, user) : workspace;
  return { ...found, shared: { ...sharedOf(found), user } };
}

/** What is the user's alone, and no label. @param {Workspace} workspace @returns {Desk} */
export function deskOf({ labelling, edits, tools }) {
  return { labelling, skipped: edits.skipped, unfinished: tools.unfinished };
}

/** @param {Workspace} workspace @param {Desk | undefined} desk @returns {Workspace} */
export function withDesk(workspace, { labelling, skipped, unfinished } = NEW_DESK) {
  return {
    ...workspace,
    labelling,
    edits: { ...workspace.edits, skipped },
    tools: { ...workspace.tools, unfinished },
  };
}

/**
 * The author with no name becomes `leaving`, and `coming` becomes the author with no name.
 * @param {Workspace} workspace @param {string} leaving @param {string} coming
 * @param {string} inTheFolder What `coming` is called there. @returns {Workspace}
 */
function turned(workspace, leaving, coming, inTheFolder) {
  const { edits, choices } = workspace;
  const nameOf = (author = "") => (author === "" ? leaving : author === coming ? "" : author);
  /** @template {{author?: string}} T @param {T[]} list @returns {any[]} */
  const signed = (list) =>
    list.map(({ author, ...entry }) =>
      nameOf(author) ? { ...entry, author: nameOf(author) } : entry,
    );
  const raters = choices.raters?.map((one) => {
    const author = nameOf(one.author);
    return "author" in one ? { ...one, id: `${author}@${one.criterion ?? ""}`, author } : one;
  });
  const { desks } = sharedOf(workspace);
  const left = { ...deskOf(workspace), author: leaving === NAMELESS ? "" : leaving };
  return {
    ...withDesk(
      {
        ...workspace,
        batch_labels: workspace.batch_labels.map((one) => ({ ...one, author: nameOf(one.author) })),
        choices: raters ? { ...choices, raters } : choices,
        edits: {
          ...edits,
          labels: edits.labels.map((one) => ({ ...one, author: nameOf(one.author) })),
          corrections: signed(edits.corrections),
          settled: signed(edits.settled),
          reviews: signed(edits.reviews),
        },
      },
      desks.find(({ author }) => author === inTheFolder),
    ),
    shared: {
      ...sharedOf(workspace),
      desks: [...desks.filter(({ author }) => author !== inTheFolder), left],
    },
  };
}

/** @param {Workspace} workspace @returns {Shared} */
function sharedOf({ name, shared }) {
  return shared ?? { name, user: "", desks: [] };
}

/** @param {Workspace} workspace @param {string} name */
function spelt(workspace, name) {
  return [...authorsOf(workspace).keys()].find((one) => one.toLowerCase() === name.toLowerCase());
}
