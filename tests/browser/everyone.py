"""What must hold of every screen."""

from playwright.sync_api import expect

from pack.project import JS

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
