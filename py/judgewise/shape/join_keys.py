"""Which columns of two files name the same rows."""

from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple, TypeAlias

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.names import words
from judgewise.base.wording import counted, quoted
from judgewise.read.table import SAMPLE_ROWS, Row, Table
from judgewise.recipe.choices import ColumnName, NeedsChoice
from judgewise.shape.lines import id_key
from judgewise.shape.profiles import Profile, matching
from judgewise.shape.row_ids import ROW_ID

# A column of the earlier files, and its partner in the later one.
Pair: TypeAlias = tuple[Profile, Profile]

_MOST_TRIED = 8


class Part(NamedTuple):
    """One file in memory. Every row ends in its row id."""

    number: int
    table: Table
    columns: list[Profile]
    rows: list[Row]
    wanted_id: ColumnName | None

    def keys(self, *columns: Profile) -> list[str]:
        """Each row's key, which is empty where it has no id in the first of the columns."""
        keys = [id_key(row[columns[0].at]) for row in self.rows]
        for column in columns[1:]:
            both = zip(keys, self.rows, strict=True)
            keys = [key and f"{key} / {id_key(row[column.at])}" for key, row in both]
        return keys


def key_columns(left: Part, right: Part) -> list[Pair]:
    """The id, and the columns that tell its repeats apart. Empty where only position is left."""
    ours, theirs = _candidates(left, right), _candidates(right, left)
    is_chosen = left.wanted_id is not None or right.wanted_id is not None
    own_ids = Profile(len(left.columns), ROW_ID, "id", "id", "text", frozenset(), True, ROW_ID, 0)
    pairs = [(a, b) for a in [*ours, own_ids] for b in theirs]
    named = any(map(_names_items, ours)) and any(map(_names_items, theirs))
    if not named and not (is_chosen and ours and theirs):
        pairs += _unnamed_pairs(left, right)

    if best := _best_pair(left, right, pairs):
        best = best if is_chosen else _surer_than_numbers(left, right, best)
        return _with_its_model(left, right, _with_further_keys(left, right, [best]))
    if leading := _leading_columns(left, right):
        # To match by position keeps the columns' numbers.
        return [] if _equal_row_by_row(left, right, leading) else leading
    return _by_position(left, right, ours, theirs)


def _best_pair(left: Part, right: Part, pairs: Sequence[Pair]) -> Pair | None:
    our_keys, their_keys = (cache(lambda c, part=part: {*part.keys(c)}) for part in (left, right))
    shared = {(a, b): len(our_keys(a) & their_keys(b) - {""}) for a, b in pairs}
    most = max(shared.values(), default=0)
    # A tool's own numbering overlaps any other by chance, so the user's ids come first.
    return max(
        (pair for pair in pairs if 2 * shared[pair] >= most > 0),
        key=lambda pair: (same_name(*pair), sum(c.role is None for c in pair), shared[pair]),
        default=None,
    )


def _leading_columns(left: Part, right: Part) -> list[Pair]:
    """All but the last column, where they name the rows of files with no header, as in qrels."""
    alike = len(left.columns) == len(right.columns) > 2
    if not alike or left.table.has_header or right.table.has_header:
        return []
    leading = zip(left.columns[:-1], right.columns[:-1], strict=True)
    # One file's "Q0" may be another's "0".
    keys = [(a, b) for a, b in leading if len(a.labels) != 1 or a.labels & b.labels]
    if not any(a.holds == "text" or len(a.labels) > limits.LABELS for a, _ in keys):
        return []
    own, other = zip(*keys, strict=True)
    shared = {*left.keys(*own)} & {*right.keys(*other)}
    return keys if 10 * len(shared) >= 9 * min(len(left.rows), len(right.rows)) else []


def in_one_order(left: Part, right: Part) -> bool:
    """Whether their leading columns show that the files' rows match by position."""
    keys = _leading_columns(left, right)
    return bool(keys) and _equal_row_by_row(left, right, keys)


def _equal_row_by_row(left: Part, right: Part, keys: Sequence[Pair]) -> bool:
    return all(left.keys(a) == right.keys(b) for a, b in keys)


