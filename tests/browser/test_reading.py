"""The Reading screen: a doubtful file is shown, mended in a few presses, and confirmed."""

import json

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.ratings import NOT, PAIRS, TRUE, counts, csv, open_files
from browser.using import button, check, confirm, go, open_file, reading, results, select


def first_rows(page):
    return reading(page).get_by_role("table", name="The first rows")


def expect_live_counts(page, table):
    cells = reading(page).locator(".heat").first.get_by_role("cell")
    expect(cells).to_have_text([str(count) for line in table for count in line])


def unfold(page):
    reading(page).get_by_text("Reshape it, or read it another way").click()


def test_no_view_opens_until_the_reading_is_confirmed_and_a_reload_keeps_the_choice(page):
    check(page, csv("left,right", lambda n, h, j: (j, h)))
    select(reading(page), "Human label").select_option(label="right")
    select(reading(page), "Judge's verdict").select_option(label="left")
    expect_live_counts(page, TRUE)
    assert_fit_for_everyone(page)
    page.reload()
    for view in ("Rows", "Label", "Improve", "Answer"):
        go(page, view)
        expect_live_counts(page, TRUE)
    expect(results(page)).to_be_hidden()
    confirm(page)
    assert counts(page) == [TRUE]


def test_one_press_takes_a_column_in_place_of_the_proposed_ones_among_sixty(page):
    others = [f"measure_{n}" for n in range(56)]
    header = ",".join([*others, "small", "large", "mine", "hers"])
    check(page, csv(header, lambda n, h, j: (*[n * 7.13] * 56, NOT[j], j, h, NOT[h])))
    expect(first_rows(page).get_by_role("columnheader").first).not_to_contain_text("measure")
    button(reading(page), "Only mine as the human label").click()
    button(reading(page), "Only large as the judge").click()
    confirm(page)
    assert counts(page) == [TRUE]


def test_a_press_on_a_row_makes_it_the_header_and_strikes_out_those_above(page):
    check(page, "human,judge\n" + csv("truth,robot", lambda n, h, j: (h, j)))
    go(page, "Data")
    first_rows(page).get_by_text("robot").click()
    expect(first_rows(page).get_by_role("columnheader")).to_have_text(["truth", "robot"])
    expect(first_rows(page).locator("s")).to_have_text("human · judge")
    confirm(page, human="truth", judge="robot")
    assert counts(page) == [TRUE]


def test_neither_a_verdict_that_awaits_its_label_nor_a_test_row_is_shown(page):
    def line(n, h, j):
        part = "test" if n == 2 else "dev"
        return (f"r{n}", "" if n == 1 else h, j, f"because of {n}", part)

    check(page, csv("id,human,judge,judge_reason,split", line))
    go(page, "Data")
    expect(first_rows(page)).to_contain_text("because of 2")
    expect(first_rows(page).get_by_role("row", name="r1")).to_contain_text("hiddenhidden")
    go(page, "Improve")
    page.get_by_role("button", name="“split”").click()
    go(page, "Data")
    expect(first_rows(page)).not_to_contain_text("because of 2")
    unfold(page)
    expect(reading(page)).to_contain_text("because of 3")
    expect(reading(page)).not_to_contain_text("because of 1")
    expect(reading(page)).not_to_contain_text("because of 2")


def test_a_join_shows_its_keys_and_what_they_leave_out(page):
    human = csv("id,ticket,human", lambda n, h, j: (f"h{n}", f"T{n}", h))
    judge = csv("id,ref,judge", lambda n, h, j: (f"j{n}", f"T{n}", j))
    strays = "".join(f"x{n},X{n},pass\n" for n in range(6))
    open_files(page, {"h.csv": human, "j.csv": judge + strays})
    select(reading(page), "Key in this file").select_option("ref")
    select(reading(page), "Key in the first file").select_option("ticket")
    expect(reading(page)).to_contain_text("50 of 56 match")
    page.get_by_text("6 ids are only in this file").click()
    expect(reading(page)).to_contain_text("X0, X1, X2, X3, X4, X5")
    confirm(page)
    assert counts(page) == [TRUE]


def test_a_long_table_is_pivoted_and_kept_by_a_value(page):
    lines = ["item,task,by,said"]
    for n, (h, j) in enumerate(PAIRS):
        lines += [f"i{n},chat,ann,{h}", f"i{n},chat,bot,{j}"]
        lines += [f"k{n},code,ann,{h}", f"k{n},code,bot,{NOT[h]}"]
    check(page, "\n".join(lines))
    unfold(page)
    select(reading(page), "Id column").select_option("item")
    select(reading(page), "Rater column").select_option("by")
    select(reading(page), "Rating column").select_option("said")
    select(reading(page), "Keep rows by").select_option("task")
    select(reading(page), "Value to keep").select_option(label="chat (100)")
    assert_fit_for_everyone(page)
    confirm(page, human="ann", judge="bot")
    assert counts(page) == [TRUE]


