"""Pages that are watched for errors, policy violations and requests."""

from contextlib import ExitStack

from browser.warm import new_tab

PATIENCE_MS = 60_000

CHROMIUM_FLAGS = [
    # Only Python's hottest WebAssembly is optimised. The rest would not repay it in a short visit.
    "--js-flags=--wasm-tiering-budget=1000000000",
    # The address bar's pop-ups cost each new window a third of its start. Chromium heeds only the
    # last such flag, so the features that Playwright turns off for tests are named again.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch",
]

# Runs before the page's script. It notes when Python is ready, which the page keeps to itself.
WATCH = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Content Security Policy: ${event.violatedDirective} ${event.blockedURI}`));
if (window.Worker) window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.worker = this;
    window.pythonReady = new Promise((resolve) =>
      this.addEventListener("message", ({ data }) => data.kind === "ready" && resolve()));
    window.pythonReady.then(() => { window.pythonReadyAt = performance.now(); });
    dispatchEvent(new Event("workerstarted"));
  }
};
"""
# Ends the worker's practice after its first step, as a real call would.
_NO_PRACTICE = """
if (window.Worker) window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) =>
      data.id === 0 && super.postMessage({ kind: "cancel", id: 0 }));
  }
};
"""
# A user who has answered a file with no key by keeping their work there, where a test can read it.
# It is not written, since Chromium may give a file that uses localStorage this early an empty one.
_UNENCRYPTED = """{
  const getItem = Storage.prototype.getItem;
  Storage.prototype.getItem = function (name) {
    return name === "judgewise:unencrypted" ? "on" : getItem.call(this, name);
  };
}"""
_READY = """async (patience) => {
  const late = new Promise((_, reject) => setTimeout(reject, patience, "Python did not start"));
  const started = new Promise((resolve) => addEventListener("workerstarted", resolve));
  await Promise.race([late, window.pythonReady ?? started.then(() => window.pythonReady)]);
}"""


def wait_for_python(page):
    """Wait until the page's newest worker is ready."""
    page.evaluate(_READY, PATIENCE_MS)


def kill_worker(page):
    """End the page's worker with an uncaught error."""
    wait_for_python(page)
    with page.expect_worker():
        page.workers[-1].evaluate("void setTimeout(() => { throw new Error('killed'); })")


class Pages:
    def __init__(self, browser, built_file, *, practice=True):
        self._browser = browser
        self._watch = WATCH if practice else WATCH + _NO_PRACTICE
        self._address = built_file.as_uri()
        self._closing = ExitStack()
        self._opened = []
        self._trouble = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        with self._closing:
            self.assert_no_trouble()

    def open(self, fragment="", *, address=None, init_script=None, wait_until="load", **options):
        """`address` opens another file or a local server. `init_script` runs before the page's.

        With `private=True`, nobody has yet answered the built file's question about saving.
        The page's `trouble` lists what went wrong. A test that expects some must clear it.
        """
        private = options.pop("private", False)
        address = address or self._address
        context = self._closing.enter_context(
            self._browser.new_context(**{"offline": address.startswith("file:"), **options})
        )
        context.set_default_timeout(PATIENCE_MS)
        for script in filter(None, (self._watch, init_script, not private and _UNENCRYPTED)):
            self._closing.enter_context(context.add_init_script(script))
        # A test adds any other file that it opens in the same browser.
        context.addresses = {address}
        for event, note in {
            "weberror": lambda event: self._note_error(event.error),
            "console": lambda message: self._note_console(message.text),
            "request": lambda request: self._note_request(request.url, context.addresses),
        }.items():
            context.on(event, note)
            self._closing.callback(context.remove_listener, event, note)
        page = new_tab(context)
        page.trouble = self._trouble
        self._opened.append(page)
        self._closing.callback(self._opened.remove, page)
        page.goto(
            f"{address}#{fragment.lstrip('#')}" if fragment else address, wait_until=wait_until
        )
        return page

    def assert_no_trouble(self):
        for page in self._opened:
            if not page.is_closed():
                # An error from a test's last action is told before this returns.
                page.evaluate("0")
        trouble = self._trouble.copy()
        self._trouble.clear()
        assert not trouble, "\n".join(trouble)

    def _note_error(self, error):
        if error.message != "killed":
            self._trouble.append(f"Uncaught: {error.stack or error.message}")

    def _note_console(self, text):
        if "Content Security Policy" in text or text.startswith("Traceback"):
            self._trouble.append(text)

    def _note_request(self, url, addresses):
        if not url.startswith(("blob:", "data:")) and url.partition("#")[0] not in addresses:
            self._trouble.append(f"Request: {url}")
