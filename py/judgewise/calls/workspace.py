"""The page's Workspace as an Analysis. Every call carries it, so the worker is only a cache."""

from typing import NotRequired, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.calls import blobs
from judgewise.load.plan import Plan
from judgewise.propose.proposal import Proposal
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.recipe.choices import Choices, checked
from judgewise.session import Session
from judgewise.shape.dataset import Source

session = Session(lenient=True)
blobs.on_forget(session.forget)


class SourceName(TypedDict):
    key: str
    name: str


class Inputs(TypedDict):
    sources: list[SourceName]
    choices: Choices
    edits: Edits
    # False while the user is being asked whether the reading is right.
    confirmed: NotRequired[bool]
    # The fields that a rater may see, once the user has confirmed them.
    fields: NotRequired[list[str] | None]


def proposed(inputs: Inputs) -> Job[Proposal]:
    return session.proposal(sources_of(inputs), checked(inputs["choices"]), inputs["edits"])


def planned(inputs: Inputs) -> Job[Plan]:
    return session.plan(sources_of(inputs), checked(inputs["choices"]), inputs["edits"])


def analysed(inputs: Inputs) -> Job[Analysis]:
    if not inputs.get("confirmed", True):
        raise InputError(
            "It is not yet settled how your rows are read. Go to “Check a judge”, and press "
            "“Use this reading” first."
        )
    return previewed(inputs)


def previewed(inputs: Inputs) -> Job[Analysis]:
    """The Analysis of a reading that may be unconfirmed, for the screen that asks about it."""
    return session.analysis(sources_of(inputs), checked(inputs["choices"]), inputs["edits"])


def sources_of(inputs: Inputs) -> list[Source]:
    return [
        Source(source["key"], blobs.get(source["key"]), name=source["name"])
        for source in inputs["sources"]
    ]
