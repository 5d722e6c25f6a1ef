"""What the readers of tools' exports share: one row an item, with a role for each column."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL, PASS
from judgewise.base.notes import ReadingNote
from judgewise.read import bounds
from judgewise.read.json.text import cell, clean, flatten
from judgewise.read.keyed import KeyedRows
from judgewise.read.table import Column, DeclaredRole, Provenance, Row, Table

ExportRow: TypeAlias = dict[Column, str]

_ORDER: tuple[DeclaredRole | None, ...] = (
    "id",
    "item",
    "human",
    "judge",
    None,
    "text",
    "reason",
    "other",
)
_STEP_ROWS = 100
_TOKENS = ("input", "output", "prompt", "completion", "cache_creation_input", "cache_read_input")


class Export:
    def __init__(self, tool: str, noun: str) -> None:
        self.rows: list[ExportRow] = []
        self.notes: list[ReadingNote] = []
        self._tool = tool
        self._noun = noun
        self._columns: dict[Column, None] = {}
        self._broken: list[tuple[ExportRow, str]] = []

    @property
    def columns(self) -> list[Column]:
        return list(self._columns)

    def add(self, cells: ExportRow, done: float = 0, *, broken: str = "") -> Job[None]:
        """Add a row. `broken` is why the run gave the judges nothing to judge."""
        self.rows.append(cells)
        self._columns.update(dict.fromkeys(cells))
        bounds.check_rows(len(self.rows))
        bounds.check_columns(len(self._columns))
        if broken:
            self._broken.append((cells, broken))
        if len(self.rows) % _STEP_ROWS == 0:
            yield done

    def change(self, changed: Mapping[Column, Column]) -> None:
        """Give columns other names or roles."""
        if changed:
            self._columns = {changed.get(column, column): None for column in self._columns}
            for row in self.rows:
                for column in changed.keys() & row.keys():
                    row[changed[column]] = row.pop(column)

    def set_aside(self, is_plain_check: Callable[[str], bool]) -> None:
        """Take the role of judge from plain checks, where a model judged."""
        judges = [column for column in self._columns if column.declared_role == "judge"]
        plain = [column for column in judges if is_plain_check(column.name)]
        if len(plain) < len(judges):
            self.change({column: Column(column.name, "other") for column in plain})

    def table(self, format_name: str, *, variables: str = "data") -> Table:
        """The finished table. `variables` is what the tool calls the user's own fields."""
        if not self.rows:
            raise InputError(
                f"This {self._tool} export holds no {self._noun}s. "
                "Export it again once the run has results."
            )
        judges = [column for column in self._columns if column.declared_role == "judge"]
        for cells, why in self._broken:
            cells.update({column: crash(why) for column in judges if not cells.get(column)})
        rows: KeyedRows[Column] = KeyedRows(self._noun)
        for number, cells in enumerate(self.rows, 1):
            rows.add(cells, number)
        used = [c for c in self._columns if c in judges or any(row.get(c) for row in self.rows)]
        rows.keys = sorted(
            used or self._columns, key=lambda column: _ORDER.index(column.declared_role)
        )
        taken = {column.name for column in rows.keys if column.declared_role}
        columns = [
            c._replace(
                name=clean(f"{variables}." * (not c.declared_role and c.name in taken) + c.name)
            )
            for c in rows.keys
        ]
        return Table(columns, rows, format_name, notes=self.notes)


def judged(name: str, verdict: str, reason: Any = None, score: Any = None) -> ExportRow:
    """A judge's three columns."""
    return {
        Column(name, "judge"): verdict,
        Column(f"{name} reason", "reason", name): cell(reason),
        Column(f"{name} score", "other"): cell(score),
    }


def variables(values: Any) -> ExportRow:
    """The user's own fields, under their bare keys."""
    return {Column(name): text for name, text in flatten(mapping(values)).items()}


def crash(why: Any) -> str:
    return f"[ERROR] {cell(why).strip()[:300]}".rstrip()


def tokens_used(usage: Any) -> int:
    """The tokens of one request and its reply, under either provider's names."""
    counts = (mapping(usage).get(f"{kind}_tokens") for kind in _TOKENS)
    return sum(count for count in counts if isinstance(count, int))


def provenance(
    models: Collection[str], prompt_hash: str, tokens: Collection[int], rows: int
) -> Provenance:
    """`tokens` are those of each request."""
    model = ", ".join(sorted({*models} - {""}))
    return Provenance(model or None, prompt_hash or None, sum(tokens) / rows or None)


def pass_or_fail(passed: Any) -> str:
    return PASS if passed is True else FAIL if passed is False else ""


def numbered(name: str, counts: dict[str, int]) -> str:
    """The name, with a number from its second use on."""
    counts[name] = counts.get(name, 0) + 1
    return name if counts[name] == 1 else f"{name} {counts[name]}"


def mapping(value: Any) -> dict[str, Any]:
    """The value if it is an object, or else an empty one: an edited export may hold anything."""
    return value if isinstance(value, dict) else {}


def objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def message_text(content: Any) -> str:
    """Text, a list of parts, or a chat's messages, as text."""
    if not objects(content):
        return cell(content or None)
    lines = []
    for part in objects(content):
        text = cell(part["text"]) if "text" in part else message_text(part.get("content"))
        if text:
            named = "role" in part and len(content) > 1
            lines.append(f"{cell(part['role'])}: {text}" if named else text)
    return "\n".join(lines)


def rows_of(table: Table) -> Iterator[tuple[Row, float]]:
    """Every row of a flat export, with the share read."""
    for block in table.rows.blocks(range(len(table.columns))):
        for row in zip(*block.cells, strict=True):
            yield row, block.done


def records_of(table: Table) -> Iterator[tuple[dict[str, str], float]]:
    names = [column.name for column in table.columns if column.declared_role != "other"]
    kept = [at for at, column in enumerate(table.columns) if column.declared_role != "other"]
    counts: dict[str, int] = {}
    names = [numbered(name, counts) for name in names]
    for row, done in rows_of(table):
        yield {name: row[at] for name, at in zip(names, kept, strict=True)}, done


def reshaped(source: Table, table: Table) -> Table:
    """The table made from a flat export, with all that was noted while that was read."""
    notes: Sequence[ReadingNote] = [*source.notes, *source.rows.notes(), *table.notes]
    name = f"{table.format} {source.format}"
    return table._replace(format=name, notes=notes, sheets=source.sheets, sheet=source.sheet)
