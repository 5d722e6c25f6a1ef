import pytest

from unit.read.loaded import Loaded, refusal

CLEAN = "id,human,judge\na,pass,pass\nb,fail,pass\nc,fail,fail\nd,pass,fail\n"
NAMES, *ROWS = [line.split(",") for line in CLEAN.splitlines()]

SAVED_AS = {
    "semicolons": (CLEAN.replace(",", ";"), None),
    "tabs": (CLEAN.replace(",", "\t"), None),
    "pipes": (CLEAN.replace(",", "|"), None),
    "spaces": (CLEAN.replace(",", "  "), None),
    "Windows line ends": (CLEAN.replace("\n", "\r\n"), None),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), None),
    "doubled carriage returns": (CLEAN.replace("\n", "\r\r\n"), None),
    "no last line end": (CLEAN.rstrip(), None),
    "a byte order mark": ("\ufeff" + CLEAN, None),
    "UTF-16": (CLEAN.encode("utf-16"), None),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-be"), None),
    "UTF-32": (CLEAN.encode("utf-32"), None),
    "a sep line": ("sep=^\n" + CLEAN.replace(",", "^"), None),
    "a code fence": (f"```csv\n{CLEAN}```\n", None),
    "Ctrl-Z": (CLEAN + "\x1a", None),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), None),
    "a blank first column": ("," + CLEAN.replace("\n", "\n,"), None),
    "a blank middle column": (CLEAN.replace(",", ",,"), None),
    "blank rows around": ("\n,,\n" + CLEAN + ",,\n\n", None),
    "blank rows between": (CLEAN.replace("\nb", "\n\n,,\nb"), "blank-rows"),
    "a title": ("Review of March\n\n" + CLEAN, "title-rows"),
    "a padded title": ("Review of March,,\n" + CLEAN, "title-rows"),
    "settings above": ("Model,gpt-4\nThreshold,0.5\n" + CLEAN, "title-rows"),
    "units": (CLEAN.replace("\na", "\n,(pass/fail),(pass/fail)\na"), "units-row"),
    "a whole sheet of blank rows": (CLEAN + ",,\n" * 30_000, None),
    "whole lines in quotes": ("".join(f'"{line}"\n' for line in CLEAN.splitlines()), None),
    "a comment": (CLEAN.replace("\nb", "\n# checked twice\nb"), "comment-rows"),
    "a repeated header": (CLEAN.replace("\nc", "\n\ufeffID,Human,Judge\nc"), "repeated-header"),
    "totals": (CLEAN + "Total,2,2\n", "totals-row"),
    "averages": (CLEAN + "\nAverage,50%,50%\nKappa,0,\n", "totals-row"),
    "totals with no caption": (CLEAN + ",2,2\n", "totals-row"),
    "a footer": (CLEAN + "\nExported on Monday\n", "footer-rows"),
    "Markdown": (
        "Results:\n\n| **id** | human | judge |\n|---|:-:|--:|\n"
        + "".join(f"| {' | '.join(row)} |\n" for row in ROWS),
        "title-rows",
    ),
    "psql": (
        " id | human | judge\n----+-------+------\n"
        + "".join(f" {' | '.join(row)}\n" for row in ROWS)
        + "(4 rows)\n",
        "footer-rows",
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(way):
    source, code = SAVED_AS[way]
    table = Loaded(source)
    assert (table.names, table.rows) == (NAMES, ROWS)
    assert list(table.notes) == ([code] if code else [])
    assert not table.doubts


@pytest.mark.parametrize(
    "text",
    [
        "pass,fail,a note",
        "pass,fail,prompt",
        "A,B",
        "A,B\nB,B\nB,A",
        "3,4\n1,2",
        "1,0\n0,1",
        "None,minor\nmajor,major",
        "partial,pass\npass,fail\nfail,fail",
        "pass,fail,the judge was wrong\npass,pass,fine",
        "a,human,pass\na,judge,fail\nb,human,pass\nb,judge,pass",
        "[ERROR] timed out,pass\npass,pass",
        "[[A]],A\n[[B]],B",
        '{"verdict": "pass"}\tpass\n{"verdict": "fail"}\tpass',
        "refused,refused\npass,fail\nfail,fail",
        "low,high\nhigh,low\nmedium,low",
    ],
)
def test_a_first_row_like_the_others_is_data(text):
    table = Loaded(text)
    assert not table.table.has_header
    assert not table.doubts
    assert table.names[:2] == ["Column 1", "Column 2"]
    assert len(table.rows) == len(text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "alice,bob\npass,fail",
        "A,B\npass,fail",
        "human,pass\nyes,no",
        "id,correct,pass\n1,yes,no",
        "mensch,maschine\n3,4\n1,2",
        "alice,bob\nlow,high\nhigh,high\nlow,low",
        "0,1\npass,fail\nfail,fail",
        "human,judge,judge\npass,pass,fail",
    ],
)
def test_a_first_row_unlike_the_others_is_the_header(text):
    assert Loaded(text).names == text.splitlines()[0].split(",")


def test_the_user_can_say_whether_there_is_a_header():
    assert Loaded("A,B\nB,A", header=True).rows == [["B", "A"]]
    assert Loaded("x,y\npass,fail", header=False).rows == [["x", "y"], ["pass", "fail"]]


def test_decimal_commas_stay_in_their_cells():
    assert Loaded("0,5;0,75\n1,0;0,25").rows == [["0,5", "0,75"], ["1,0", "0,25"]]


