import datetime
import io
import re
import sys
import zipfile

import pytest

from unit.read.loaded import Loaded, refusal, workbook, zipped

LABELS = [["id", "human", "judge"], ["a", "pass", "fail"], ["b", "fail", "fail"]]


def test_values_read_as_the_spreadsheet_shows_them():
    values = [True, 1, 0.1 + 0.2, "#N/A", None, datetime.date(2025, 3, 4)]
    table = Loaded(workbook({"Sheet": [list("abcdef"), values]}), header=True)
    assert table.rows == [["true", "1", "0.3", "#N/A", "", "2025-03-04"]]


def test_a_table_is_found_below_a_title_and_above_totals():
    rows = [["Review"], [], *([None, *row] for row in LABELS), [None, "Total", "=1+1", "=1+1"]]
    table = Loaded(workbook({"Sheet": rows}))
    assert [table.names, *table.rows] == LABELS
    assert table.table.rows.place(0) == "row 4"


def test_the_sheet_with_labels_is_read_and_the_note_says_so():
    data = workbook({"About": [["Labels from March"]], "Empty": [], "Labels": LABELS})
    table = Loaded(data)
    assert (table.table.sheet, table.table.sheets) == ("Labels", ["About", "Labels"])
    assert "“About”" in table.notes["sheet-chosen"]
    assert Loaded(data, sheet="about").rows == [["Labels from March"]]
    assert "About, Empty, Labels" in refusal(data, sheet="Other")
    assert "is empty" in refusal(data, sheet="Empty")


def test_a_hidden_sheet_is_read_only_by_name():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    data = workbook({"Old": LABELS[:2], "New": LABELS}, hide)
    assert Loaded(data).table.sheets == ["New"]
    assert len(Loaded(data, sheet="Old").rows) == 1


def test_a_merged_cell_counts_for_each_row_that_it_spans():
    table = Loaded(workbook({"S": LABELS}, lambda book: book["S"].merge_cells("B2:B3")))
    assert table["human"] == ["pass", "pass"]
    assert "merged-cells" in table.notes


def test_hidden_rows_are_read_with_a_note():
    def hide(book):
        book["S"].row_dimensions[2].hidden = True

    table = Loaded(workbook({"S": LABELS}, hide))
    assert len(table.rows) == 2
    assert "row 2" in table.notes["hidden-rows"]


def test_a_formula_with_no_saved_result_is_noted_and_a_column_of_them_refused():
    table = Loaded(workbook({"S": [*LABELS, ["c", "pass", "=B4"]]}))
    assert "row 4" in table.notes["unsaved-formulas"]
    assert "no saved results" in refusal(workbook({"S": [LABELS[0], ["a", "pass", "=B2"]]}))


def test_a_wrong_recorded_size_loses_no_rows():
    archive = zipfile.ZipFile(io.BytesIO(workbook({"S": LABELS})))
    wrong = rb'<dimension ref="A1"'
    parts = {
        n: re.sub(rb'<dimension ref="[^"]*"', wrong, archive.read(n)) for n in archive.namelist()
    }
    assert Loaded(zipped(parts)).rows == LABELS[1:]


def test_a_missing_openpyxl_is_left_for_the_page_to_install(monkeypatch):
    data = workbook({"S": LABELS})
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "judgewise.read.workbook", raising=False)
    with pytest.raises(ModuleNotFoundError) as caught:
        Loaded(data)
    assert caught.value.name == "openpyxl"
