"""What may be shown. Every view and export gets a row's cells from here, and from nowhere else.

- A test row is shown to nobody. Only `analysis.whole` gives one, to be labelled or judged.
- A rater or a judge sees only the ticked fields, and a rater none that tells a row's system.
- What the user wrote of a test row is not among `analysis.edits`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from judgewise.base.jobs import Job
from judgewise.load.plan import Criterion, Plan
from judgewise.propose.fields import (
    UNKNOWN_ORIGIN,
    ProposedField,
    field_name,
    fields,
    offered_columns,
)
from judgewise.propose.pairs import naming_a_pairs_systems
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits, row_labels
from judgewise.ratings.pairing import reference
from judgewise.ratings.quotations import quotations, without
from judgewise.ratings.rating import Missing
from judgewise.ratings.split import TEST
from judgewise.ratings.thresholds import Cutter
from judgewise.read.table import Row, Table
from judgewise.recipe.choices import Recipe
from judgewise.shape.profiles import Profile

_ROWS_OF_A_SYSTEM = 20

_field_lists: WeakKeyDictionary[Cutter, tuple[Recipe, list[ProposedField]]] = WeakKeyDictionary()


class HiddenRowError(LookupError):
    """A view asked for a test row. That is our fault, and an error is better than a leak."""


def row_cells(analysis: Analysis, index: int) -> Row:
    if analysis.hidden(index):
        raise HiddenRowError
    return analysis.dataset.table.rows.row(index)


def open_cells(
    analysis: Analysis, places: Sequence[int]
) -> Iterator[tuple[list[tuple[int, Row]], float]]:
    """Some columns of the open rows, by block: each row's index and cells, and the progress."""
    start = 0
    for block in analysis.dataset.table.rows.blocks(places):
        rows = enumerate(zip(*block.cells, strict=True), start)
        yield [row for row in rows if not analysis.hidden(row[0])], block.done
        start += block.size


def first_open_rows(plan: Plan, parts: bytes | None, most: int) -> list[tuple[int, Row]]:
    """For a reading with no Analysis yet. While each row's side is unknown, there are none."""
    rows = () if parts is None else enumerate(plan.dataset.table.rows.sample())
    return list(islice(((at, row) for at, row in rows if not parts or parts[at] != TEST), most))


def common_values(
    table: Table, at: int, longest: int, locked: Analysis | None
) -> Job[Counter[str]]:
    """The cells of a source's column, less any that only the test rows of `locked` have."""
    found: Counter[str] = Counter()
    for block in table.rows.blocks([at]):
        found.update(cell for cell in block.cells[0] if len(cell) <= longest)
        yield block.done
    if not locked:
        return found
    # Once it is reshaped, a source's cell may stand in any column.
    sides: dict[bool, set[str]] = {True: set(), False: set()}
    start = 0
    for block in locked.dataset.table.rows.blocks([c.at for c in locked.dataset.columns]):
        for row, cells in enumerate(zip(*block.cells, strict=True), start):
            sides[locked.hidden(row)].update(filter(found.__contains__, cells))
        start += block.size
        yield block.done
    return Counter(
        {cell: n for cell, n in found.items() if cell in sides[False] or cell not in sides[True]}
    )


def without_test_rows(analysis: Analysis, prompt: str) -> Job[str]:
    """A prompt, less the text of any test row that it quotes."""
    found = (yield from quotations(analysis.plan, [prompt])) if analysis.split else {}
    texts = {text for row in found if analysis.hidden(row) for text in found[row]}
    return without(prompt, texts, "[a test row's text]")


def labelled_test_rows(analysis: Analysis) -> set[str]:
    """The ids of the test rows that have a label from the page."""
    every, still_open = (row_labels(side.edits) for side in (analysis.whole, analysis))
    return {one["row"] for one in every} - {one["row"] for one in still_open}