def _with_its_model(left: Part, right: Part, keys: list[Pair]) -> list[Pair]:
    """The keys and the model, where rows with one id have the same answer only if that agrees."""
    models, answers = (
        [
            (a, b)
            for a in left.columns
            if a.is_called(*names)
            for b in right.columns
            if same_name(a, b)
        ]
        for names in (("model", "model name"), ("answer", "response", "output"))
    )
    if not models or not answers or models[0] in keys:
        return keys

    def matches(*more: Pair) -> int:
        own, other = zip(*keys, *more, strict=True)
        return len({*left.keys(*own)} & {*right.keys(*other)})

    model, answer = models[0], answers[0]
    either = max(matches(model), matches(answer))
    explains = 10 * matches(model, answer) >= 9 * either > 0
    return [*keys, model] if explains and either < matches() else keys


def _surer_than_numbers(left: Part, right: Part, best: Pair) -> Pair:
    """The better key, where the ids only number the rows and so would match even after a sort."""
    if not (_counts_up(left, best[0]) and _counts_up(right, best[1])):
        return best
    for a, b in _unnamed_pairs(left, right):
        ours, theirs = left.keys(a), right.keys(b)
        # A rank, or a place in a shuffle, is only the row numbers in another order.
        ranks = len({*ours} - {*left.keys(best[0])}) < 2
        reordered = ours != theirs and sorted(ours) == sorted({*theirs} - {""})
        if same_name(a, b) and reordered and not ranks:
            return a, b
    return best


def _by_position(
    left: Part, right: Part, ours: Sequence[Profile], theirs: Sequence[Profile]
) -> list[Pair]:
    """No key, where it is fair to match the rows by position. Otherwise raises a question."""
    if not (ours and theirs) and len(left.rows) == len(right.rows):
        if _blank_rows_differ(left, right):
            raise _no_id(
                f"File {right.number} and the first have blank rows in different places, and share "
                "no id column. Write n/a in a row that has no label."
            )
        if _numbered_differently(left, right):
            raise _no_id(
                f"File {right.number} and the first have different row numbers in their first "
                "columns, so one was sorted or filtered, and they share no id column."
            )
        return []
    if ours and theirs:
        examples = [
            f"{quoted(c.name)} in file {part.number} begins {quoted(part.rows[0][c.at])}"
            for part, c in ((left, ours[0]), (right, theirs[0]))
            if part.rows
        ]
        zeros = lost_zeros({*left.keys(ours[0])}, {*right.keys(theirs[0])})
        problem = f"The files have no id in common: {', and '.join(examples)}."
        if zeros:
            raise NeedsChoice("id", f"{problem} {zeros}", flag_hint="")
        raise _no_id(problem)
    raise _no_id(
        f"File {right.number} has {counted(len(right.rows), 'row')} against "
        f"{len(left.rows):,}, and the files share no id column, so rows cannot be matched."
    )


def chosen_id(columns: Sequence[Profile], wanted: ColumnName | None) -> list[Profile]:
    """The chosen id column, where this file has it."""
    try:
        return [] if wanted is None else matching(columns, wanted)[:1]
    except InputError:
        return []


def lost_zeros(ours: Set[str], theirs: Set[str]) -> str:
    """The cause and the way out, where ids would match but for their leading zeros."""
    a, b = ({key.lstrip("0") for key in keys if key.isdecimal()} for keys in (ours, theirs))
    if not a & b:
        return ""
    return (
        "Some ids differ only in leading zeros, which a spreadsheet drops. "
        "Write them alike in both files."
    )


def same_name(a: Profile, b: Profile) -> bool:
    return a.name.strip().casefold() == b.name.strip().casefold()


def _no_id(problem: str) -> NeedsChoice:
    return NeedsChoice(
        "id",
        f"{problem} Give both files a column that names each row in the same way.",
        flag_hint="Name it with --id.",
    )


def _candidates(part: Part, other: Part) -> list[Profile]:
    named = [c for c in part.columns if c.role in ("id", "item") or c.named == "id"]
    first = part.columns[0]
    unnamed = not part.table.has_header and len(part.columns) > 1
    rates = first.holds in ("verdicts", "replies") or 2 * len({*part.keys(first)}) <= len(part.rows)
    # An id that is chosen in one file is looked for under the same name in the other.
    names = [part.wanted_id, *(column.name for column in chosen_id(other.columns, other.wanted_id))]
    chosen = [column for name in names for column in chosen_id(part.columns, name)]
    return chosen[:1] or named or ([first] if unnamed and not rates else [])


