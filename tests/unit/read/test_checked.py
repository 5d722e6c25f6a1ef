"""Files all the way to their figures."""

import json

import pytest

import judgewise
from shared_files import shared
from unit.read import samples
from unit.read.export_readings import NOTHING_TO_COMPARE, READINGS


@pytest.fixture
def check(tmp_path):
    def checked(text, **options):
        path = tmp_path / "labels"
        path.write_bytes(text.encode())
        return judgewise.check(path, **options).to_dict()

    return checked


def assert_figures(report, counts, kappa):
    (judge,) = report["judges"]
    assert (judge["labels"], judge["counts"]) == (["pass", "fail"], counts)
    assert judge["kappa"]["value"] == pytest.approx(kappa)


@pytest.mark.parametrize("name", READINGS)
def test_each_export_gives_its_right_reading(name):
    report, expected = judgewise.check(shared(f"exports/{name}")).to_dict(), READINGS[name]
    assert_figures(report, expected.counts, expected.kappa)
    judge = report["judges"][0]
    assert (judge["compared"], judge["left_out"]) == (expected.compared, expected.left_out)


@pytest.mark.parametrize("name", NOTHING_TO_COMPARE)
def test_an_export_with_nothing_to_compare_says_how_to_get_the_other_side(name):
    with pytest.raises(judgewise.InputError, match=NOTHING_TO_COMPARE[name]):
        judgewise.check(shared(f"exports/{name}"))


def test_two_columns_with_one_name_stay_apart(check):
    text = "human,judge,judge\npass,pass,fail\nfail,fail,fail\npass,pass,pass\nfail,pass,pass\n"
    assert_figures(check(text, human=1, judge=2), [[2, 0], [1, 1]], 0.5)
    assert_figures(check(text, human=1, judge=3), [[1, 1], [1, 1]], 0)
    with pytest.raises(judgewise.InputError, match=r"judge.*2.*3"):
        check(text, judge="judge")


def test_a_byte_order_mark_does_not_stick_to_the_first_name(check):
    text = '\ufeff"human","judge"\r\npass,pass\r\nfail,fail\r\npass,fail\r\n'
    assert_figures(check(text, human="human", judge="judge"), [[1, 1], [0, 1]], 0.4)


def test_lone_quotes_in_a_paste_lose_no_rows(check):
    report = check(
        "human\tjudge\tnote\n"
        'pass\tpass\t"never closed\n'
        "fail\tpass\tplain\n"
        'fail\tfail\twanted the 27"\n'
        'pass\tfail\t"two\nlines"\n'
        'pass\tpass\t"Fine" was all it said\n'
    )
    assert_figures(report, [[2, 1], [1, 1]], 1 / 6)
    assert report["reading"]["rows"] == 5
    assert "lone-quote" in [note["code"] for note in report["reading"]["notes"]]


def test_criteria_that_no_judge_matches_are_asked_about_and_not_outvoted(check):
    people = [samples.answers(who, tone="pass", facts="fail") for who in (1, 2)]
    with pytest.raises(judgewise.InputError, match="tone by person 1"):
        check(json.dumps(samples.task(people, [samples.answers(overall="pass")])))
