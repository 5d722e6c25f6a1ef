"""What a second file has in common with the open rows, and so what it is likely to be."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict, get_args

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed, quoted
from judgewise.load.plan import ColumnRater, Plan
from judgewise.propose.clues import names_rows
from judgewise.propose.keys import likeliest_keys
from judgewise.propose.overlap import Overlap
from judgewise.read.table import Row
from judgewise.shape.dataset import Dataset, Part
from judgewise.shape.lines import all_rows, in_memory, row_keys
from judgewise.shape.profiles import Profile, same_name

Purpose: TypeAlias = Literal[
    "labels", "version", "judge", "rows", "batch", "system", "copy", "other"
]

# A few rows may have been mended or relabelled between two copies.
_FEW = 0.1


class Arrival(TypedDict):
    found: str
    # The likeliest first.
    offers: list[Purpose]
    # Its ids are the rows' own, but its text is not, so labels would not describe it.
    other_text: bool
    # It has the rows' column of labels, with some changed or added.
    other_labels: NotRequired[bool]
    # The file that a corrected copy would replace, from 0.
    replaces: int


class ColumnDifference(NamedTuple):
    """A column that both have, and how many of the matched rows differ in it."""

    column: Profile
    differ: int
    of: int

    @property
    def is_large(self) -> bool:
        return self.differ > _FEW * self.of


def arrival(old: Plan, new: Plan) -> Job[Arrival]:
    """`new` is the plan of the added files by themselves."""
    pairs, given, matching = yield from _matched(old.dataset, new.dataset)
    rated = [r.column for r in (*old.raters, *new.raters)]
    reasons = [column for judge in old.judges for column in judge.reasons]
    texts = [c for c in old.texts if c.content_type == "text" and c not in (*rated, *reasons)]
    humans, judges = ([rater.column for rater in side] for side in (old.humans, old.judges))
    unused = [c for c in old.dataset.columns if c.could_rate and c not in (*rated, *old.dataset.id)]
    text, labels, verdicts, others = (
        _differences(columns, new.dataset, pairs) for columns in (texts, humans, judges, unused)
    )
    likely = _likeliest(old, new, text, labels, verdicts) if pairs else _strangers(old, new)
    if _is_unlabelled(old, new) and (not pairs or any(d.is_large for d in text)):
        likely.insert(0, "batch")
    changed = [d for d in text if d.is_large][:1] or [*labels[:1], *verdicts[:1]]
    if likely[0] == "copy" and others and others[-1].differ and not any(d.differ for d in changed):
        # The ratings may be in a column that nobody has chosen yet.
        likely, changed = ["judge", "labels", "copy"], others[-1:]
    found = [matching, _columns_of(new), *map(_in_words, changed)]
    limit = " Your files are stacked, so none can be joined to them." if old.dataset.stacked else ""
    return {
        "found": f"{'; '.join(found)}.{limit}",
        "offers": [p for p in dict.fromkeys([*likely, *get_args(Purpose)]) if _is_possible(p, old)],
        "other_text": any(difference.is_large for difference in text),
        "other_labels": any(
            d.differ or d.of < sum(bool(row[d.column.at]) for row in given) for d in labels[:1]
        ),
        "replaces": _most_alike(old.dataset, new.dataset),
    }


def _matched(old: Dataset, new: Dataset) -> Job[tuple[list[tuple[Row, Row]], Sequence[Row], str]]:
    """Each new row with its old one, if many have one; all the new rows; and that in words."""
    ours, theirs = (yield from _whole(old)), (yield from _whole(new))
    rows = (yield from all_rows(ours.table)), (yield from all_rows(theirs.table))
    keys = likeliest_keys(Overlap((ours, theirs), rows), [])
    if not keys:
        size = f"It has {counted(len(rows[1]), 'row')}"
        if len(rows[0]) == len(rows[1]):
            pairs = list(zip(*rows, strict=True))
            return pairs, rows[1], f"{size}, as yours have, and no id to match"
        return [], rows[1], f"{size} against your {len(rows[0]):,}, and no id to match"
    own, other = zip(*keys, strict=True)
    by_key = dict(zip(row_keys(rows[0], own), rows[0], strict=True))
    given = dict(zip(row_keys(rows[1], other), rows[1], strict=True))
    pairs = [(by_key[key], row) for key, row in given.items() if key and key in by_key]
    count = f"{len(pairs):,}" if pairs else "None"
    keyed = len(given.keys() - {""})
    are_ids = other[0] in new.id or names_rows(other[0])
    what = (
        counted(keyed, "id") if are_ids else f"{counted(keyed, 'value')} of {quoted(other[0].name)}"
    )
    text = f"{count} of its {what} match"
    return pairs if 2 * len(pairs) >= min(len(by_key), len(given)) else [], rows[1], text


def _whole(dataset: Dataset) -> Job[Part]:
    return in_memory(Part(dataset.parts[0].source, 0, dataset.table, dataset.columns, dataset.id))


def _differences(
    columns: Sequence[Profile], new: Dataset, pairs: Sequence[tuple[Row, Row]]
) -> list[ColumnDifference]:
    """For those of the columns that the new file fills too, the most alike first."""
    found = []
    for ours, theirs in ((a, b) for a in columns for b in new.columns if same_name(a, b)):
        cells = [(x[ours.at], y[theirs.at]) for x, y in pairs if x[ours.at] and y[theirs.at]]
        differ = sum(x != y and x.casefold().split() != y.casefold().split() for x, y in cells)
        found += [ColumnDifference(theirs, differ, len(cells))] if cells else []
    return sorted(found, key=lambda difference: difference.differ)


def _likeliest(
    old: Plan,
    new: Plan,
    text: Sequence[ColumnDifference],
    labels: Sequence[ColumnDifference],
    verdicts: Sequence[ColumnDifference],
) -> list[Purpose]:
    """For a file of the same rows."""
    if any(difference.is_large for difference in text):
        return ["other", "system"] if text[0].is_large else ["system", "other"]
    if labels and verdicts:
        if not verdicts[0].differ:
            return ["copy", "labels"]
        if not labels[0].differ:
            return ["version", "copy"]
        is_other = labels[0].is_large or verdicts[0].is_large
        return ["other", "copy"] if is_other else ["copy", "version"]
    if _filled(new.judges):
        return ["version", "judge"] if verdicts else ["judge", "version"]
    if labels:
        whole = any(_names(p.columns) == _names(new.dataset.columns) for p in old.dataset.parts)
        return ["copy", "labels"] if whole and not labels[0].is_large else ["labels", "copy"]
    if not _filled(new.humans) and _names(old.dataset.columns) <= _names(new.dataset.columns):
        return ["copy", "other"]
    return ["labels"] if _filled(new.humans) or not _filled(old.humans) else ["judge", "labels"]


def _strangers(old: Plan, new: Plan) -> list[Purpose]:
    """For a file of other rows."""
    if _names(old.dataset.parts[0].columns) != _names(new.dataset.parts[0].columns):
        return ["other"]
    return ["rows", "other"] if new.id else ["other", "rows", "copy"]


def _is_unlabelled(old: Plan, new: Plan) -> bool:
    """Whether it has verdicts, and no labels."""
    columns = _names([c for c in new.dataset.columns if c.content_type != "nothing"])
    has_verdicts = _filled(new.judges) or columns & _names([j.column for j in old.judges])
    return bool(has_verdicts) and not _filled(new.humans)


def _is_possible(purpose: Purpose, old: Plan) -> bool:
    """A file is stacked on a stack or on one table, and joined to anything else."""
    if purpose in ("rows", "system"):
        return not old.dataset.matches
    if purpose in ("version", "batch") and not old.judges:
        return False
    return purpose in ("batch", "copy", "other") or not old.dataset.stacked


def _most_alike(old: Dataset, new: Dataset) -> int:
    first = new.parts[0]

    def likeness(part: Part) -> tuple[bool, int]:
        unshared = _names(part.columns) ^ _names(first.columns)
        return part.source.name == first.source.name, -len(unshared)

    return max(old.parts, key=likeness).file


def _columns_of(new: Plan) -> str:
    rating = [rater.column for rater in _filled(new.raters)]
    names = [quoted(c.name) for c in rating or new.dataset.columns if c not in new.dataset.id]
    what = "the columns" if names[1:] else "a column"
    return f"it has {what} {listed(names, most=4) or 'of ids'}"


def _in_words(difference: ColumnDifference) -> str:
    name = quoted(difference.column.name)
    if not difference.differ:
        return f"{name} is the same as yours"
    return f"{name} differs in {difference.differ:,} of {counted(difference.of, 'row')}"


def _filled(raters: Sequence[ColumnRater]) -> list[ColumnRater]:
    return [rater for rater in raters if rater.column.content_type != "nothing"]


def _names(columns: Sequence[Profile]) -> set[str]:
    return {column.stem.strip().casefold() for column in columns if column.within is None}
