"""Dates, and the days, weeks and months that they fall in.

A date format is one of `strptime`'s, after which any time of day may follow, or one of the names
below.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, TypeAlias

Period: TypeAlias = Literal["day", "week", "month"]

ISO = "iso"
# Seconds since 1970, or their thousandths, millionths or billionths, from 2001 on.
UNIX = "unix"
# Days as a spreadsheet counts them.
SERIAL = "serial"
# Each cell is in any of the formats that have one meaning.
ANY = "any"
UNAMBIGUOUS = (
    *(ISO, UNIX, "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y"),
    *("%b %d %Y", "%Y-%m", "%Y/%m", "%m/%Y", "%b %Y", "%b-%Y"),
)

_UNIX = re.compile(r"([1-3]\d{9})(?:\d{3}){0,3}(?:\.\d+)?", re.ASCII)
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?", re.ASCII)
_SERIAL_ZERO = datetime(1899, 12, 30)
_TIME = re.compile(r"(?:(?<=\d)T(?=\d\d)|,? (?:at )?(?=\d\d?:\d\d))(.*)", re.IGNORECASE)
_OFFSET = re.compile(r"(?:Z|UTC|GMT|([+-]\d\d(?::?\d\d)?))$", re.IGNORECASE)
# "March" and "Sept." are read as "%b" reads their first letters.
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?", re.I)
_YEARS = range(1900, 2200)
_EXAMPLE = datetime(2026, 3, 14)
_EXAMPLES = {ISO: "2026-03-14", ANY: "2026-03-14", UNIX: "1773446400", SERIAL: "46095"}


def read_moment(cell: str, date_format: str) -> datetime | None:
    """The moment that a cell names, with its offset if it has one, or None.

    >>> [str(read_moment("3/4/2026", each)) for each in ("%m/%d/%Y", "%d/%m/%Y", "iso")]
    ['2026-03-04 00:00:00', '2026-04-03 00:00:00', 'None']
    """
    text = cell.strip().strip('"')
    if date_format == ANY:
        return next(filter(None, (read_moment(text, each) for each in UNAMBIGUOUS)), None)
    if date_format == UNIX:
        unix = _UNIX.fullmatch(text)
        return datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(unix[1])) if unix else None
    if date_format == SERIAL:
        serial = _SERIAL.fullmatch(text)
        return _SERIAL_ZERO + timedelta(int(serial[1])) if serial else None
    moment = _written(text, date_format)
    return moment if moment and moment.year in _YEARS else None


def _written(text: str, date_format: str) -> datetime | None:
    if date_format == ISO:
        # Any character may part the day from the time there, so a long number would pass.
        if not text[8:9].isdigit() or text[4:5] == "-":
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        date_format = "%Y-%m-%d"
    if (clock := _TIME.search(text)) and (day := _parsed(text[: clock.start()], date_format)):
        return _at(day, clock[1])
    return _parsed(text, date_format)


@lru_cache(maxsize=4096)
def _parsed(text: str, date_format: str) -> datetime | None:
    try:
        return datetime.strptime(_MONTH.sub(r"\1", text), date_format.replace("%B", "%b"))
    except (ValueError, re.error):
        return None


def _at(day: datetime, clock: str) -> datetime:
    """The day at that time. Only a time with an offset can move it, so no other is read."""
    if offset := _OFFSET.search(clock):
        hours = clock[: offset.start()].upper().removesuffix("GMT").removesuffix("UTC").strip()
        hours = "0" * (hours[1:2] == ":") + hours
        with suppress(ValueError):
            return datetime.combine(day, time.fromisoformat(hours + (offset[1] or "Z")))
    return day


def date_example(date_format: str) -> str:
    """14 March 2026 in that format, for a message."""
    return _EXAMPLES.get(date_format) or _EXAMPLE.strftime(date_format)


def is_date_format(date_format: str) -> bool:
    """Whether it is one of the names, or a format that says the year and the month."""
    with suppress(ValueError):
        moment = read_moment(date_example(date_format), date_format)
        return moment is not None and (moment.year, moment.month) == (2026, 3)
    return False


def period_name(day: date, period: Period) -> str:
    """The month, the week's Monday or the day, written so that names sort by time."""
    if period == "week":
        day -= timedelta(day.weekday())
    return day.isoformat()[: 7 if period == "month" else 10]


def periods_between(first: str, second: str, period: Period) -> int:
    """How many periods the second name lies after the first."""
    start, end = (date.fromisoformat(f"{name}-01"[:10]) for name in (first, second))
    if period == "month":
        return 12 * (end.year - start.year) + end.month - start.month
    return (end - start).days // (7 if period == "week" else 1)
