"""The rows behind a figure, found again by their patterns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TypeAlias, TypedDict

from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import label_words
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.confidence import Confidence, reaches
from judgewise.ratings.edits import Edits
from judgewise.ratings.pairing import (
    LeftOut,
    Pairing,
    first_label,
    grade_name,
    reference,
    why_left_out,
)
from judgewise.ratings.rating import Missing, Pattern, Rating
from judgewise.ratings.reruns import in_check, runs_with
from judgewise.read.reasons import reasons_in
from judgewise.rows.directions import Directions
from judgewise.rows.fields import Text
from judgewise.rows.outcomes import always_wrong, change, flips, people_differ
from judgewise.rows.query import RowQuery
from judgewise.rows.visibility import reviewed_columns, row_cells
from judgewise.shape.profiles import Profile

PatternTest: TypeAlias = Callable[[Pattern], object]

# Where the judge's own cell is the best account of why a row was left out.
_UNREAD = (Missing("crash"), Missing("no-verdict"), Missing("two-verdicts"))


class ShownRow(TypedDict):
    """A row as a written report quotes it."""

    id: str
    name: str
    # Who said what, in words.
    said: list[Text]
    texts: list[Text]
    reasons: list[Text]
    # The human label as it stands, and the judge's. Empty where the row is not compared.
    human: str
    verdict: str


class Selection:
    """The rows that a query asks for. Rows come only by `Check.rows_where`, so a check that leaves
    some out, as it does a locked test set, never shows them."""

    def __init__(self, analysis: Analysis, query: RowQuery, edits: Edits) -> None:
        self.analysis, self.query, self.edits = analysis, query, edits
        place = query["judge"]
        # The judges that the rows are about, by their titles. The last is the one under review.
        self.pairings: dict[str, Pairing] = {}
        if query["kind"] == "split" or not analysis.judges:
            self.check = analysis.checks[place]
            return
        self.check, pairing = analysis.judges[place]
        for other in _beside(analysis, query):
            self.pairings[analysis.title(other)] = analysis.judges[other][1]
        self.pairings[analysis.title(place) if self.pairings else "Judge"] = pairing

    @property
    def pairing(self) -> Pairing | None:
        return next(reversed(self.pairings.values()), None)

    @property
    def judge(self) -> str | None:
        """The column of the judge under review."""
        judge = self.pairing and self.check.criterion.judges[self.pairing.judge]
        return judge.id if judge else None

    @property
    def total(self) -> int:
        """How many lines of the table, which is not how many rows where lines are counts."""
        if self.check.tally.weights or self.query.keys() & {"feature", "at_least"}:
            return sum(1 for _ in self)
        return self.check.count_where(self._test)

    @cached_property
    def judged_columns(self) -> list[Profile]:
        """The text for which a correction or a review counts."""
        return reviewed_columns(self.analysis)

    def __iter__(self) -> Iterator[int]:
        rows = self.check.rows_where(self._test, uncut="at_least" in self.query)
        if not (wanted := self.query.get("feature")):
            return rows
        from judgewise.rows.features import Feature

        feature = Feature(wanted["column"], wanted["trait"], wanted["value"])
        return (row for row in rows if feature.holds(row_cells(self.analysis, row)[feature.column]))

    def among_shown(self, rows: Iterable[int]) -> list[int]:
        """Those of the rows that may still be shown, whether or not the query still finds them."""
        total = len(self.check.tally.codes)
        return list(self.check.among((row for row in rows if row < total), _OF_ANY_ROW["all"]))

    def shown(self, index: int, most: int | None = None) -> ShownRow:
        """The row's texts and ratings. `most` cuts each text short."""
        analysis = self.analysis
        texts = texts_of(analysis, index, analysis.plan.texts, most)
        pair = self.pairing.pair(self.check.pattern(index)) if self.pairing else None
        human, verdict = map(str, ("", "") if isinstance(pair, LeftOut | None) else pair)
        return {
            "id": analysis.ids.of(index),
            "name": analysis.ids.name(index),
            "said": self.said(index),
            "texts": texts + self.notes(index),
            "reasons": self.reasons(index, most),
            "human": human,
            "verdict": verdict,
        }

    def said(self, index: int) -> list[Text]:
        """The human label beside each judge's verdict, or else each person's label."""
        people, judges = ratings_in_words(self.check, index)
        if not self.pairings:
            return people
        pattern, uncut = self.check.pattern(index), _uncut(self.check, index)
        label = rating_words(self.check, reference(pattern), reference(uncut))
        said: list[Text] = [{"header": "People" if len(people) > 1 else "Person", "text": label}]
        for title, pairing in self.pairings.items():
            said.append({"header": title, "text": judges[pairing.judge]["text"]})
        return said

    def reason_columns(self, index: int) -> list[Profile]:
        """The columns that tell how the judge came to its verdict on a row."""
        if not self.pairing:
            return []
        at = self.pairing.judge
        judge = self.check.criterion.judges[at]
        if judge.members:
            return []
        replied = (
            self.check.cells.judges[at].rules or self.check.pattern(index).judges[at] in _UNREAD
        )
        columns = [*judge.reasons, *([judge.column] if replied else [])]
        return columns or ([judge.conditions] if judge.conditions else [])

    def reasons(self, index: int, most: int | None = None) -> list[Text]:
        """The judge's reasons. A reply that is JSON is shown as the reasons in it."""
        return [
            {"header": text["header"], "text": _cut(reasons_in(text["text"]) or text["text"], most)}
            for text in texts_of(self.analysis, index, self.reason_columns(index))
        ]

    def notes(self, index: int) -> list[Text]:
        """What was noted when the row was labelled on the page."""
        key, notes = self.analysis.ids.of(index), []
        for label in self.edits.get("labels", ()):
            if label["row"] == key:
                whose = f"{label['author']}'s" if label["author"] else "Your"
                given = {"note": label.get("note", ""), "tags": ", ".join(label.get("tags", ()))}
                notes += [
                    Text(header=f"{whose} {k}", text=text) for k, text in given.items() if text
                ]
        # A failure mode's criterion has a copy of the note that it was made from.
        return [note for at, note in enumerate(notes) if note not in notes[:at]]

    def remark(self, index: int) -> str:
        """Why the row does not count as it seems to, if so."""
        pattern = self.check.pattern(index)
        pair = self.pairing.pair(pattern) if self.pairing else None
        remarks = [f"Left out: {why_left_out(pair)}."] if isinstance(pair, LeftOut) else []
        if (first := first_label(pattern)) != reference(pattern):
            remarks.append(f"First labelled “{rating_words(self.check, first)}”, then corrected.")
        if (rows := self.check.weight(index)) != 1:
            remarks.append(f"This line stands for {rows:,} rows.")
        return " ".join(remarks)

    @cached_property
    def _test(self) -> PatternTest:
        kind = self.query["kind"]
        if kind in _OF_ANY_ROW:
            return _OF_ANY_ROW[kind]
        return _OF_A_JUDGE[kind](self, self.pairing) if self.pairing else lambda _: False


