"""What a new rater's values seem to mean, where that is not what their words say."""

from collections.abc import Sequence

from judgewise.base.labels import PLAIN_VERDICTS, normalise
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import has_word
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.read.cells import kind
from judgewise.read.label_sets import labels_in
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_PAIR_CODES = {
    frozenset("012"): {"1": "a", "2": "b", "0": "tie"},
    frozenset("123"): {"1": "a", "2": "b", "3": "tie"},
}
_CELLS_LOOKED_AT = 200


def with_proposed_meanings(
    given: Given, records: dict[Profile, RaterRecipe]
) -> dict[Profile, RaterRecipe]:
    for criterion in dict.fromkeys(record.get("criterion") for record in records.values()):
        own = {c: record for c, record in records.items() if record.get("criterion") == criterion}
        if new := [column for column in own if column not in given.records]:
            _follow_the_export(given, own, new)
            _follow_an_order(given, own, new)
            _flip_faults(given, own, new)
            _read_as_pairs(given, own, new)
            _read_as_sets(given, own)
    return records


def holds_sets(dataset: Dataset, column: Profile) -> bool:
    """Whether some cells hold several labels in words, of which others hold one alone."""
    if column.content_type != "labels" and not column.holds_lists:
        return False
    cells = {row[column.at] for row in dataset.table.rows.sample()[:_CELLS_LOOKED_AT]}
    found = [labels_in(cell) for cell in cells]
    several = [labels for labels in found if labels[1:]]
    if not several or any(kind(label) != "word" for labels in several for label in labels):
        return False
    alone = {labels[0] for labels in found if len(labels) == 1}
    are_distinct = all(len({*labels}) == len(labels) for labels in several)
    return are_distinct and any(alone.intersection(labels) for labels in several)


def _is_turned(column: Profile, record: RaterRecipe) -> bool:
    """Whether the user has said which way is good in the column."""
    said = {normalise(x).text for x, to in record.get("labels", {}).items() if to != "missing"}
    return "flip" in record or bool(said & column.labels)


def _follow_the_export(
    given: Given, records: dict[Profile, RaterRecipe], new: Sequence[Profile]
) -> None:
    """People who write 1, yes or the judge's own words may well mean what it does by them."""
    people = {column: record for column, record in records.items() if record["side"] == "human"}
    if any(
        (c.labels and not c.labels & PLAIN_VERDICTS) or _is_turned(c, r) for c, r in people.items()
    ):
        return
    for column in (c for c in new if c not in people and not _is_turned(c, records[c])):
        declared, record = given.dataset.table.columns[column.at], records[column]
        if declared.meanings:
            record["labels"] = {**dict(declared.meanings), **record.get("labels", {})}
        if declared.low_is_good:
            record["flip"] = True


def _follow_an_order(
    given: Given, records: dict[Profile, RaterRecipe], new: Sequence[Profile]
) -> None:
    """A data frame may know the order of its grades."""
    declared = (given.dataset.table.columns[column.at].order for column in records)
    if order := next(filter(None, declared), None):
        for column in new:
            records[column].setdefault("order", list(order))


def _flip_faults(given: Given, records: dict[Profile, RaterRecipe], new: Sequence[Profile]) -> None:
    """Under a name for a fault, "yes" is likely a failure."""
    has_verdicts = any(c.content_type == "verdicts" or "threshold" in r for c, r in records.items())
    suspects = [
        column
        for column in new
        if column.content_type in ("verdicts", "numbers", "replies")
        and column.declared_role != "judge"
        if any(word.startswith((*group("fault"),)) for word in words(column.stem))
        if not has_word(column.stem, "negation") and PLAIN_VERDICTS.isdisjoint(column.labels)
    ]
    if has_verdicts and suspects and not any(_is_turned(c, r) for c, r in records.items()):
        for column in suspects:
            records[column]["flip"] = True
        names = listed([quoted(column.name) for column in suspects], most=4)
        text = f"Does “yes” or a high number mean a failure in {names}? The name suggests a fault."
        given.draft.doubt("direction", text)


def _read_as_pairs(
    given: Given, records: dict[Profile, RaterRecipe], new: Sequence[Profile]
) -> None:
    """Three numbers beside two outputs may say which of them won."""
    labels = frozenset().union(*(column.labels for column in records))
    said = ("same", "labels", "order", "scale", "threshold")
    if labels not in _PAIR_CODES or any(
        key in record for record in records.values() for key in said
    ):
        return
    others = [column for column in given.dataset.columns if column not in records]
    outputs = {pair_verdict(" ".join(words(c.stem)).removesuffix(" id")): c for c in others}
    if "a" in outputs and "b" in outputs:
        for column in new:
            records[column]["same"] = _PAIR_CODES[labels]
        given.draft.doubt(
            "pairs",
            f"Do {listed(sorted(labels))} say which of {quoted(outputs['a'].name)} and "
            f"{quoted(outputs['b'].name)} is better, or are they grades?",
        )


def _read_as_sets(given: Given, records: dict[Profile, RaterRecipe]) -> None:
    if any(holds_sets(given.dataset, column) for column in records):
        for record in records.values():
            record.setdefault("sets", True)
