"""The notes on how the input was read, in words."""

import codecs
from collections.abc import Sequence
from typing import assert_never

from judgewise.base import notes
from judgewise.base.wording import LOST_ZEROS, counted, first_few, labels_set_aside, listed, quoted
from judgewise.recipe.recipe import FILE

_KNOWN_AS = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}
_ON_ROWS: dict[notes.RowsCode, str] = {
    "title-rows": "Skipped the text above the table ({rows}).",
    "units-row": "Skipped the row below the header ({rows}).",
    "skipped-rows": "Skipped the rows that were chosen to be left out ({rows}).",
    "blank-rows": "Skipped blank rows ({rows}).",
    "comment-rows": "Skipped comments that start with # ({rows}).",
    "repeated-header": "Skipped a repeat of the header ({rows}).",
    "totals-row": "Skipped totals below the table ({rows}).",
    "footer-rows": "Skipped the text below the table ({rows}).",
    "short-rows": "Cells missing at the end of a row were read as empty ({rows}).",
    "long-rows": "Extra cells at the end of a row were read as part of its note ({rows}).",
    "unnamed-cells": "Ignored cells in a column that has no name and starts out empty ({rows}).",
    "lone-quote": "A quote mark that does not wrap a whole cell was read as plain text ({rows}).",
    "quoted-rows": (
        "A quoted cell holds lines that look like rows of the table, and was read as one cell "
        "({rows}). If they are rows, remove the quote mark that opens it."
    ),
    "merged-cells": "The value of a merged cell was given to each row that it spans ({rows}).",
    "hidden-rows": "Rows that are hidden or filtered out in the sheet were read too ({rows}).",
    "unsaved-formulas": (
        "Formulas with no saved result were read as empty ({rows}). "
        "Open the workbook in a spreadsheet and save it to work them out."
    ),
}
_PLAIN: dict[notes.PlainCode, str] = {
    "unfinished-run": "This Inspect run did not finish, so the log may lack samples.",
    "judge-overwritten": (
        "Thumbs have replaced the judge's verdicts in this CSV, so it has no judge."
    ),
    "api-scores": (
        "Scores sent through the API may be a judge's or an end user's: the file does not say."
    ),
    "joined-to-repeats": (
        "Some items were run several times, and each run was given the item's one rating."
    ),
    "unmatched-ids": LOST_ZEROS,
    "no-judge": "Only people are compared. If one of them is a judge, give its column that role.",
    "by-position": "There is no header, and the human label comes before the judge's verdict.",
}


def worded(note: notes.ReadingNote) -> notes.Note:
    """Text from a row stays its stand-in, unless the note has been through `Quoting.shown`."""
    return notes.Note(note.code, _text(note))


def _text(note: notes.ReadingNote) -> str:
    match note:
        case notes.InFile(file, inner):
            where = f"File {file}" if isinstance(file, int) else f"In {quoted(file)}"
            return f"{where}: {_text(inner)}"
        case notes.Plain(code):
            return _PLAIN[code]
        case notes.OnRows(code, first, total):
            rows = first_few([*map(str, first)], total)
            return _ON_ROWS[code].format(rows=f"row {rows}" if total == 1 else f"rows {rows}")
        case notes.OnNames():
            return _on_names(note)
        case notes.OnItems() | notes.OnRepeats():
            return _on_items(note)
        case notes.Reshaped():
            return _reshaped(note)
        case notes.SheetChosen(kind, chosen, others):
            rest = first_few([f"“{name}”" for name in others])
            return f"Read the {kind} “{chosen}”, and not {rest}."
        case notes.CriteriaAside(compared, aside):
            lead = f"Compared {_names(compared)}, which both sides rated, and not the rest"
            return f"{lead if compared else 'People rated several criteria'} ({_names(aside, 3)})."
        case notes.FailedRequests(failed, total, error):
            says = f" The first says {quoted(error, most=120)}" if error else ""
            return f"No whole reply came for {counted(failed, 'request')} of {total:,}.{says}"
        case notes.RowsKept(kept, total, conditions):
            where = listed([f"{quoted(name)} is {_cells(own, 'or')}" for name, own in conditions])
            return f"Kept {kept:,} of {counted(total, 'row')}, where {where}."
        case notes.FilesJoined(files, keys, matched):
            which = listed([*map(str, files)], most=50)
            which = f"Files {which} were" if files[1:] else f"File {which} was"
            how = f"on {_names(keys)}; {counted(matched, 'id')} matched" if keys else "by position"
            return f"{which} joined {how}."
        case notes.Unmatched(file, is_missing, ids):
            where = "missing from" if is_missing else "only in"
            return f"Ids that are {where} file {file} ({ids.total:,}): {_cells(ids)}."
        case notes.DeclaredMeaning(judge, meanings, is_flipped):
            said = listed([f"{quoted(label)} is a {to}" for label, to in meanings])
            said = "“yes” or a high score is a fail" if is_flipped else said
            return f"In {quoted(judge)}, {said}, according to the tool that wrote it."
        case notes.SetAside(labels):
            return labels_set_aside(labels)
    assert_never(note)


