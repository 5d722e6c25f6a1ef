/** The packet: one file in which a colleague labels some rows. It has no Python. */

import { render } from "preact";
import { PacketPage } from "./packet-page.jsx";
import { PacketWork } from "./work.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** The packet's rows, or null if the file was cut short or changed. */
function contents() {
  try {
    return JSON.parse(document.getElementById("packet")?.textContent ?? "");
  } catch {
    return null;
  }
}

// The rows follow the script, so that a file which was cut short can say so.
document.addEventListener("DOMContentLoaded", async () => {
  const packet = contents();
  const desk = packet && (await PacketWork.open(packet));
  root.replaceChildren();
  render(desk ? <PacketPage desk={desk} /> : <Damaged />, root);
});

function Damaged() {
  return (
    <p role="alert" class="alert">
      This file was cut short or changed on its way here, so its rows cannot be read. Ask for it
      again, perhaps in a zip file.
    </p>
  );
}
