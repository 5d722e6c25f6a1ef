"""One judge's verdicts and the people's blind labels, counted by system."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from judgewise.base.labels import PASS
from judgewise.ratings.analysis import Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.rating import Pattern, Rating
from judgewise.ratings.roster import Roster, SystemRows
from judgewise.stats.counts import Interval
from judgewise.stats.design import Design
from judgewise.stats.systems import GRADED, NO_VERDICT, Output, Outputs, one_output


class Judged:
    """One judge's verdicts and the people's labels, by system.

    `drawer` is the judge by whose verdicts the rows are sorted, and may have been chosen. The
    rows in `later` count as unlabelled.
    """

    def __init__(
        self, roster: Roster, check: Check, judge: int, drawer: int, later: Collection[int] = ()
    ) -> None:
        self.roster, self.check, self.drew_sample = roster, check, judge == drawer
        self.labels = BlindLabels(check)
        self._judge, self._drawer = judge, drawer
        # By row, the place of its output in `by_code`, which has None for a row in no figure.
        self.codes: Sequence[int] = check.tally.codes
        self.by_code = [
            self._output(check.pattern_of(code)) if rows else None
            for code, rows in enumerate(check.tally.counts)
        ]
        self._hold_back(later)
        self._run_codes = self.codes
        self._rows = {system: self._tally(system.rows) for system in roster.systems}
        self._join_runs()
        self._inputs = {
            system: self._counted(self._tally(system.first_runs) if system.runs else rows)
            for system, rows in self._rows.items()
        }

    def without_labels(self, rows: Collection[int]) -> "Judged":
        return Judged(self.roster, self.check, self._judge, self._drawer, rows) if rows else self

    @cached_property
    def scale(self) -> Interval | None:
        """The ends of the scale, where the ratings are grades with no pass mark."""
        spans = self.check.cutter.spans
        if any(self.check.cuts) or not any(person.numeric for person in self.check.meanings.people):
            return None
        return Interval(min(s.low for s in spans.values()), max(s.high for s in spans.values()))

    def runs(self, system: SystemRows) -> Outputs:
        """Every row of a system."""
        return self._counted(self._rows[system])

    def outputs(self, system: SystemRows) -> Outputs:
        """Its inputs, each once, less those with no verdict if none of them has a label."""
        own = self._inputs[system]
        if any(output.verdict == NO_VERDICT and output.human is not None for output in own):
            return own
        return {output: n for output, n in own.items() if output.verdict != NO_VERDICT}

    def unseen(self, system: SystemRows) -> int:
        """How many of its inputs `outputs` leaves out."""
        return sum(self._inputs[system].values()) - sum(self.outputs(system).values())

    def design(self, system: SystemRows, rows: Sequence[int]) -> Design[Output]:
        """Its `outputs` among those first runs, each with that run's cluster and weight."""
        outputs = self.outputs(system)
        keys = [output if output in outputs else None for output in self.by_code]
        if survey := self.check.tally.survey:
            return survey.design(keys, map(self.codes.__getitem__, rows), rows)
        if len(rows) == len(system.first_runs):
            return Design(outputs)
        return Design(self._tally(rows)).by(keys.__getitem__)

    def run_design(self, system: SystemRows) -> Design[Output]:
        """`runs`, each with its cluster and weight."""
        if survey := self.check.tally.survey:
            codes = map(self._run_codes.__getitem__, system.rows)
            return survey.design(self.by_code, codes, system.rows)
        return Design(self.runs(system))

    def labelled_design(self) -> Design[tuple[SystemRows, Output]]:
        """The labelled runs of all the systems together, whose clusters may cross them."""
        has_label = [output is not None and output.human is not None for output in self.by_code]
        systems, codes = self.roster.systems, self._run_codes
        if not (survey := self.check.tally.survey):
            runs = ((s, o, n) for s in systems for o, n in self.runs(s).items())
            return Design({(s, o): n for s, o, n in runs if o.human is not None})
        found = {row: (s, codes[row]) for s in systems for row in s.rows if has_label[codes[row]]}
        places = {key: at for at, key in enumerate(dict.fromkeys(found.values()))}
        keys = [(output := self.by_code[code]) and (system, output) for system, code in places]
        return survey.design(keys, map(places.__getitem__, found.values()), [*found])

    @property
    def awaits_labels(self) -> bool:
        return any(output.human is None for own in self._inputs.values() for output in own)

    def awaits_label(self, runs: Sequence[int]) -> bool:
        """Whether an input has no label yet, and has not been dealt."""
        output = self.by_code[self.codes[runs[0]]]
        unlabelled = output is not None and output.human is None
        return unlabelled and not any(self.labels.is_dealt(self.check.pattern(r)) for r in runs)

    def counts(self, row: int) -> bool:
        """Whether a row is in the figures, as quoted and locked ones are not."""
        return self.by_code[self.check.tally.codes[row]] is not None

    def _output(self, pattern: Pattern) -> Output | None:
        if pattern.edit.quoted:
            return None
        verdict, sorted_by = pattern.judges[self._judge], pattern.judges[self._drawer]
        graded = GRADED if isinstance(verdict, float) else NO_VERDICT
        return _shared_output(
            sorted_by if isinstance(sorted_by, str) else graded,
            self._amount(verdict),
            self._amount(self.labels.of(pattern)),
        )

    def _amount(self, rating: Rating) -> float | None:
        """A pass or fail that was given under a pass mark cannot stand for a grade without it."""
        if self.scale:
            return rating if isinstance(rating, float) else None
        return int(rating == PASS) if isinstance(rating, str) else None

    def _tally(self, rows: Iterable[int]) -> Counter[int]:
        if not (weights := self.check.tally.weights):
            return Counter(map(self.codes.__getitem__, rows))
        counts: Counter[int] = Counter()
        for row in rows:
            counts[self.codes[row]] += weights[row]
        return +counts

    def _counted(self, codes: Counter[int]) -> Counter[Output]:
        outputs: Counter[Output] = Counter()
        for code, rows in codes.items():
            if output := self.by_code[code]:
                outputs[output] += rows
        return outputs

    def _hold_back(self, later: Collection[int]) -> None:
        if later:
            self.codes = codes = list(self.codes)
            for row in later:
                output = self.by_code[codes[row]]
                codes[row] = len(self.by_code)
                self.by_code.append(output and output._replace(human=None))

    def _join_runs(self) -> None:
        """Give the first run of each repeated input a code that stands for all its runs."""
        repeated = [item for system in self.roster.systems for item in system.runs.items()]
        if not repeated:
            return

        @cache
        def joined(runs: tuple[int, ...]) -> int:
            kept = [output for code in runs if (output := self.by_code[code])]
            self.by_code.append(one_output(kept) if kept else None)
            return len(self.by_code) - 1

        self.codes = codes = list(self.codes)
        for first, rows in repeated:
            codes[first] = joined(tuple(sorted(map(codes.__getitem__, rows))))


# A column of scores has a code for each score, and only a few different outputs.
_shared_output = cache(Output)