def test_each_item_of_two_lists_becomes_a_row_in_one_press(page):
    tasks = [PAIRS[start::10] for start in range(10)]
    records = [
        {"task": f"t{n}", "ours": [h for h, _ in own], "theirs": [j for _, j in own]}
        for n, own in enumerate(tasks)
    ]
    open_file(page, "tasks.json", json.dumps(records))
    go(page, "Data")
    button(reading(page), "One row for each item of ours, theirs").click()
    unfold(page)
    page.get_by_label("Add a pattern").fill("mine.*")
    page.get_by_label("Add a pattern").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“mine.*” matches no column")
    confirm(page, human="ours.*", judge="theirs.*")
    assert counts(page) == [TRUE]


def test_a_folder_is_one_source(page, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / ".DS_Store").write_bytes(b"\0\1")
    for n, (h, j) in enumerate(PAIRS):
        (tmp_path / "run" / f"{n}.json").write_text(json.dumps({"human": h, "judge": j}))
    page.get_by_label("open a folder").set_input_files(tmp_path / "run")
    assert counts(page) == [TRUE]
    expect(page.get_by_text("run.zip")).to_be_visible()


def test_a_file_whose_rows_fit_no_header_is_shown_so_that_one_can_be_chosen(page):
    open_file(page, "ragged.csv", "human,judge\npass,pass\nfail,fail\nfail\npass,pass\n")
    expect(page.get_by_role("alert")).to_contain_text("Row 4 has one column")
    expect(button(reading(page), "Make row 2 the header")).to_be_visible()
    expect(button(page, "Use this reading")).to_be_disabled()


def test_two_folders_that_are_dropped_together_are_two_sources(page, tmp_path):
    for side, folder in enumerate(("human", "judge")):
        (tmp_path / folder / "part").mkdir(parents=True)
        for n, pair in enumerate(PAIRS):
            record = json.dumps({"id": f"r{n}", folder: pair[side]})
            (tmp_path / folder / "part" / f"{n}.json").write_text(record)
    folders = [str(tmp_path / "human"), str(tmp_path / "judge")]
    drag = {"x": 300, "y": 20, "data": {"items": [], "files": folders, "dragOperationsMask": 1}}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, **drag})
    expect(page.get_by_text("human.zip, judge.zip")).to_be_visible()
    assert counts(page) == [TRUE]


def test_numbered_columns_are_taken_in_one_press(page):
    check(page, csv("w1,w2,w3,bot", lambda n, h, j: (h, h, NOT[h], j)))
    select(reading(page), "Judge's verdict").select_option(label="bot")
    select(reading(page), "Human label").select_option(label="All 3 of w#")
    expect_live_counts(page, TRUE)


def test_one_press_says_which_number_is_a_tie(page):
    lines = ["0,0", "0,0", "0,1", "1,1", "2,0", "2,2"]
    rows = [f"{line},left {n},right {n}" for n, line in enumerate(lines)]
    check(page, "\n".join(["human,judge,response_a,response_b", *rows]))
    select(reading(page), "Which output won").select_option(label="Neither: these are grades")
    expect(reading(page).locator(".heat").get_by_role("rowheader")).to_have_text(["0", "1", "2"])
    select(reading(page), "Which output won").select_option(label="0 is A, 1 is B, 2 is a tie")
    expect(reading(page).locator(".heat").get_by_role("rowheader")).to_have_text(["A", "B", "tie"])
    expect_live_counts(page, [[2, 1, 0], [0, 1, 0], [1, 0, 1]])


def test_files_of_one_shape_follow_the_first_and_a_press_takes_the_reshaping_back(page):
    def document(grades):
        parts = [{"tone": grade, "facts": 3} for grade in grades]
        return json.dumps(
            [{"id": n, "a": own, "b": own} for n, own in zip("pq", parts, strict=True)]
        )

    files = {"human.json": document([1, 2]), "judge.json": document([1, 3])}
    open_files(page, files)
    button(reading(page), "One row for each of a, b").first.click()
    back = button(reading(page), "Keep each line as a row")
    expect(back).to_have_count(2)
    back.last.click()
    expect(back).to_have_count(1)
