"""The answer for a notebook, which lends it its own fonts and colours."""

from collections.abc import Iterable
from html import escape

from judgewise.present.output.writing import DocumentBlock, DocumentTable, Heading, Paragraph

_FORMS = {
    "plain": "<p>{}</p>",
    "strong": "<p><strong>{}</strong></p>",
    "item": '<ul style="margin:0"><li>{}</li></ul>',
    "subitem": '<div style="margin-left:4em;opacity:.8">{}</div>',
}
# Without these classes, MathJax would set the text between two dollar signs as a formula.
_FRAME = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52rem">\n{}\n</div>\n'


def as_html(blocks: Iterable[DocumentBlock]) -> str:
    return _FRAME.format("\n".join(map(_written, blocks)))


def _written(block: DocumentBlock) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level + 2}>{_escaped(block.text)}</h{block.level + 2}>"
    if isinstance(block, Paragraph):
        return _FORMS[block.style].format(_escaped(block.text))
    return _table(block)


def _table(block: DocumentTable) -> str:
    def line(tag: str, cells: list[str]) -> str:
        inside = (f'<{tag} style="text-align:left">{_escaped(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inside)}</tr>"

    body = "".join(line("td", row) for row in block.rows)
    return f"<table><thead>{line('th', block.head)}</thead><tbody>{body}</tbody></table>"


def _escaped(text: str) -> str:
    return escape(text, quote=False)
