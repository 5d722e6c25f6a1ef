"""The page that most tests take turns on, since starting one costs more than most tests do."""

from playwright.sync_api import expect

from browser.using import HOLDABLE
from browser.warm import tabs
from browser.watched import PATIENCE_MS, wait_for_python

WIDE = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}

# The presses of `go` and `erase`, without the cost of Playwright's checks on each.
_ERASE = """async (patience) => {
  const late = performance.now() + patience;
  for (const [selector, name] of [
    ["a", "Check a judge"], ["button", "Erase everything"], ["dialog[open] button", "Erase"],
  ]) {
    const find = () =>
      [...document.querySelectorAll(selector)].find((one) => one.textContent === name);
    do {
      await new Promise(requestAnimationFrame);
      if (performance.now() > late) throw new Error(`There is no “${name}” to press.`);
    } while (!find());
    find().click();
  }
}"""
_LEFT_BEHIND = 'Boolean(window.held) || localStorage["judgewise:saving"] === "off"'


class SharedPage:
    def __init__(self, pages):
        self.failures = 0
        self._pages = pages
        self._page = None

    def erased(self):
        if not self._page:
            self._page = self._pages.open(init_script=HOLDABLE)
            self._page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page = self._page
        # Until then the status line says only that Python is starting.
        wait_for_python(page)
        page.keyboard.press("Escape")
        page.evaluate(_ERASE, PATIENCE_MS)
        expect(page.locator("[role=status]")).to_have_text("Everything is erased.")
        return page

    def tidy(self):
        for other in tabs(self._page.context)[1:]:
            other.close()
        if self._page.viewport_size != WIDE:
            self._page.set_viewport_size(WIDE)
        self._page.emulate_media(color_scheme="light")
        self._pages.assert_no_trouble()
        assert not self._page.evaluate(_LEFT_BEHIND), "Calls are still held, or saving is off."

    def close(self):
        self._page = None
        self._pages.close()
