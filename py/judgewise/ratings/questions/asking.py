"""The parts that every question is made of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgewise.base.escaping import shell_line
from judgewise.base.wording import listed, quoted
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import Pairing
from judgewise.recipe.mend import Mend, RaterChange
from judgewise.recipe.recipe import Doubted


class JudgeAndPeople(NamedTuple):
    """One judge, and the people whom it is checked against."""

    check: Check
    pairing: Pairing

    @property
    def people(self) -> list[RaterMeanings]:
        return self.check.meanings.people

    @property
    def judge(self) -> RaterMeanings:
        return self.check.meanings.judges[self.pairing.judge]

    @property
    def columns(self) -> list[RaterMeanings]:
        return [*self.people, self.judge]


def each_judge(analysis: Analysis) -> Iterator[JudgeAndPeople]:
    """All but a jury, of which only its members can be asked about."""
    judges = zip(analysis.judges, analysis.plan.judges, strict=True)
    return (JudgeAndPeople(*sides) for sides, judge in judges if not judge.members)


def stands(doubted: Doubted, columns: Sequence[RaterMeanings]) -> bool:
    """Whether the user has said that this is right as it stands, of any of these raters."""
    return any(doubted in column.rater.mapping.as_is for column in columns)


def as_is(text: str, doubted: Doubted, columns: Sequence[RaterMeanings]) -> Mend:
    """The answer that it is right as it stands."""
    changes: list[RaterChange] = [
        {"rater": c.rater.id, "choices": {"as_is": [*c.rater.mapping.as_is, doubted]}}
        for c in columns
    ]
    return {"text": text, "changes": changes}


def mend(text: str, columns: Sequence[RaterMeanings], **choices: object) -> Mend:
    return {"text": text, "changes": [{"rater": c.rater.id, "choices": choices} for c in columns]}


def setting(text: str, **settings: object) -> Mend:
    return {"text": text, "changes": [], "settings": settings}


def flags(flag: str, values: Sequence[str]) -> str:
    """A flag for each value, ready to paste.

    >>> flags("--missing", ["-1", "no idea"])
    "--missing=-1 --missing 'no idea'"
    """
    words = ([f"{flag}={value}"] if value.startswith("-") else [flag, value] for value in values)
    return shell_line([word for some in words for word in some])


def names(columns: Sequence[RaterMeanings]) -> str:
    return listed([quoted(column.name) for column in columns])
