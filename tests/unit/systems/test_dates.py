"""Dates are read in one format for the whole column."""

from datetime import date, timedelta
from random import Random

import pytest

import judgewise
from judgewise.base.dates import is_date_format, read_moment
from judgewise.propose.dates import propose_date_format, propose_period


def days(*cells):
    date_format, doubt = propose_date_format(cells)
    assert doubt is None
    return [read_moment(cell, date_format).date() for cell in cells]


def periods(cells, period):
    sides = [dict.fromkeys(("human", "judge"), label) for label in ("pass", "fail")]
    rows = [{"id": at, "when": cell, **sides[at % 2]} for at, cell in enumerate(cells)]
    report = judgewise.check(rows, system="when", period=period)
    return {system.name: system.rows for system in report.judges[0].systems}


FOURTEENTH = (
    "2026-03-14|2026/3/14|2026-3-14|2026-03-14 23:59:00+09:00|2026-03-14 23:59:00 UTC|20260314|"
    "20260314T2359|14.3.2026|14-Mar-2026|14-Mar-26|14 March 2026|March 14, 2026, 9:30|3/14/2026|"
    '14/03/2026 11:59 PM|3/14/26|1773532740|1773532740123|46095|46095.99|"2026-03-14T01:00:00.000Z"'
)


@pytest.mark.parametrize("cell", FOURTEENTH.split("|"))
def test_a_date_with_one_meaning_is_read(cell):
    assert days(cell) == [date(2026, 3, 14)]


@pytest.mark.parametrize("cell", ["2026-09", "Sep 2026", "Sept. 2026", "September 2026", "9/2026"])
def test_a_month_is_its_first_day(cell):
    assert days(cell) == [date(2026, 9, 1)]


@pytest.mark.parametrize("cell", ["2026-02-30", "2026", "x", "0.5", "", "202603141", "1.2.3"])
def test_other_text_is_no_date(cell):
    assert propose_date_format([cell]) == (None, None)


def test_one_day_past_the_twelfth_settles_the_order():
    assert days("3/4/2026", "3/14/2026")[0] == date(2026, 3, 4)
    assert days("3/4/2026", "14/3/2026")[0] == date(2026, 4, 3)


def test_two_orders_that_both_fit_are_a_doubt_unless_they_agree():
    _, doubt = propose_date_format(["03/04/2026", "n/a"])
    assert "4 March 2026 or 3 April 2026" in doubt.text
    assert days("03/03/2026") == [date(2026, 3, 3)]


def test_forms_with_one_meaning_may_be_mixed():
    assert {*days("2026-03-04", "4.3.2026", "March 4, 2026", "1772668740")} == {date(2026, 3, 4)}


@pytest.mark.parametrize("seed", range(20))
def test_a_year_of_dates_comes_back_in_any_format(seed):
    random = Random(seed)
    written = random.choice(["%m/%d/%Y", "%d/%m/%y", "%d %B %Y", "%d-%m-%Y %H:%M", "%Y.%m.%d"])
    given = [date(2026, 1, 20) + timedelta(random.randrange(365) * bool(at)) for at in range(20)]
    assert days(*(day.strftime(written) for day in given)) == given


def test_the_order_may_be_settled_far_down_the_file():
    cells = ["3/4/2026"] * 1_200 + ["3/14/2026"] * 10
    assert periods(cells, "day") == {"2026-03-04": 1_200, "2026-03-14": 10}


def test_mixed_offsets_are_brought_to_utc_in_any_order():
    cells = ["2026-03-02T23:30:00Z", "2026-03-03T07:30:00+08:00", *["2026-03-04T12:00:00Z"] * 2]
    for rows in (cells * 12, cells[1:] + cells * 11 + cells[:1]):
        assert periods(rows, "day") == {"2026-03-02": 24, "2026-03-04": 24}


def test_one_offset_stays_as_it_is_written():
    cells = ["2026-03-03T07:30:00+08:00", "2026-03-04 7:30 +0800", "n/a"] * 12
    assert periods(cells, "day") == {"2026-03-03": 12, "2026-03-04": 12}


def test_months_open_as_months_and_a_plain_number_is_no_date():
    assert propose_period("month", ["2026-01", "2026-02", "2026-03"]) == ("month", True)
    assert propose_period("date", ["46023", "46060"]) == ("week", True)
    assert propose_period("tokens", ["46023", "46060"]) is None


def test_a_format_must_say_the_year_and_the_month():
    assert all(map(is_date_format, ["iso", "unix", "serial", "%d/%m/%Y %H:%M", "%B %Y"]))
    assert not any(map(is_date_format, ["", "dd/mm/yyyy", "%Q", "%Y %Y", "%H:%M", "%"]))
