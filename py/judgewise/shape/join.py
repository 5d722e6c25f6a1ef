"""Several files side by side, joined on an id. No row is dropped or multiplied silently."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

from judgewise.base.jobs import Job
from judgewise.base.names import words
from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, quoted
from judgewise.read.repeats import repeats_note
from judgewise.read.table import CONFLICT, Column, ListedRows, Row, Table
from judgewise.shape.dataset import Dataset, SourceTable
from judgewise.shape.join_keys import Pair, Part, in_one_order, key_columns, lost_zeros, same_name
from judgewise.shape.lines import all_rows, id_key
from judgewise.shape.profiles import Profile, profiles
from judgewise.shape.row_ids import ROW_ID, numbered_id, source_hash
from judgewise.shape.spreading import one_cell, spread

# Texts that are the same in any file about the same results.
_SUBJECTS = (["question"], ["query"], ["input"], ["answer"])


def joined(sources: Sequence[SourceTable]) -> Job[Dataset]:
    parts = yield from _in_memory(sources)
    tables, notes = [source.table for source in sources], _own_notes(parts)
    warnings = list(dict.fromkeys(warning for table in tables for warning in table.warnings))

    whole, read = parts[0], [sources[0]]
    keys: list[int] = []
    # The files that were joined alike share a note, which comes before those on their ids.
    joins: dict[str, list[int]] = {}
    first_note = len(notes)
    for given, own in zip(parts[1:], sources[1:], strict=True):
        on = key_columns(whole, given)
        if whole is parts[0]:
            whole, read[0] = _a_row_an_item(whole, read[0], [a for a, _ in on], notes)
        part, source = _a_row_an_item(given, own, [b for _, b in on], notes)
        on = [(_again(a, whole), _again(b, part)) for a, b in on]
        if on:
            pairs, missing, extra = _matched(whole, part, on, notes, joins)
            risks = [*_other_rows_warning(whole, part, pairs)] or _shift_warning(whole, part, on)
            read.append(source._replace(id=on[0][1], missing=missing, extra=extra))
        else:
            pairs = list(zip(whole.rows, part.rows, strict=True))
            risks = [] if in_one_order(whole, part) else [_position_warning(whole, part)]
            read.append(source._replace(id=None))
        warnings += risks
        notes += risks
        keys += _own_key(whole, on)
        whole = _widened(whole, part, _kept_columns(whole, part, pairs, on), pairs)
        yield part.number / len(parts)

    notes[first_note:first_note] = [_joined_note(how, files) for how, files in joins.items()]
    first = read[0]
    if keys and keys[0] < len(first.columns):
        read[0] = first._replace(id=first.columns[keys[0]])
    whole, moved = _with_parts_last(whole)
    own_id = first.id and whole.columns[moved[first.id.at]]
    table = Table(
        _with_roles(whole, [moved[at] for at in keys], own_id),
        ListedRows(whole.rows),
        " + ".join(dict.fromkeys(table.format for table in tables)),
        has_header=any(table.has_header for table in tables),
        notes=notes,
        warnings=warnings,
    )
    columns = _profiles(table, whole)
    return Dataset(table, columns, read, next(c for c in columns if c.role == "id"))


def _in_memory(sources: Sequence[SourceTable]) -> Job[list[Part]]:
    parts = []
    for number, source in enumerate(sources, start=1):
        rows, hashed = (yield from all_rows(source.table)), source_hash(source.source.data)
        numbered: list[Row] = [(*row, numbered_id(hashed, i)) for i, row in enumerate(rows)]
        own = [column._replace(source=number - 1) for column in source.columns]
        parts.append(Part(number, source.table, own, numbered, source.wanted_id))
    return parts


def _a_row_an_item(
    part: Part, source: SourceTable, keys: Sequence[Profile], notes: list[Note]
) -> tuple[Part, SourceTable]:
    # Neither its position nor our own row id can repeat.
    wide, how = spread(part, keys) if keys and keys[0] in part.columns else (part, [])
    if not how:
        return part, source
    notes += how
    row_id = source.id and _again(source.id, wide)
    return wide, source._replace(table=wide.table, columns=wide.columns, id=row_id)


def _again(column: Profile, part: Part) -> Profile:
    """The column, where spreading its file may have moved it."""
    if column in part.columns or column.name == ROW_ID:
        return column
    return next(own for own in part.columns if own.name == column.name)


def _own_notes(parts: Sequence[Part]) -> list[Note]:
    return [
        Note(note.code, f"File {part.number}: {note.text}")
        for part in parts
        for note in (*part.table.notes, *part.table.rows.notes())
    ]


def _own_key(whole: Part, on: Sequence[Pair]) -> list[int]:
    """The position of the column that was joined on, unless that is the row id."""
    return [a.at for a, _ in on[:1] if a.at < len(whole.columns)]


def _with_parts_last(whole: Part) -> tuple[Part, dict[int, int]]:
    """The parts of cells after all the files' own columns, and where each column has gone."""
    order = sorted(whole.columns, key=lambda column: column.within is not None)
    moved = {column.at: at for at, column in enumerate(order)}
    if order == whole.columns:
        return whole, moved
    pick = itemgetter(*moved, -1)
    columns = [
        c._replace(at=moved[c.at], copy_of=None if c.copy_of is None else moved[c.copy_of])
        for c in order
    ]
    table = whole.table._replace(columns=[whole.table.columns[at] for at in moved])
    return whole._replace(table=table, columns=columns, rows=[*map(pick, whole.rows)]), moved