def _beside(analysis: Analysis, query: RowQuery) -> list[int]:
    """The other judges whose verdicts are shown with each row."""
    if query["kind"] == "flips":
        return [run for run in runs_with(analysis, query["judge"]) if run != query["judge"]]
    if "against" not in query and (members := analysis.plan.judges[query["judge"]].members):
        return [at for at, judge in enumerate(analysis.plan.judges) if judge.name in members]
    return [query["against"]] if "against" in query else []


def _in_direction(selection: Selection, pairing: Pairing) -> PatternTest:
    directions, wanted = Directions(pairing), selection.query.get("direction")
    return lambda pattern: (found := directions.of(pattern)) and wanted in (None, found)


def _in_cell(selection: Selection, pairing: Pairing) -> PatternTest:
    return lambda pattern: pairing.cell(pattern) == tuple(selection.query.get("cell", ()))


def _changed(selection: Selection, pairing: Pairing) -> PatternTest:
    earlier = next(iter(selection.pairings.values()))
    return lambda pattern: change(earlier, pairing, pattern) == selection.query["kind"]


def _in_finding(selection: Selection, pairing: Pairing) -> PatternTest:
    human = selection.query["feature"]["human"]
    return lambda pattern: (cell := pairing.cell(pattern)) and cell[0] == human != cell[1]


