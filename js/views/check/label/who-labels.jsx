/** Whose labels the user gives, in a workspace that several people share. */

import { useState } from "preact/hooks";
import {
  authorsOf,
  labelAs,
  nameUser,
  stopLabellingAs,
  userOf,
} from "../../../workspace/authors.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Alert } from "../../shared/controls.jsx";
import { useAttempt } from "../../shared/use-attempt.js";

/** Shows its children once it is known who labels, and until then asks.
 * @param {{children?: import("preact").ComponentChildren}} props */
export function Signed({ children }) {
  if (userOf(useWorkspace()) !== null) return <>{children}</>;
  return (
    <div class="label-view">
      <div class="label-part">
        <h2>Who is labelling?</h2>
        <WhoLabels />
      </div>
    </div>
  );
}

function WhoLabels() {
  const authors = [...authorsOf(useWorkspace()).keys()];
  return (
    <>
      <p>
        Several people can label this workspace. Each person's labels are kept apart, so that they
        can be compared, and merge in git.
      </p>
      {authors.length > 0 && (
        <div class="actions">
          {authors.map((author) => (
            <button key={author} type="button" onClick={() => labelAs(author)}>
              {author ? `I am ${author}` : "I gave the labels that have no name"}
            </button>
          ))}
        </div>
      )}
      <NameForm
        label={authors.length ? "Or, if you are new here, your name" : "Your name"}
        action="Label under this name"
        onName={labelAs}
      />
    </>
  );
}

/** Under “Workspaces”: the user's name in the folder. */
export function YourName() {
  const user = userOf(useWorkspace());
  if (user === null) return <WhoLabels />;
  return (
    <>
      {!user && (
        <NameForm label="Your name, for colleagues" action="Sign my labels" onName={nameUser} />
      )}
      <p class="hint">
        {user ? `You label as ${user}.` : "In the saved file your labels have no name."}{" "}
        <button type="button" class="link" onClick={stopLabellingAs}>
          Someone else is labelling
        </button>
      </p>
    </>
  );
}

/** @param {{label: string, action: string, onName: (name: string) => void}} props */
function NameForm({ label, action, onName }) {
  const [typed, setTyped] = useState("");
  const [error, attempt] = useAttempt();
  const name = typed.trim().replace(/\s+/g, " ");
  return (
    <>
      <form
        class="fields"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(async () => onName(name));
        }}
      >
        <label class="field">
          {label}
          <input
            type="text"
            maxLength={60}
            autocomplete="name"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" disabled={!/[\p{L}\p{N}]/u.test(name)}>
          {action}
        </button>
      </form>
      {error && <Alert>{error}</Alert>}
    </>
  );
}
