/** Files dropped anywhere on the page. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { droppedFiles } from "../../../workspace/folders.js";

/** @param {DragEvent} event */
export function carriesFiles(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

// Where nothing takes a file, the browser would leave the page to show it.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer || !carriesFiles(event) || event.defaultPrevented) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "none";
});

/** Whether files are being held over the page. @param {(files: Promise<File[]>) => void} onFiles */
export function useDrop(onFiles) {
  const [over, setOver] = useState(false);
  // The listeners are added once, and must not call what the first draw gave.
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useLayoutEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    /** @param {DragEvent} event */
    const hover = (event) => {
      if (!event.dataTransfer || !carriesFiles(event)) return;
      event.dataTransfer.dropEffect = "copy";
      setOver(true);
    };
    /** @param {DragEvent} event */
    const drop = (event) => {
      setOver(false);
      // A box for a second file takes its own drops.
      if (!event.dataTransfer || !carriesFiles(event) || event.defaultPrevented) return;
      event.preventDefault();
      latest.current(droppedFiles(event.dataTransfer));
    };
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), options);
    addEventListener("drop", drop, options);
    return () => stop.abort();
  }, []);
  return over;
}