def _on_names(note: notes.OnNames) -> str:
    names = note.names
    match note.code:
        case "windows-1252" | "encoding":
            known_as = _KNOWN_AS.get(codecs.lookup(names[0]).name, names[0])
            return (
                f"The text is not UTF-8, and was read as {known_as}. "
                "If letters look wrong, save the file as UTF-8."
            )
        case "files-left-out":
            return f"Left out of the folder: {_names(names, 3)}."
        case "similar-keys":
            return f"“{names[0]}” and “{names[1]}” were read as two columns."
        case "judge-under-test":
            feedback, output, label = map(quoted, names)
            return (
                f"{feedback} only says whether {output} equals {label}, so the application under "
                "test is taken for the judge."
            )
        case "criteria":
            return f"Each criterion is checked on its own: {_names(names)}."
        case "counts":
            return f"Each line stands for as many rows as {_names(names)}."
        case "other-ratings":
            others = _names(names, 20)
            return (
                f"There seem to be ratings in {others} too. They are used only if you choose them."
            )


def _on_items(note: notes.OnItems | notes.OnRepeats) -> str:
    items = f"{counted(note.ids.total, 'item')} ({_cells(note.ids)})"
    few = first_few(note.ids.first, note.ids.total)
    match note:
        case notes.OnItems("lines-gathered"):
            return f"The lines of each id were read as one row. {items} had several."
        case notes.OnItems("cancelled-annotations"):
            return f"Skipped annotations that were cancelled (task {few})."
        case notes.OnItems():
            return (
                f"Scores were edited after the run (sample {few}). The judge's own score is used, "
                "and an edit is not taken as a person's label."
            )
        case notes.OnRepeats("repeated-ratings", in_export=in_export):
            lead = "The export repeats a rating of" if in_export else "There are several lines for"
            return f"{lead} {items}. Repeats that agree count once."
        case notes.OnRepeats(in_export=True):
            return f"The repeats conflict for {items}, so those ratings are left out."
        case notes.OnRepeats(rater=rater):
            return (
                f"In {quoted(rater)} the repeats conflict for {items}. Those ratings are left out."
            )


def _reshaped(note: notes.Reshaped) -> str:
    code, before, after, columns = note
    match code:
        case "each":
            return (
                f"{counted(before, 'record')} gave {counted(after, 'row')}, one for each match of "
                f"{_names(columns, 3)}."
            )
        case "long-format":
            return (
                f"{counted(before, 'line')} were read as {counted(after, 'item')}, with columns "
                f"for each {_names(columns) or 'line of an item'}."
            )
        case "stacked":
            partly = f" Only some of them have {_names(columns)}." if columns else ""
            return f"The {before} files were stacked, and the column “{FILE}” says which.{partly}"
        case "sheet-chosen":
            return f"Read all {before:,} lists as one table."


def _names(names: Sequence[str], most: int = 8) -> str:
    return listed([*map(quoted, names)], most=most)


def _cells(cells: notes.Excerpt, last: str = "and") -> str:
    return listed([*map(quoted, cells.first)], total=cells.total, last=last)
