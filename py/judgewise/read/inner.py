"""Columns for what stands inside cells: a list in JSON, or JSON in a cell of any table.

They follow the table's own columns, which stay whole and keep their names and positions.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from judgewise.base import limits
from judgewise.base.jobs import Job
from judgewise.base.names import HUMAN_WORDS, JUDGE_WORDS, RATING_WORDS, suggested_role, words
from judgewise.base.notes import Note
from judgewise.base.wording import listed, quoted
from judgewise.read.cells import kind
from judgewise.read.json.parts import Names, is_chat, part_at, paths_in
from judgewise.read.json.text import cell, clean, dotted, held_value
from judgewise.read.replies import is_list, read_reply
from judgewise.read.table import Block, Column, Row, Rows, Table

_MOST_PARTS = 100
_RATED = HUMAN_WORDS | JUDGE_WORDS | (RATING_WORDS - {"a", "as", "is", "y", "result", "value"})
_RATED |= {"vote", "feedback", "assessment", "evaluation", "grader", "rater"}
_GRADES = frozenset(map(str, range(11)))
_STEP_CELLS = 50
_STEP_ROWS = 500


class _Part(NamedTuple):
    parent: int
    # From its first dot.
    path: str
    column: Column


class _Found(NamedTuple):
    """What a path leads to in the sampled rows."""

    cells: list[str]
    is_named_rating: bool


class _Opened(NamedTuple):
    names: Names | None
    # Those seen so far.
    paths: set[str]


def with_inner_columns(table: Table, asked: Iterable[str] = ()) -> Job[Table]:
    """The table with a column for each rating inside its cells, and for each path in `asked`."""
    sample = table.rows.sample()
    parts: list[_Part] = []
    opened: dict[int, _Opened] = {}
    for at, column in enumerate(table.columns):
        cells = [row[at] for row in sample if row[at]]
        if column.role in (None, "human") and (values := (yield from _held(column.name, cells))):
            found, opened[at] = yield from _open(values)
            parts += _offered(at, column.name, found)
    names = {column.name.casefold() for column in table.columns}
    parts = [part for part in parts if part.column.name.casefold() not in names]
    names.update(part.column.name.casefold() for part in parts)
    for name in asked:
        is_new = names.isdisjoint([name.casefold(), dotted(name).casefold()])
        if is_new and (part := (yield from _asked_for(name, table))):
            parts.append(part)
            names.add(part.column.name.casefold())
            if part.parent in opened:
                opened[part.parent].paths.add(part.path)
    if not parts:
        return table
    columns = [*table.columns, *(part.column for part in parts)]
    return table._replace(columns=columns, rows=_InnerRows(table, parts, opened))


def _open(values: Sequence[Any]) -> Job[tuple[dict[str, _Found], _Opened]]:
    spellings: Names = {}
    found = yield from _by_path(values, spellings)
    if len(spellings) <= limits.LABELS:
        return found, _Opened(spellings, set(found))
    # A crowd has too many names, so its ratings go by their place.
    found = yield from _by_path(values, None)
    return found, _Opened(None, set(found))


def _held(name: str, cells: Sequence[str]) -> Job[list[Any]]:
    """The lists and objects in a column of them, unless it holds chats or a judge's replies."""
    if words(name)[-1:] == ["conditions"]:
        # A judge's verdicts on each condition have a table of their own in the answer.
        return []
    opening = dict.fromkeys(text for text in cells if text.startswith(("[", "{")))
    values = []
    for count, text in enumerate(opening, 1):
        if (value := held_value(text)) is not None:
            if isinstance(value, list) and is_chat(value):
                return []
            values.append(value)
        if count % _STEP_CELLS == 0:
            yield 1.0
    # A list of one plain value, as in "[[4]]", is read as that value.
    if not any(isinstance(v, dict) or len(v) > 1 or dict in map(type, v) for v in values):
        return []
    return values if suggested_role(name) == "human" or not _are_replies(cells, values) else []


def _are_replies(cells: Sequence[str], values: Sequence[Any]) -> bool:
    # A list of one verdict comes as that verdict, so a few of those prove nothing among lists.
    first = [text for text in cells[:_STEP_CELLS] if text[0] != "[" or is_list(text)]
    verdicts = sum(text[0] != "[" and bool(read_reply(text).label) for text in first)
    have_verdicts = 2 * verdicts > len(first)
    return have_verdicts and not any(map(_names_a_person, values[:_STEP_CELLS]))


def _names_a_person(value: Any) -> bool:
    return isinstance(value, dict) and "human" in map(suggested_role, value)


def _by_path(values: Sequence[Any], names: Names | None) -> Job[dict[str, _Found]]:
    found: dict[str, _Found] = {}
    for count, value in enumerate(values, 1):
        for path, leaf, is_named in paths_in(value, names):
            if leaf is not None and (path in found or len(found) < limits.COLUMNS):
                found.setdefault(path, _Found([], is_named)).cells.append(cell(leaf))
        if count % _STEP_CELLS == 0:
            yield 1.0
    return found


def _offered(parent: int, name: str, found: dict[str, _Found]) -> list[_Part]:
    """The paths that lead to ratings, and to the reasons for them."""
    ratings = _rating_paths(name, found)
    named = [path for path in ratings if found[path].is_named_rating]
    parts = []
    for path in found if ratings else ():
        owner = next((each for each in named if path.startswith(f"{each}.")), None)
        column = Column(clean(name + path), within=name)
        item, _, key = path.rpartition(".")
        if suggested_role(key) == "reason" and path not in ratings:
            if rating := owner or _first_in(item, ratings):
                reason = column._replace(role="reason", explains=clean(name + rating))
                parts.append(_Part(parent, path, reason))
        elif path in named or (path in ratings and not owner):
            parts.append(_Part(parent, path, column))
    return parts[:_MOST_PARTS]


