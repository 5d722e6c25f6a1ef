"""Periods as systems."""

import pytest

import judgewise
from unit.systems.made_up import codes, compared, dated


def test_periods_are_systems_and_one_with_few_labels_is_uncorrected():
    report = judgewise.check(dated(a=42, b=5, c=42)[::-1], system="system", period="week")
    systems = report.judges[0].systems
    assert [system.name for system in systems] == ["2026-03-02", "2026-03-09", "2026-03-16"]
    rates = [system.pass_rate.value for system in systems]
    assert rates == [pytest.approx(2 / 3), None, pytest.approx(2 / 3)]
    assert "uncorrected" in str(report)
    assert "judge-changed" not in codes(report.judges[0])


def test_a_judge_that_stops_catching_failures_has_changed():
    rows = [row | {"judge": "pass"} if row["id"] >= 210 else row for row in dated(a=60, b=60)]
    judge = compared(rows, period="week")
    assert "judge-changed" in codes(judge)
    assert judge.differences[0].outcome == "cannot-tell"


def test_a_week_that_is_not_judged_yet_and_a_missing_date_leave_the_rest():
    rows = dated(a=42, b=42)
    more = [{"id": 900, "system": "2026-03-17"}, {"id": 901, "system": "n/a", "judge": "pass"}]
    before, after = (compared(own, period="week") for own in (rows, rows + more))
    assert (after.systems[:2], after.differences[:1]) == (before.systems, before.differences)
    assert after.systems[2].judge_says is None
    assert "has no verdict on “2026-03-16”" in after.systems[2].pass_rate.why
