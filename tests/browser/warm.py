"""Contexts that are emptied and used again, with Python's WebAssembly already compiled.

V8 shares compiled code within a process for as long as something there holds the module. So each
context has a keeper, a blank file that holds it, and a tab that the keeper opens is in its process.
"""

from contextlib import contextmanager

from pack.project import PYODIDE

_KEEPER = '<!doctype html><title>Keeper</title><input type="file">'
_HOLD = """async (input) => {
  window.module = await WebAssembly.compile(await input.files[0].arrayBuffer());
}"""
# All files share one storage.
_EMPTY = """async () => {
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) =>
      Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
  }
  localStorage.clear();
  for (const { name } of (await navigator.locks.query()).held) {
    await navigator.locks.request(name, () => {});
  }
}"""


class WarmBrowser:
    def __init__(self, browser, folder):
        self._browser = browser
        self._keeper = folder / "keeper.html"
        self._keeper.write_text(_KEEPER)
        self._idle = []

    def new_context(self, **options):
        """A used context for a file that needs no options, and otherwise a new one."""
        return (
            self._used() if options == {"offline": True} else self._browser.new_context(**options)
        )

    @contextmanager
    def _used(self):
        context = self._idle.pop() if self._idle else self._with_keeper()
        yield context
        for tab in tabs(context):
            # Once another page has loaded, this one has written all that it will.
            tab.goto("about:blank")
            tab.close()
        context.keeper.evaluate(_EMPTY)
        context.clear_permissions()
        context.set_offline(True)
        self._idle.append(context)

    def _with_keeper(self):
        context = self._browser.new_context(offline=True)
        context.keeper = context.new_page()
        context.keeper.goto(self._keeper.as_uri())
        holder = context.keeper.locator("input")
        holder.set_input_files(PYODIDE / "pyodide.asm.wasm")
        holder.evaluate(_HOLD)
        return context


def new_tab(context):
    """A warm tab, if the context has them. `context.new_page()` has a process of its own."""
    if not hasattr(context, "keeper"):
        return context.new_page()
    with context.keeper.expect_popup() as opened:
        context.keeper.evaluate("open().opener = null")
    return opened.value


def tabs(context):
    return [page for page in context.pages if page is not getattr(context, "keeper", None)]
