"""Whether there are two sides whose ratings can be compared at all."""

from collections.abc import Container, Sequence

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS
from judgewise.base.notes import SetAside
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import counted, labels_set_aside, listed, quoted
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing, why_left_out
from judgewise.recipe.choices import NeedsChoice


def require_comparable(analysis: Analysis) -> None:
    if analysis.plan.question:
        raise analysis.plan.question
    for check in analysis.checks:
        _require_people_on_one_scale(check)
    _require_something_to_compare(analysis)


def _require_people_on_one_scale(check: Check) -> None:
    people = check.meanings.people
    grading = [p for p, cut in zip(people, check.cuts, strict=False) if p.numeric and not cut]
    wording = [
        person
        for person in (people if grading else ())
        if not person.numeric and any(isinstance(r, str) for r in person.ratings.values())
    ]
    if wording:
        raise NeedsChoice(
            "threshold",
            f"{quoted(grading[0].name)} gives grades, and {quoted(wording[0].name)} gives labels. "
            "From which grade up does a result count as worked?",
            flag_hint="Say so with --threshold.",
        )


def _require_something_to_compare(analysis: Analysis) -> None:
    pairings = [pairing for _, pairing in analysis.judges]
    if pairings and not any(pairing.counts.total for pairing in pairings):
        if "checked" in analysis.choices:
            return
        if not _awaits_labels(analysis, pairings):
            raise _nothing_compared(pairings[0])
        # With no labels there is still what it says of each system, or how its runs differ.
        if analysis.roster or analysis.plan.pair_systems or analysis.choices.get("runs"):
            return
        raise _no_labels(analysis, pairings)
    for check, pairing in analysis.judges:
        cut = check.cuts[check.column_of(pairing)]
        _require_shared_labels(pairing, was_cut=cut is not None)
        _require_whole_mapping(check.meanings.people, [check.meanings.judges[pairing.judge]])
        _require_whole_mapping([check.meanings.judges[pairing.judge]], check.meanings.people)


def _awaits_labels(analysis: Analysis, pairings: Sequence[Pairing]) -> bool:
    awaited = not analysis.plan.humans or any(p.left_out[AWAITING] for p in pairings)
    return awaited and not any(
        isinstance(rating, str | float)
        for pattern in pairings[0].ratings.rows
        for rating in pattern.people
    )


def _no_labels(analysis: Analysis, pairings: Sequence[Pairing]) -> InputError:
    if analysis.split and any(pairing.counts.total for _, pairing in analysis.whole.judges):
        side = "test" if analysis.split.on_test else "development"
        return InputError(
            f"No {side} row has a human label. Label some, or split the rows otherwise."
        )
    judges = listed([quoted(pairing.name) for pairing in pairings])
    aside = "".join(
        labels_set_aside(n.labels) for n in analysis.plan.notes if isinstance(n, SetAside)
    )
    return NeedsChoice(
        "human",
        f"There are verdicts from {judges}, but no human labels to compare them with. "
        f"{aside or analysis.dataset.table.no_human_advice}".strip(),
        flag_hint="Give a second file that has an id and a human label for each row, or name "
        "the column of labels with --human.",
    )


def _nothing_compared(pairing: Pairing) -> InputError:
    if {*pairing.left_out} == {LeftOut("judge", "crash")}:
        return InputError(
            f"The judge in {quoted(pairing.name)} crashed on every row, so there is no "
            "verdict to check. Fix its error, and run it again."
        )
    reasons = [f"{counted(n, 'row')}, {why_left_out(why)}" for why, n in pairing.left_out.items()]
    return InputError(
        f"No row has both a human label and a verdict from {quoted(pairing.name)}: "
        f"{'; '.join(reasons)}. Check that the right columns are chosen. If an item's label "
        "and verdict stand on different lines, choose the column that names it as the id."
    )


def _require_whole_mapping(side: Sequence[RaterMeanings], others: Sequence[RaterMeanings]) -> None:
    """Raise the question about the other labels, once one has been given a meaning."""
    theirs = {rating for other in others for rating in other.ratings.values()}
    for column in side:
        if unanswered := _unanswered(column, theirs):
            labels = listed([quoted(column.cells.spellings[token]) for token in unanswered])
            raise NeedsChoice(
                "mapping",
                f"{quoted(column.name)} also says {labels}, which the other side never does. "
                "Does that mean that a result worked, or that it didn't?",
                flag_hint="Say so with --pass, --fail or --missing.",
            )


def _unanswered(column: RaterMeanings, theirs: Container[object]) -> list[str]:
    """The labels that still lack a meaning, where others of the column were given one."""
    mapping = column.rater.mapping
    said = {t: r for t, r in column.ratings.items() if isinstance(t, str) and isinstance(r, str)}
    answered = said.keys() & {*mapping.mapped, *mapping.same}
    unanswered = [t for t in said if t not in answered]
    # With a label that both sides use anyway, there never was a question.
    if not answered or any(said[t] in theirs or said[t] in (PASS, FAIL) for t in unanswered):
        return []
    return unanswered if len({said[t] for t in answered}) < 2 else []


def _require_shared_labels(pairing: Pairing, *, was_cut: bool) -> None:
    humans, judges = pairing.counts.human_labels, pairing.counts.judge_labels
    theirs, its = (listed([quoted(label) for label in side]) for side in (humans, judges))
    gives = "gives numbers, which are cut into" if was_cut else "says"
    said = f"The person says {theirs}, and {quoted(pairing.name)} {gives} {its}."
    graded = any(isinstance(human, float) for human, _ in pairing.pairs)
    if pairing.kind == "scale" or not pairing.pairs:
        return
    if graded and {PASS, FAIL} & {*judges}:
        raise NeedsChoice(
            "threshold",
            f"{said} From which grade up does a result count as worked?",
            flag_hint="Say so with --threshold. If the numbers only stand for labels, give their "
            "meanings with --pass, --fail and --missing.",
        )
    used = {*humans, *judges}
    # The first few labels of pairs may well all differ from their verdicts.
    is_early = pairing.left_out[AWAITING] and all(map(pair_verdict, used))
    if not {*humans} & {*judges} and not used <= {PASS, FAIL} and not is_early:
        raise NeedsChoice(
            "mapping",
            f"{said} They share no label, so they cannot be compared yet. Which labels mean that "
            "a result worked, and which that it didn't?",
            flag_hint="Say so with --pass and --fail.",
        )
