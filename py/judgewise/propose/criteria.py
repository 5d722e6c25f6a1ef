"""Columns that rate different things are separate checks."""

from collections.abc import Iterable, Sequence

from judgewise.base.wording import quoted
from judgewise.propose.clues import clue
from judgewise.propose.given import Given
from judgewise.propose.names import words
from judgewise.recipe.recipe import Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


def paired_off(
    dataset: Dataset, humans: Sequence[Profile], judges: Sequence[Profile]
) -> dict[Profile, str | None]:
    """Each column's criterion: "" where all rate one thing, and None where it has no partner."""
    own = dataset.table.columns
    theirs, its = ({own[c.at].criterion for c in side} for side in (humans, judges))
    if its and None not in its and its <= theirs:
        found = {column: own[column.at].criterion for column in (*humans, *judges)}
        return {column: name if name in its else None for column, name in found.items()}
    if not judges:
        return {column: own[column.at].criterion or "" for column in humans}
    stems = {column.stem for column in humans}
    if len(humans) == len(stems) > 1 and stems == {column.stem for column in judges}:
        # Each side's file has the same columns, so their whole names tell the criteria apart.
        return {column: " ".join(words(column.stem)) for column in (*humans, *judges)}
    return _by_names(humans, judges)


def _by_names(humans: Sequence[Profile], judges: Sequence[Profile]) -> dict[Profile, str | None]:
    """A criterion is the words that both sides' names have. The rest name the raters."""
    topics = {column: clue(column.stem).topic for column in (*humans, *judges)}
    everywhere = set.intersection(*(set(topic) for topic in topics.values()))
    judged = {word for judge in judges for word in topics[judge]} - everywhere
    rated = {human: tuple(word for word in topics[human] if word in judged) for human in humans}
    names = sorted({*rated.values()}, key=lambda name: (-len(name), name))
    if len(names) < 2:
        # A judge that does not name what the people rated may have rated something else.
        return (
            {c: "" if {*names[0]} <= {*topics[c]} else None for c in topics}
            if names
            else dict.fromkeys(topics, "")
        )
    for human in (h for h in humans if not rated[h] and {*clue(h.stem).own} - everywhere):
        del rated[human]
    names = [name for name in names if name in rated.values()]
    for judge in judges:
        if (name := next((n for n in names if {*n} <= {*topics[judge]}), None)) is not None:
            rated[judge] = name
    both = {rated[judge] for judge in judges if judge in rated}
    return {c: " ".join(rated[c]) if rated.get(c) in both else None for c in topics}


def _criterion_named(column: Profile, known: Iterable[str]) -> str | None:
    """The longest of the criteria whose words are all in the column's name."""
    said = {*words(column.stem)}
    fitting = (name for name in known if words(name) and said.issuperset(words(name)))
    return max(fitting, key=len, default=None)


def _criterion_followed(given: Given, column: Profile) -> str | None:
    """That of the judge whose next version its file was added as."""
    wanted = given.draft.entries[column.source].get("version_of")
    return next((r.get("criterion", "") for r in given.records.values() if r["id"] == wanted), None)


def criteria_of(
    given: Given, taken: dict[Side, list[Profile]], labelled: Sequence[str]
) -> dict[Profile, str]:
    """A rater keeps its criterion. A new one pairs off, or joins the criterion that it names."""
    columns = [*taken["human"], *taken["judge"]]
    known = {c: given.records[c].get("criterion", "") for c in columns if c in given.records}
    said = {c: own["criterion"] for c in columns if "criterion" in (own := given.own.get(c, {}))}
    if len(known) == len(columns):
        return known | said
    paired = paired_off(given.dataset, taken["human"], taken["judge"])
    if (
        not any(known.values())
        and any(paired.values())
        and (not known or None not in paired.values())
    ):
        known = {c: name for c, name in paired.items() if name is not None}
    known |= said
    names = list(dict.fromkeys(known.values()))
    for column in (column for column in columns if column not in known):
        name = _criterion_named(column, [*names, *labelled])
        if name is None:
            name = _criterion_followed(given, column)
        if (
            name is None
            and column in taken["human"]
            and paired[column] is None
            and not given.records
        ):
            name = " ".join(clue(column.stem).topic)
        elif name is None and names[1:] and "" not in names:
            text = f"Which of the criteria does {quoted(column.name)} rate?"
            given.draft.doubt("criteria", text)
        known[column] = ("" if "" in names or not names else names[0]) if name is None else name
    if not names and len({known[c] for c in taken["judge"]}) == 1 and len({*known.values()}) > 1:
        # People who name no criterion rate what their only judges do.
        return {column: known[column] or known[taken["judge"][0]] for column in columns}
    return known