def _joined_note(how: str, files: Sequence[int]) -> Note:
    numbers = listed([str(number) for number in files], most=len(files))
    which = f"Files {numbers} were" if files[1:] else f"File {numbers} was"
    return Note("joined", f"{which} joined {how}.")


def _with_roles(whole: Part, keys: Sequence[int], own_id: Profile | None) -> list[Column]:
    """The joined columns.

    The first file's id names the rows, so that edits stay on them, and no key is a rating.
    """
    files = [column.source for column in whole.columns]
    columns = [*_named_apart(whole.table.columns, files), Column(ROW_ID, "other")]
    for column in whole.columns:
        is_key = (
            column.at in keys and not column.role and "text" not in (column.holds, column.named)
        )
        if is_key or column.role == "id":
            columns[column.at] = columns[column.at]._replace(role="other")
    at = own_id.at if own_id else -1
    columns[at] = columns[at]._replace(role="id")
    return columns


def _profiles(table: Table, whole: Part) -> list[Profile]:
    """Each column's profile, by the name that its own file gives it."""
    stems = [*(column.stem for column in whole.columns), ROW_ID]
    *found, row_ids = profiles(table, stems)
    return [
        *(
            new._replace(
                name=column.name, source=old.source, own_at=old.own_at, copy_of=old.copy_of
            )
            for new, old, column in zip(found, whole.columns, table.columns, strict=False)
        ),
        row_ids,
    ]


def _matched(
    left: Part, right: Part, on: Sequence[Pair], notes: list[Note], joins: dict[str, list[int]]
) -> tuple[list[tuple[Row, Row]], list[str], list[str]]:
    """The pairs of rows, the ids that the later file lacks, and those that it alone has."""
    their_keys = right.keys(*(b for _, b in on))
    # A row whose id is an earlier row's too was exported under its row id.
    exported = {*their_keys}
    both_ids = zip(left.keys(*(a for a, _ in on)), left.rows, strict=True)
    our_keys = [row[-1] if row[-1] in exported else key for key, row in both_ids]
    ours, theirs = _by_key(left, our_keys, notes), _by_key(right, their_keys, notes)
    names = listed([quoted(a.name) for a, _ in on])
    both = ours.keys() & theirs.keys()
    joins.setdefault(f"on {names}; {counted(len(both), 'id')} matched", []).append(right.number)
    missing, extra = ([key for key in side if key not in both] for side in (ours, theirs))
    for alone, where in ((missing, "are missing from"), (extra, "are only in")):
        if alone:
            ids = listed([quoted(key) for key in alone[:8]], total=len(alone))
            text = f"Ids that {where} file {right.number} ({len(alone):,}): {ids}."
            notes.append(Note("unmatched-ids", text))
    if zeros := lost_zeros(ours.keys() - both, theirs.keys() - both):
        notes.append(Note("unmatched-ids", zeros))
    if any(len(ours[key]) != len(theirs[key]) for key in both):
        text = "Some items were run several times, and each run was given the item's one rating."
        notes.append(Note("joined-to-repeats", text))
    return _paired(left, right, on, ours, theirs), missing, extra


def _paired(
    left: Part,
    right: Part,
    on: Sequence[Pair],
    ours: dict[str, list[Row]],
    theirs: dict[str, list[Row]],
) -> list[tuple[Row, Row]]:
    no_right: Row = [""] * (len(right.columns) + 1)
    pairs: list[tuple[Row, Row]] = []
    for key in {**ours, **theirs}:
        no_left = [""] * len(left.columns) + [key]
        for a, b in on if key not in ours else ():
            no_left[a.at] = theirs[key][0][b.at] or no_left[a.at]
        sides = ours.get(key) or [no_left], theirs.get(key) or [no_right]
        for run in range(max(map(len, sides))):
            own, other = (
                rows[0] if len(rows) == 1 else rows[run] if run < len(rows) else blank
                for rows, blank in zip(sides, (no_left, no_right), strict=True)
            )
            if run >= len(sides[0]):
                own = (*own[:-1], f"{own[-1]}.{run + 1}")
            pairs.append((own, other))
    return pairs


