"""Where one judge's errors gather."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.jobs import Job, as_part
from judgewise.base.labels import FAIL, PASS
from judgewise.base.row_text import RowText, from_row
from judgewise.propose.descriptive import descriptive_columns, input_candidates, shared_input
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Pattern
from judgewise.results.population import Population
from judgewise.results.schema.analyses import ErrorKind
from judgewise.rows.features import Feature, features_of
from judgewise.rows.visibility import open_cells
from judgewise.shape.profiles import Profile
from judgewise.stats.error_slices import FeatureCounts, gathered_errors, row_set

MOST_ROWS = 10_000
_KINDS: dict[str, ErrorKind] = {FAIL: "missed", PASS: "false-alarm"}


class SliceFinding(NamedTuple):
    kind: ErrorKind
    # The human label of the rows that were searched.
    human: str
    column: str
    # Its value is a RowText where it is a row's own words.
    feature: Feature
    counts: FeatureCounts
    # Whether the counts are those of a sample of this label's rows.
    sampled: bool
    # Whether rows have weights. The search takes them as they are, so it gives no percentages.
    weighted: bool


def findings(analysis: Analysis, place: int) -> Job[list[SliceFinding]]:
    """At most six findings about a judge, strongest first. No test row is searched."""
    check, pairing = analysis.judges[place]
    columns, inputs = descriptive_columns(analysis.plan), input_candidates(analysis.plan)
    if analysis.plan.cluster and check.ratings.design.clustered:
        inputs = [analysis.plan.cluster]
    picked = Population(check, analysis.choices).weighted
    known, key = _searched(check.meanings), (pairing.judge, picked, *check.cuts, *columns, *inputs)
    if key not in known:
        sample = _sample(check, pairing) if columns else {}
        work = _search(analysis, place, sample, columns, inputs)
        known[key] = (yield from work) if sample else []
    return known[key]


@cached_by_first
def _searched(_: Meanings) -> dict[object, list[SliceFinding]]:
    return {}


def _search(
    analysis: Analysis,
    place: int,
    sample: dict[str, list[int]],
    columns: Sequence[Profile],
    inputs: Sequence[Profile],
) -> Job[list[SliceFinding]]:
    check, pairing = analysis.judges[place]
    lines = sorted({line for own in sample.values() for line in own})
    cells = yield from as_part(_cells(analysis, [*columns, *inputs], lines), 0, 0.3)
    by_column = list(zip(*cells.values(), strict=True))
    shared = (
        0 if check.ratings.design.clustered else shared_input(inputs, by_column[len(columns) :])
    )
    labels, weighted = list(sample), Population(check, analysis.choices).weighted
    rows = sorted(
        (label, (shared is not None and cells[line][len(columns) + shared]) or f"\0{at}", line)
        for label, own in enumerate(sample.values())
        for at, line in enumerate(own)
    )
    features: dict[Feature, int] = {}
    for at, column in enumerate(columns):
        start, end = (0.3 + 0.45 * done / len(columns) for done in (at, at + 1))
        work = features_of(column.at, [cells[line][at] for *_, line in rows])
        features |= yield from as_part(work, start, end)
    # Of features that cover the same rows, a column's value explains more than a word does.
    ordered = sorted(features, key=lambda feature: feature.trait != "value")
    wrong = (
        at
        for at, (label, _, line) in enumerate(rows)
        if pairing.cell(check.pattern(line)) != (labels[label], labels[label])
    )
    work_out = gathered_errors(
        [label for label, *_ in rows],
        [key for _, key, _ in rows],
        row_set(wrong, len(rows)),
        [features[feature] for feature in ordered],
    )
    names = {column.at: column.name for column in columns}
    kinds = _KINDS if pairing.kind == "pass-fail" else {}
    return [
        SliceFinding(
            kinds.get(human := labels[found.label], "wrong"),
            human,
            names[ordered[found.feature].column],
            _with_row_text(ordered[found.feature]),
            found,
            sampled=len(sample[human]) < pairing.counts.human_total(human),
            weighted=weighted,
        )
        for found in (yield from as_part(work_out, 0.75, 1))
    ]


def _with_row_text(feature: Feature) -> Feature:
    if feature.trait == "word":
        return feature._replace(value=RowText(feature.value))
    return feature._replace(value=from_row(feature.value)) if feature.trait == "value" else feature


def _sample(check: Check, pairing: Pairing) -> dict[str, list[int]]:
    """The lines to search, by human label. A rare label keeps all of its rows.

    A line that stands for several rows is there several times.
    """
    counts, room, random = pairing.counts, MOST_ROWS, Random(0)
    mixed = [x for x in counts.human_labels if 0 < counts[x, x] < counts.human_total(x)]
    sample: dict[str, list[int]] = {}
    for label in sorted(mixed, key=counts.human_total):
        lines = list(check.rows_where(partial(_is_labelled, pairing, label)))
        ends = list(accumulate(map(check.weight, lines)))
        size = min(ends[-1], room // (len(mixed) - len(sample)))
        sample[label] = [lines[bisect_right(ends, n)] for n in random.sample(range(ends[-1]), size)]
        room -= size
    return sample


def _is_labelled(pairing: Pairing, label: str, pattern: Pattern) -> bool:
    cell = pairing.cell(pattern)
    return cell is not None and cell[0] == label


def _cells(
    analysis: Analysis, columns: Sequence[Profile], lines: Sequence[int]
) -> Job[dict[int, list[str]]]:
    """The cells of some lines, which are given in order."""
    cells: dict[int, list[str]] = {}
    wanted = {*lines}
    for block, done in open_cells(analysis, [column.at for column in columns]):
        cells |= {line: [*own] for line, own in block if line in wanted}
        yield done
    return cells
