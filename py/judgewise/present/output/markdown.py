"""The answer for a pull request."""

from collections.abc import Iterable

from judgewise.base.escaping import markdown_text
from judgewise.present.output.writing import DocumentBlock, DocumentTable, Heading, Paragraph

_FORMS = {"plain": "{}", "strong": "**{}**", "item": "- {}", "subitem": "  - {}"}


def as_markdown(blocks: Iterable[DocumentBlock]) -> str:
    parts, in_list = ["## Can the judge be trusted?"], False
    for block in blocks:
        listed = isinstance(block, Paragraph) and block.style.endswith("item")
        parts += ["\n" if listed and in_list else "\n\n", _written(block)]
        in_list = listed
    return "".join(parts) + "\n"


def _written(block: DocumentBlock) -> str:
    if isinstance(block, Heading):
        return f"{'#' * (block.level + 2)} {markdown_text(block.text)}"
    if isinstance(block, DocumentTable):
        head, *rows = ([markdown_text(cell) for cell in row] for row in [block.head, *block.rows])
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
    return _FORMS[block.style].format(markdown_text(block.text))
