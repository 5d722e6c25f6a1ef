"""How a column's dates seem to be written, and the period that suits them."""

from collections.abc import Iterable
from datetime import date

from judgewise.base.dates import ANY, SERIAL, UNAMBIGUOUS, Period, read_moment
from judgewise.base.jobs import Job
from judgewise.base.labels import normalise
from judgewise.base.notes import Doubt
from judgewise.base.wording import quoted
from judgewise.propose.names import suggested_role, words
from judgewise.read.table import Table

# Of those that fit equally many cells, the first is proposed.
_FORMATS = (
    *UNAMBIGUOUS,
    *("%m/%d/%Y", "%d/%m/%Y", "%m/%d/%y", "%d/%m/%y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d.%m.%y", "%d-%b-%y", "%b-%y", SERIAL, ANY),
)
_TRIED_FIRST = 5
_DATE_WORDS = {"date", "day", "week", "month", "time", "timestamp", "created", "period", "at"}


def propose_date_format(cells: Iterable[str]) -> tuple[str | None, Doubt | None]:
    """The format that fits most cells, if any, and a doubt if another fits with other days.

    >>> propose_date_format(["3/4/2026", "3/14/2026"])
    ('%m/%d/%Y', None)
    """
    texts = _given(cells)
    tried = [f for f in _FORMATS if any(read_moment(text, f) for text in texts[:_TRIED_FIRST])]
    days = {each: _days(texts, each) for each in tried}
    if not days:
        return None, None
    best = max(days, key=lambda each: len(days[each]))
    for other in (each for each in days if len(days[each]) == len(days[best])):
        for text, day in days[best].items():
            if (rival := days[other].get(text, day)) != day:
                doubt = (
                    f"The date {quoted(text)} may be {_in_words(day)} or {_in_words(rival)}. "
                    f"Choose the date format: {best} for the first, or {other} for the second."
                )
                return best, Doubt("date-format", doubt)
    return best, None


def propose_date_format_of(table: Table, at: int) -> Job[tuple[str | None, Doubt | None]]:
    """The same for a column. Rows below the first ones are read only to settle a doubt."""
    cells = [row[at] for row in table.rows.sample()]
    date_format, doubt = propose_date_format(cells)
    if date_format and not doubt:
        return date_format, None
    for block in table.rows.blocks([at]):
        date_format, doubt = propose_date_format([*cells, *block.cells[0]])
        if date_format and not doubt:
            break
        cells = cells if _given(cells) else list(block.cells[0])
        yield block.done
    return date_format, doubt


def propose_period(name: str, cells: Iterable[str]) -> tuple[Period, bool] | None:
    """For a column of dates, the period that suits it, and whether it is worth suggesting."""
    texts = _given(cells)
    date_format, _ = propose_date_format(texts)
    # Any number of five digits reads as a spreadsheet's date.
    if not date_format or (date_format == SERIAL and _DATE_WORDS.isdisjoint(words(name))):
        return None
    days = _days(texts, date_format).values()
    if 10 * len(days) < 9 * len(texts):
        return None
    span = (max(days) - min(days)).days
    are_months = span >= 180 or all(day.day == 1 for day in days)
    period: Period = "month" if are_months else "day" if span < 21 else "week"
    return period, span > 0 and suggested_role(name) != "id"


def _given(cells: Iterable[str]) -> list[str]:
    texts = dict.fromkeys(cell.strip()[:100] for cell in cells)
    return [t for t in texts if len(t) > 9 or normalise(t).meaning not in ("missing", "gap")]


def _days(texts: Iterable[str], date_format: str) -> dict[str, date]:
    return {text: moment.date() for text in texts if (moment := read_moment(text, date_format))}


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
