"""The rows as a judge should get them: their ids and fields, and nobody's verdict."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.prompt.criteria import check_for
from judgewise.prompt.exports.files import RowToJudge
from judgewise.prompt.rubric import on_one_line
from judgewise.prompt.template import Fields, joined
from judgewise.propose.fields import field_name
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import reference
from judgewise.ratings.rating import Missing, Pattern
from judgewise.rows.visibility import row_cells
from judgewise.shape.profiles import Profile

MOST_ROWS = 50_000

_ROWS_A_STEP = 500


class Quotations(NamedTuple):
    """What a prompt gives away: the rows that it quotes, and its examples' texts."""

    ids: Collection[str] = ()
    texts: Collection[str] = ()

    @classmethod
    def of(cls, ids: Iterable[str], texts: Iterable[str]) -> "Quotations":
        return cls(set(ids), set(map(on_one_line, texts)) - {""})

    def hold(self, row: RowToJudge) -> bool:
        if row.id in self.ids or not self.texts:
            return row.id in self.ids
        texts = [on_one_line(text) for text in row.fields.values() if text]
        named = " ".join(f"{name}: {text}" for name, text in row.fields.items() if text)
        return on_one_line(named) in self.texts or " ".join(texts) in self.texts


class PromptRows(NamedTuple):
    to_judge: list[RowToJudge]
    # The ids of those left out because the prompt gives their answer away.
    quoted: list[str]
    without_text: int


def row_fields(analysis: Analysis, index: int, columns: Sequence[Profile]) -> Fields:
    row = row_cells(analysis, index)
    return {field_name(column): row[column.at].strip() for column in columns}


def rows_to_judge(
    analysis: Analysis,
    columns: Sequence[Profile],
    quotes: Quotations,
    *,
    with_unlabelled: bool,
    criterion: str = "",
) -> Job[PromptRows]:
    """The rows, test rows too, but for those that the prompt quotes."""
    whole = analysis.whole
    check = check_for(whole, criterion)
    wanted = (lambda _: True) if with_unlabelled else _has_label
    if whole.plan.question and not whole.plan.humans and not check.count_where(wanted):
        raise whole.plan.question
    found, quoted, without_text = [], [], 0
    if columns:
        check_count(check.count_where(wanted))
    for seen, index in enumerate(check.rows_where(wanted) if columns else (), start=1):
        row = RowToJudge(
            whole.ids.of(index), row_fields(whole, index, columns), analysis.part(index)
        )
        if quotes.hold(row):
            quoted.append(row.id)
        elif any(row.fields.values()):
            found.append(row)
        else:
            without_text += 1
        if seen % _ROWS_A_STEP == 0:
            yield index / len(check.tally.codes)
    return PromptRows(found, quoted, without_text)


def example_text(stored: str, row: Mapping[str, str], visible: Fields) -> str:
    """A picked row's text as the judge may see it now. `row` has every column, seen or not.

    Where the user has reworded it, it stays as it is, less the columns that may not be seen.

    >>> example_text("q: When?\\nnote: Bad", {"q": "When?", "note": "Bad"}, {"q": "When?"})
    'When?'
    >>> example_text("Ask: When?\\nnote: Bad", {"q": "When?", "note": "Bad"}, {"q": "When?"})
    'Ask: When?'
    """
    kept = rest = f"\n{stored}\n"
    for name, text in sorted(row.items(), key=lambda field: -len(field[1])):
        line = f"\n{name}: {text}\n"
        rest = rest.replace(line, "\n")
        kept = kept if name in visible else kept.replace(line, "\n")
    return kept[1:-1] if rest.strip() else joined(visible)


def _has_label(pattern: Pattern) -> bool:
    return not isinstance(reference(pattern), Missing)


def check_count(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"There are {rows:,} rows, and at most {MOST_ROWS:,} can be exported. Each "
            "costs a call to a model, and a few hundred are enough: use a random sample."
        )
