/** Two tabs that label the same rows are not dealt the same one. */

/** @import { LabellingSession } from "./session.js" */
import { useLayoutEffect } from "preact/hooks";
import { keyFrom } from "../../workspace/cipher.js";

/** Hold a lock on the row that was dealt, or pass it over if another tab holds that.
 * @param {LabellingSession} session */
export function useClaim(session) {
  const id = session.goneBack ? undefined : session.row?.id;
  useLayoutEffect(() => {
    if (id === undefined || !navigator.locks) return;
    let inView = true;
    let release = () => {};
    const claim = async () => {
      // Other pages can list the locks, so the name says nothing of the row.
      const name = await keyFrom(JSON.stringify([session.desk.name, id]));
      await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
        if (!inView) return;
        if (!lock) return session.leaveToAnotherTab(id);
        await new Promise((done) => {
          release = () => done(undefined);
        });
      });
    };
    // Where storage is blocked there are no locks, and no other tab sees these labels.
    claim().catch(() => {});
    return () => {
      inView = false;
      release();
    };
  }, [session, id]);
}