def _names_items(column: Profile) -> bool:
    """Whether the column names the rows. A "user_id" that repeats names something else."""
    return column.unique or column.role is not None or len(words(column.stem)) == 1


def _unnamed_pairs(left: Part, right: Part) -> list[Pair]:
    """Columns that name the same rows, though they are not called ids."""
    if len(left.columns) == 1 or len(right.columns) == 1:
        return []
    ours, theirs = (
        [c for c in part.columns if c.unique and c.role != "other" and not _rates(c)][:_MOST_TRIED]
        for part in (left, right)
    )

    return [(a, b) for a in ours for b in theirs if _name_the_same_rows(left, right, a, b)]


def _name_the_same_rows(left: Part, right: Part, a: Profile, b: Profile) -> bool:
    if a.holds == "numbers" and _counts_up(left, a) and _counts_up(right, b):
        return False
    if same_name(a, b) and left.table.has_header:
        return True
    # Any column of numbers overlaps a numbering by chance.
    leads = all(c.named == "id" or c.at == 0 for c in (a, b))
    if not leads and "numbers" in (a.holds, b.holds):
        return False
    keys = {*left.keys(a)} & {*right.keys(b)} - {""}
    return 10 * len(keys) >= 9 * min(len(left.rows), len(right.rows))


def _rates(column: Profile) -> bool:
    whole = column.holds != "numbers" or all(label.isdecimal() for label in column.labels)
    named = {column.named, column.role} & {"human", "judge", "rating", "count", "reason"}
    if column.is_called("model", "model name") and column.role is None:
        named = set()
    return bool(named) or column.holds in ("verdicts", "replies") or not whole


def _counts_up(part: Part, column: Profile) -> bool:
    """Whether it holds row numbers in order, which say no more than position does."""
    keys = [id_key(row[column.at]) for row in part.rows[:SAMPLE_ROWS]]
    return any(keys == [str(start + at) for at in range(len(keys))] for start in (0, 1))


def _with_further_keys(left: Part, right: Part, keys: list[Pair]) -> list[Pair]:
    """The keys, and more where a question's id comes once for each model that answered it."""
    own, other = zip(*keys, strict=True)
    twins = [
        (a, b)
        for a in left.columns
        for b in right.columns
        if same_name(a, b) and a not in own and left.table.has_header
        if not _rates(a) and not _rates(b) and "other" not in (a.role, b.role)
    ]
    if not twins:
        return keys
    before = [{*left.keys(*own)}, {*right.keys(*other)}]
    if len(before[0]) == len(left.rows) and len(before[1]) == len(right.rows):
        return keys
    # A name, such as the model's, is a surer key than a text.
    for a, b in sorted(twins, key=lambda pair: pair[0].holds == "text")[:_MOST_TRIED]:
        ours, theirs = {*left.keys(*own, a)}, {*right.keys(*other, b)}
        parts_repeats = len(ours) > len(before[0]) or len(theirs) > len(before[1])
        if parts_repeats and len(ours & theirs) >= len(before[0] & before[1]):
            return _with_further_keys(left, right, [*keys, (a, b)])
    return keys


def _numbered_differently(left: Part, right: Part) -> bool:
    """Whether the files' data frame row numbers differ, which shows that rows have moved."""
    a, b = left.columns[0], right.columns[0]
    if a.role != "other" or b.role != "other" or not same_name(a, b):
        return False
    return left.keys(a) != right.keys(b) and not (_counts_up(left, a) and _counts_up(right, b))


def _blank_rows_differ(left: Part, right: Part) -> bool:
    """Whether skipped blank rows differ. In a file of one column, they are empty cells."""
    gapped = [
        len(part.columns) == 1 and any(n.code == "blank-rows" for n in part.table.rows.notes())
        for part in (left, right)
    ]
    if not all(gapped):
        return any(gapped)
    ours, theirs = (
        [
            int(part.table.rows.place(at).split()[-1].replace(",", ""))
            for at in range(len(part.rows))
        ]
        for part in (left, right)
    )
    return len({a - b for a, b in zip(ours, theirs, strict=True)}) > 1
