"""Why a figure is undefined, as a code. `present/reasons.py` has the sentences."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Code: TypeAlias = Literal[
    "no-rows",
    "not-pass-fail",
    "one-label",
    "one-grade",
    "no-failures",
    "no-passes",
    "no-flags",
    "passed-none",
    "no-verdicts",
    "no-safe-rule",
    "person-never-gave",
    "judge-never-gave",
    "no-two-runs",
    "rate-of-other-batch",
    "rate-of-a-coin",
    "rate-lacks-a-verdict",
    "wins-by-human",
    "wins-of-other-batch",
    "wins-lack-labels",
    "pairs-unconnected",
    "pairs-with-unranked",
    "between-looks",
    "systems-of-other-batch",
    "systems-lack-labels",
    "system-of-a-coin",
    "system-lacks-a-verdict",
    "system-unjudged",
    "grades-not-random",
]


class Shortfall(NamedTuple):
    """The labels that some systems still need."""

    labels: Sequence[int]
    period: str | None
    clustered: bool


class Reason(str):
    """The `why` of a Figure until it is worded, with the systems that it is about."""

    code: Code
    systems: Sequence[str]
    shortfall: Shortfall | None

    def __new__(
        cls, code: Code, systems: Sequence[str] = (), shortfall: Shortfall | None = None
    ) -> "Reason":
        made = super().__new__(cls, code)
        made.code, made.systems, made.shortfall = code, systems, shortfall
        return made
