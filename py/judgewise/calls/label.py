"""The calls of labelling: the fields, the question, the rows dealt, and packets."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import capitalised, counted, quoted
from judgewise.calls import blobs
from judgewise.calls.migrate import earlier_ids
from judgewise.calls.workspace import Inputs, analysed
from judgewise.labelling import merging
from judgewise.labelling import queue as label_queue
from judgewise.labelling.blind_rows import (
    BlindRow,
    SearchHit,
    as_dealt,
    blind_row,
    search_labels,
    what_people_said,
)
from judgewise.labelling.failure_modes import failure_modes
from judgewise.labelling.packet import MadePacket, PacketRows, make_packet
from judgewise.labelling.pair_order import PairOrder
from judgewise.labelling.questions import (
    Asked,
    asked,
    question_of,
    require_labels_kept,
    usual_questions,
    written_question,
)
from judgewise.labelling.queue import Goal, NamedGoal, Pool
from judgewise.labelling.running_queue import RunningQueue
from judgewise.load.raters import OVERALL
from judgewise.present.reading_notes import worded
from judgewise.present.sections.people import people_section
from judgewise.present.view import Section, section
from judgewise.propose.fields import field_name
from judgewise.propose.prompt_fields import preferred_twins
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import ME, Chosen, Label, LabelKind, OfRow, Question, labels_for
from judgewise.ratings.rating import Missing
from judgewise.ratings.standing import set_aside_notes
from judgewise.results.people import people_result
from judgewise.rows.fields import (
    Text,
    fields_of,
    fingerprint_of,
)
from judgewise.rows.siblings import blind_siblings
from judgewise.rows.visibility import (
    blind_columns,
    field_list,
    labelled_test_rows,
    reviewed_columns,
)
from judgewise.shape.profiles import Profile
from judgewise.stats.bar import FEWEST_ROWS

__all__ = [
    "advance",
    "aside",
    "criteria",
    "earlier",
    "fields",
    "merge",
    "packet",
    "question",
    "queue",
    "row",
    "team",
]


class ListedField(TypedDict):
    name: str
    # Why it is held back by default, or "" if it is not.
    why: str


class FieldList(TypedDict):
    fields: list[ListedField]
    row: list[Text]


class ShownCriterion(TypedDict):
    title: str
    question: Question
    asked: Asked
    # The question that is suggested for each kind of label.
    usual: dict[str, Question]


class NextRows(TypedDict):
    # The next rows' ids, and those of the rows that the page does not hold yet.
    order: list[str]
    rows: list[BlindRow]
    goals: list[NamedGoal]
    # The test rows that have been answered, and so are not shown again.
    locked: list[str]


class Queue(NextRows):
    judged: bool
    can_balance: bool
    labelled_by_others: int


class Earlier(TypedDict):
    found: list[SearchHit]
    failure_modes: Section | None
    # How many labels are not listed, in a sentence. Empty for none.
    locked: str


class Team(TypedDict):
    labelled: int
    unlabelled: int
    colleagues: list[Text]
    agreement: Section | None
    settled: Goal


class Aside(TypedDict):
    rows: list[OfRow]
    # How many labels that is, in a sentence. Empty for none.
    text: str


class _Sitting(NamedTuple):
    running: RunningQueue
    deal: Callable[[int], BlindRow]
    is_locked: Callable[[int], bool]
    chosen: Chosen


# The latest queue, by its key. It is only a cache.
_sittings: dict[str, _Sitting] = {}
blobs.on_forget(_sittings.clear)


def aside(inputs: Inputs) -> Job[Aside]:
    """The rows and texts that the edits name, and that are gone or changed."""
    unmatched = (yield from analysed(inputs)).unmatched
    return {
        "rows": [{"row": row, "fingerprint": seen} for row, seen in unmatched],
        "text": "".join(worded(note).text for note in set_aside_notes(inputs["edits"], unmatched)),
    }


def fields(inputs: Inputs, row: int) -> Job[FieldList]:
    """The fields that could be shown, and all of them in one row, counted from 0."""
    analysis = yield from analysed(inputs)
    listed = field_list(analysis)
    shown = list(analysis.checks[0].rows_where(lambda _: True))
    columns = [column for column, _ in listed]
    return {
        "fields": [{"name": field_name(column), "why": why} for column, why in listed],
        "row": fields_of(analysis, shown[row % len(shown)], columns) if shown else [],
    }


def criteria(inputs: Inputs) -> Job[list[ShownCriterion]]:
    """Each criterion that can be labelled, with its question."""
    found: list[ShownCriterion] = []
    analysis = yield from analysed(inputs)
    shown = [*map(field_name, blind_columns(analysis, inputs.get("fields")))]
    for check in analysis.whole.every_check:
        own = question_of(check, inputs["edits"])
        is_open = not check.criterion.raters and own not in inputs["edits"].get("questions", ())
        if is_open and preferred_twins(shown):
            own = usual_questions(check.key)["pair"]
        title = capitalised(check.criterion.name or check.key) or own["text"]
        usual = usual_questions(check.key)
        found.append({"title": title, "question": own, "asked": asked(own), "usual": usual})
    return found


def question(
    inputs: Inputs, criterion: str, text: str, kind: LabelKind, labels: str, adding: bool
) -> Job[Question]:
    """The question as it is to be stored. `adding` is whether its criterion should be new."""
    checks = (yield from analysed(inputs)).whole.every_check
    made = written_question(criterion, text, kind, labels)
    taken = {name.casefold() for c in checks for name in (c.key, c.criterion.name or "")}
    taken.add(OVERALL)
    if adding and not made["criterion"]:
        raise InputError("The new criterion has no name. Give it a short one, such as “tone”.")
    if adding and made["criterion"].casefold() in taken:
        raise InputError(f"There is a criterion {quoted(criterion)} already. Choose another name.")
    require_labels_kept(made, inputs["edits"])
    return made


def queue(
    inputs: Inputs, criterion: str, pool: Pool, skipped: list[str], held: list[str], key: str = ""
) -> Job[Queue]:
    """The next rows to label, and the progress so far. `advance` finds it again by its `key`."""
    analysis, check = yield from _check(inputs, criterion)
    columns, passed_over = blind_columns(analysis, inputs.get("fields")), set(skipped)
    labels, total = labels_for(analysis.whole.edits, check.key), len(check.tally.codes)
    by_judge = [one["row"] for one in labels if one["chosen"] == "by-judge"]
    balanced = yield from analysis.ids.rows(by_judge, total)
    ids = (
        (analysis.ids.of(at), at) for at in label_queue.waiting(check, pool, {*balanced.values()})
    )
    latest = {one["label"]: one["row"] for one in labels if one["author"] == ME}
    places = yield from analysis.ids.rows(latest.values(), total)
    pass_fail = question_of(check, inputs["edits"])["kind"] == "pass-fail"
    running = RunningQueue(
        check,
        (pair for pair in ids if pair[0] not in passed_over),
        [{"name": "differences settled", "goal": label_queue.settled(check)}]
        if pool == "differing"
        else label_queue.goals(check, pass_fail=pass_fail),
        {label: places[row] for label, row in latest.items()},
    )
    deal = _dealer(analysis, check, columns, pool)
    _sittings.clear()
    if pool in ("random", "balanced"):
        _sittings[key] = _Sitting(running, deal, analysis.hidden, _chosen(check, pool))
    return {
        **_next_rows(running, deal, held, sorted(_answered_test_rows(analysis, check, pool))),
        "judged": label_queue.is_judged(check),
        "can_balance": label_queue.can_balance(check),
        "labelled_by_others": label_queue.labelled_by_others(check),
    }


def advance(key: str, known: int, labels: list[Label], held: list[str]) -> NextRows | None:
    """What changes in a queue with further labels of its rows. None where `queue` must say.

    `known` labels have been answered for since `queue`. Only the newly locked rows are given.
    """
    sitting = _sittings.pop(key, None)
    if not sitting or any(label["chosen"] != sitting.chosen for label in labels):
        return None
    running, deal, is_locked, _ = sitting
    if not running.add(known, labels):
        return None
    _sittings[key] = sitting
    locked = [label["row"] for label, at in running.added[known:] if is_locked(at)]
    return _next_rows(running, deal, held, locked)


def _next_rows(
    running: RunningQueue, deal: Callable[[int], BlindRow], held: list[str], locked: list[str]
) -> NextRows:
    rows = [deal(at) for key, at in running.ahead.items() if key not in held]
    return {"order": [*running.ahead], "rows": rows, "goals": running.goals, "locked": locked}


def row(inputs: Inputs, criterion: str, pool: Pool, row: str) -> Job[BlindRow | None]:
    """The row with this id, as it would be dealt from the pool. A test row is dealt only once."""
    analysis, check = yield from _check(inputs, criterion)
    found = yield from analysis.ids.rows([row], len(check.tally.codes))
    if not found or row in _answered_test_rows(analysis, check, pool):
        return None
    return _dealer(analysis, check, blind_columns(analysis, inputs.get("fields")), pool)(found[row])


def earlier(inputs: Inputs, criterion: str, search: str, everyone: bool = False) -> Job[Earlier]:
    """The user's or `everyone`'s labelled rows that match the search, and the tally of all tags."""
    analysis, check = yield from _check(inputs, criterion)
    columns = blind_columns(analysis, inputs.get("fields"))
    locked = len(_answered_test_rows(analysis, check, "random"))
    labels = labels_for(analysis.edits, check.key)
    searched = [label for label in labels if everyone or label["author"] == ME]
    return {
        "found": (yield from search_labels(analysis, check, searched, columns, search)),
        "failure_modes": failure_modes(labels),
        "locked": f"Not listed: your {counted(locked, 'label')} in the locked test set."
        if locked
        else "",
    }


def team(inputs: Inputs, criterion: str) -> Job[Team]:
    """Who has labelled, and how well they agree. No judge has a part in it."""
    analysis, check = yield from _check(inputs, criterion)
    authors = Counter(label["author"] for label in labels_for(analysis.whole.edits, check.key))
    labelled = check.count_where(label_queue.is_labelled)
    return {
        "labelled": labelled,
        "unlabelled": check.count_where(lambda pattern: not label_queue.is_labelled(pattern)),
        "colleagues": [{"header": a, "text": counted(n, "label")} for a, n in authors.items() if a],
        "agreement": (yield from _agreement(analysis.whole, check)),
        "settled": label_queue.settled(check),
    }


def packet(
    inputs: Inputs,
    criterion: str,
    which: PacketRows,
    most: int,
    sent: list[list[str]] | None = None,
) -> Job[MadePacket]:
    """The rows and the question for a colleague."""
    analysis, check = yield from _check(inputs, criterion)
    own, columns = (
        question_of(check, inputs["edits"]),
        blind_columns(analysis, inputs.get("fields")),
    )
    return (yield from make_packet(analysis.whole, check, own, columns, which, most, sent or ()))


def merge(inputs: Inputs, text: str, author: str | None) -> Job[merging.Merge]:
    """The labels that a file adds or changes."""
    analysis = (yield from analysed(inputs)).whole
    fields = inputs.get("fields")
    shown = reviewed_columns(analysis) if fields is None else blind_columns(analysis, fields)
    moved = yield from earlier_ids(analysis)
    return (yield from merging.merge(analysis, inputs["edits"], shown, text, author, moved))


def _check(inputs: Inputs, criterion: str) -> Job[tuple[Analysis, Check]]:
    """The open rows' Analysis, and the criterion's Check of all rows, which all need labels."""
    analysis = yield from analysed(inputs)
    checks = analysis.whole.every_check
    return analysis, next((check for check in checks if check.key == criterion), checks[0])


def _agreement(analysis: Analysis, check: Check) -> Job[Section | None]:
    if len(check.ratings.people) < 2:
        return None
    shared = check.count_where(lambda p: sum(not isinstance(r, Missing) for r in p.people) > 1)
    if not shared:
        lead = "No row has two labels yet. To see how well people agree, send labelled rows."
        return section("people", "The people", lead)
    made = people_section((yield from people_result(check, analysis.choices, blind=True)), 0)
    lead = (
        f"{counted(shared, 'row has', 'rows have')} more than one label, and they differ on "
        f"{label_queue.settled(check)['wanted']:,}. {made['lead']}"
    )
    few = " So few rows say little." if shared < FEWEST_ROWS else ""
    return made | {"lead": lead + few, "lists": []}


def _answered_test_rows(analysis: Analysis, check: Check, pool: Pool) -> set[str]:
    edits = analysis.whole.edits
    mine = [one for one in edits.get("labels", ()) if one["author"] == ME]
    answers = edits.get("settled", ()) if pool == "differing" else mine
    return labelled_test_rows(analysis) & {o["row"] for o in answers if o["criterion"] == check.key}


def _chosen(check: Check, pool: Pool) -> Chosen:
    return "by-judge" if pool == "balanced" and label_queue.can_balance(check) else "random"


def _dealer(
    open_rows: Analysis, check: Check, columns: Sequence[Profile], pool: Pool
) -> Callable[[int], BlindRow]:
    analysis, chosen = open_rows.whole, _chosen(check, pool)
    # A second opinion is of a row that was chosen when it got its first.
    first = {one["row"]: one["chosen"] for one in reversed(labels_for(analysis.edits, check.key))}
    order = PairOrder(question_of(check, analysis.edits), columns)
    order.require_blind()

    def deal(index: int) -> BlindRow:
        made = as_dealt(blind_row(analysis, index, columns), order)
        # The rows beside it would show its outputs in the file's order.
        if not order.shuffles and (beside := blind_siblings(open_rows, index, columns)):
            made["siblings"] = beside
        if pool == "differing":
            exchanged = order.exchanged(made["id"])
            made["said"] = what_people_said(check, index, made["id"], analysis.edits, exchanged)
            # A settled label is of the files' labels too, and lapses with them.
            people = [p.column for p in check.criterion.columns if p.side == "human"]
            made["fingerprint"] = fingerprint_of(analysis, index, [*columns, *people])
        made["chosen"] = first.get(made["id"], chosen)
        return made

    return deal
