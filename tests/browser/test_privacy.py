"""Every feature is used with marked data, and the mark goes nowhere."""

import io

import openpyxl
from playwright.sync_api import expect

from browser.labelling import start_labelling
from browser.serving import serving
from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    check,
    downloaded,
    drop,
    erase,
    go,
    large_sources,
    load_example,
    many_rows,
    open_box,
    open_file,
    paste,
    results,
    row,
    select,
    storage,
    tick,
    without_key,
)

MARK = "zq7marker"

# It notes every address and title that the page ever has, and not just the last.
NOTE_NAMES = """
navigation.addEventListener("navigate", ({ destination }) => noteName(destination.url));
new MutationObserver(() => {
  if (document.title !== window.lastTitle) noteName(window.lastTitle = document.title);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def download_all(page, *names):
    return b"".join(downloaded(page, name) for name in names)


def use_the_checker(page, bait):
    load_example(page)
    expect(results(page)).to_have_attribute("aria-busy", "false")
    check(page, f"human,judge\npass,pass\npass,fail\n{MARK}\n")
    expect(alert(page)).to_be_visible()
    drop(box(page), f"{MARK}.csv", many_rows(3000) + f"fail,pass,{MARK}\n")
    expect(results(page)).to_contain_text("12,001")
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = MARK
    for cells in [("human", "judge", "note"), ("fail", "pass", bait)]:
        book.active.append(cells)
    book.save(content)
    open_file(page, f"{MARK}.xlsx", content.getvalue())
    answer_dialog(page, "Other data")
    expect(results(page)).to_contain_text(bait)

    rows = [("id", "judge", "answer"), *((f"{MARK}{n}", "pass", f"{bait} {n}") for n in range(3))]
    paste(open_box(page), "\n".join(map("\t".join, rows)), f"<table><tr><td>{bait}</table>")
    button(page, "Check agreement").click()
    start_labelling(page)
    for done in range(3):
        expect(page.get_by_role("progressbar", name=f"{done} of").first).to_be_visible()
        page.get_by_role("textbox", name="Note").fill(bait)
        page.get_by_role("button", name="Didn't work").click()
    go(page, "Rows")
    button(row(page), "Judge was wrong").click()
    box(page, "Reason").fill(bait)
    button(page, "Use as an example").click()
    page.get_by_role("searchbox").fill(MARK)
    expect(row(page)).to_contain_text(MARK)
    go(page, "Improve")
    box(page, "New verdicts").fill(f"id,verdict\n{MARK}1,fail\n{MARK}2,pass")
    button(page, "Add these verdicts").click()
    expect(page.get_by_text("verdicts-2.csv").first).to_be_visible()
    go(page, "Data")
    expect(select(page, "Role of answer")).to_be_visible()
    button(page, "Copy the command").click()
    downloaded(page, "Download choices.json")
    go(page, "Answer")
    exports = ["HTML report", "Markdown", "JSON", "Disagreements as CSV", "My labels as CSV"]
    assert MARK.encode() in download_all(page, *exports)


def use_the_prompt_builder(page, bait):
    go(page, "Write a judge prompt")
    box(page, "What does the system that is being judged do?").fill(bait)
    box(page, "Condition 1").fill(f"It is helpful, {bait}")
    box(page, "Model, as promptfoo names it").fill(MARK)
    button(page, "Copy the prompt").click()
    saved = download_all(page, "Download the prompt", "Download the promptfoo project")
    tick(page.get_by_role("radio", name="My own script"))
    assert MARK.encode() in saved + downloaded(page, "Download the rows as JSON Lines")


def download_both_ways(page, what):
    return download_all(page, f"Download {what} as CSV", f"Download {what} as JSON")


def use_the_calculators(page, bait):
    go(page, "Judge Human score")
    button(page, "Load an example").click()
    download_both_ways(page, "this case")
    cases = f"name,type,HYPE\n{bait},PRODUCT_BRAND,3\n{MARK},PRODUCT_BRAND,4"
    page.get_by_role("textbox", name="Or paste a verdict").fill(cases)
    assert MARK.encode() in download_both_ways(page, "the verdicts")
    open_file(page, f"{MARK}.csv", f"name,agree,disagree\n{bait},1,7", "Open a file of cases")
    assert MARK.encode() in download_both_ways(page, "the index")

    go(page, "AI stance score")
    expect(box(page, "Name")).to_be_visible()
    open_file(page, f"{MARK}.csv", f"name,lawsuit,uses\n{bait},true,\n{MARK},,true")
    expect(box(page, "Name")).to_have_value(bait)
    box(page, "Weight of lawsuit").fill("12")
    assert MARK.encode() in download_both_ways(page, "all subjects")


def use_workspaces(page):
    go(page, "Workspaces")
    box(page, "Name").fill(MARK)
    saved = downloaded(page, "Save as a file")
    button(page, "Delete this workspace").click()
    answer_dialog(page, "Delete")
    open_file(page, f"{MARK}.json", saved, "Open a workspace file")
    expect(results(page)).to_contain_text(MARK)


def test_no_feature_makes_a_request_or_shows_data_in_an_address_a_title_or_a_copy(
    open_page, built_file
):
    with serving({"/": built_file.read_bytes()}) as server:
        page, names = open_page(address=f"{server.address}/"), []
        page.expose_function("noteName", lambda name: names.append(name))
        page.evaluate(NOTE_NAMES)
        # If any view took this for HTML, it would try the test's server, and the page would say so.
        bait = f"{MARK} <img src={server.address}/{MARK}>"

        use_the_checker(page, bait)
        use_the_prompt_builder(page, bait)
        use_the_calculators(page, bait)
        use_workspaces(page)
        assert without_key(downloaded(page, "Save a copy")) == built_file.read_bytes()
        go(page, "Privacy and saving")
        page.get_by_text("Judgewise and what it bundles").click()
        expect(page.get_by_role("main")).to_contain_text("Pyodide")

        assert MARK in str(storage(page))
        erase(page)
        assert list(storage(page)) == ["judgewise:copy-key"]
        assert (large_sources(page), page.context.cookies()) == (0, [])
        assert page.evaluate("sessionStorage.length") == 0
        assert server.asked == ["/"]
    assert page.trouble == []
    assert {f"{server.address}/#stance", "Judgewise: AI stance score"} <= set(names)
    assert MARK not in str(names)
