"""What the page says and offers when storage or another tab gets in the way of saving.

What is stored, and when, is tested in tests/js/saving.test.js and crash.test.js.
"""

import json

from playwright.sync_api import expect

from browser.keeping import begin_labelling
from browser.labelling import press
from browser.using import (
    FOUR_ROWS,
    alert,
    answer_dialog,
    box,
    button,
    check,
    downloaded,
    erase,
    expect_saved,
    go,
    large_sources,
    many_rows,
    mark_first_disagreement,
    open_file,
    refresh_was_questioned,
    results,
    row,
    select,
    storage,
    stored_workspace,
    tick,
    unzipped,
    would_question_a_refresh,
)

LARGE, LARGE_ANSWER = many_rows(3000), "9,000 of 12,000"
SWITCH = "Save my work in this browser"

FILL_STORAGE = """() => {
  localStorage["another page"] = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`another page ${size}`, "x".repeat(size));
    } catch {}
  }
  // What is left is too little for another name.
  try {
    for (;;) localStorage["another page"] += "x";
  } catch {}
}"""
MAKE_ROOM = """() => {
  for (const name of Object.keys(localStorage))
    if (name.startsWith("another page")) localStorage.removeItem(name);
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
  });
}"""
# A transaction that never ends holds up every write behind it, and is undone with them.
STALL_LARGE = """() => {
  IDBObjectStore.prototype.put = function () {
    const again = () => { this.count().onsuccess = again; };
    again();
  };
}"""


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def open_corrected_row(page):
    go(page, "Rows")
    select(page, "Show").select_option("Corrected (1)")
    expect(row(page)).to_contain_text("then corrected")
    return box(page, "Reason")


def test_full_storage_offers_the_work_as_a_file_and_saves_once_there_is_room(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_contain_text("3 of 4")
    before = stored_workspace(page)
    page.evaluate(FILL_STORAGE)
    mark_first_disagreement(page)
    expect(alert(page)).to_contain_text("save it as a file before you close or refresh")
    expect(results(page)).to_contain_text("4 of 4")
    rescued = unzipped(downloaded(page, "Download my work"))
    assert rescued["data/labels.csv"].decode() == FOUR_ROWS
    made = [json.loads(line) for line in rescued["labels/me.jsonl"].splitlines()]
    assert [one["label"] for one in made if one["kind"] == "correction"] == ["pass"]
    assert stored_workspace(page) == before

    page.evaluate(MAKE_ROOM)
    open_corrected_row(page).fill("Misread")
    expect(alert(page)).to_be_hidden()
    assert [one["label"] for one in stored_workspace(page)["edits"]["corrections"]] == ["pass"]


def test_blocked_storage_leaves_the_page_working_and_the_work_can_be_carried_off(open_page, page):
    blocked = open_page(init_script=BLOCK_STORAGE)
    open_file(blocked, "large.csv", LARGE)
    expect(results(blocked)).to_contain_text(LARGE_ANSWER)
    expect(alert(blocked)).to_contain_text("full or blocked")
    open_file(page, "rescued.json", downloaded(blocked, "Download my work"))
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    erase(blocked)
    expect(results(blocked)).to_be_hidden()


def test_damaged_and_newer_work_is_kept_and_offered_but_never_overwritten(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_be_visible()
    good = stored_workspace(page)
    expect_saved(page)
    # IndexedDB has a good copy of this one, and of no other.
    mended = {f"judgewise:workspace:{good['id']}": json.dumps(good)[:-20]}
    kept = {
        "judgewise:workspace:cut": json.dumps(good)[:-20],
        "judgewise:workspace:newer": json.dumps(good | {"judgewise": 4}),
        "judgewise:workspace:odd": json.dumps(good | {"edits": []}),
    }
    page.evaluate("(kept) => void Object.assign(localStorage, kept)", kept | mended)
    page.reload()
    whys = ["damaged or cut short", "a newer version of Judgewise wrote it", "it is damaged."]
    expect(alert(page)).to_contain_text(whys)
    expect(results(page)).to_contain_text("3 of 4")
    mark_first_disagreement(page)
    assert kept.items() <= storage(page).items()
    assert downloaded(page, "Download the saved work").decode() == json.dumps(good)[:-20]
    button(page, "Delete it").first.click()
    answer_dialog(page, "Delete")
    expect(alert(page)).to_contain_text(whys[1:])


def test_two_tabs_follow_each_other_and_neither_undoes_the_other(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_be_visible()
    name = stored_workspace(page)["name"]
    other = second_tab(page)
    mark_first_disagreement(other)
    expect(results(page)).to_contain_text("4 of 4")
    expect(page.get_by_text("Another tab changed this workspace")).to_be_visible()
    open_corrected_row(page).fill("From the first")
    expect(open_corrected_row(other)).to_have_value("From the first")

    # The list of workspaces is drawn before the other tab's change, and used after it.
    go(page, "Workspaces")
    button(page, "New workspace").click()
    go(page, "Workspaces")
    expect(button(page, name)).to_be_visible()
    page.evaluate("void (window.heard = new Promise((done) => addEventListener('storage', done)))")
    box(other, "Reason").fill("From the second")
    page.evaluate("heard.then(() => {})")
    button(page, name).click()
    expect(open_corrected_row(page)).to_have_value("From the second")

    erase(other)
    expect(page.get_by_text("This workspace was erased in another tab.")).to_be_visible()
    expect(box(page)).to_have_value("")


def test_with_saving_off_nothing_is_stored_a_refresh_asks_and_the_switch_outlasts_it(page):
    go(page, "Privacy and saving")
    tick(page.get_by_role("checkbox", name=SWITCH), on=False)
    go(page, "Check a judge")
    open_file(page, "large.csv", LARGE)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    assert (storage(page), large_sources(page)) == ({"judgewise:saving": "off"}, 0)
    go(page, "Workspaces")
    button(page, "New workspace").click()
    expect(page.get_by_role("dialog")).to_contain_text("unless you save it as a file")
    answer_dialog(page, "Cancel")
    assert refresh_was_questioned(page)
    go(page, "AI stance score")
    expect(box(page, "Name")).to_be_visible()
    assert not would_question_a_refresh(page)
    box(page, "Name").press_sequentially("Ada")
    assert would_question_a_refresh(page)
    go(page, "Privacy and saving")
    expect(page.get_by_role("checkbox", name=SWITCH)).not_to_be_checked()
    tick(page.get_by_role("checkbox", name=SWITCH))


def test_a_refresh_in_the_middle_of_a_save_is_questioned_and_keeps_the_edits(page):
    page.evaluate(STALL_LARGE)
    open_file(page, "large.csv", LARGE)
    mark_first_disagreement(page)
    expect(page.get_by_role("contentinfo")).to_contain_text("Saving…")
    assert refresh_was_questioned(page)
    expect(alert(page)).to_contain_text("Open or paste it again. The rest of your work is kept.")
    open_file(page, "large.csv", LARGE)
    expect(results(page)).to_contain_text("9,001 of 12,000")
    expect_saved(page)
    assert not refresh_was_questioned(page)
    expect(results(page)).to_contain_text("9,001 of 12,000")


def test_a_label_is_not_called_saved_until_indexeddb_has_it(page):
    begin_labelling(page)
    press(page, "y")
    expect(page.get_by_text("Every label is saved.")).to_be_visible()
    page.evaluate(STALL_LARGE)
    press(page, "y")
    expect(page.get_by_text("Saving…")).to_have_count(2)
    # localStorage has it, so a refresh loses nothing.
    assert not refresh_was_questioned(page)
    expect(button(page, "Your labels (2)")).to_be_visible()
