"""The record of an earlier check: what a batch needs of that check's JSON report."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.wording import quoted
from judgewise.recipe.choices import Settings, checked
from judgewise.recipe.recipe import MeaningChoices

_KEYS = (
    *("name", "criterion", "version", "members", "model", "prompt_hash", "labels", "crashed"),
    *("judge_says", "failures_caught", "passes_confirmed", "record", "unread", "clusters"),
)


class SavedFigure(NamedTuple):
    value: float
    low: float
    high: float


class SavedCut(NamedTuple):
    at_least: float | None
    share: float
    wrong: SavedFigure


class SavedRule(NamedTuple):
    """What may go unread."""

    limit: float
    by: str
    column: str | None
    # The narrowest first.
    cuts: Sequence[SavedCut]


class CheckedJudge(NamedTuple):
    name: str
    criterion: str | None
    is_version: bool
    members: Sequence[str]
    model: str | None
    prompt_hash: str | None
    labels: Sequence[str]
    # The rest is None or 0 unless its verdicts are pass and fail.
    judge_says: float | None = None
    rows: int = 0
    verdicts: int = 0
    crashed: int = 0
    effective_rows: float = 0
    meanings: MeaningChoices | None = None
    caught: SavedFigure | None = None
    confirmed: SavedFigure | None = None
    rule: SavedRule | None = None
    cluster: str | None = None


def record_of(report: Any, file: str) -> dict[str, Any]:
    """The choice `checked`: the report's judges, less all that a batch does not need."""
    if not isinstance(report, Mapping) or not isinstance(report.get("judges"), list):
        raise no_report(file)
    judges = [judge for judge in report["judges"] if isinstance(judge, Mapping)]
    if not judges:
        raise InputError(
            f"{report_name(file)} is the report of a check with no judge. Give this judge's."
        )
    if not all("judge_says" in judge for judge in judges):
        raise InputError(
            f"{report_name(file)} is the report of an earlier release, which lacks the judge's "
            "pass rate. Check the labelled rows again, and save that report."
        )
    if any("batch" in judge and not judge.get("compared") for judge in judges):
        raise InputError(
            f"{report_name(file)} is the report of another batch, which had no labels. Give the "
            "report of the labelled rows."
        )
    kept = [{key: judge[key] for key in _KEYS if key in judge} for judge in judges]
    return {"file": report.get("file", file), "judges": kept}


def report_name(file: str) -> str:
    return quoted(re.split(r"[/\\]", file)[-1])


def no_report(file: str) -> InputError:
    return InputError(
        f"{report_name(file)} is not the JSON report of a check, or has been changed.",
        flag_hint="Write one with judgewise check --json, or with the page's “JSON” button.",
    )


def checked_judges(choices: Settings) -> list[CheckedJudge]:
    """There are none unless the rows are a batch."""
    if "checked" not in choices:
        return []
    record = choices["checked"]
    try:
        return [*map(_judge, record["judges"])]
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise no_report(record if isinstance(record, str) else "checked") from None


def _judge(judge: Mapping[str, Any]) -> CheckedJudge:
    named = CheckedJudge(
        str(judge["name"]),
        _text(judge.get("criterion")),
        "version" in judge,
        [*map(str, judge.get("members", ()))],
        _text(judge.get("model")),
        _text(judge.get("prompt_hash")),
        [*map(str, judge["labels"])],
    )
    if judge["judge_says"] is None:
        return named
    record = judge["record"]
    found = named._replace(
        judge_says=_share(judge["judge_says"]),
        rows=int(record["rows"]),
        verdicts=int(record["verdicts"]),
        crashed=int(judge["crashed"]),
        effective_rows=float(record["effective_rows"]),
        meanings=_meanings(record["meanings"]),
        caught=_figure(judge["failures_caught"]),
        confirmed=_figure(judge["passes_confirmed"]),
        rule=_rule(judge["unread"]) if "unread" in judge else None,
        cluster=_text(judge.get("clusters", {}).get("column")),
    )
    if not 0 <= found.crashed <= found.rows - found.verdicts < found.rows:
        raise ValueError
    if not 0 <= found.effective_rows <= found.rows + 1:
        raise ValueError
    return found


def _meanings(said: Any) -> MeaningChoices | None:
    if said is not None:
        checked({"sources": [{"columns": {"": said}}]})
    meanings: MeaningChoices | None = said
    return meanings


def _rule(unread: Mapping[str, Any]) -> SavedRule:
    cuts = [
        SavedCut(
            None if cut["at_least"] is None else float(cut["at_least"]), _share(cut["share"]), wrong
        )
        for cut in unread["cuts"]
        if (wrong := _figure(cut["wrong"]))
    ]
    return SavedRule(_share(unread["limit"]), str(unread["by"]), _text(unread.get("column")), cuts)


def _figure(figure: Mapping[str, Any]) -> SavedFigure | None:
    if figure["value"] is None:
        return None
    return SavedFigure(*(_share(figure[key]) for key in SavedFigure._fields))


def _share(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError
    return float(value)


def _text(value: object) -> str | None:
    return None if value is None else str(value)
