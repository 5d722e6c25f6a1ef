"""The line above the answer counts the rows, and says more only where there is news."""

import pytest

import judgewise

BOTH = "human,judge\npass,pass\nfail,pass\n"
CASES = [
    ([BOTH], {}, "2 rows, all compared."),
    ([BOTH + "fail,\n"], {}, "3 rows, 1 left out."),
    (
        ["id,human\na,pass\nb,fail\n", "id,judge\nb,pass\na,pass\n"],
        {},
        "2 rows from 2 files, all compared.",
    ),
    (
        ["gold,gpt4\nyes,yes\nno,yes\n"],
        {},
        "2 rows, all compared. This checks “gpt4” against “gold”. "
        "“yes” counts as worked, and “no” counts as didn't work.",
    ),
    (
        ["human,judge_a,judge_b\npass,pass,\nfail,pass,fail\n"],
        {},
        "2 rows, up to 1 left out. This checks “judge_a” and “judge_b” against “human”.",
    ),
    (
        [BOTH],
        {"flip": "judge", "sample": "by-human"},
        "2 rows, all compared. “judge” is read the other way round. "
        "The rows were chosen by the person's label.",
    ),
]


@pytest.mark.parametrize(("texts", "options", "line"), CASES)
def test_the_report_opens_with_how_the_input_was_read(tmp_path, texts, options, line):
    paths = [tmp_path / f"{at}.csv" for at in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    opening = judgewise.check(*paths, **options).to_text().partition("\n\n")[0]
    assert " ".join(opening.split()) == line


def line_of(tmp_path, text, **options):
    path = tmp_path / "rows.csv"
    path.write_text(text)
    return " ".join(judgewise.check(path, **options).to_text().partition("\n\n")[0].split())


def test_a_flip_that_changed_nothing_is_not_said_to_have_happened(tmp_path):
    line = line_of(tmp_path, "human,judge\nred,red\nblue,red\n", flip="human")
    assert line == "2 rows, all compared."


def test_a_label_that_means_two_things_is_told_column_by_column(tmp_path):
    own = {"columns": {"human": {"labels": {"0": "pass", "1": "fail"}}}}
    assert line_of(tmp_path, "human,judge\n0,1\n1,0\n", choices={"sources": [own]}) == (
        "2 rows, all compared. In “human”, “0” counts as worked, and “1” counts as didn't work. "
        "In “judge”, “1” counts as worked, and “0” counts as didn't work."
    )
