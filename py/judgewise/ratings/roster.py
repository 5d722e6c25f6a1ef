"""Which system each row comes from, and which input it answers."""

from array import array
from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import cache, cached_property, partial
from itertools import compress, repeat
from random import Random
from typing import NamedTuple, TypeVar

from judgewise.base.dates import ANY, Period, date_example, period_name, read_moment
from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.base.row_text import numbered
from judgewise.base.wording import capitalised, listed, named, quoted
from judgewise.load.plan import SystemColumns
from judgewise.ratings.survey import id_keys
from judgewise.read.table import Table

Value = TypeVar("Value")

MOST_SYSTEMS = 50
MOST_PERIODS = 400
_SEED = 14
_AFTER_AN_ID = "\0"


class _Names(NamedTuple):
    """A cell's system, or its period by either clock. Only the whole column shows which counts."""

    as_written: str
    in_utc: str


class InputIds:
    """The ids of a system's inputs, in the order of its rows. Systems in step share one."""

    def __init__(self, packed: bytes) -> None:
        self.ids = packed.split(_AFTER_AN_ID.encode())[:-1]
        self.repeat = len(set(self.ids)) < len(self.ids)


class SystemRows:
    """One system's rows, and the id of each one's input. An input's first run stands for it."""

    def __init__(self, name: str, rows: Sequence[int], inputs: InputIds) -> None:
        self.name, self.rows = name, rows
        self.first_runs, self.inputs = rows, inputs.ids
        # By its first run, all the runs of an input that has several.
        self.runs: dict[int, list[int]] = {}
        if inputs.repeat:
            runs: dict[bytes, list[int]] = defaultdict(list)
            for key, row in zip(inputs.ids, rows, strict=True):
                runs[key].append(row)
            self.first_runs, self.inputs = [own[0] for own in runs.values()], list(runs)
            self.runs = {own[0]: own for own in runs.values() if len(own) > 1}

    @cached_property
    def row_of(self) -> dict[bytes, int]:
        return dict(zip(self.inputs, self.first_runs, strict=False))

    @cached_property
    def shuffled(self) -> list[int]:
        """The places of its inputs, in the order in which they are dealt."""
        return Random(_SEED).sample(range(len(self.first_runs)), len(self.first_runs))


class Roster:
    def __init__(self, columns: SystemColumns, systems: list[SystemRows], unnamed: int) -> None:
        self.column, self.period = columns.system.name, columns.period
        self.systems, self._are_files = systems, columns.are_files
        names = [system.name for system in systems]
        are_cells = not columns.period and not columns.are_files
        # By its name, what a report calls each.
        self.titles = numbered(names, "System") if are_cells else {name: name for name in names}
        # How many rows name no system.
        self.unnamed = unnamed
        self._shared: dict[tuple[SystemRows, SystemRows], tuple[Sequence[int], Sequence[int]]] = {}

    @property
    def repeated(self) -> int:
        """How many rows are a further run of the same input by the same system."""
        return sum(len(system.rows) - len(system.first_runs) for system in self.systems)

    def baseline(self, name: str | int | None) -> SystemRows:
        """The system of that name, or else the first. A file may go by its path or its stem."""
        if name is None:
            return self.systems[0]
        wanted = str(name).strip().casefold()
        found = [system for system in self.systems if system.name.casefold() == wanted]
        if not found and self._are_files:
            file = wanted.replace("\\", "/").rpartition("/")[2]
            names = ((system, system.name.casefold()) for system in self.systems)
            found = [system for system, own in names if file in (own, own.rpartition(".")[0])]
        if len(found) != 1:
            known = listed([named(system.name) for system in self.systems], most=12, last="or")
            raise InputError(
                f"The baseline {quoted(str(name))} is not in the column {quoted(self.column)}. "
                f"Choose {known}."
            )
        return found[0]

    def shared(self, first: SystemRows, second: SystemRows) -> tuple[Sequence[int], Sequence[int]]:
        """Each system's rows for the inputs that both answer, in one order."""
        if (first, second) not in self._shared:
            self._shared[first, second] = _aligned(first, second)
        return self._shared[first, second]

    def is_paired(self, first: SystemRows, second: SystemRows) -> bool:
        """Whether the larger system answers most of the smaller one's inputs."""
        fewer = min(len(first.first_runs), len(second.first_runs))
        return 2 * len(self.shared(first, second)[0]) > fewer


