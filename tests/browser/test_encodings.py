"""Text that is not UTF-8, for which the page installs charset-normalizer."""

from playwright.sync_api import expect

from browser.using import FOUR_ROWS, open_file


def test_shift_jis_is_read_in_the_page(page):
    lines = "".join(f"{line},回答を確認した\n" for line in FOUR_ROWS.splitlines()[1:])
    open_file(page, "labels.csv", f"human,judge,メモ\n{lines}".encode("cp932"))
    results = page.get_by_role("region", name="Results")
    expect(results).to_contain_text("3 of 4")
    expect(results).to_contain_text("read as Shift-JIS")
