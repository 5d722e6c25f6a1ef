"""How a figure or a view asks for its rows."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Trait: TypeAlias = Literal["value", "low", "high", "short", "long", "digits", "no-digits", "word"]


class RowFeature(TypedDict):
    """What the rows of a finding have in common, beside their human label."""

    human: str
    column: int
    trait: Trait
    value: str


class RowQuery(TypedDict):
    kind: Literal[
        "all",
        "labelled",
        "unlabelled",
        "corrected",
        "split",
        "direction",
        "agreed",
        "left-out",
        "cell",
        "fixed",
        "broken",
        "pattern",
        "always-wrong",
        "flips",
        "to-read",
    ]
    # A judge's place in the answer. For "split", and where there is no judge, the check's.
    judge: int
    direction: NotRequired[str]
    cell: NotRequired[list[str]]
    # For "fixed" and "broken", the judge that it is compared with.
    against: NotRequired[int]
    feature: NotRequired[RowFeature]
    # For "to-read", the confidence from which a verdict goes unread. None is any at all.
    at_least: NotRequired[float | None]


class RowList(TypedDict):
    title: str
    count: int
    hint: str
    query: RowQuery