def _left_to_a_person(selection: Selection, pairing: Pairing) -> PatternTest:
    sure = Confidence(selection.check, pairing.judge)
    return lambda pattern: not reaches(sure.of(pattern), selection.query.get("at_least"))


def _flipping(selection: Selection, _: Pairing) -> PatternTest:
    runs = runs_with(selection.analysis, selection.query["judge"])
    return partial(flips, runs=in_check(selection.analysis, runs))


def _is_corrected(pattern: Pattern) -> bool:
    return reference(pattern) != first_label(pattern)


# The kinds of query: those that need no judge, and those that are about one.
_OF_ANY_ROW: dict[str, PatternTest] = {
    "all": lambda _: True,
    "labelled": lambda pattern: not isinstance(reference(pattern), Missing),
    "unlabelled": lambda pattern: isinstance(reference(pattern), Missing),
    "corrected": _is_corrected,
    "split": people_differ,
}
_OF_A_JUDGE: dict[str, Callable[[Selection, Pairing], PatternTest]] = {
    "direction": _in_direction,
    "agreed": lambda _, pairing: lambda p: (cell := pairing.cell(p)) and cell[0] == cell[1],
    "left-out": lambda _, pairing: lambda pattern: pairing.cell(pattern) is None,
    "cell": _in_cell,
    "fixed": _changed,
    "broken": _changed,
    "pattern": _in_finding,
    "to-read": _left_to_a_person,
    "always-wrong": lambda selection, _: partial(always_wrong, selection.check),
    "flips": _flipping,
}


def ratings_in_words(check: Check, index: int) -> tuple[list[Text], list[Text]]:
    """What each person said of a row, and what each judge did."""
    pattern, uncut = check.pattern(index), _uncut(check, index)

    def texts(names: Iterable[str], cut: Sequence[Rating], whole: Sequence[Rating]) -> list[Text]:
        given = zip(names, cut, whole, strict=True)
        return [{"header": name, "text": rating_words(check, *both)} for name, *both in given]

    judges = (judge.who for judge in check.criterion.judges)
    return (
        texts(check.ratings.people, pattern.people, uncut.people),
        texts(judges, pattern.judges, uncut.judges),
    )


def texts_of(
    analysis: Analysis, index: int, columns: Sequence[Profile], most: int | None = None
) -> list[Text]:
    """A row's cells in these columns, without the empty ones."""
    table = analysis.dataset.table
    row = row_cells(analysis, index) if columns else ()
    return [
        {
            "header": column.stem if table.has_header or len(columns) > 1 else "Note",
            "text": _cut(text.strip(), most) if most else text,
        }
        for column in columns
        if (text := row[column.at]).strip()
    ]


def _uncut(check: Check, index: int) -> Pattern:
    return check.meanings.patterns[check.tally.codes[index]]


def rating_words(check: Check, rating: Rating, before_cut: Rating | None = None) -> str:
    """A rating as the user would say it, with the score that it was cut from."""
    if isinstance(rating, Missing):
        return "nothing"
    if isinstance(rating, float):
        return grade_name(rating, check.ratings.order)
    order = check.meanings.ratings.order
    score = f" ({grade_name(before_cut, order)})" if isinstance(before_cut, float) else ""
    return _spellings(check).get(rating, label_words(rating)) + score


@cached_by_first
def _spellings(check: Check) -> dict[str, str]:
    """The user's own labels as they first wrote them: "A", and not "a"."""
    return {
        label: spelling.strip()
        for column in reversed(check.cells.columns)
        for label, spelling in column.spellings.items()
        if label not in (PASS, FAIL) and spelling.strip().casefold() == label
    }


def _cut(text: str, most: int | None) -> str:
    return text if most is None or len(text) <= most else f"{text[:most]}…"
