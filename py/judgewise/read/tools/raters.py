"""Several people, several criteria and repeated ratings, in exports with one row a rating."""

from collections.abc import Mapping, Sequence

from judgewise.base.notes import CriteriaAside, OnRepeats, ReadingNote, excerpt
from judgewise.propose.names import HUMAN_WORDS, JUDGE_WORDS, RATING_WORDS, suggested_role, words
from judgewise.read.repeats import one_rating
from judgewise.read.table import CONFLICT, Column, DeclaredRole
from judgewise.read.tools.export import Export, ExportRow

# With other words, these name what a check looks for, as in "expected_tool_called".
_OF_THE_RIGHT_ANSWER = frozenset({"expected", "actual", "true"})
_OF_END_USERS = frozenset({"user", "customer", "thumb", "thumbs", "feedback", "csat"})


class Repeats:
    """Fills cells one rating at a time, and remembers the items that a rater rated again."""

    def __init__(self) -> None:
        self._conflicts: dict[str, bool] = {}

    def put(self, cells: ExportRow, column: Column, value: str, item: str) -> None:
        earlier = cells.get(column)
        if earlier and value:
            cells[column] = one_rating([earlier, value])
            self._conflicts[item] = self._conflicts.get(item) or cells[column] == CONFLICT
        else:
            cells[column] = earlier or value

    def notes(self) -> list[ReadingNote]:
        found: list[ReadingNote] = []
        if repeated := [*self._conflicts]:
            found.append(OnRepeats("repeated-ratings", excerpt(repeated), in_export=True))
        if conflicting := [item for item in repeated if self._conflicts[item]]:
            found.append(OnRepeats("conflicting-ratings", excerpt(conflicting), in_export=True))
        return found


class Raters(Repeats):
    """The people and judges of an export that says who gave each rating, and of what."""

    def __init__(self) -> None:
        super().__init__()
        # The criterion that each column rates.
        self._people: dict[Column, str] = {}
        self._judges: dict[Column, str] = {}

    def person(self, criterion: str, who: str, *, called: str = "") -> Column:
        column = person(criterion, who)
        column = column._replace(name=called or column.name)
        self._people[column] = criterion
        return column

    def judge(self, name: str) -> Column:
        column = Column(name, "judge")
        self._judges[column] = name
        return column

    def rate(self, cells: ExportRow, column: Column, value: str, item: str, why: str) -> None:
        """Put a rating in its cell, and the rater's words beside it."""
        self.put(cells, column, value, item)
        if column in self._people:
            add_text(cells, Column("comment", "text"), why)
        else:
            add_text(cells, Column(f"{column.name} reason", "reason", column.name), why)

    def settle(self, export: Export) -> None:
        judges = {c: self._judges[c] for c in export.columns if c in self._judges}
        settle_criteria(export, self._people, judges)
        export.notes += self.notes()


def passes_on_labels(evaluator: str) -> bool:
    """Whether an evaluator's name says that it only hands on people's labels.

    >>> [passes_on_labels(name) for name in ("human_tone", "expected", "expected_tool_called")]
    [True, True, False]
    """
    parts = {*words(evaluator)} - RATING_WORDS
    for_people = bool(parts & HUMAN_WORDS - _OF_THE_RIGHT_ANSWER) or parts <= HUMAN_WORDS
    return for_people and suggested_role(evaluator) == "human"


def lone_judge(scores: Sequence[str]) -> str | None:
    """Where an export does not say who gave a score: the only one beside people's labels.

    >>> [lone_judge(["human", other]) for other in ("helpfulness", "user_feedback")]
    ['helpfulness', None]
    """
    others = [name for name in scores if not passes_on_labels(name)]
    if len(others) != 1 or len(scores) == 1:
        return None
    return others[0] if _OF_END_USERS.isdisjoint(words(others[0])) else None


def add_text(cells: ExportRow, column: Column, text: str) -> None:
    earlier = cells.get(column, "")
    if text and f"\n{text}\n" not in f"\n{earlier}\n":
        cells[column] = f"{earlier}\n{text}" if earlier else text


def person(criterion: str, who: str) -> Column:
    # The word "person" keeps the column a candidate when it loses its role.
    return Column(f"{criterion} by person {who}".rstrip(), "human")


def settle_criteria(
    export: Export, people: Mapping[Column, str], judges: Mapping[Column, str]
) -> None:
    """Keep the roles of raters whose criterion both sides rated.

    A criterion is never taken for a person.

    Both mappings give the criterion that a column rates.
    """
    rated = {**people, **judges}
    matched = [c for c in dict.fromkeys(people.values()) if c in judges.values()]
    role: DeclaredRole | None = "other"
    if len(matched) > 1:
        aside = [column for column, criterion in rated.items() if criterion not in matched]
        export.change({c: c._replace(criterion=rated[c]) for c in rated if c not in aside})
    else:
        matched, aside = _one_criterion(people, judges, matched)
        role = role if matched else None
    if aside:
        export.change({column: Column(column.name, role) for column in aside})
        export.notes.append(CriteriaAside(matched, [*dict.fromkeys(rated[c] for c in aside)]))


def _is_about(criterion: str, judged: str) -> bool:
    topic = set(words(criterion)) - HUMAN_WORDS - JUDGE_WORDS - RATING_WORDS
    return criterion == judged or (bool(topic) and topic <= set(words(judged)))


def _one_criterion(
    people: Mapping[Column, str], judges: Mapping[Column, str], matched: list[str]
) -> tuple[list[str], list[Column]]:
    """The one criterion that both sides rated, if there is one, and the columns to set aside."""
    criteria = list(dict.fromkeys(people.values()))
    matched = matched or [c for c in criteria if any(_is_about(c, j) for j in judges.values())]
    aside = [column for column, criterion in people.items() if [criterion] != matched]
    if len(matched) != 1:
        return [], aside if len(criteria) > 1 else []
    return matched, aside + [c for c, about in judges.items() if not _is_about(matched[0], about)]
