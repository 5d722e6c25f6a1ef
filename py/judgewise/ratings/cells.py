"""A criterion's cells, cleaned and with their replies read, but not yet given a meaning."""

import re
from collections import Counter
from collections.abc import Collection, Container, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, get_args

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.grades import numbered_grade
from judgewise.base.jobs import Job
from judgewise.base.labels import is_crash, normalise, number
from judgewise.base.wording import capitalised, listed, quoted
from judgewise.load.plan import ColumnRater, Criterion, Plan
from judgewise.ratings.grouping import group_names
from judgewise.ratings.rating import EMPTY, Missing, Why
from judgewise.ratings.roster import RosterReader
from judgewise.ratings.survey import Survey, read_clusters, read_weights
from judgewise.ratings.tally import (
    Field,
    Tally,
    field_counts,
    people_counts,
    tally_rows,
    translated,
)
from judgewise.read.json.text import unwrapped
from judgewise.read.label_sets import as_a_set
from judgewise.read.replies import Rule, failed_conditions, is_list, is_long, read_reply
from judgewise.read.replies.denominators import fraction, rescaled
from judgewise.read.table import CONFLICT, Table
from judgewise.shape.merge_lines import DIFFERING
from judgewise.shape.profiles import Profile

# A cleaned label, or why the cell has none.
Token: TypeAlias = str | Missing

