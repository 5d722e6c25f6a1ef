"""One judge's verdicts and the people's blind labels, counted by system and by pair of systems."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from typing import TypeVar

from judgewise.base.labels import PASS
from judgewise.ratings.analysis import Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.rating import Pattern
from judgewise.ratings.roster import Roster, SystemRows
from judgewise.stats.design import Design
from judgewise.stats.systems import NO_VERDICT, Output, OutputPair, Outputs, one_output

Key = TypeVar("Key")


class Judged:
    """One judge's verdicts and the people's labels, by system.

    `drawer` is the judge by whose verdicts the rows are sorted, and may have been chosen.
    """

    def __init__(self, roster: Roster, check: Check, judge: int, drawer: int) -> None:
        self.roster, self.check, self.drew_sample = roster, check, judge == drawer
        self.labels = BlindLabels(check)
        self._judge, self._drawer = judge, drawer
        self._codes: Sequence[int] = check.tally.codes
        # By code; None for a row that is in no figure.
        self._outputs = [
            self._output(check.pattern_of(code)) if rows else None
            for code, rows in enumerate(check.tally.counts)
        ]
        self._rows = {system: self._tally(system.rows) for system in roster.systems}
        self._join_runs()
        self._inputs = {
            system: self._counted(self._tally(system.first_runs) if system.runs else rows)
            for system, rows in self._rows.items()
        }

    def runs(self, system: SystemRows) -> Outputs:
        """Every row of a system."""
        return self._counted(self._rows[system])

    def outputs(self, system: SystemRows) -> Outputs:
        """Its inputs, each once, less those with no verdict if none of them has a label."""
        return _without_unseen(self._inputs[system], lambda output: output)

    def unseen(self, system: SystemRows) -> int:
        """How many of its inputs `outputs` leaves out."""
        return sum(self._inputs[system].values()) - sum(self.outputs(system).values())

    @cached_property
    def every_run(self) -> Design[tuple[str, Output]]:
        """Every row by its system's name and its output, with its cluster and weight."""
        systems, survey = self.roster.systems, self.check.tally.survey
        rows = {(s.name, output): n for s in systems for output, n in self.runs(s).items()}
        if not survey:
            return Design(rows)
        keys, codes = list(rows), self.check.tally.codes
        places = {key: at for at, key in enumerate(keys)}
        coded = (
            places.get((system.name, output), -1) if (output := self._outputs[codes[row]]) else -1
            for system in systems
            for row in system.rows
        )
        return survey.design([*keys, None], coded, [row for s in systems for row in s.rows])

    def design(self, system: SystemRows) -> Design[Output]:
        """`outputs`, each with the cluster and weight of its first run."""
        outputs, rows = self.outputs(system), system.first_runs
        if not (survey := self.check.tally.survey):
            return Design(outputs)
        keys = [output if output in outputs else None for output in self._outputs]
        return survey.design(keys, map(self._codes.__getitem__, rows), rows)

    def pairs(self, first: SystemRows, second: SystemRows) -> Design[OutputPair] | None:
        """The two systems' outputs by input, or None where they share too few.

        Lines of counts have no inputs, and two outputs of one input may have different weights.
        """
        tally = self.check.tally
        weighted = self.check.ratings.design.weighted
        if tally.weights or weighted or not self.roster.is_paired(first, second):
            return None
        shared = self.roster.shared(first, second)

        def coded() -> Iterable[tuple[int, ...]]:
            return zip(*(map(self._codes.__getitem__, rows) for rows in shared), strict=True)

        pairs: Counter[OutputPair] = Counter()
        by_codes: dict[tuple[int, ...], OutputPair] = {}
        for codes, inputs in Counter(coded()).items():
            if (a := self._outputs[codes[0]]) and (b := self._outputs[codes[1]]):
                by_codes[codes] = a, b
                pairs[a, b] += inputs
        pairs = _without_unseen(_without_unseen(pairs, lambda p: p[0]), lambda p: p[1])
        if not pairs or not tally.survey:
            return Design(pairs) if pairs else None
        keys = [None, *(pair if pair in pairs else None for pair in by_codes.values())]
        places = {codes: at for at, codes in enumerate(by_codes, start=1)}
        return tally.survey.design(keys, map(places.get, coded(), repeat(0)), shared[0])

    @property
    def awaits_labels(self) -> bool:
        return any(output.human is None for own in self._inputs.values() for output in own)

    def awaits_label(self, runs: Sequence[int]) -> bool:
        """Whether an input has no label yet, and has not been dealt."""
        output = self._outputs[self._codes[runs[0]]]
        unlabelled = output is not None and output.human is None
        return unlabelled and not any(self.labels.is_dealt(self.check.pattern(r)) for r in runs)

    def dealt(self, system: SystemRows) -> int:
        """How many of its rows were labelled on the page, after they were dealt."""
        counted = ((code, n) for code, n in self._rows[system].items() if self._outputs[code])
        return sum(n for code, n in counted if self.labels.is_dealt(self.check.pattern_of(code)))

    def counts(self, row: int) -> bool:
        """Whether a row is in the figures, as quoted and locked ones are not."""
        return self._outputs[self.check.tally.codes[row]] is not None

    def _output(self, pattern: Pattern) -> Output | None:
        if pattern.edit.quoted:
            return None
        verdict, sorted_by = pattern.judges[self._judge], pattern.judges[self._drawer]
        label = self.labels.of(pattern)
        return _shared_output(
            sorted_by if isinstance(sorted_by, str) else NO_VERDICT,
            int(verdict == PASS) if isinstance(verdict, str) else None,
            int(label == PASS) if isinstance(label, str) else None,
        )

    def _tally(self, rows: Iterable[int]) -> Counter[int]:
        if not (weights := self.check.tally.weights):
            return Counter(map(self._codes.__getitem__, rows))
        counts: Counter[int] = Counter()
        for row in rows:
            counts[self._codes[row]] += weights[row]
        return +counts

    def _counted(self, codes: Counter[int]) -> Counter[Output]:
        outputs: Counter[Output] = Counter()
        for code, rows in codes.items():
            if output := self._outputs[code]:
                outputs[output] += rows
        return outputs

    def _join_runs(self) -> None:
        """Give the first run of each repeated input a code that stands for all its runs."""
        repeated = [item for system in self.roster.systems for item in system.runs.items()]
        if not repeated:
            return

        @cache
        def joined(runs: tuple[int, ...]) -> int:
            kept = [output for code in runs if (output := self._outputs[code])]
            self._outputs.append(one_output(kept) if kept else None)
            return len(self._outputs) - 1

        self._codes = codes = list(self._codes)
        for first, rows in repeated:
            codes[first] = joined(tuple(sorted(map(codes.__getitem__, rows))))


# A column of scores has a code for each score, and only a few different outputs.
_shared_output = cache(Output)


def _without_unseen(counts: Counter[Key], output_of: Callable[[Key], Output]) -> Counter[Key]:
    crashed = {key for key in counts if output_of(key).verdict == NO_VERDICT}
    if any(output_of(key).human is not None for key in crashed):
        return counts
    return Counter({key: n for key, n in counts.items() if key not in crashed})
