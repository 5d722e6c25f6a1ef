"""Dealing inputs at random, so that every system's output of each is labelled blind."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from random import Random
from typing import NamedTuple

from judgewise.base.jobs import finish
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import labels_for
from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.stats.looks import PLANNED_LOOKS, last_look


class Look(NamedTuple):
    """How far the labelling on the page has come."""

    # The inputs that were labelled there, and how many of those the answer may rest on.
    dealt: int
    used: int
    # The rows whose labels wait for the next planned look.
    later: Sequence[int]
    more_to_label: bool


def compared_rows(analysis: Analysis) -> Analysis:
    """A test set locked on the page is for tuning the judge, and takes no rows from here."""
    return analysis if analysis.plan.split else analysis.whole


def looked_at(analysis: Analysis, judged: Judged) -> Look:
    """Between two planned looks, the answer stays that of the earlier one."""
    order = _dealt_rows(compared_rows(analysis), judged)
    if not order:
        # Dealing shuffles every input, which a first answer need not wait for.
        return Look(0, 0, (), judged.awaits_labels)
    dealt = order[-1][1]
    more = bool(next_round(judged, judged.roster.baseline(analysis.choices.get("baseline"))))
    planned = more and analysis.choices.get("looks") == len(PLANNED_LOOKS)
    used = last_look(dealt) if planned else dealt
    return Look(dealt, used, [row for row, inputs in order if inputs > used], more)


def groups_await_a_look(analysis: Analysis, place: int) -> bool:
    """Groups may be the systems under another name, even once those are no longer compared."""
    check, pairing = analysis.judges[place]
    if analysis.choices.get("looks") != len(PLANNED_LOOKS):
        return False
    if not analysis.roster:
        return bool(labels_for(analysis.edits, check.key))
    judged = Judged(analysis.roster, check, pairing.judge, pairing.judge)
    return bool(looked_at(analysis, judged).later)


def _dealt_rows(analysis: Analysis, judged: Judged) -> list[tuple[int, int]]:
    """The dealt rows in the order of their labels, each with the most that a system had by then."""
    ids = [label["row"] for label in labels_for(analysis.edits, judged.check.key)]
    check = next(check for check in analysis.checks if check.key == judged.check.key)
    found = finish(analysis.ids.rows(ids, len(check.tally.codes))).values()
    rows = dict.fromkeys(check.among(found, judged.labels.is_dealt))
    systems = judged.roster.systems if rows else ()
    whose = {row: system for system in systems for row in rows.keys() & system.rows}
    order, counts, most = [], Counter[SystemRows](), 0
    for row in filter(whose.__contains__, rows):
        counts[whose[row]] += 1
        most = max(most, counts[whose[row]])
        order.append((row, most))
    return order


def next_round(judged: Judged, baseline: SystemRows, skipped: Container[int] = ()) -> list[int]:
    """The rows to label next, in an order that hides their systems; none once all have labels.

    They are the outputs of one input, and one output of each system that has inputs of its own.
    """
    others = [system for system in judged.roster.systems if system is not baseline]
    paired = [system for system in others if judged.roster.is_paired(baseline, system)]
    rows = []
    for first, *beside in [[baseline, *paired], *([s] for s in others if s not in paired)]:
        rounds = _rounds(judged, first, beside)
        rows += next((found for found in rounds if not any(r in skipped for r in found)), [])
    Random(sum(rows)).shuffle(rows)
    return rows


def _rounds(judged: Judged, first: SystemRows, beside: list[SystemRows]) -> Iterator[list[int]]:
    for place in first.shuffled:
        theirs = [system.row_of.get(first.inputs[place]) for system in beside]
        found = [(first, first.first_runs[place])]
        found += [(s, row) for s, row in zip(beside, theirs, strict=True) if row is not None]
        waiting = list(filter(judged.awaits_label, (s.runs.get(row, [row]) for s, row in found)))
        if waiting and (len(found) > 1 or not beside):
            yield [Random(runs[0]).choice([*filter(judged.counts, runs)]) for runs in waiting]
