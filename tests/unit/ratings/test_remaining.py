"""Finding each row again once a file is taken away."""

import zlib

from judgewise.base.jobs import finish
from judgewise.calls import copies
from unit.ratings.checking import Page

ASKED = "question,human / Where is it?,pass / Is it red?,fail / Can I pay later?,pass"
JUDGED = "question,judge / Can I pay later?,pass / Where is it?,fail"


def record(page, file, number):
    return f"r{zlib.crc32(page.files[f'{file}.csv']):08x}-{number}"


def without(page, file, rows):
    kept = [source for source in page.inputs["sources"] if source["key"] != f"{file}.csv"]
    rest = page.inputs | {"sources": kept, "choices": {}}
    return finish(copies.remain(page.inputs, rest, rows))["moved"]


def test_rows_that_were_joined_on_their_text_go_by_the_remaining_file():
    page = Page(ASKED, (None, JUDGED))
    first, second, third = (record(page, 1, number) for number in (1, 2, 3))
    assert without(page, 1, [first, second, third]) == {
        first: record(page, 2, 2),
        third: record(page, 2, 1),
    }
    assert without(page, 2, [first, second]) == {first: first, second: second}


def test_ids_stay_where_the_remaining_file_has_them():
    page = Page("id,human / a,pass / b,fail", (None, "id,judge / c,pass / b,fail / a,pass"))
    assert without(page, 1, ["a", "c"]) == {"a": "a", "c": "c"}
    assert without(page, 2, ["a", "c"]) == {"a": "a"}


def test_a_stacked_row_never_takes_the_work_of_one_with_the_same_id():
    page = Page(
        "id,answer,judge / a,It is on its way,pass / b,It is red,fail",
        (None, "id,answer,judge / a,I have no idea,fail / b,It is blue,pass"),
        choices={"stack": True, "system": "file"},
    )
    other = record(page, 2, 2)
    assert without(page, 1, ["a", other]) == {other: "b"}
