"""Which columns hold the judged text, and which a judge's reasons."""

from collections import Counter
from collections.abc import Sequence

from judgewise.propose.clues import clue, has_word, is_called, named
from judgewise.propose.draft import is_settled
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.read.replies import failed_conditions
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_MOST_TEXTS = 6


def is_a_persons_note(column: Profile) -> bool:
    """Whether its name says that it holds what a person wrote about their label."""
    by_a_person = clue(column.stem).side == "human" and has_word(column.stem, "explaining")
    return by_a_person or is_called(column, "note", "notes", "why")


def propose_texts(given: Given, rest: Sequence[Profile]) -> None:
    """Fill in each source's `texts`. `rest` are the columns that have no other use."""
    draft, dataset = given.draft, given.dataset
    for at, (said, entry) in enumerate(zip(draft.entries, given.entries, strict=True)):
        if "note" in draft.choices:
            shown = draft.find(dataset.columns, draft.choices["note"])
            texts = [column for column in shown if "role" not in given.own.get(column, {})]
        elif "texts" in said or is_settled(said):
            texts = given.columns(at, said.get("texts", [])) if dataset.columns_of(at) else []
            texts = [column for column in texts if given.roles.get(column, "note") == "note"]
        else:
            texts = evident_texts(dataset, rest)
        texts = list(dict.fromkeys([*texts, *given.having("note")]))
        entry["texts"] = [dataset.key_of(column) for column in texts if column.source == at]


def evident_texts(dataset: Dataset, rest: Sequence[Profile]) -> list[Profile]:
    if not dataset.parts[0].table.has_header:
        return [c for c in rest if c.declared_role is None and c.source == 0][:_MOST_TEXTS]
    texts = list(filter(_holds_text, rest))
    # Another judge's reply would give its verdict away.
    return [c for c in texts if c.declared_role == "text" or not _is_a_reply(c)][:_MOST_TEXTS]


def _holds_text(column: Profile) -> bool:
    if (
        column.content_type == "nothing"
        or column.declared_role not in (None, "text")
        or column.within is not None
    ):
        return False
    if named(column) == "reason":
        return column.content_type != "verdicts"
    is_prose = column.content_type == "text" and named(column) != "id"
    return is_prose or "text" in (column.declared_role, named(column))


def _is_a_reply(column: Profile) -> bool:
    return column.content_type == "replies" and words(column.stem)[-1:] not in (
        ["answer"],
        ["note"],
    )


def reasons_of(
    dataset: Dataset, judges: Sequence[Profile], rest: Sequence[Profile], given: Sequence[Profile]
) -> dict[int, list[Profile]]:
    """By each judge's position, the columns that tell how it came to its verdict."""
    in_file = Counter(judge.source for judge in judges)

    def explains(column: Profile, judge: Profile) -> bool:
        # What its own reply says is shown with the reply.
        if column.source != judge.source or column.within == judge.at:
            return False
        if column.declared_role is not None:
            return dataset.table.columns[column.at].explains == judge.name
        return _tells_why(column, judge, in_file[judge.source] == 1)

    found = {judge.at: [c for c in rest if explains(c, judge)] for judge in judges}
    # A reason that the user named, and that no judge's name claims, is its file's judges'.
    for column in (c for c in given if not any(c in columns for columns in found.values())):
        for judge in (judge for judge in judges if judge.source == column.source):
            found[judge.at].append(column)
    return found


def _tells_why(column: Profile, judge: Profile, alone: bool) -> bool:
    own, its = (
        set(words(judge.stem)) - {"verdict", "label", "score", "grade"},
        set(words(column.stem)),
    )
    if column.content_type == "replies":
        return bool(own) and own < its
    if column.content_type == "numbers" and clue(column.stem).side == "judge":
        # The score behind its verdict.
        return judge.content_type != "numbers" and its - group("rating") == {
            *words(judge.stem)
        } - group("rating")
    its_own = bool(own) and own <= its
    is_named = (named(column) == "reason" and column.content_type != "verdicts") or (
        its_own and column.content_type == "text"
    )
    return is_named and its.isdisjoint({"human", "annotator", "reviewer"}) and (alone or its_own)


def conditions_of(
    dataset: Dataset, judges: Sequence[Profile], rest: Sequence[Profile]
) -> dict[int, Profile]:
    sample = dataset.table.rows.sample()

    def lists_conditions(column: Profile) -> bool:
        cells = [row[column.at] for row in sample if row[column.at]][:20]
        return any(failed_conditions(cell) is not None for cell in cells if "{" in cell)

    found = {}
    for judge in judges:
        same_file = [j for j in judges if j.source == judge.source]
        beside = [c for c in rest if c.source == judge.source and c.at != judge.within]
        for column in [judge, *(beside if len(same_file) == 1 else ())]:
            if column.content_type in ("replies", "text", "labels") and lists_conditions(column):
                found[judge.at] = column
                break
    return found
