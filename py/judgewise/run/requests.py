"""The messages to send: a prompt, filled with only those fields that the user named."""

import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.wording import listed, quoted
from judgewise.labelling.questions import question_of
from judgewise.prompt.draft import Settled
from judgewise.prompt.exports.files import RowToJudge
from judgewise.prompt.placeholders import PLACEHOLDER, name_of
from judgewise.prompt.rows import MOST_ROWS, Quotations, row_fields
from judgewise.prompt.rubric import OutputFields, OwnPrompt, rubric_of
from judgewise.prompt.template import orders
from judgewise.prompt.writing import template_of
from judgewise.propose.fields import field_name, offered_columns
from judgewise.propose.prompt_fields import LEFT_AS_TEXT, WHOLE_ROW, by_its_name, likely_pair
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.fingerprints import fingerprint
from judgewise.ratings.quotations import quotations
from judgewise.shape.profiles import Profile, matching


class Request(NamedTuple):
    id: str
    # Whether a pair's outputs are exchanged.
    swapped: bool
    # From 1.
    repeat: int
    message: str
    # Of the fields that went into it.
    fingerprint: str = ""


class Requests(NamedTuple):
    to_send: list[Request]
    fields: list[str]
    rows: int
    # The rows that are left out because the prompt gives their answer away.
    quoted: list[str]
    blank: int


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def own_prompt(
    analysis: Analysis,
    text: str,
    named: Sequence[str],
    fills: Sequence[str],
    pair: Sequence[str] | Literal[False] | None,
    confirmed: Sequence[Profile] = (),
) -> Settled:
    """`named` fill the place for the whole row, or else a workspace's `confirmed` fields do.

    With `fills`, each NAME or NAME=COLUMN, no other placeholder is filled. `pair` is None where
    the user did not say.
    """
    whole = analysis.whole
    filled, columns = _fields(whole, text, named, fills, confirmed)
    names = [field_name(column) for column in columns]
    outputs = _pair(whole, names, pair)
    rubric = rubric_of("", (), (), own=OwnPrompt(text, filled), pair=outputs, fields=names)
    given_away = finish(quotations(whole.plan._replace(texts=columns), [text]))
    return Settled(rubric, columns, [], Quotations({*map(whole.ids.of, given_away)}))


def make_requests(analysis: Analysis, prompt: Settled, repeats: int) -> Requests:
    whole = analysis.whole
    total = len(whole.checks[0].tally.codes)
    if total > MOST_ROWS:
        raise InputError(
            f"There are {total:,} rows, and one run takes at most {MOST_ROWS:,}. Each costs a "
            "call to a model: use a random sample, or split the file."
        )
    # Test rows go last, so that a dry run shows none.
    places = sorted(range(total), key=analysis.hidden)
    rows = [RowToJudge(whole.ids.of(at), row_fields(whole, at, prompt.columns)) for at in places]
    given_away = [row.id for row in rows if prompt.quotations.hold(row)]
    kept = [row for row in rows if any(row.fields.values()) and not prompt.quotations.hold(row)]
    if not kept:
        raise InputError("No row has text for the judge to read. Give it other fields.")
    template = template_of(prompt.rubric, (row.fields for row in kept))
    seen = {whole.ids.of(at): fingerprint(whole.dataset, at, prompt.columns) for at in range(total)}
    once = [
        Request(row.id, swapped, 1, template.fill(fields), seen[row.id])
        for row in kept
        for fields, swapped in orders(row.fields, prompt.pair)
    ]
    to_send = [one._replace(repeat=n) for n in range(1, repeats + 1) for one in once]
    sent = [name for name in prompt.rubric.fields if name not in prompt.unseen]
    return Requests(to_send, sent, len(kept), given_away, total - len(kept) - len(given_away))


def _fields(
    analysis: Analysis,
    prompt: str,
    named: Sequence[str],
    fills: Sequence[str],
    confirmed: Sequence[Profile],
) -> tuple[dict[str, str], list[Profile]]:
    """What fills each placeholder, and the columns that this takes."""
    every = {field_name(column): column for column in reversed(analysis.dataset.columns)}
    filled = _as_told(analysis, prompt, fills) if fills else {}
    for found in () if fills else PLACEHOLDER.finditer(prompt):
        name = name_of(found)
        field = name if name in every else by_its_name(name, [*every], None)
        if field != WHOLE_ROW and field not in every:
            offered = _names([*map(field_name, offered_columns(analysis.plan))])
            raise InputError(
                f"The prompt has {quoted(found[0])}, and no column has that name. Use one of "
                f"{offered}, or say with --fill which placeholders to fill, and with what."
            )
        filled[name] = field or ""
    columns = [every[field] for field in filled.values() if field in every]
    further = [column for name in named for column in matching(analysis.dataset.columns, name)]
    has_place = not filled or WHOLE_ROW in filled.values()
    if has_place and not (further := further or [*confirmed]):
        raise InputError(
            "The prompt does not say which columns the judge may read. Name each with --field, or "
            "put it in the prompt, as in {{answer}}."
        )
    if not has_place and (unplaced := [column for column in further if column not in columns]):
        name = field_name(unplaced[0])
        raise InputError(f"The prompt has no place for {quoted(name)}. Put {{{{{name}}}}} in it.")
    columns = list(dict.fromkeys([*further, *columns]))
    _refuse_ratings(analysis, columns)
    return filled, columns


def _as_told(analysis: Analysis, prompt: str, fills: Sequence[str]) -> dict[str, str]:
    filled = dict.fromkeys(map(name_of, PLACEHOLDER.finditer(prompt)), LEFT_AS_TEXT)
    for name, _, column in (fill.partition("=") for fill in fills):
        if name not in filled:
            raise InputError(f"The prompt has no placeholder {quoted(name)}. Check --fill.")
        filled[name] = (
            field_name(matching(analysis.dataset.columns, column)[0]) if column else WHOLE_ROW
        )
    return filled


def _refuse_ratings(analysis: Analysis, columns: Sequence[Profile]) -> None:
    plan = analysis.plan
    own = [
        c for rater in plan.raters for c in (rater.column, rater.conditions, *rater.reasons) if c
    ]
    barred = {column.at for column in own} | {column.within for column in own}
    for column in columns:
        if column.at in barred or column.declared_role in ("human", "judge", "reason"):
            raise InputError(
                f"{quoted(column.name)} holds ratings or their reasons, which would give the "
                "answer away, so it is never sent. Leave it out, or, if it holds none, say which "
                "columns do with --human, --judge or --choices."
            )


def _pair(
    analysis: Analysis, fields: Sequence[str], said: Sequence[str] | Literal[False] | None
) -> OutputFields | None:
    if said:
        if said[0] == said[1] or not {*said} <= {*fields}:
            raise InputError(f"--pair takes two of the fields that are sent: {_names(fields)}.")
        return said[0], said[1]
    if said is False:
        return None
    twins, is_rated = likely_pair(fields), bool(analysis.plan.raters)
    are_pairs = any(question_of(check, {})["kind"] == "pair" for check in analysis.checks)
    if is_rated and are_pairs and twins:
        return twins
    if are_pairs if is_rated else twins:
        raise InputError(
            "Does the judge compare two outputs? If so, name them with --pair A B, and each row "
            "goes in both orders. If not, give --no-pair."
        )
    return None


def _names(fields: Sequence[str]) -> str:
    return listed([*map(quoted, fields)])
