"""One text for the user's own assistant, which asks for a better prompt and fits a size."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.wording import counted
from judgewise.prompt.fences import MARK_LENGTH, fence_rule, fenced, free_mark
from judgewise.prompt.template import Fields, joined

# A row is cut only where it would leave room for fewer than this many.
_FEWEST_ROWS = 6
_SHORTEST_ROW = 600
_MOST_LINES = 12
_LONGEST_LINE = 400

_OPENING = (
    "I use a language model as a judge, and have compared its verdicts with people's labels. "
    "Please write a better prompt for it."
)
_NO_PROMPT = "I have not included it. Ask me for it, or write one from the rows below."
_A_DRAFT = "This is my current text. The verdicts below may have come from an earlier one."
_REQUEST = """\
# What I would like

1. Say in a few sentences what the disagreements have in common, in each direction.
2. Name any row where you think that the person's label is the wrong one.
3. Write the whole new prompt, in one code block. Change as little as you can. Keep every \
placeholder and the form of the reply exactly as they are.

State general rules that a reader could check, and copy no row or its wording into the prompt: it \
will be tested on rows that you have not seen. Mending one direction must not worsen the other."""


class Disagreement(NamedTuple):
    id: str
    fields: Fields
    human: str
    human_reason: str
    judge: str
    judge_reason: str


class Direction(NamedTuple):
    """One way of disagreeing, with its rows in the order in which to quote them."""

    title: str
    total: int
    rows: Iterable[Disagreement]


class Material(NamedTuple):
    prompt: str
    standing: Sequence[str]
    patterns: Sequence[str]
    # How many rows have each tag.
    tags: Mapping[str, int]
    directions: Sequence[Direction]
    # Whether the prompt is the user's current one, which may not be what gave the verdicts.
    is_draft: bool = False


class Brief(NamedTuple):
    text: str
    # The ids of the rows that it quotes, for each direction.
    quoted: list[list[str]]
    shortened: int


def write_brief(material: Material, size: int) -> Brief:
    """A brief of at most `size` characters. The prompt is never cut, and a long row is."""
    chosen: list[list[Disagreement]] = [[] for _ in material.directions]
    stand_in = "0" * MARK_LENGTH
    room = size - len(_text(material, chosen, stand_in))
    if room < 0:
        raise InputError(
            f"The brief has {size - room:,} characters before it has any rows, which is more "
            f"than {size:,}. Choose a larger size."
        )
    longest, shortened = max(room // _FEWEST_ROWS, _SHORTEST_ROW), 0
    for at, whole in _by_turns([direction.rows for direction in material.directions]):
        row = _cut_to(whole, longest)
        room -= len(_row_text(row, stand_in)) + len("\n\n")
        if room < 0:
            break
        chosen[at].append(row)
        shortened += row != whole
    unmarked = _text(material, chosen, "")
    text = _text(material, chosen, free_mark([unmarked], [unmarked]))
    return Brief(text, [[row.id for row in rows] for rows in chosen], shortened)


def _text(material: Material, chosen: Sequence[Sequence[Disagreement]], mark: str) -> str:
    tags = [f"{tag}: {counted(rows, 'row')}" for tag, rows in material.tags.items()]
    parts = [
        _OPENING,
        fence_rule(mark, "study"),
        "# The judge's prompt",
        *([_A_DRAFT] if material.prompt and material.is_draft else []),
        fenced("prompt", mark, material.prompt) if material.prompt else _NO_PROMPT,
        *_listed("How the judge does", material.standing, mark),
        *_listed("Where its errors gather", material.patterns, mark),
        *_listed("The tags that people gave the rows", tags, mark),
    ]
    for number, (direction, rows) in enumerate(zip(material.directions, chosen, strict=True), 1):
        parts += [
            f"# Disagreements of kind {number}: {direction.total:,} in all",
            fenced("kind", mark, _middle_cut(direction.title, _LONGEST_LINE)),
            *(_row_text(row, mark) for row in rows),
        ]
    return "\n\n".join([*parts, _REQUEST]) + "\n"


def _listed(title: str, lines: Sequence[str], mark: str) -> list[str]:
    """The items as a fenced list, since a finding or a tag can quote the rows' own words."""
    items = (f"- {_middle_cut(line, _LONGEST_LINE)}" for line in lines[:_MOST_LINES])
    return [f"# {title}", fenced("list", mark, "\n".join(items))] if lines else []


def _row_text(row: Disagreement, mark: str) -> str:
    said = {
        "The person's label": row.human,
        "The person's reason": row.human_reason,
        "The judge's verdict": row.judge,
        "The judge's reason": row.judge_reason,
    }
    return f"{fenced('row', mark, joined(row.fields))}\n{fenced('verdicts', mark, joined(said))}"


def _by_turns(groups: Sequence[Iterable[Disagreement]]) -> Iterator[tuple[int, Disagreement]]:
    """A row of each direction in turn, so that a rare one gets as many as a common one."""
    left = dict(enumerate(map(iter, groups)))
    while left:
        for at, rows in list(left.items()):
            if row := next(rows, None):
                yield at, row
            else:
                del left[at]


def _cut_to(row: Disagreement, size: int) -> Disagreement:
    """The row with its longest texts cut to one length, so that short fields stay whole."""
    lengths = sorted(map(len, [*row.fields.values(), row.human_reason, row.judge_reason]))
    for at, length in enumerate(lengths):
        if length > (most := size // (len(lengths) - at)):
            return row._replace(
                fields={name: _middle_cut(text, most) for name, text in row.fields.items()},
                human_reason=_middle_cut(row.human_reason, most),
                judge_reason=_middle_cut(row.judge_reason, most),
            )
        size -= length
    return row


def _middle_cut(text: str, most: int) -> str:
    """The text without its middle. A conversation ends in the answer that was judged."""
    if len(text) <= max(most, 80):
        return text
    end = max(most - 40, 40) // 2
    return f"{text[:end]} […{len(text) - 2 * end:,} characters left out…] {text[-end:]}"
