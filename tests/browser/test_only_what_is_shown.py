"""The page computes only what it shows, and shows its last answer while Python starts."""

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.keeping import MARK, begin_labelling, seen_by_another_file
from browser.labelling import card, press
from browser.using import (
    FOUR_ROWS,
    HOLDABLE,
    any_results,
    button,
    check,
    erase,
    expect_saved,
    go,
    kept_answers,
    release,
    select,
    stored_workspace,
    tick,
    wait_for_held_call,
    wait_for_kept_answer,
)
from browser.watched import kill_worker

WAITING = "Waiting for Python to confirm it"
ROWS = FOUR_ROWS.replace("judge", f"{MARK}_judge")
# After a reload, nothing reaches Python until it is released.
HELD_ON_RETURN = f"""{HOLDABLE}
if (performance.getEntriesByType("navigation")[0]?.type === "reload") window.held = [];
"""
NAMES_OF_CALLS = """() => {
  const post = Worker.prototype.postMessage;
  window.calls = [];
  Worker.prototype.postMessage = function (message) {
    if (message.kind === "call") calls.push(message.name);
    post.call(this, message);
  };
}"""


def answered(open_page, **options):
    page = open_page(init_script=HELD_ON_RETURN, **options)
    page.on("dialog", lambda dialog: dialog.accept())
    check(page, ROWS)
    wait_for_kept_answer(page)
    return page


def test_the_last_answer_waits_for_python_and_no_other_file_can_read_it(open_page, tmp_path):
    page = answered(open_page, private=True)
    expect(any_results(page)).to_contain_text(MARK)
    assert MARK not in seen_by_another_file(page.context, tmp_path)
    page.reload()
    expect(any_results(page)).to_contain_text("3 of 4")
    expect(any_results(page)).to_contain_text(WAITING)
    expect(button(page, "JSON")).to_have_count(0)
    assert_fit_for_everyone(page)
    go(page, "Label")
    expect(page.get_by_role("main")).not_to_contain_text("3 of 4")
    go(page, "Answer")
    expect(any_results(page)).to_contain_text(WAITING)

    release(page)
    expect(button(page, "JSON")).to_be_visible()
    expect(any_results(page)).not_to_contain_text(WAITING)
    erase(page)
    wait_for_kept_answer(page, 0)


def test_it_is_not_shown_for_other_inputs_and_goes_when_saving_is_turned_off(open_page):
    page = answered(open_page)
    expect_saved(page)
    workspace = stored_workspace(page)
    workspace["choices"]["min_kappa"] = 0.1
    page.evaluate(
        """(workspace) => localStorage.setItem(`judgewise:workspace:${workspace.id}`,
          JSON.stringify({ ...workspace, saved: Date.now() + 1000 }))""",
        workspace,
    )
    page.reload()
    wait_for_held_call(page)
    assert kept_answers(page) == 1
    expect(any_results(page)).to_have_count(0)

    release(page)
    expect(button(page, "JSON")).to_be_visible()
    go(page, "Privacy and saving")
    tick(page.get_by_role("checkbox", name="Save my work in this browser"), on=False)
    wait_for_kept_answer(page, 0)


def test_an_early_one_of_many_versions_is_fetched_when_it_is_opened(page):

    def file(name, side, right):
        said = (("pass", "fail")[n % 2 == (n < right)] for n in range(20))
        lines = [f"id,{side}", *(f"q{n},{word}" for n, word in enumerate(said))]
        return {"name": name, "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}

    files = [file(f"v{n:02}.csv", "judge", n + 5) for n in range(1, 15)]
    opener = page.get_by_label("Open a file", exact=True)
    opener.set_input_files([file("labels.csv", "human", 20), *files])
    agreement = any_results(page).locator(".cards")
    expect(agreement).to_contain_text("19 of 20")
    expect(any_results(page)).to_contain_text("The chart has 12 of the 14 versions")
    select(page, "Judge").select_option(index=0)
    expect(agreement).to_contain_text("6 of 20")
    expect(select(page, "Judge")).to_have_value("0")
    select(page, "Judge").select_option(index=1)
    expect(agreement).to_contain_text("7 of 20")


def test_a_key_press_sends_its_label_alone_and_outlasts_the_worker(page):
    begin_labelling(page)
    expect(card(page)).to_contain_text("Question")

    def label(key, total):
        press(page, key)
        expect(page.get_by_role("progressbar", name=f"{total} of 40 rows")).to_be_visible()

    label("y", 1)
    label("n", 2)
    page.evaluate(NAMES_OF_CALLS)
    label("n", 3)
    label("y", 4)
    assert page.evaluate("calls") == ["label.advance"] * 2
    kill_worker(page)
    label("n", 5)
    expect(page.get_by_role("progressbar", name="3 of 10 failures found")).to_be_visible()
    go(page, "Answer")
    expect(any_results(page)).to_contain_text("2 of 5")