# Most scores are spelt as `normalise` would spell them, and a column may hold a million.
_PLAIN_SCORE = re.compile(r"(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
_CELLS_A_STEP = 200
# Room for the spaces, quotes and emphasis that a label may be written with.
_AROUND_A_LABEL = 100


class RaterCells(NamedTuple):
    tokens: Counter[Token]
    # The grade or score that each token spells, for those that spell one.
    numbers: dict[str, float]
    # One way in which the user wrote each label.
    spellings: dict[str, str]
    rules: Counter[Rule]
    # The tokens that are no numbers.
    words: list[str]

    @property
    def unrated(self) -> int:
        return sum(self.tokens[Missing(why)] for why in get_args(Why))


class Cells(NamedTuple):
    """The tally's fields are the people as one, each judge, swapped runs, and then the rest."""

    tally: Tally
    people: list[RaterCells]
    judges: list[RaterCells]
    swapped: list[RaterCells]
    # In the order in which they are shown. Empty where the rows are not grouped.
    groups: list[str]
    # The judges, by their place in the check, whose replies have a verdict for each condition.
    with_conditions: list[int]
    with_confidence: bool = False

    @property
    def columns(self) -> list[RaterCells]:
        return [*self.people, *self.judges, *self.swapped]


def cells_key(plan: Plan) -> object:
    """All that `read_cells` takes from a Plan."""
    raters = [
        (
            len(c.humans),
            len(c.judges),
            [(rater.at, rater.sets, rater.conditions, rater.crash_signs) for rater in c.columns],
        )
        for c in plan.criteria
    ]
    return (
        plan.dataset.table.rows,
        raters,
        plan.id,
        plan.item,
        plan.counts,
        plan.cluster,
        plan.weight,
        plan.confidence,
        plan.group,
        plan.by_length,
        plan.systems,
    )


def read_cells(plan: Plan, criterion: Criterion, systems: RosterReader | None) -> Job[Cells]:
    """The criterion's cells. `systems` is given every row in the same pass."""
    for rater in criterion.columns:
        _refuse_lists(rater, plan.dataset.columns)
    people = [human.at for human in criterion.columns[: len(criterion.humans)]]
    with_conditions = [at for at, judge in enumerate(criterion.judges) if judge.conditions]
    # Systems share their inputs, and the roster finds the real repeats.
    item = None if plan.systems else plan.item or plan.id
    tally = yield from tally_rows(
        plan.dataset.table,
        people,
        _fields(plan, criterion),
        count_at=plan.counts and plan.counts.at,
        item_at=item and item.at,
        cluster_at=plan.cluster and plan.cluster.at,
        systems=systems,
    )
    if not any(tally.counts):
        raise InputError("There are no rows below the header. Add one row for each result.")

    columns, tokens = yield from _clean_columns(plan.dataset.table, criterion, tally)
    of_people = {
        cells: tuple((who, tokens[who][cell]) for who, cell in cells if tokens[who][cell] != EMPTY)
        for cells in {pattern[0] for pattern in tally.patterns}
    }
    yield 1.0
    translations: list[Mapping[Any, Hashable] | None] = [of_people, *tokens[len(people) :]]
    groups: dict[Any, str] = {}
    if plan.group:
        groups = group_names(field_counts(tally, len(translations)), by_length=plan.by_length)
        translations.append(groups)
    if plan.confidence:
        cells = field_counts(tally, len(translations))
        translations.append({cell: _confidence(cell, plan.confidence, plan) for cell in cells})
    translations += [None] * len(with_conditions)
    judges_end = len(criterion.humans) + len(criterion.judges)
    return Cells(
        translated(tally, translations),
        columns[: len(criterion.humans)],
        columns[len(criterion.humans) : judges_end],
        columns[judges_end:],
        list(dict.fromkeys(groups.values())),
        with_conditions,
        bool(plan.confidence),
    )


def with_survey(plan: Plan, found: list[Cells]) -> Job[list[Cells]]:
    """Every criterion's cells, with the rows' clusters and weights if they have any."""
    table, tallies = plan.dataset.table, [cells.tally for cells in found]
    sizes, clusters, weights = tallies[0].weights, None, None
    if plan.cluster and (sizes or tallies[0].clustered):
        clusters = yield from read_clusters(table, plan.cluster.at, counted=bool(sizes))
    if plan.weight:
        weights = yield from read_weights(
            table, plan.weight.at, lambda row: any(t.patterns[t.codes[row]][0] for t in tallies)
        )
    survey = Survey(clusters, weights, sizes) if clusters or weights else None
    return [cells._replace(tally=cells.tally._replace(survey=survey)) for cells in found]


def _fields(plan: Plan, criterion: Criterion) -> list[Field]:
    """The tally's fields after the people's."""
    fields = [
        Field(rater.at, unless=[(sign.column.at, sign.says_so) for sign in rater.crash_signs])
        for rater in criterion.columns[len(criterion.humans) :]
    ]
    if plan.group:
        fields.append(Field(plan.group.at, len if plan.by_length else None))
    if plan.confidence:
        fields.append(Field(plan.confidence.at))
    conditions = lru_cache(1024)(failed_conditions)
    return fields + [Field(j.conditions.at, conditions) for j in criterion.judges if j.conditions]


def _confidence(cell: str, column: Profile, plan: Plan) -> float | None:
    text, meaning = normalise(cell)
    # In a batch such a row is left to a person, since it must not hold up the alarm.
    is_none = not text or meaning in ("missing", "gap") or "checked" in plan.recipe
    if (value := number(text)) is not None or is_none:
        return value
    raise InputError(
        f"{capitalised(_place_of(cell, column, plan.dataset.table))} has the confidence "
        f"{quoted(cell)} in {quoted(column.name)}, which is no number. Choose a column in which "
        "a surer verdict has a higher number, and leave a cell empty where there is none."
    )


def _place_of(cell: str, column: Profile, table: Table) -> str:
    cells = (own for block in table.rows.blocks([column.at]) for own in block.cells[0])
    return table.rows.place(next((row for row, own in enumerate(cells) if own == cell), 0))


def _clean_columns(
    table: Table, criterion: Criterion, tally: Tally
) -> Job[tuple[list[RaterCells], list[dict[str, Token]]]]:
    """Each rater's cleaned cells, and the token of each cell as it was written."""
    people = len(criterion.humans)
    counts = people_counts(tally, people, "")
    counts += [field_counts(tally, 1 + n) for n in range(len(criterion.raters) - people)]
    columns: list[RaterCells] = []
    tokens: list[dict[str, Token]] = []
    for at, (rater, cells) in enumerate(zip(criterion.columns, counts, strict=True)):
        known = None if at < people else {t for p in columns[:people] for t in p.spellings}
        cleaned, own = yield from _clean_column(rater, cells, known)
        _refuse_too_many_labels(cleaned, rater.column, table)
        columns.append(cleaned)
        tokens.append(own)
    return columns, tokens


def _clean_column(
    rater: ColumnRater, cells: Counter[str], known: Collection[str] | None
) -> Job[tuple[RaterCells, dict[str, Token]]]:
    """`known` holds the people's labels, and is None for a person's own column."""
    cleaned = RaterCells(Counter(), {}, {}, Counter(), [])
    tokens: dict[str, Token] = {}
    for done, (cell, token, rule) in enumerate(
        _sets(cells) if rater.sets else _tokens(cells, known), start=1
    ):
        rows = cells[cell]
        tokens[cell] = token
        # A line with a count of 0 stands for no row, and says nothing about the column.
        if not rows:
            continue
        cleaned.tokens[token] += rows
        if rule:
            cleaned.rules[rule] += rows
        if isinstance(token, str) and token not in cleaned.spellings:
            cleaned.spellings[token] = token if rule or rater.sets else cell
            if (value := number(token)) is not None:
                cleaned.numbers[token] = value
            else:
                cleaned.words.append(token)
        if done % _CELLS_A_STEP == 0:
            yield done / len(cells)
    return cleaned, tokens


def _tokens(
    cells: Counter[str], known: Collection[str] | None
) -> Iterator[tuple[str, Token, Rule | None]]:
    longest = 2 * max(map(len, known or ()), default=0) + _AROUND_A_LABEL
    fractions: dict[str, tuple[float, int]] = {}
    held: dict[str, tuple[Token, Rule | None]] = {}
    for cell in cells:
        if _PLAIN_SCORE.fullmatch(cell):
            yield cell, cell, None
            continue
        token, rule = _token(unwrapped(cell), known, longest)
        if isinstance(token, str) and (found := fraction(cell if rule else token, token)):
            fractions[cell], held[cell] = found, (token, rule)
        else:
            yield cell, token, rule
    odd = rescaled(fractions, cells)
    for cell, (token, rule) in held.items():
        yield (cell, odd[cell], "rescaled") if cell in odd else (cell, token, rule)


def _token(cell: str, known: Container[str] | None, longest: int) -> tuple[Token, Rule | None]:
    """The cell's label, and the rule that found it in a reply. No label is over `longest`."""
    if cell == CONFLICT or DIFFERING in cell:
        return Missing("repeats"), None
    if is_crash(cell) and not (known is None and cell.lstrip()[0] != "["):
        label = normalise(cell).text
        return (label if known is not None and label in known else Missing("crash")), None
    if is_list(cell):
        return Missing("list"), None
    if known is None or len(cell) <= longest or not is_long(cell):
        label, meaning = normalise(cell)
        if not label:
            return EMPTY, None
        is_grade = number(label) is not None or numbered_grade(label) is not None
        if known is None or meaning != "other" or label in known or is_grade:
            return label, None
    return _in_reply(cell, known)


def _in_reply(cell: str, known: Container[str]) -> tuple[Token, Rule | None]:
    reply = read_reply(cell, known)
    if reply.label is not None:
        return reply.label, reply.rule
    if reply.conflict:
        return Missing("two-verdicts"), None
    return (Missing("no-verdict") if is_long(cell) else normalise(cell).text), None


def _sets(cells: Counter[str]) -> Iterator[tuple[str, Token, Rule | None]]:
    for cell in cells:
        is_labels = not is_crash(cell) and DIFFERING not in cell
        yield cell, _token(as_a_set(cell) if is_labels else cell, None, 0)[0], None


def _refuse_lists(rater: ColumnRater, columns: Sequence[Profile]) -> None:
    column = rater.column
    # One object is read as a reply, which only a judge gives.
    is_unread = (
        rater.side == "human" and column.has_ratings_inside and column.content_type == "replies"
    )
    if (column.holds_lists and not rater.sets) or is_unread:
        parts = [
            quoted(c.name) for c in columns if c.within == column.at and c.declared_role is None
        ]
        each = f"{quoted(column.name + '.*')} for a row for each item"
        way_out = f"Choose {listed([*parts[:5], each], last='or')}."
        raise InputError(
            f"The column {quoted(column.name)} holds lists or objects, which are not ratings. "
            f"{way_out}"
        )


def _refuse_too_many_labels(cleaned: RaterCells, column: Profile, table: Table) -> None:
    words = [w for w in cleaned.words[: 2 * limits.LABELS] if normalise(w).meaning != "missing"]
    if len(words) <= limits.LABELS:
        return
    spelling = cleaned.spellings[words[limits.LABELS]]
    place = _place_of(spelling, column, table)
    raise InputError(
        f"The column {quoted(column.name)} has more than {limits.LABELS} different "
        f"labels, which is the limit. {capitalised(place)} adds {quoted(spelling)}. If this "
        "column holds notes or ids, choose another; if not, merge its rarer labels."
    )
