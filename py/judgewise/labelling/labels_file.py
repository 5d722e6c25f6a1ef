"""“My labels as CSV”: the page's edits as a file, which the command lays over the rows again."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast, get_args

from judgewise.base.errors import InputError
from judgewise.base.escaping import spreadsheet_cell
from judgewise.base.jobs import finish
from judgewise.base.labels import normalise
from judgewise.base.notes import Note
from judgewise.base.wording import capitalised, counted, listed, quoted
from judgewise.propose.reading import propose_reading
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.authors import author_id
from judgewise.ratings.edits import Chosen, Edits, edited_rows
from judgewise.recipe.choices import Choices, ColumnChoices, checked
from judgewise.recipe.recipe import Meanings, RaterRecipe
from judgewise.report.output.spreadsheet import as_csv
from judgewise.shape.dataset import Source

# This first name marks the file, since any other column of labels is a second person's.
HEAD = ("judgewise_row", "criterion", "author", "label", "how", "note", "tags")

_MARK = re.compile(rb"(?:^|[,;\t\xbf]) ?\"?judgewise[_ ]row\"? ?[,;\t\r\n]", re.I | re.M)
_HEADER_WITHIN = 400
_LISTS = {"corrected": "corrections", "settled": "settled"}
_MEANINGS = Meanings.__annotations__
_HOW = (*get_args(Chosen), *_LISTS, "quoted", "meanings")


def labels_csv(edits: Edits, raters: Sequence[RaterRecipe], *, row_text: bool) -> str:
    """A line for each label, correction, settled label, row in a prompt and author's meanings."""
    lines: list[Sequence[str]] = [
        [
            *(one["row"], one["criterion"], one["author"], one["label"], one["chosen"]),
            *((one.get("note", ""), ", ".join(one.get("tags", ()))) if row_text else ("", "")),
        ]
        for one in edits.get("labels", ())
    ]
    for how, given in (("corrected", edits.get("corrections")), ("settled", edits.get("settled"))):
        lines += [[o["row"], o["criterion"], "", o["label"], how, "", ""] for o in given or ()]
    lines += [[row, "", "", "", "quoted", "", ""] for row in dict.fromkeys(edits.get("quoted", ()))]
    lines += [
        ["", one.get("criterion", ""), one["author"], json.dumps(said), "meanings", "", ""]
        for one in cast(Any, raters)
        if "author" in one and (said := {key: one[key] for key in one if key in _MEANINGS})
    ]
    return as_csv([HEAD, *lines])


def lift_labels(sources: Sequence[Source], choices: Choices) -> tuple[list[Source], Choices, Edits]:
    """The sources that hold rows, their choices, and the edits in those that are labels files."""
    files = {at: source.data for at, source in enumerate(sources, 1) if is_labels_file(source.data)}
    if len(files) == len(sources):
        raise InputError(
            "That file has only labels. Give the file of rows that they were given to."
        )
    rest = [source for at, source in enumerate(sources, 1) if at not in files]
    edits, authors = read_labels(list(files.values()))
    if authors:
        choices = {**choices, "raters": [*choices.get("raters", ()), *authors]}
    return rest, choices, edits


def rows_not_there(analysis: Analysis, edits: Edits) -> list[str]:
    """The ids in the edits that no row has. Raises InputError if that is all of them."""
    wanted = edited_rows(edits)
    found = finish(analysis.ids.rows(wanted, len(analysis.checks[0].tally.codes)))
    if wanted and not found:
        raise InputError(
            f"No row has an id from the file of labels, such as {quoted(wanted[0])}. It belongs "
            "with the files that were open when it was saved, in the same order."
        )
    return [row for row in wanted if row not in found]


def with_lost_labels_noted(analysis: Analysis, edits: Edits) -> Analysis:
    """The Analysis with a note on the labels whose rows are not there."""
    if not (lost := list(map(quoted, rows_not_there(analysis, edits)))):
        return analysis
    text = f"The file of labels names {counted(len(lost), 'id')} that no row has: {listed(lost)}."
    notes = [*analysis.plan.notes, Note("labels-without-rows", text)]
    return analysis._replace(plan=analysis.plan._replace(notes=notes))


def is_labels_file(data: bytes) -> bool:
    """Whether `labels_csv` wrote the bytes."""
    return _MARK.search(data[:_HEADER_WITHIN]) is not None


def read_labels(files: Sequence[bytes]) -> tuple[Edits, list[RaterRecipe]]:
    """The edits in labels files, and what their authors' labels mean.

    Of two labels by one author for one row, the later counts.
    """
    found: dict[str, dict[object, Any]] = defaultdict(dict)
    quoted_rows = []
    for line in (line for data in files for line in _lines(data)):
        row, how = line[HEAD[0]], line["how"]
        given: dict[str, Any] = {"row": row, "criterion": line["criterion"], "label": line["label"]}
        if how == "quoted":
            quoted_rows.append(row)
        elif how == "meanings":
            whose = {"author": line["author"], "criterion": line["criterion"]}
            key = author_id(**whose)
            found["authors"][key] = {
                "id": key,
                "side": "human",
                **whose,
                **_meanings(line["label"]),
            }
        elif how in _LISTS:
            found[_LISTS[how]][row, line["criterion"]] = given
        else:
            tags = [tag.strip() for tag in line["tags"].split(",") if tag.strip()]
            given |= {"author": line["author"], "chosen": how}
            given |= {key: to for key, to in (("note", line["note"]), ("tags", tags)) if to}
            found["labels"][row, line["criterion"], line["author"]] = given
    return {
        "labels": list(found["labels"].values()),
        "corrections": list(found["corrections"].values()),
        "settled": list(found["settled"].values()),
        "quoted": quoted_rows,
    }, list(found["authors"].values())


def _meanings(cell: str) -> ColumnChoices:
    try:
        choices = checked({"sources": [{"columns": {"label": json.loads(cell)}}]})
    except (ValueError, RecursionError):
        raise InputError(
            f"The file of labels has the meanings {quoted(cell)}, which cannot be read. Take that "
            "line out, or download “My labels as CSV” again."
        ) from None
    return choices["sources"][0]["columns"]["label"]


def _lines(data: bytes) -> Iterator[Mapping[str, str]]:
    table = finish(propose_reading(data, {}, header=True, totals=False)).table
    head = ["_".join(column.name.casefold().split()) for column in table.columns]
    if absent := [quoted(name) for name in HEAD[:5] if name not in head]:
        raise InputError(
            f"The file of labels has no column {listed(absent, last='or')}. Download “My labels as "
            "CSV” again."
        )
    blocks = table.rows.blocks(range(len(head)))
    for index, record in enumerate(r for block in blocks for r in zip(*block.cells, strict=True)):
        line = dict.fromkeys(HEAD, "") | dict(zip(head, map(_as_typed, record), strict=True))
        line["how"] = normalise(line["how"]).text
        if line["how"] not in _HOW or not (line["label"] or line["how"] == "quoted"):
            raise InputError(
                f"{capitalised(table.rows.place(index))} of the file of labels needs a label, and "
                f"under “how” one of {listed(_HOW, last='or')}. Fix it, or take it out."
            )
        yield line


def _as_typed(cell: str) -> str:
    """A cell without the apostrophe that kept a spreadsheet from running it."""
    cell = cell.strip()
    return cell[1:] if spreadsheet_cell(cell[1:]) == cell else cell