def _rating_paths(name: str, found: dict[str, _Found]) -> list[str]:
    ratings = [path for path in found if _rates(name, path, found[path])]
    if ratings or suggested_role(name) != "human":
        return ratings
    # In a list that is named for people, several keys may be criteria. One may be a turn.
    graded = [path for path in found if _holds_grades(found[path].cells)]
    return graded if len({path.rpartition(".")[2] for path in graded}) > 1 else []


def _holds_grades(cells: Sequence[str]) -> bool:
    return len({*cells}) > 1 and _GRADES.issuperset(cells)


def _first_in(item: str, paths: Sequence[str]) -> str | None:
    return next((path for path in paths if path.rpartition(".")[0] == item), None)


def _rates(name: str, path: str, found: _Found) -> bool:
    """Whether the path leads to ratings. Numbers and other words need a name that says so."""
    if found.is_named_rating:
        return True
    kinds = [kind(text) for text in found.cells[:_STEP_CELLS]]
    if 2 * kinds.count("verdict") > len(kinds):
        return True
    *steps, last = [name, *(step for step in path[1:].split(".") if not step.isdigit())]
    said = suggested_role(last)
    if 2 * kinds.count("prose") > len(kinds):
        return said in ("judge", "rating") and bool(read_reply(found.cells[0]).label)
    is_rated = any(word.removesuffix("s") in _RATED for word in words(" ".join(steps) or last))
    if said in ("human", "judge"):
        return len(found.cells) == 1 or len(set(found.cells)) > 1
    return is_rated and (said == "rating" or not steps)


def _asked_for(name: str, table: Table) -> Job[_Part | None]:
    """The part that a name such as "judgments.0.decision" leads to, if any row has it."""
    path = dotted(name.strip())
    for at, column in enumerate(table.columns):
        if path.casefold().startswith(f"{column.name.casefold()}."):
            rest = path[len(column.name) :]
            for block in table.rows.blocks([at]):
                if any(part_at(held_value(text), rest) is not None for text in block.cells[0]):
                    return _Part(at, rest, Column(column.name + rest, "other", within=column.name))
                yield block.done
    return None


class _InnerRows:
    """A cell is parsed only when one of its parts is asked for."""

    def __init__(self, table: Table, parts: Sequence[_Part], opened: dict[int, _Opened]) -> None:
        self._rows: Rows = table.rows
        self._names = [column.name for column in table.columns]
        self._parts = parts
        self._opened = opened
        self._asked: dict[int, list[str]] = {}
        for part in (part for part in parts if part.column.role == "other"):
            self._asked.setdefault(part.parent, []).append(part.path)
        self._sample: list[Row] = []
        # Ratings that only the rows below the sample have.
        self._late: list[str] = []

    def sample(self) -> Sequence[Row]:
        self._sample = self._sample or [self._widened(row) for row in self._rows.sample()]
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        width = len(self._names)
        parts = {at: self._parts[at - width] for at in columns if at >= width}
        parents = list({part.parent for part in parts.values()})
        outer = list(dict.fromkeys([*(at for at in columns if at < width), *parents]))
        for block in self._rows.blocks(outer):
            for start in range(0, block.size, _STEP_ROWS):
                given = (column[start : start + _STEP_ROWS] for column in block.cells)
                cells = dict(zip(outer, given, strict=True))
                inside = {at: {t: self._inside(at, t) for t in {*cells[at]}} for at in parents}
                for at, (parent, path, _) in parts.items():
                    cells[at] = [inside[parent][text].get(path, "") for text in cells[parent]]
                size = min(_STEP_ROWS, block.size - start)
                yield Block(size, [cells[at] for at in columns], block.done)

    def row(self, index: int) -> Row:
        return self._widened(self._rows.row(index))

    def place(self, index: int) -> str:
        return self._rows.place(index)

    def notes(self) -> Sequence[Note]:
        if not self._late:
            return self._rows.notes()
        text = (
            f"Only later rows have {listed([quoted(name) for name in self._late], most=5)}. "
            "To use such a column, name it, or move a row that has it to the top."
        )
        return [*self._rows.notes(), Note("late-ratings", text)]

    def _widened(self, row: Row) -> Row:
        inside = {at: self._inside(at, row[at]) for at in {part.parent for part in self._parts}}
        return (*row, *(inside[at].get(path, "") for at, path, _ in self._parts))

    def _inside(self, at: int, text: str) -> dict[str, str]:
        """One cell's parts, by their paths. A rating that has no column is kept for the note."""
        if (value := held_value(text)) is None:
            # The JSON reader gives a list of one plain value as that value.
            return {".0": text}
        cells = {path: cell(part_at(value, path)) for path in self._asked.get(at, ())}
        if opened := self._opened.get(at):
            for path, leaf, is_named in paths_in(value, opened.names):
                cells.setdefault(path, cell(leaf))
                if leaf is not None and path not in opened.paths:
                    opened.paths.add(path)
                    if _rates(self._names[at], path, _Found([cells[path]], is_named)):
                        self._late.append(clean(self._names[at] + path))
        return cells