def without_test_remarks(analysis: Analysis, edits: Edits) -> Edits:
    """The edits for an export, which needs a test row's label and not its note or tags."""
    locked, labels = labelled_test_rows(analysis), edits.get("labels", ())
    return {
        **edits,
        "labels": [{**o, "note": "", "tags": []} if o["row"] in locked else o for o in labels],
    }


def field_list(analysis: Analysis) -> list[ProposedField]:
    """Each column that could be shown, with why it is held back by default, if it is."""
    # Every row that is opened asks. A Cutter lasts for as long as the cells and their meanings.
    cutter, recipe = analysis.whole.checks[0].cutter, analysis.plan.recipe
    if cutter not in _field_lists or _field_lists[cutter][0] != recipe:
        _field_lists[cutter] = recipe, _field_list(analysis)
    return [*_field_lists[cutter][1]]


def _field_list(analysis: Analysis) -> list[ProposedField]:
    sampled = range(len(analysis.dataset.table.rows.sample()))
    raters = []
    # Every row counts, so that a lock changes no field.
    for check in analysis.whole.checks:
        patterns = map(check.pattern, sampled[: len(check.tally.codes)])
        for said in zip(*((reference(p), *p.judges) for p in patterns), strict=True):
            raters.append([None if isinstance(rating, Missing) else rating for rating in said])
    return fields(analysis.plan, raters, telling_the_system(analysis))


def visible_columns(analysis: Analysis, confirmed: Sequence[str] | None = None) -> list[Profile]:
    """The ticked fields: those that the user confirmed, or else the default."""
    if confirmed is None:
        return [column for column, why in field_list(analysis) if not why]
    return [column for column in offered_columns(analysis.plan) if field_name(column) in confirmed]


def blind_columns(analysis: Analysis, confirmed: Sequence[str] | None) -> list[Profile]:
    """The ticked fields that a person may see while they label."""
    telling = telling_the_system(analysis)
    return [column for column in visible_columns(analysis, confirmed) if column not in telling]


def reviewed_columns(analysis: Analysis) -> list[Profile]:
    """The text for which a correction or a review counts, since Rows shows it unticked too."""
    return [column for column, why in field_list(analysis) if why in ("", UNKNOWN_ORIGIN)]


def telling_the_system(analysis: Analysis) -> list[Profile]:
    """The columns that some system lacks, or that hold one value for each, as a model's name."""
    roster, rows = analysis.roster, analysis.dataset.table.rows
    if not roster or roster.period:
        return naming_a_pairs_systems(analysis.plan)
    spread = (s.rows[:: len(s.rows) // _ROWS_OF_A_SYSTEM or 1] for s in roster.systems)
    samples = [[*map(rows.row, own)] for own in spread if len(own) > 1]

    def tells(column: Profile) -> bool:
        values = [{row[column.at].strip().casefold() for row in own} for own in samples]
        differ = len(set().union(*values)) > 1
        return differ and ({""} in values or all(len(own) == 1 for own in values))

    return list(filter(tells, offered_columns(analysis.plan)))


def remark_places(plan: Plan) -> set[int]:
    """The texts that a rater is not shown by default, since a judge may have written them."""
    held_back = [column for column, why in fields(plan, ()) if why] if plan.judges else []
    return {
        c.at
        for c in held_back
        if c.content_type in ("text", "replies") and c not in plan.dataset.id
    }


def verdict_places(plan: Plan, criterion: Criterion) -> set[int]:
    """The columns that tell what its judges said, with the cells that those are parts of."""
    judges = [*criterion.judges, *criterion.swapped]
    own = [c for judge in judges for c in (judge.column, *judge.reasons, judge.conditions) if c]
    # Beside a known person, other ratings are likely to be other judges'.
    own += plan.unused_ratings if criterion.humans else ()
    found = {column.at for column in own} | {c.within for c in own if c.within is not None}
    return found | {column.at for column in plan.dataset.columns if column.within in found}
