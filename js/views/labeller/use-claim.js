/** Two tabs that label the same rows are not dealt the same one. */

/** @import { Sitting } from "./sitting.js" */
import { useLayoutEffect } from "preact/hooks";
import { keyFrom } from "../../workspace/cipher.js";

/** Hold a lock on the row that was dealt, or pass it over if another tab holds that.
 * @param {Sitting} sitting */
export function useClaim(sitting) {
  const id = sitting.goneBack ? undefined : sitting.row?.id;
  useLayoutEffect(() => {
    if (id === undefined || !navigator.locks) return;
    let inView = true;
    let release = () => {};
    const claim = async () => {
      // Other pages can list the locks, so the name says nothing of the row.
      const name = await keyFrom(JSON.stringify([sitting.desk.name, id]));
      await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
        if (!inView) return;
        if (!lock) return sitting.leaveToAnotherTab(id);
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
  }, [sitting, id]);
}
