/** What a colleague sees: a welcome, the rows to label, and the way to send the labels back. */

/** @import { PacketWork } from "./work.js" */
import { useEffect, useState } from "preact/hooks";
import { download, fileName } from "../download.js";
import { Progress } from "../views/labeller/answers.jsx";
import { Earlier } from "../views/labeller/earlier.jsx";
import { Labeller } from "../views/labeller/labeller.jsx";
import { Parts } from "../views/labeller/parts.jsx";
import { LabellingSession } from "../views/labeller/session.js";

const SAVING = { saved: "Every label is saved.", pending: "Saving…", failed: "Not saved." };

/** @param {{desk: PacketWork}} props */
export function PacketPage({ desk }) {
  const { author } = desk.work.value;
  const [said, announce] = useState("");
  useEffect(() => {
    addEventListener("beforeunload", (event) => desk.unsaved && event.preventDefault());
  }, []);
  return (
    <main class="packet">
      <h1>Rows to label</h1>
      {desk.damaged.length > 0 && (
        <p role="alert" class="alert">
          Labels that you gave earlier cannot be read, and have been left as they are.{" "}
          <button
            type="button"
            class="link"
            onClick={() => download("damaged-labels.txt", desk.damaged.join("\n"))}
          >
            Download them
          </button>
        </p>
      )}
      {desk.saving.value === "failed" && (
        <p role="alert" class="alert">
          This browser will not keep your labels. Download them under “Send back” before you close
          or reload this page.
        </p>
      )}
      {author ? <Labelling desk={desk} announce={announce} /> : <Welcome desk={desk} />}
      <div role="status" class="unseen">
        {said}
      </div>
    </main>
  );
}

/** @param {{desk: PacketWork}} props */
function Welcome({ desk }) {
  const { rows, asked } = desk.packet;
  const [name, setName] = useState("");
  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    desk.change({ author: name.trim() });
  }
  return (
    <form class="welcome" onSubmit={start}>
      <p>
        A colleague would like your own view of{" "}
        {rows.length === 1 ? "a row" : `${rows.length} rows`}. For each, you answer one question:
      </p>
      <h2>{asked.text}</h2>
      <p>
        You can stop at any time, and go on when you open this file again from the same folder. At
        the end you download a small file, and send it back. This page cannot connect to anything.
      </p>
      <div class="fields">
        <label class="field">
          Your name
          <input
            type="text"
            required
            pattern=".*\S.*"
            maxLength={60}
            spellcheck={false}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Start labelling
        </button>
      </div>
    </form>
  );
}

/** @param {{desk: PacketWork, announce: (text: string) => void}} props */
function Labelling({ desk, announce }) {
  const [session] = useState(() => new LabellingSession(desk));
  const [part, setPart] = useState(/** @type {"label" | "earlier" | "send"} */ ("label"));
  const [search, setSearch] = useState("");
  const { asked, rows } = desk.packet;
  const { given } = desk.work.value;
  return (
    <>
      <Parts
        shown={part}
        onShow={setPart}
        parts={[
          ["label", "Label rows"],
          ["earlier", "Your labels"],
          ["send", "Send back"],
        ]}
      />
      {part === "label" && (
        <Labeller
          session={session}
          asked={asked}
          announce={announce}
          whenNoRow={<SendBack desk={desk} title="That was the last row. Thank you!" />}
        >
          <Progress name="rows labelled" goal={{ done: given.length, wanted: rows.length }} />
          <p class="hint">{SAVING[desk.saving.value]}</p>
        </Labeller>
      )}
      {part === "earlier" && (
        <Earlier
          given={given}
          asked={asked}
          search={search}
          onSearch={setSearch}
          found={desk.find(search)}
          onOpen={(id) => {
            session.open(id);
            setPart("label");
          }}
        />
      )}
      {part === "send" && (
        <>
          <SendBack desk={desk} title="Send your labels back" />
          <Leave desk={desk} />
        </>
      )}
    </>
  );
}

/** @param {{desk: PacketWork, title: string}} props */
function SendBack({ desk, title }) {
  const { author, given } = desk.work.value;
  const name = `${fileName(`labels from ${author}`)}.json`;
  return (
    <>
      <h2>{title}</h2>
      <p>
        You have labelled {given.length} of {desk.packet.rows.length}, as <b>{author}</b>. Download
        your labels, and send that file to whoever sent you this one. If you label more later, send
        it again.
      </p>
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={!given.length && !desk.removed().length}
          onClick={() => download(name, desk.reply(), "application/json")}
        >
          Download my labels
        </button>
      </div>
    </>
  );
}

/** @param {{desk: PacketWork}} props */
function Leave({ desk }) {
  const erase = () => confirm("Erase your labels from this browser?") && desk.erase();
  return (
    <p class="actions hint">
      <button type="button" class="link" onClick={() => desk.change({ author: "" })}>
        Change my name
      </button>
      <button type="button" class="link" onClick={erase}>
        Erase my labels from this browser
      </button>
    </p>
  );
}
