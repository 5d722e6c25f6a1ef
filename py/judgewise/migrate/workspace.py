"""What a workspace of format 1 or 2 had, under today's Recipe and ids."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.load.plan import Plan
from judgewise.migrate.recipe import kept_recipe
from judgewise.migrate.row_ids import moved_ids, moved_lock, released_ids
from judgewise.migrate.stored import parted
from judgewise.migrate.unkept import unkept_choices
from judgewise.propose.raters import Labelling
from judgewise.ratings.authors import author_id
from judgewise.ratings.edits import Edits
from judgewise.ratings.split import Lock
from judgewise.recipe.choices import Choices, ColumnChoices
from judgewise.recipe.recipe import MeaningChoices, RaterRecipe
from judgewise.rows.fields import fingerprint_of
from judgewise.rows.visibility import reviewed_columns, visible_columns
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.shape.profiles import Profile, found_in


class EarlierSource(TypedDict):
    key: str
    name: str
    added_as: NotRequired[Literal["human", "judge"]]


class EarlierAuthor(TypedDict):
    author: str
    criterion: str
    choices: ColumnChoices


class ReviewedJudge(TypedDict):
    # From 0, and the column's key within that source.
    source: int
    column: str


class ScoredJudge(TypedDict):
    # From 0, and the column's name in that file.
    file: int
    column: str


class Migrated(TypedDict):
    recipe: Choices
    # A rater's id for each judge that was given.
    judges: list[str | None]
    scored: list[str | None]
    # Today's id for each row whose id has changed.
    moved: dict[str, str]
    # By each row's earlier id.
    fingerprints: dict[str, str]
    fields: list[str] | None
    split: Lock | None


def migrated(
    session: Session,
    files: list[Source],
    sources: list[EarlierSource],
    choices: dict[str, Any],
    authors: list[EarlierAuthor],
    edits: Edits,
    fields: list[str] | None,
    split: Lock | None,
    rows: list[str],
    judges: list[ReviewedJudge],
    scored: list[ScoredJudge],
) -> Job[Migrated]:
    """The reading that the workspace had, and what its rows and judges are now called."""
    labelled = sorted({(label["author"], label["criterion"]) for label in edits.get("labels", ())})
    added_as = [source.get("added_as") for source in sources]
    recipe = yield from kept_recipe(session.tables, files, choices, lenient=True)
    if recipe is None:
        own, labelling = parted(choices)[0], Labelling(authors=labelled)
        recipe = yield from unkept_choices(session.tables, files, own, added_as, labelling, rows)
    recipe["raters"] = _with_authors(recipe.get("raters", []), authors)
    plan = yield from session.plan(files, recipe, {})
    made: Migrated = {
        "recipe": recipe,
        "judges": [_reviewed(plan, judge) for judge in judges],
        "scored": [_scored(plan, judge) for judge in scored],
        "moved": {},
        "fingerprints": {},
        "fields": fields,
        "split": split,
    }
    try:
        cells, ids = yield from session.cells(plan)
    except InputError:
        # The page says what is wrong with the ratings, as it did then.
        return made
    new, by = [*map(ids.of, range(len(cells[0].tally.codes)))], _named_by(plan, choices)
    old = yield from released_ids(session.tables, plan, new, by)
    made["moved"] = moved = moved_ids(old, new)
    if split:
        made["split"] = yield from moved_lock(plan, ids, split, old, new, by)
    analysis = yield from session.analysis(files, recipe, {})
    shown = reviewed_columns(analysis) if fields is None else visible_columns(analysis, fields)
    places = yield from ids.rows([moved.get(row, row) for row in rows], len(new))
    made["fingerprints"] = {
        row: fingerprint_of(analysis, places[now], shown)
        for row in rows
        if (now := moved.get(row, row)) in places
    }
    return made


def _with_authors(
    raters: Sequence[RaterRecipe], authors: Sequence[EarlierAuthor]
) -> list[RaterRecipe]:
    records: dict[str, Any] = {rater["id"]: rater for rater in raters}
    for one in authors:
        key = author_id(one["author"], one["criterion"])
        whose = {"id": key, "side": "human", "author": one["author"], "criterion": one["criterion"]}
        said = {
            name: to
            for name, to in one["choices"].items()
            if name in MeaningChoices.__annotations__
        }
        records[key] = records.get(key, whose) | said
    return [*records.values()]


def _named_by(plan: Plan, choices: dict[str, Any]) -> Profile | None:
    """The one column that named the rows."""
    kept = (choices.get("sources") or [{}])[0].get("kept")
    if kept is None:
        return next(iter(plan.dataset.id), None)
    keys = [key for key, guess in kept["columns"].items() if guess["role"] == "id"]
    return next((c for key in keys for c in _columns(plan, 0, key)), None)


def _columns(plan: Plan, source: int, key: str) -> list[Profile]:
    dataset = plan.dataset
    own = found_in(dataset.columns_of(source), key) if 0 <= source < len(dataset.parts) else []
    return [placed for column in own if (placed := dataset.placed(source, column))]


def _reviewed(plan: Plan, judge: ReviewedJudge) -> str | None:
    columns = _columns(plan, judge["source"], judge["column"])
    return next((rater.id for rater in plan.judges if rater.column in columns), None)


def _scored(plan: Plan, judge: ScoredJudge) -> str | None:
    parts = plan.dataset.parts
    wanted = judge["file"], judge["column"]
    ids = (j.id for j in plan.judges if (parts[j.column.source].file, j.column.stem) == wanted)
    return next(ids, None)
