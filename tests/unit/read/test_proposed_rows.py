"""The header, the skipped rows and the sheet: what is proposed, and what a user may choose."""

import pytest

from judgewise.read.grid import UnfitRowsError
from unit.read.loaded import Loaded, refusal, workbook

ROWS = [[f"T{at}", "pass" if at % 3 else "fail", "pass" if at % 4 else "fail"] for at in range(50)]
BODY = "".join(",".join(row) + "\n" for row in ROWS)
DRESSED = f"March\n\nid,human,judge\n,(pass/fail),(pass/fail)\n{BODY}Total,33,37\n"


def codes(table):
    return [doubt.code for doubt in table.doubts]


def test_the_settings_name_rows_as_a_spreadsheet_does():
    table = Loaded(DRESSED)
    assert table.settings == {
        "format": "csv",
        "encoding": "utf-8",
        "separator": ",",
        "header_row": 3,
        "skipped": [4, 55],
    }
    assert (table.rows, table.doubts) == (ROWS, [])


def test_the_first_rows_and_the_skipped_last_ones_are_kept_to_be_shown():
    head = Loaded(DRESSED).table.head
    assert [row.kind for row in head[:5]] == ["title", "blank", "header", "skipped", "data"]
    assert head[-1] == (55, ["Total", "33", "37"], "skipped")


def test_a_skipped_row_can_be_brought_back_and_any_other_skipped():
    assert Loaded(DRESSED, skipped=[4]).rows == [*ROWS, ["Total", "33", "37"]]
    table = Loaded(DRESSED, skipped=[4, 6, 55])
    assert table.rows == [ROWS[0], *ROWS[2:]]
    assert "row 6" in table.notes["skipped-rows"]


def test_another_header_row_or_none_can_be_chosen():
    assert Loaded(DRESSED, header_row=8).names == ROWS[3]
    table = Loaded(f"March\n{BODY}", header_row=0)
    assert (table.rows, table.settings["skipped"]) == (ROWS, [1])


@pytest.mark.parametrize("number", [2, 55, 99])
def test_a_header_that_does_not_fit_is_refused_with_the_rows_to_choose_from(number):
    with pytest.raises(UnfitRowsError) as caught:
        Loaded(DRESSED, header_row=number)
    assert caught.value.head[2].cells == ["id", "human", "judge"]


@pytest.mark.parametrize("title", ["Review,,2025-03-03", "Review\nRows,50,Agreement,0.84\n"])
@pytest.mark.parametrize(
    ("header", "doubts"), [("Ticket,Dana,GPT-4o", ["header-unsure"]), ("Ticket,Human,Judge", [])]
)
def test_a_title_of_several_cells_is_asked_about_unless_the_header_is_plain(title, header, doubts):
    table = Loaded(f"{title}\n{header}\n{BODY}")
    assert (table.names, table.rows, codes(table)) == (header.split(","), ROWS, doubts)


def test_a_first_row_that_could_be_names_or_ratings_is_asked_about():
    text = "x,y\npass,fail\nfail,pass\npass,pass\n"
    assert (Loaded(text).names, codes(Loaded(text))) == (["x", "y"], ["header-unsure"])
    assert (len(Loaded(text, header_row=0).rows), Loaded(text, header_row=0).doubts) == (4, [])


def test_rows_that_do_not_fit_the_likeliest_header_are_still_shown():
    grades = [[f"T{at}", str(at % 5), str(at % 3)] for at in range(12)]
    table = Loaded("Run,Threshold\nfirst,0.5\n" + "\n".join(map(",".join, grades)))
    assert (table.rows, codes(table)) == (grades, ["header-unsure"])


def test_a_fault_in_one_sheet_does_not_hide_another():
    broken = [["id", "human", "judge"], *ROWS, ["id", "judge", "human"], *ROWS]
    table = Loaded(workbook({"Draft": broken, "Final": [["id", "human", "judge"], *ROWS]}))
    assert (table.table.sheet, codes(table)) == ("Final", ["sheet-unsure"])


def test_a_legend_does_not_beat_the_data():
    pairs = [[human, judge, "x"] for human in ("pass", "fail") for judge in ("pass", "fail")]
    legend = [["Human", "Judge", "Meaning"], *pairs]
    unnamed = Loaded(workbook({"Legend": legend, "Data": [["Ticket", "Dana", "Bot"], *ROWS]}))
    named = Loaded(workbook({"Legend": legend, "Data": [["id", "human", "judge"], *ROWS]}))
    assert unnamed.rows == named.rows == ROWS
    assert not named.doubts


def test_two_sheets_that_could_each_be_the_table_are_asked_about():
    names = ["id", "human", "judge"]
    data = workbook({"March": [names, *ROWS[:8]], "April": [names, *ROWS]})
    assert codes(Loaded(data)) == ["sheet-unsure"]
    assert Loaded(data, sheet="March").doubts == []


def test_a_format_or_a_separator_that_cannot_be_is_refused():
    assert "format “pdf”" in refusal(BODY, format="pdf")
    assert "cannot be the separator" in refusal(BODY, separator="::")


def test_sums_are_totals_though_an_id_has_the_same_number():
    body = "".join(f"{at},{at % 2},{at % 2}\n" for at in range(1, 10))
    assert Loaded(f"番号,human,judge\n{body}合計,5,5\n").settings["skipped"] == [11]
