"""What must hold of every screen."""

from playwright.sync_api import expect

from browser.shared_page import PHONE
from browser.using import results
from pack.project import JS

# What 200% zoom leaves of a window of 1280 by 800.
ZOOMED = {"width": 640, "height": 400}

_VIOLATIONS = """async (rules) =>
  (await axe.run({ resultTypes: ["violations"], ...rules })).violations
  .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 200))])"""


def assert_fit_for_everyone(page, statuses=1):
    """No axe-core violation, light or dark, and nothing that scrolls the page sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((JS / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    # The dark scheme changes only colours.
    colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for scheme, rules in (("dark", colours), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(_VIOLATIONS, rules) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.get_by_role("status")).to_have_count(statuses)


def assert_fit(page):
    """As above, on a phone and at 200% zoom."""
    assert_fit_for_everyone(page)
    page.set_viewport_size(ZOOMED)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.set_viewport_size(PHONE)


def unfold(page):
    expect(results(page)).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("heading", name="Take it away")).to_be_visible()
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    expect(page.locator(".row-line").first).to_be_visible()