class RosterReader:
    """Sorts the rows into systems a block at a time, as another pass reads them."""

    def __init__(self, table: Table, columns: SystemColumns) -> None:
        self._table, self._chosen, self._period = table, columns, columns.period
        self.columns = [column.at for column in (columns.system, columns.input) if column]
        self._size = 0
        self._spellings: dict[str, str] = {}
        # Packed, since ids that are kept one by one would slow the reading of the later rows.
        self._inputs: dict[_Names, bytearray] = defaultdict(bytearray)
        self._rows: dict[_Names, array[int]] = defaultdict(partial(array, "I"))
        self._offsets: set[timedelta] = set()
        # The first row whose date cannot be read, and its cell.
        self._no_date: tuple[int, str] | None = None

    def add(self, cells: Sequence[Sequence[str]]) -> None:
        """Take the next rows' cells in `columns`."""
        rows = range(self._size, self._size + len(cells[0]))
        ids = _grouped(cells[0], _ids(cells[1], rows)) if cells[1:] else None
        for cell, own in _grouped(cells[0], rows).items():
            name = self._name(cell, own[0])
            self._rows[name].fromlist(own)
            if ids:
                packed = _AFTER_AN_ID.join(ids[cell]) + _AFTER_AN_ID
                self._inputs[name] += packed.encode(errors="surrogatepass")
        self._size += len(rows)

    @cached_property
    def roster(self) -> Roster:
        """The systems in the order of their first rows, or the periods in the order of time."""
        if self._no_date:
            row, cell = self._no_date
            raise InputError(
                f"{capitalised(self._table.rows.place(row))} has {quoted(cell)}, which cannot be "
                f"read as a date. Write it as in {date_example(self._chosen.date_format)}."
            )
        rows: dict[str, array[int]] = defaultdict(partial(array, "I"))
        packed: dict[str, bytes] = defaultdict(bytes)
        for both, own in self._rows.items():
            # One moment must not fall in two periods.
            name = both.in_utc if len(self._offsets) > 1 else both.as_written
            rows[name] += own
            packed[name] += self._inputs.pop(both, b"")
        names = [name for name in (sorted(rows) if self._period else rows) if name]
        _require_a_few(names, self._chosen.system.name, self._period)
        inputs = cache(InputIds)
        systems = [SystemRows(name, rows[name], inputs(packed.pop(name))) for name in names]
        return Roster(self._chosen, systems, len(rows[""]))

    def _name(self, cell: str, row: int) -> _Names:
        """A cell's system, spelt as it first was, or its period. A blank cell has none."""
        text = cell.strip()
        if not self._period:
            name = self._spellings.setdefault(text.casefold(), text)
            return _Names(name, name)
        if not (moment := read_moment(text, self._chosen.date_format)):
            if normalise(text).meaning not in ("missing", "gap"):
                self._no_date = self._no_date or (row, cell)
            return _Names("", "")
        name = period_name(moment.date(), self._period)
        if (offset := moment.utcoffset()) is not None:
            self._offsets.add(offset)
        if not offset:
            return _Names(name, name)
        return _Names(name, period_name(moment.astimezone(UTC).date(), self._period))


def _ids(cells: Sequence[str], rows: Sequence[int]) -> Sequence[str]:
    """Each row's input, as it is matched. A row that names none has one of its own."""
    keys = id_keys(cells)
    if keys is cells and all(cells):
        return cells
    return [
        key.replace(_AFTER_AN_ID, "\ufffd") or f" {row}"
        for key, row in zip(keys, rows, strict=True)
    ]


def _grouped(cells: Sequence[str], values: Sequence[Value]) -> dict[str, list[Value]]:
    """The values by the cell beside each."""
    if cells and cells.count(cells[0]) == len(cells):
        return {cells[0]: list(values)}
    groups: dict[str, list[Value]] = defaultdict(list)
    # Several times quicker than a loop.
    deque(map(list.append, map(groups.__getitem__, cells), values), maxlen=0)
    return groups


def _require_a_few(names: Sequence[str], column: str, period: Period | None) -> None:
    where, kind = f"The column {quoted(column)}", period or "system"
    if len(names) < 2:
        holds = f"only one {kind}, {quoted(names[0])}" if names else f"no {kind}"
        way_out = "a shorter period" if names and period in ("week", "month") else "another column"
        raise InputError(
            f"{where} holds {holds}, and a comparison needs two. "
            f"Add the rows of another {kind}, or choose {way_out}."
        )
    most = MOST_PERIODS if period else MOST_SYSTEMS
    if len(names) <= most:
        return
    too_many = f"{where} holds {len(names):,} {kind}s, and the limit is {most}."
    if period:
        raise InputError(f"{too_many} Choose a longer period, or leave out the oldest rows.")
    if read_moment(names[0], ANY):
        raise InputError(
            f"{too_many} They look like dates, so group them by day, week or month.",
            flag_hint="Say so with --period.",
        )
    raise InputError(f"{too_many} Choose the column that names each row's model or prompt.")


def _aligned(first: SystemRows, second: SystemRows) -> tuple[Sequence[int], Sequence[int]]:
    if not first.inputs or first.inputs == second.inputs:
        return (first.first_runs, second.first_runs) if first.inputs else ((), ())
    theirs = array("i", map(second.row_of.get, first.inputs, repeat(-1)))
    if -1 not in theirs:
        return first.first_runs, theirs
    both = [row >= 0 for row in theirs]
    return list(compress(first.first_runs, both)), list(compress(theirs, both))
