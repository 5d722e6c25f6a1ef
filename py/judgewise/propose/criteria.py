"""Columns that rate different things are separate checks."""

from collections.abc import Iterable, Sequence

from judgewise.propose.clues import clue
from judgewise.propose.names import words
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


def criterion_named(column: Profile, known: Iterable[str]) -> str | None:
    """The longest of the criteria whose words are all in the column's name."""
    said = {*words(column.stem)}
    fitting = (name for name in known if words(name) and said.issuperset(words(name)))
    return max(fitting, key=len, default=None)
