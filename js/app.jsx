import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address } from "./address.js";
import { engine } from "./engine/bridge.js";
import { ROUTES } from "./routes.js";
import { WhenOpened } from "./views/earlier-workspace.jsx";
import { Footer } from "./views/footer.jsx";
import { SetAsideNotice } from "./views/set-aside-notice.jsx";
import { Alert } from "./views/shared/controls.jsx";
import { Dialog } from "./views/shared/dialog.jsx";
import { Status } from "./views/shared/status.jsx";
import { StorageNotices } from "./views/storage-notices.jsx";
import { useWorkspace } from "./workspace/store.js";

const WITH_ROWS = ["#check", "#prompt"];

/** @param {HTMLElement} root */
export function mount(root) {
  render(<App />, root);
}

function App() {
  const { hash, visit } = address.value;
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const { id } = useWorkspace();
  const { phase, message } = engine.status.value;
  const route = ROUTES.find((candidate) => candidate.address === hash.split("/")[0]) ?? ROUTES[0];

  useLayoutEffect(() => {
    if (visit === 0) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [visit]);
  useLayoutEffect(() => {
    document.title = `Judgewise: ${route.title}`;
  }, [route]);

  return (
    <>
      <Header current={route.address} />
      <main ref={main} tabIndex={-1}>
        {phase === "failed" && <Alert>{message}</Alert>}
        <StorageNotices />
        {WITH_ROWS.includes(route.address) ? (
          <WhenOpened key={id}>
            <SetAsideNotice />
            <route.View />
          </WhenOpened>
        ) : (
          <route.View key={id} />
        )}
      </main>
      <Footer />
      <Status />
      <Dialog />
    </>
  );
}

/** @param {{current: string}} props */
function Header({ current }) {
  /** @param {{address: string, title: string}} route */
  const link = ({ address, title }) => (
    <a key={address} href={address} aria-current={address === current ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <header>
      <div class="masthead">
        <span class="wordmark">Judgewise</span>
        {link({ address: "#workspaces", title: "Workspaces" })}
      </div>
      <nav aria-label="Tools">
        {["tools", "calculators"].map((group) => (
          <div key={group} class={group}>
            {ROUTES.filter((route) => route.group === group).map(link)}
          </div>
        ))}
      </nav>
    </header>
  );
}
