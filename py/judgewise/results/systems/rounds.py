"""Dealing inputs at random, so that every system's output of each is labelled blind."""

from collections.abc import Container, Iterator
from random import Random

from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import labels_for
from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.recipe.choices import Settings
from judgewise.stats.looks import PLANNED_LOOKS, is_between_looks


def inputs_dealt(judged: Judged) -> int:
    """How many inputs have been labelled on the page. A round adds one at most."""
    return max(map(judged.dealt, judged.roster.systems))


def awaits_a_look(judged: Judged, choices: Settings) -> bool:
    """Whether the labelling stands between two planned looks, so that no answer may be given."""
    if choices.get("looks") != len(PLANNED_LOOKS) or not is_between_looks(inputs_dealt(judged)):
        return False
    return bool(next_round(judged, judged.roster.baseline(choices.get("baseline"))))


def groups_await_a_look(analysis: Analysis, place: int) -> bool:
    """Groups may be the systems under another name, even once those are no longer compared."""
    check, pairing = analysis.judges[place]
    if analysis.choices.get("looks") != len(PLANNED_LOOKS):
        return False
    if not analysis.roster:
        return bool(labels_for(analysis.edits, check.key))
    judged = Judged(analysis.roster, check, pairing.judge, pairing.judge)
    return awaits_a_look(judged, analysis.choices)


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