@pytest.mark.parametrize("top", [",human,judge", "Unnamed: 0,human,judge", "human,judge"])
def test_row_numbers_are_never_ratings(top):
    table = Loaded(f"{top}\n1,1,0\n2,0,0\n")
    assert list(table.roles.values()) == ["other", None, None]
    assert table["human"] == ["1", "0"]


def test_a_last_row_rated_average_is_not_taken_for_totals():
    assert len(Loaded("human,judge\ngood,4\npoor,2\naverage,4").rows) == 3
    assert len(Loaded("human,judge\ngood,good\npoor,good\naverage,poor").rows) == 3


def test_a_typed_note_may_be_absent_or_hold_commas():
    table = Loaded("pass,fail\nfail,fail,too long, and rude\npass,pass,nice one\npass,pass")
    assert table["Column 3"] == ["", "too long, and rude", "nice one", ""]
    assert "row 2" in table.notes["long-rows"]


def test_a_note_needs_no_name_in_the_header():
    assert Loaded("human,judge\npass,fail,too long\nfail,fail")["Column 3"] == ["too long", ""]


@pytest.mark.parametrize(
    "text",
    [
        "id,question,human,judge\n1,why,pass,pass\n2,this, or that,pass,fail",
        "id,question,human,judge\n1,why,pass,pass\n2,this, or that,pass,",
        "question,human,judge,note\nwhy,pass,pass,\nthis, or that,pass,fail,x",
        "human,judge,note\npass,pass,x\npass,,fail,a note",
        "human,judge\n1,1\n1,0,5",
        "question,human,judge\nwhy,A,B\nthis, or that,A,B\nhow,B,B\nwhen,A,B\nwho,A,A",
        "human,judge,note\n1,1,x\n1,0,5,low",
        "human,judge,note\npass,fail,the first line\nand the second\npass,pass,x",
        "human,judge,note\npass,fail,the first line\nand then, the second\npass,pass,x",
        "id,human,judge\n1,pass,pass\n2,pa",
    ],
)
def test_a_row_whose_cells_may_have_slid_is_refused_by_number(text):
    assert refusal(text).startswith("Row 3 has ")


def test_quoted_cells_keep_separators_quotes_and_line_breaks():
    table = Loaded('human,judge,note\npass,fail,"a, ""b""\r\nc"\npass,pass, "d, e"\n')
    assert table["note"] == ['a, "b"\nc', "d, e"]
    assert table.table.rows.place(1) == "row 3"


def test_quotes_escaped_with_a_backslash_are_read():
    table = Loaded('note,human,judge\n"say \\"hi\\", then",pass,fail\n"C:\\",pass,pass\n')
    assert table["note"] == ['say "hi", then', "C:\\"]


def test_lone_quotes_in_a_paste_swallow_no_rows():
    notes = ['"never closed', "plain", 'wanted the 27"', "two\nlines", '"Fine" was all it said']
    cells = [f'"{note}"' if "\n" in note else note for note in notes]
    table = Loaded("human\tjudge\tnote\n" + "".join(f"pass\tfail\t{cell}\n" for cell in cells))
    assert table["note"] == notes
    assert "lone-quote" in table.notes


def test_a_csv_cell_that_looks_like_rows_is_one_cell_with_a_note():
    table = Loaded('human,judge,note\npass,pass,"a\nfail,pass,b\nfail,fail,27"\n')
    assert len(table.rows) == 1
    assert "quoted-rows" in table.notes


def test_a_markdown_table_inside_a_note_stays_there():
    table = Loaded('human,judge,note\npass,fail,"| a | b |\n|---|---|\n| 1 | 2 |"\n')
    assert table.names == ["human", "judge", "note"]


def test_markdown_escapes_are_undone():
    assert Loaded("human | note\n--|--\n**pass** | a \\| b<br>c").rows == [["pass", "a | b\nc"]]


def test_two_different_markdown_tables_are_refused():
    assert "second table" in refusal("|a|b|\n|-|-|\n|1|0|\n\n|c|d|\n|--|--|\n|1|1|")


def test_one_column_is_a_table_too():
    assert Loaded("pass\nfail\npass").rows == [["pass"], ["fail"], ["pass"]]


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "nothing to read"), ("human,judge", "no rows")]
)
def test_no_rows_is_refused(text, cause):
    assert cause in refusal(text)


def test_semicolons_in_every_note_are_not_the_separator():
    assert Loaded("A,B,too long; rude\nB,B,short; fine")["Column 2"] == ["B", "B"]


def test_names_that_repeat_under_headings_take_their_heading():
    table = Loaded("id,Tone,,Facts,\n,human,judge,human,judge\n1,pass,fail,pass,pass")
    assert table.names == ["id", "Tone human", "Tone judge", "Facts human", "Facts judge"]


def test_without_a_header_a_note_never_takes_the_place_of_an_empty_rating():
    assert Loaded("pass,,long\nfail,,rude")["Column 2"] == ["", ""]


@pytest.mark.parametrize("second", ["judge,human", "\nhuman 2,judge 2"])
def test_a_second_table_with_other_columns_is_refused(second):
    assert "second table" in refusal(f"human,judge\npass,fail\n{second}\npass,fail")


def test_labels_after_a_blank_row_start_no_second_table():
    assert len(Loaded("human,judge\ntie,tie\nA,B\ntie,tie\n\nB,A\ntie,tie").rows) == 5


def test_a_criterion_called_overall_is_not_totals_but_a_sum_of_counts_is():
    assert len(Loaded("criterion,human,judge\ntone,4,5\nfacts,3,3\noverall,5,4").rows) == 3
    assert len(Loaded("human,judge,n\npass,pass,9\npass,fail,2\nfail,fail,3\n,,14").rows) == 3
