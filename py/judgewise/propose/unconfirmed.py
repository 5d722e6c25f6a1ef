"""A reading that is in doubt, put to someone who is not at the page."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.base.wording import listed, quoted
from judgewise.load.planning import make_plan
from judgewise.propose.command_line import as_flags
from judgewise.propose.proposal import Proposal
from judgewise.propose.raters import likely_columns
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Source
from judgewise.shape.opening import Tables

_IF_NOT = {
    "cluster": " If they are categories, give --no-cluster.",
    "repeats": " Give --id once for each column.",
    "weight": " Say which with --weight COLUMN or --no-weight.",
}


class UnconfirmedError(InputError):
    """`choices` confirm the proposal: as flags where `has_flags`, and else as the whole Recipe."""

    def __init__(self, question: str, choices: object, *, has_flags: bool) -> None:
        hint = f"To take this reading, pass choices={choices!r}."
        super().__init__(question, flag_hint=hint)
        self.choices, self.has_flags = choices, has_flags


def unconfirmed(tables: Tables, sources: Sequence[Source], proposal: Proposal) -> Job[InputError]:
    plan = make_plan(proposal.dataset, proposal.recipe, {})
    lines = [doubt.text + _IF_NOT.get(doubt.code, "") for doubt in proposal.doubts]
    humans, judges = (listed([quoted(r.name) for r in side]) for side in (plan.humans, plan.judges))
    if not any(doubt.code == "columns" for doubt in proposal.doubts) and humans and judges:
        lines.append(f"The human labels would be {humans}, and the judge's verdicts {judges}.")
    taken = {rater.column for rater in plan.raters}
    by_rank = zip_longest(*likely_columns(proposal.dataset, proposal.recipe).values())
    others = dict.fromkeys(c for c in chain.from_iterable(by_rank) if c and c not in taken)
    if others and any(doubt.code == "columns" for doubt in proposal.doubts):
        lines.append(f"There may be ratings in {listed([quoted(c.name) for c in others])} too.")
    # A reading that lacks a side would only be refused again.
    if plan.question:
        lines.append(page_message(plan.question))
        return InputError(" ".join(lines), flag_hint="Name the columns with --human and --judge.")
    if any(not match.matched for match in proposal.dataset.matches):
        hint = "Give --id once for each name that the ids have, or leave that file out."
        return InputError(" ".join(lines), flag_hint=hint)
    flags: Choices | None = yield from as_flags(tables, sources, proposal)
    choices = proposal.recipe if flags is None else flags
    return UnconfirmedError(" ".join(lines), choices, has_flags=flags is not None)
