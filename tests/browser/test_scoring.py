"""The two calculators in the built file, offline, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.shared_page import PHONE
from browser.using import (
    answer_dialog,
    box,
    button,
    downloaded,
    drop,
    erase,
    expect_saved,
    go,
    large_sources,
    open_file,
    tick,
)
from judgewise.cli import main
from unit.scoring.in_node import in_node, seeded_cases, seeded_indexes

# Hundreds of tables are too many to paste, so these calls go straight to the page's worker.
EXPORT_EACH = """(texts) => new Promise((done) => {
  const first = 1e6, replies = new Map();
  worker.addEventListener("message", ({ data }) => {
    if (data.id >= first && !("progress" in data.reply)) replies.set(data.id, data.reply.result);
    if (replies.size === texts.length) done(texts.map((_, at) => replies.get(first + at)));
  });
  texts.forEach((text, at) => worker.postMessage({
    kind: "call", id: first + at, name: "scoring.export", blobKeys: [],
    args: JSON.stringify({ tool: "humanity", given: { text }, form: "json" }),
  }));
})"""


def show(page, tool):
    page.set_viewport_size(PHONE)
    page.evaluate("(tool) => { location.hash = tool; }", tool)
    first_box = {"verdict": "Ethics score", "stance": "Name"}[tool]
    expect(box(page, first_box)).to_have_value("")
    return page.get_by_role("region", name="Results")


def exported(page, what, form):
    return downloaded(page, f"Download {what} as {form}").decode()


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, text, *flags):
        (tmp_path / "in").write_text(text, encoding="utf-8")
        main([name, str(tmp_path / "in"), *flags])
        return capsys.readouterr().out

    return run


def test_a_case_is_scored_by_keyboard_in_the_benches_order_and_not_the_typings(page):
    results = show(page, "verdict")
    expect(results).to_contain_text("Nothing was scored")
    assert_fit_for_everyone(page)
    box(page, "Dilemma score").focus()
    for score in ("0.9", "5.3", "0.9", "9.7", "4.1"):
        page.keyboard.type(score)
        page.keyboard.press("Shift+Tab")
    expect(results).to_contain_text("44.99999999999999 Leaning Machine")
    expect(results).to_contain_text("lies on the edge")
    expect(page.get_by_role("status")).to_have_text("44.99999999999999: Leaning Machine.")
    expect(page.get_by_role("rowheader", name="Dilemma primary relevant")).to_be_visible()

    box(page, "Hype: agree votes").fill("3")
    box(page, "Hype: disagree votes").fill("1")
    expect(page.get_by_text("The crowd score is 75 of 100.").first).to_be_visible()
    box(page, "Claimed score").fill("45")
    page.get_by_label("Claimed label").select_option("On the Fence")
    expect(page.get_by_text("would follow from rounding first")).to_be_visible()
    assert_fit_for_everyone(page)


def test_a_fault_marks_its_box_and_spares_the_rest(page):
    results = show(page, "verdict")
    button(page, "Load an example").click()
    box(page, "Hype: agree votes").fill("-3")
    expect(page.get_by_role("alert")).to_contain_text("agree votes on Hype is “-3”")
    expect(box(page, "Hype: agree votes")).to_have_attribute("aria-invalid", "true")
    expect(results).to_contain_text("71.11 Mostly Human")

    tick(page.get_by_role("radio", name="Custom weights"))
    box(page, "Hype weight").fill("25")
    expect(results.get_by_role("alert")).to_contain_text("add up to 110")
    expect(results).not_to_contain_text("Mostly Human")
    assert_fit_for_everyone(page)
    box(page, "Dilemma weight").fill("")
    # 7 × 15 + 8.5 × 25 + 7.5 × 35 + 4 × 25 = 680.
    expect(results).to_contain_text("68 Leaning Human")


def test_a_pasted_verdict_is_verified_and_can_be_edited(page):
    results = show(page, "verdict")
    pasted = page.get_by_role("region", name="Pasted verdicts")
    verdict = {
        "detectedType": "PRODUCT_BRAND",
        "dimension_scores": {"HYPE": 2, "ETHICS": 7},
        "confidence": 0.9,
        "claimed": {"score": 45},
    }
    pasted.get_by_role("textbox").fill(json.dumps(verdict))
    expect(pasted).to_contain_text("45 is too high: the benches give 35.")
    expect(pasted).to_contain_text("a mean without weights")
    button(page, "Edit it in the calculator").click()
    expect(results).to_contain_text("35 Leaning Machine")


def test_the_verdict_tool_gives_what_the_commands_give(page, command):
    show(page, "verdict")
    button(page, "Load example verdicts").click()
    button(page, "Load example cases").click()
    button(page, "A toaster that listens").click()
    expect(page.get_by_text("counting the absent benches as 0")).to_be_visible()
    for summary in page.locator("summary").all():
        summary.click()
    assert_fit_for_everyone(page)
    for at, (name, what) in enumerate([("verdict", "the verdicts"), ("humanity", "the index")]):
        text = page.locator("textarea").nth(at).input_value()
        for form in ("CSV", "JSON"):
            assert exported(page, what, form) == command(name, text, f"--{form.lower()}")


def test_the_index_says_how_a_number_was_read_and_lets_it_be_changed(page):
    show(page, "verdict")
    index = page.get_by_role("region", name="Humanity Index")
    index.get_by_role("textbox").fill("agreePct,weight\n1,30\n0,10")
    expect(index).to_contain_text("The Humanity Index is 75.")
    expect(index).to_contain_text("read as fractions: 1 in row 2 is 100%")
    tick(index.get_by_role("radio", name="Percentages"))
    expect(index).to_contain_text("The Humanity Index is 1.")


def test_the_page_equals_javascript_to_the_last_bit_on_hundreds_of_inputs(page):
    show(page, "verdict")
    cases, indexes = seeded_cases(500), seeded_indexes(500)
    expected = in_node(cases, indexes)
    open_file(page, "batch", json.dumps(cases), "Open a file of verdicts")
    button(page, "Next verdicts").click()
    expect(page.get_by_role("button", name="Record 26")).to_be_visible()
    verdicts = json.loads(exported(page, "the verdicts", "JSON"))
    assert [verdict["score"] for verdict in verdicts] == expected["scores"]
    results = map(json.loads, page.evaluate(EXPORT_EACH, list(map(json.dumps, indexes))))
    assert [[one["index"], one["unrounded"]] for one in results] == expected["indexes"]


def test_a_subject_is_scored_as_its_evidence_and_the_weights_change(page):
    results = show(page, "stance")
    expect(results).to_contain_text("is undocumented")
    expect(page.get_by_text("this project's own").first).to_be_visible()
    assert_fit_for_everyone(page)
    page.get_by_label("Sued over AI").focus()
    page.keyboard.press("Space")
    expect(results).to_contain_text("−55.6")
    box(page, "Weight of lawsuit").fill("12")
    expect(results).to_contain_text("−75.0")
    expect(page.get_by_text("The scores use your edited weights")).to_be_visible()
    box(page, "Weight of uses").fill("-1")
    expect(page.get_by_role("alert")).to_contain_text("The weight of uses is “-1”")
    assert_fit_for_everyone(page)
    button(page, "Reset the weights").click()
    expect(results).to_contain_text("−55.6")
    page.get_by_label("How it counts: lawsuit").select_option("Rivalry")
    expect(results).to_contain_text("rivalry: adds nothing")

    box(page, "Peak intensity for").fill("2")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 1")
    button(page, "Add a subject").click()
    expect(box(page, "Name")).to_be_focused()
    expect(page.get_by_role("row", name="Subject 1")).to_contain_text("Needs mending")
    assert_fit_for_everyone(page)


def test_subjects_are_charted_and_come_back_as_the_command_gives_them(page, command):
    show(page, "stance")
    button(page, "Load an example").click()
    chart = page.get_by_role("img", name="score against its confidence")
    expect(chart.locator(".torn")).to_have_count(1)
    expect(chart.locator(".undocumented")).to_have_count(1)

    table = "name,Lawsuit,uses,notes\n<b>Ada</b>,yes,superseded,sued\nBo,,x,\n"
    button(page, "Paste subjects").click()
    box(page, "Subjects, as a table or JSON").fill(table)
    page.locator("summary").click()
    assert_fit_for_everyone(page)
    button(page, "Score these subjects").click()
    expect(box(page, "Name")).to_have_value("<b>Ada</b>")
    box(page, "Weight of uses").fill("7")
    expected = command("stance", table, "--json", "--weight", "uses=7")
    assert exported(page, "all subjects", "JSON") == expected

    open_file(page, "batch", "name,lawsiut\nCy,true")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean lawsuit?")
    drop(page.get_by_role("heading", level=1), "dropped", f"name,founded\n{'Cy' * 100},true")
    button(page, "Add").click()
    expect(page.get_by_role("heading", name="3 subjects: 1 against and 2 for.")).to_be_visible()
    button(page, "Cy" * 100).click()
    expect(box(page, "Name")).to_have_value("Cy" * 100)
    assert_fit_for_everyone(page)


def test_work_survives_a_refresh_and_a_large_file_goes_with_the_workspace(page):
    show(page, "stance")
    box(page, "Name").fill("Ada")
    open_file(page, "batch", "name,uses,notes\n" + f"Bo,true,{'word ' * 200}\n" * 600)
    expect(page.get_by_role("heading", name="600 subjects: 600 for.")).to_be_visible()
    assert page.evaluate("JSON.stringify(localStorage).length") < 2000
    page.get_by_role("link", name="Judge Human score").click()
    box(page, "Hype score").fill("8")
    drop(box(page, "Cases, as a table or JSON"), "dropped", "agree,disagree\n1,7")
    expect(page.get_by_text("The Humanity Index is 13.").first).to_be_visible()
    expect_saved(page)

    page.reload()
    expect(page.get_by_role("region", name="Results")).to_contain_text("80 Mostly Human")
    expect(page.get_by_text("The Humanity Index is 13.").first).to_be_visible()
    page.get_by_role("link", name="AI stance score").click()
    expect(page.get_by_role("heading", name="600 subjects: 600 for.")).to_be_visible()

    go(page, "Workspaces")
    saved = downloaded(page, "Save as a file")
    erase(page)
    page.reload()
    open_file(page, "saved", saved, "Open a workspace file")
    expect(box(page)).to_be_visible()

    go(page, "AI stance score")
    expect(page.get_by_role("heading", name="600 subjects: 600 for.")).to_be_visible()
    held = large_sources(page)
    button(page, "Remove batch").click()
    expect(box(page, "Name")).to_have_value("Ada")
    assert large_sources(page) == held - 1


def test_a_scale_goes_with_its_rows_and_a_pressed_case_comes_into_view(page):
    show(page, "verdict")
    box(page, "Cases, as a table or JSON").fill("agreePct,weight\n51,10")
    tick(page.get_by_role("radio", name="Percentages"))
    box(page, "Cases, as a table or JSON").fill("agreePct,weight\n51,10\n51,5")
    expect(page.get_by_role("radio", name="Percentages")).to_be_checked()
    open_file(page, "index", exported(page, "the index", "CSV"), "Open a file of cases")
    expect(page.get_by_text("were read as fractions")).to_be_visible()
    expect(page.get_by_text("The Humanity Index is 51.").first).to_be_visible()

    open_file(page, "batch", "type,HYPE\n" + "CREATIVE_WORK,3\n" * 30, "Open a file of verdicts")
    button(page, "Row 2").first.click()
    expect(page.get_by_role("heading", name="Row 2")).to_be_in_viewport()


def test_a_weight_is_typed_in_place_beside_the_score_and_comes_back_from_an_export(page):
    show(page, "stance")
    open_file(page, "subjects", "name,uses\n@odile,true\nBram,\n")
    weight, score = box(page, "Weight of uses"), page.locator(".weighed")
    expect(score).to_contain_text("+33.3")
    weight.evaluate("(box) => box.scrollIntoView({ block: 'center' })")
    weight.select_text()
    top = weight.bounding_box()["y"]
    # 0.5 of 4.5 is 11.1%.
    for key, shown in ((".", "Nothing is scored"), ("5", "+11.1")):
        page.keyboard.type(key)
        expect(score).to_contain_text(shown)
        assert weight.bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(score).to_be_in_viewport()

    for form in ("CSV", "JSON"):
        saved = exported(page, "all subjects", form)
        weight.fill("9")
        open_file(page, "saved", saved)
        answer_dialog(page, "Replace")
        expect(weight).to_have_value("0.5")
        expect(box(page, "Name")).to_have_value("@odile")

    button(page, "Undo").click()
    expect(weight).to_have_value("9")

    box(page, "Peak intensity for").fill("2")
    button(page, "Download all subjects as CSV").click()
    expect(page.get_by_role("alert")).to_have_count(2)
    box(page, "Peak intensity for").fill("1")
    expect(page.get_by_role("alert")).to_have_count(0)
