"""Which way is good, where a judge's export declares it."""

from collections.abc import Iterator, Sequence

from judgewise.base.labels import PLAIN_VERDICTS
from judgewise.base.notes import Note
from judgewise.base.wording import listed, quoted
from judgewise.columns.chosen import Chosen
from judgewise.columns.plan import Rater
from judgewise.read.table import Column
from judgewise.shape.profiles import Profile


def as_declared(judge: Rater, column: Column, people: Sequence[Profile], chosen: Chosen) -> Rater:
    """The judge, read as its file declares unless the user has said otherwise.

    People who write 1, yes or the judge's own words may well mean what the judge does by them.
    """
    judge, glossary = judge._replace(low_is_good=column.low_is_good), judge.glossary
    in_plain_words = all(
        (person.labels & PLAIN_VERDICTS or not person.labels) and not chosen.is_turned(person)
        for person in people
    )
    if chosen.has_kept or chosen.is_turned(judge.column) or not in_plain_words:
        return judge
    mapped = {**dict(column.meanings), **glossary.mapped}
    return judge._replace(glossary=glossary._replace(mapped=mapped, flipped=column.low_is_good))


def declared_notes(judges: Sequence[Rater], columns: Sequence[Column]) -> Iterator[Note]:
    for judge in judges:
        declared = columns[judge.at].meanings
        said = [f"{quoted(label)} is a {to}" for label, to in declared]
        if judge.low_is_good and judge.glossary.flipped:
            said = ["“yes” or a high score is a fail"]
        elif any(judge.glossary.mapped.get(label) != to for label, to in declared):
            continue
        if said:
            text = f"In {quoted(judge.name)}, {listed(said)}, according to the tool that wrote it."
            yield Note("declared-meaning", text)