def _by_key(part: Part, keys: Sequence[str], notes: list[Note]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for key, row in zip(keys, part.rows, strict=True):
        # A row with no id matches nothing, and is reported under its row id.
        groups.setdefault(key or row[-1], []).append(row)
    # An export's runs of one item have ids of their own, and stay apart.
    if any(column.role == "item" for column in part.columns):
        return groups
    conflicts = {}
    for key, rows in groups.items():
        if len(rows) > 1:
            merged = [one_cell(c, [row[c.at] for row in rows]) for c in part.columns]
            groups[key] = [(*merged, rows[0][-1])]
            conflicts[key] = CONFLICT in merged
    notes += repeats_note(conflicts, f"File {part.number}")
    return groups


def _kept_columns(
    left: Part, right: Part, pairs: Sequence[tuple[Row, Row]], on: Sequence[Pair]
) -> list[Profile]:
    """The later file's columns, less its id, and the text and human labels that it repeats."""
    # A row that only the later file has may lose its text, but never a rating.
    known = [pair for pair in pairs if any(pair[0][1:-1])]
    kept = []
    for column in (c for c in right.columns if all(c != key for _, key in on)):
        rows = pairs if column.could_rate or column.named == "human" else known
        twins = (
            twin.at
            for twin in left.columns
            if same_name(twin, column) and column.role != "reason"
            if all(b[column.at] in ("", a[twin.at]) for a, b in rows)
        )
        twin = next(twins, None)
        if twin is None or (column.could_rate and column.named != "human"):
            kept.append(column._replace(copy_of=twin))
    return kept


def _widened(
    left: Part, right: Part, kept: Sequence[Profile], pairs: Sequence[tuple[Row, Row]]
) -> Part:
    rows: list[Row] = [(*a[:-1], *(b[c.at] for c in kept), a[-1]) for a, b in pairs]
    columns = [*left.table.columns, *(right.table.columns[c.at] for c in kept)]
    moved = [c._replace(at=at) for at, c in enumerate(kept, start=len(left.columns))]
    return Part(1, left.table._replace(columns=columns), left.columns + moved, rows, left.wanted_id)


def _named_apart(columns: Sequence[Column], files: Sequence[int]) -> list[Column]:
    in_files = Counter(
        name for name, _ in {(c.name, f) for c, f in zip(columns, files, strict=True)}
    )

    def apart(name: str, file: int) -> str:
        return f"{name} (file {file + 1})" if in_files[name] > 1 else name

    return [
        c._replace(
            name=apart(c.name, file),
            explains=c.explains and apart(c.explains, file),
            within=c.within and apart(c.within, file),
        )
        for c, file in zip(columns, files, strict=True)
    ]


def _position_warning(left: Part, right: Part) -> Note:
    return Note(
        "joined-by-position",
        f"File {right.number} has no id in common with the first, so its {len(left.rows):,} rows "
        "were matched by position. If either file was sorted or filtered, the figures are wrong. "
        "An id column in both makes it safe.",
    )


def _shift_warning(left: Part, right: Part, on: Sequence[Pair]) -> list[Note]:
    """A warning where one file numbers its rows from 0 and the other from 1."""
    ours, theirs = ({*part.keys(c)} for part, c in zip((left, right), on[0], strict=True))
    size = len(ours)
    if len(theirs) != size or ours ^ theirs != {"0", str(size)}:
        return []
    if ours | theirs != {*map(str, range(size + 1))}:
        return []
    text = (
        f"The ids of file {right.number} start at {int('0' in ours)}, and those of the first at "
        f"{int('0' in theirs)}. If both number the same rows, each was matched with its neighbour "
        "and the figures are wrong. Number them alike."
    )
    return [Note("joined-rows-differ", text)]


def _other_rows_warning(
    left: Part, right: Part, pairs: Sequence[tuple[Row, Row]]
) -> Iterator[Note]:
    """A warning where rows match by id but differ, as when each file numbers its own rows."""
    is_chosen = left.wanted_id is not None or right.wanted_id is not None
    for a, b in product(left.columns, right.columns):
        if a.role is None and b.role is None and same_name(a, b):
            cells = [(x[a.at], y[b.at]) for x, y in pairs if x[a.at] and y[b.at]]
            differ = _rows_that_differ(a, cells, is_chosen=is_chosen)
            if 10 * differ > len(cells):
                yield Note("joined-rows-differ", _how_rows_differ(a, b, differ, len(cells)))
                return


def _rows_that_differ(column: Profile, cells: Sequence[tuple[str, str]], *, is_chosen: bool) -> int:
    """In how many joined rows a column differs, if it is one that names the row."""
    # Beside the id that the user chose, other numbers of the rows may well differ.
    is_id = column.named == "id" and column.unique and not (column.counted and is_chosen)
    if not is_id and words(column.name) not in _SUBJECTS:
        # A column with no telling name is a key only if both files draw on the same values.
        may_be_key = column.unique and column.named is None and not column.could_rate
        if not may_be_key or 2 * len(dict(cells).keys() & dict(cells).values()) <= len(cells):
            return 0
    return sum(x != y and id_key(x).split() != id_key(y).split() for x, y in cells)


def _how_rows_differ(ours: Profile, theirs: Profile, differ: int, rows: int) -> str:
    name, file = quoted(ours.name), theirs.source + 1
    if ours.counted and theirs.counted:
        return (
            f"File {file} has its rows in another order, and {name} only numbers them, so they "
            f"were not joined on it. If {name} does name each result, choose it as the id."
        )
    return (
        f"In {differ:,} of the {counted(rows, 'row')} that match by id, {name} is different in "
        f"file {file}. If the ids name other results there, the figures are wrong."
    )
