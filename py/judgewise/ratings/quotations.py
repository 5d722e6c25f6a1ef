"""The rows that a prompt quotes, and whose answer it may therefore give away."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from judgewise.base.jobs import Job
from judgewise.load.plan import Plan
from judgewise.ratings.edits import Quotes
from judgewise.shape.row_ids import RowIds

# A shorter text may stand in a prompt by chance.
_SHORTEST_FIELD, _SHORTEST_QUOTATION = 12, 40

Texts = frozenset[str]


def quotations(plan: Plan, prompts: Iterable[str]) -> Job[Mapping[int, Texts]]:
    """Each quoted row, with those of its texts that are in a prompt.

    They must single it out, or be all that it has: a policy that every row holds quotes none.
    """
    whole = "\n".join(map(_on_one_line, prompts))
    places = [column.at for column in plan.texts]
    is_in = cache(whole.__contains__)
    rows: dict[Texts, dict[Texts, list[int]]] = defaultdict(lambda: defaultdict(list))
    start = 0
    for block in plan.dataset.table.rows.blocks(places) if whole and places else ():
        for row, cells in enumerate(zip(*block.cells, strict=True), start):
            texts = Texts(t for t in map(_on_one_line, cells) if len(t) >= _SHORTEST_FIELD)
            found = Texts(t for t in texts if len(t) <= len(whole) and is_in(t))
            if sum(map(len, found)) >= _SHORTEST_QUOTATION:
                rows[found][texts].append(row)
        is_in.cache_clear()
        start += block.size
        yield block.done
    return {
        row: found
        for found, alike in rows.items()
        for texts, own in alike.items()
        if texts == found or (len(alike) == 1 and not any(found < other for other in rows))
        for row in own
    }


def with_quotations(
    plan: Plan, ids: RowIds, quotes: Mapping[str, Quotes]
) -> Job[dict[str, Quotes]]:
    """Each criterion's quoted rows, with those that are in its prompts' texts."""
    found: dict[str, Quotes] = {}
    for key, own in quotes.items():
        rows = yield from quotations(plan, own.get("prompts", ()))
        found[key] = {"quoted": [*own.get("quoted", ()), *map(ids.of, sorted(rows))]}
    return found


def without(prompt: str, texts: Collection[str], instead: str) -> str:
    """The prompt with those texts replaced, however their lines were broken.

    >>> without("Q: Where is\\n  my tent? A: Here", ["Where is my tent?"], "…")
    'Q: … A: Here'
    """
    for text in sorted(texts, key=len, reverse=True):
        prompt = re.sub(r"\s+".join(map(re.escape, text.split())), lambda _: instead, prompt)
    return prompt


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
