"""The calls of the Improve view."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import counted
from judgewise.calls.workspace import Inputs, analysed
from judgewise.present.improve import locking
from judgewise.present.improve.held_out import held_out_section
from judgewise.present.improve.patterns import patterns_section
from judgewise.present.improve.prompt_change import prompt_change
from judgewise.present.output.spreadsheet import split_csv
from judgewise.present.phrases import bar_in_words, plain_number
from judgewise.present.redact import Quoting
from judgewise.present.view import Section
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.quotations import quotations
from judgewise.ratings.split import SPELLINGS, TEST, Lock
from judgewise.recipe.choices import ColumnName
from judgewise.recipe.mend import RaterChange
from judgewise.results.bars import with_own_bar
from judgewise.results.carried_thresholds import carried_thresholds
from judgewise.results.figures import bar_of
from judgewise.results.findings import findings
from judgewise.results.held_out import held_out, scored_places, tables_on_test, version_key
from judgewise.stats.bar import USUAL

__all__ = ["carried", "parts", "patterns", "prompt_change", "propose", "state"]

# After this many looks at the test rows, the best of them is partly luck.
_MANY_LOOKS = 5


class ShownVersion(TypedDict):
    name: str
    rater: str
    # Its place among the choices' sources, and its file's key.
    source: int
    file: str


class Unscored(TypedDict):
    key: str
    name: str


class ShownLock(TypedDict):
    text: str
    warnings: list[str]
    unscored: list[Unscored]
    result: Section | None


class BarField(TypedDict):
    choice: Literal["min_caught", "min_confirmed", "min_kappa"]
    label: str
    usual: str
    # 100 where it is typed as a percentage.
    out_of: int


class ShownBar(TypedDict):
    # As the Recipe names it, and as the user knows it if there are several.
    criterion: str
    name: str
    text: str
    fields: list[BarField]


class SplitColumn(TypedDict):
    key: ColumnName
    name: str


class ImproveState(TypedDict):
    versions: list[ShownVersion]
    may_be_runs: bool
    locked: ShownLock | None
    # A column that already says train, dev or test.
    split_column: SplitColumn | None
    bar: ShownBar


def patterns(inputs: Inputs, judge: int) -> Job[Section]:
    analysis = yield from analysed(inputs)
    _require_judge(analysis, judge)
    found = yield from findings(analysis, judge)
    return patterns_section(analysis, judge, found, Quoting(analysis, row_text=True))


def propose(
    inputs: Inputs,
    seen: list[str],
    share: float,
    seed: int,
    former: Lock | None = None,
    examples: list[str] | None = None,
) -> Job[locking.LockProposal]:
    """`examples` were typed into the prompt builder, and may have been copied from rows."""
    analysis = (yield from analysed(inputs)).whole
    seen = [*seen, *map(analysis.ids.of, (yield from quotations(analysis.plan, examples or ())))]
    return (yield from locking.propose(analysis, seen, share, seed, former))


def parts(inputs: Inputs) -> Job[str]:
    return (yield from split_csv((yield from analysed(inputs))))


def carried(inputs: Inputs, old_files: int) -> Job[list[RaterChange]]:
    """The choices that the versions after the first `old_files` files take from the earlier."""
    try:
        return list(carried_thresholds((yield from analysed(inputs)), old_files))
    except InputError:
        return []


def state(inputs: Inputs, judge: int) -> Job[ImproveState]:
    analysis = yield from analysed(inputs)
    _require_judge(analysis, judge)
    judges, (check, pairing) = analysis.plan.judges, analysis.judges[judge]
    rivals = next(table for table in tables_on_test(analysis) if judge in table)
    versions: list[ShownVersion] = [
        {
            "name": analysis.title(place),
            "rater": judges[place].id,
            "source": judges[place].column.source,
            "file": analysis.dataset.parts[judges[place].column.source].source.key,
        }
        for place in analysis.versions_of(judge)
    ]
    lock = inputs["edits"].get("split")
    scored, warnings = (lock["scored"], locking.seen_warnings(lock)) if lock else ([], [])
    # A look at another criterion's test figures tunes nothing here.
    others = {rater.id for rater in judges} - {rater.id for rater in check.criterion.judges}
    scored = [key for key in scored if key not in others]
    return {
        "versions": versions,
        "may_be_runs": len(analysis.checks) == 1 and len(rivals) == len(judges) > 1,
        "locked": (yield from _locked(analysis, rivals, scored, warnings))
        if analysis.split
        else None,
        "split_column": _split_column(analysis),
        "bar": _bar(analysis, check, pass_fail=pairing.kind != "named"),
    }


def _require_judge(analysis: Analysis, judge: int) -> None:
    if judge >= len(analysis.judges):
        raise InputError("That judge is no longer among the rows' columns. Choose another.")


def _locked(
    analysis: Analysis, rivals: Sequence[int], scored: Sequence[str], warnings: list[str]
) -> Job[ShownLock]:
    shown = [place for place in scored_places(analysis, scored) if place in rivals]
    labelled = int(analysis.test.judges[rivals[0]][1].counts.total)
    rows = analysis.test.rows
    text = f"{counted(rows, 'row is', 'rows are')} locked away"
    text += ". " if labelled == rows else f", and {labelled:,} of them can be compared. "
    text += (
        f"{counted(len(scored), 'version has', 'versions have')} been scored on them."
        if scored
        else "No version has been scored on them. Ask once you have finished tuning."
    )
    if len(scored) >= _MANY_LOOKS:
        warnings.append(
            "Choosing the best of so many versions tunes the judge to the test rows too. "
            "Label new rows before you rely on the winner."
        )
    return {
        "text": text,
        "warnings": warnings,
        "unscored": [
            {"key": version_key(analysis, place), "name": analysis.title(place)}
            for place in rivals
            if place not in shown
        ],
        "result": held_out_section(analysis, (yield from held_out(analysis, shown)))
        if shown
        else None,
    }


def _split_column(analysis: Analysis) -> SplitColumn | None:
    for column in analysis.dataset.columns:
        # Only the first rows have been seen, and a file may keep its test rows for the end.
        parts = {SPELLINGS.get(label) for label in column.labels}
        if parts and None not in parts and parts != {TEST} and column.labels != {"valid"}:
            return {"key": column.name, "name": column.name}
    return None


def _bar(analysis: Analysis, check: Check, *, pass_fail: bool) -> ShownBar:
    caught, confirmed = (plain_number(float(100 * share)) for share in USUAL[:2])
    first = "Failures caught (%)" if pass_fail else "Each common label right (%)"
    fields: list[BarField] = [
        {"choice": "min_caught", "label": first, "usual": caught, "out_of": 100},
        {
            "choice": "min_confirmed",
            "label": "Passes confirmed (%)",
            "usual": confirmed,
            "out_of": 100,
        },
        {"choice": "min_kappa", "label": "Kappa", "usual": str(float(USUAL.kappa)), "out_of": 1},
    ]
    return {
        "criterion": check.criterion.key,
        "name": (check.criterion.name or check.key or "overall") * (len(analysis.every_check) > 1),
        "text": bar_in_words(bar_of(with_own_bar(analysis.choices, check)), pass_fail=pass_fail),
        "fields": fields if pass_fail else fields[::2],
    }
