"""Files that hold no table, and would otherwise be read as one."""

import re
from collections.abc import Collection, Sequence

from judgewise.base.errors import InputError
from judgewise.read.cells import filled
from judgewise.read.foreign import not_a_table
from judgewise.read.table import Row

_OPENINGS = {
    "an old Office file, or a workbook with a password": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|table|meta|svg|\?xml)\b",
    "rich text": rb"\{\\rtf",
    "a Git LFS pointer (`git lfs pull` fetches the file itself)": rb"version https://git-lfs",
    "a script": rb"#!/",
}
# What an OpenDocument, Numbers, Word, PowerPoint or .xlsb file has in its zip.
_DOCUMENT_PARTS = {"content.xml", "Index/Document.iwa", "[Content_Types].xml"}
WORKSPACE_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"judgewise"\s*:\s*\d')
_CODE = re.compile(
    r"\s*(?:import \S|from \S+ import |(?:def|class|const|let|function|return|export) "
    r"|[\w.]+\(.*|[\w.\[\]\"']+ (?:=|<-) |[\])}]+;?$|.*[{(\[]$|.*[)\]];$"
    r"|(?:for|if|with|while) .*:$)"
)
_YAML = re.compile(r"\s*(?:- )?([\w.$-]+):(?: |$)|\s*- \S|---$")


def refuse_other_file(data: bytes) -> None:
    if WORKSPACE_JSON.match(data):
        raise _workspace()
    for what, opening in _OPENINGS.items():
        if re.match(opening, data[:1000]):
            raise not_a_table(what)


def refuse_other_zip(names: Collection[str]) -> None:
    if any(name.rpartition("/")[2] == "judgewise.json" for name in names):
        raise _workspace()
    if not _DOCUMENT_PARTS.isdisjoint(names):
        raise not_a_table("a document of another kind, such as .ods, Numbers, .xlsb or Word")


def refuse_code(rows: Sequence[Row], separator: str) -> None:
    """Refuse a script or YAML: lines that mostly have its syntax, and make no even columns."""
    rows = [
        row
        for row in rows[:200]
        if filled(row) and not row[0].lstrip().startswith(("#", "//", "/*", "*"))
    ]
    if len(rows) < 2 or (len({len(row) for row in rows}) == 1 and len(rows[0]) > 1):
        return
    lines = [separator.join(row) for row in rows]
    if sum(bool(_CODE.match(line[:200])) for line in lines) > len(lines) / 2:
        raise not_a_table("a script")
    entries = [found for line in lines if (found := _YAML.match(line))]
    # A column of replies such as "Verdict: pass" has one key throughout.
    keys = {entry[1] for entry in entries} - {None}
    if len(entries) > len(lines) / 2 and len(keys) > 1 and _YAML.match(lines[0]):
        raise not_a_table("YAML or another file of settings")


def _workspace() -> InputError:
    return InputError("This file is a Judgewise workspace, and no table. Open it on its own.")
