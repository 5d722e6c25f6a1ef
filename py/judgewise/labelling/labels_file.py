"""“My labels as CSV”: the page's edits as a file, which the command lays over the rows again."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, cast, get_args

from judgewise.base.errors import InputError
from judgewise.base.escaping import spreadsheet_cell
from judgewise.base.jobs import finish
from judgewise.base.labels import normalise
from judgewise.base.wording import capitalised, listed, quoted
from judgewise.present.output.spreadsheet import as_csv
from judgewise.propose.command_line import file_names
from judgewise.propose.reading import propose_reading
from judgewise.ratings.authors import author_id, scale_asked, with_scale
from judgewise.ratings.edits import ME, Chosen, Edits, RowLabel, quoted_rows, row_labels
from judgewise.ratings.fingerprints import Seen
from judgewise.ratings.standing import seen_by
from judgewise.read.json.text import shallow
from judgewise.recipe.choices import Choices, ColumnChoices, checked
from judgewise.recipe.recipe import MeaningChoices, RaterRecipe
from judgewise.shape.dataset import Source

# This first name marks the file, since any other column of labels is a second person's.
HEAD = ("judgewise_row", "criterion", "author", "label", "how", "note", "tags", "fingerprint")

_MARK = re.compile(rb"(?:^|[,;\t\xbf]) ?\"?judgewise[_ ]row\"? ?[,;\t\r\n]", re.I | re.M)
_HEADER_WITHIN = 400
_LISTS = {"corrected": "corrections", "settled": "settled"}
_MEANINGS = MeaningChoices.__annotations__
_CHOSEN = get_args(Chosen)
_HOW = (*_CHOSEN, *_LISTS, "quoted", "meanings")


def labels_csv(edits: Edits, raters: Sequence[RaterRecipe], *, row_text: bool) -> str:
    """A line for each label, correction, settled label, row in a prompt and author's meanings."""
    lines: list[Mapping[str, Any]] = [
        {**one, "how": one["chosen"], "tags": ", ".join(one.get("tags", ()))}
        | ({} if row_text else {"note": "", "tags": ""})
        for one in edits.get("labels", ())
    ]
    for how, given in (("corrected", edits.get("corrections")), ("settled", edits.get("settled"))):
        lines += [{**one, "how": how} for one in given or ()]
    lines += [{"row": row, "criterion": key, "how": "quoted"} for key, row in quoted_rows(edits)]
    lines += _meanings_lines(edits, raters)
    keys = ("row", *HEAD[1:])
    return as_csv([HEAD, *([line.get(key, "") for key in keys] for line in lines)])


def _meanings_lines(edits: Edits, raters: Sequence[RaterRecipe]) -> Iterator[Mapping[str, str]]:
    """The command is told no question, so its grades go among each author's meanings."""
    records: dict[str, Any] = {record["id"]: record for record in raters}
    for author, key in dict.fromkeys(
        (o["author"], o["criterion"]) for o in edits.get("labels", ())
    ):
        record = records.get(author_id(author, key), {})
        own = cast(MeaningChoices, {name: record[name] for name in record if name in _MEANINGS})
        if said := with_scale(own, scale_asked(edits, key)):
            yield {"criterion": key, "author": author, "label": json.dumps(said), "how": "meanings"}


def lift_labels(sources: Sequence[Source], choices: Choices) -> tuple[list[Source], Choices, Edits]:
    """The sources that hold rows, their choices, and the edits in those that are labels files."""
    files = {at: source for at, source in enumerate(sources, 1) if is_labels_file(source.data)}
    if len(files) == len(sources):
        raise InputError(
            "That file has only labels. Give the file of rows that they were given to."
        )
    rest = [source for at, source in enumerate(sources, 1) if at not in files]
    edits, authors = read_labels([(file.name, file.data) for file in files.values()])
    if authors:
        choices = {**choices, "raters": [*choices.get("raters", ()), *authors]}
    return rest, choices, edits


def require_its_rows(edits: Edits, unmatched: Set[Seen]) -> None:
    """Raises InputError if no label in a file of labels is of these rows."""
    labels = row_labels(edits)
    if labels and all(seen_by(label) in unmatched for label in labels):
        raise InputError(
            "No row has an id from the file of labels together with the text that was labelled, "
            f"such as {quoted(labels[0]['row'])}. It belongs with the files that were open when it "
            "was saved, in the same order."
        )


def has_earlier_labels(edits: Edits) -> bool:
    """Whether any of a file's edits is as 1.1 wrote them, with no fingerprint."""
    return any("fingerprint" not in label for label in row_labels(edits))


def moved_edits(edits: Edits, moved: Mapping[str, str]) -> Edits:
    """A file's edits, with those from 1.1 under the ids that their rows have now."""
    if not has_earlier_labels(edits):
        return edits
    found: Any = {**edits, "quoted": [moved.get(row, row) for row in edits.get("quoted", ())]}
    for name in ("labels", *_LISTS.values()):
        found[name] = [
            one if "fingerprint" in one else one | {"row": moved.get(one["row"], one["row"])}
            for one in found[name]
        ]
    return cast(Edits, found)


def is_labels_file(data: bytes) -> bool:
    """Whether `labels_csv` wrote the bytes."""
    return _MARK.search(data[:_HEADER_WITHIN]) is not None


def read_labels(files: Sequence[tuple[str, bytes]]) -> tuple[Edits, list[RaterRecipe]]:
    """The edits in labels files, each given with its name, and what their authors' labels mean.

    Of two labels by one author for one row, the later counts. Corrections that conflict cancel.
    """
    found: dict[str, dict[object, Any]] = defaultdict(dict)
    quotes: dict[str, Any] = defaultdict(lambda: {"quoted": []})
    for line in _with_owners(files):
        row, how = line[HEAD[0]], line["how"]
        given: dict[str, Any] = {"row": row, "criterion": line["criterion"], "label": line["label"]}
        seen = line["fingerprint"]
        given |= {"fingerprint": seen} if seen else {}
        if how == "quoted":
            quotes[line["criterion"]]["quoted"].append(row)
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
            found[_LISTS[how]].setdefault((row, seen, line["criterion"]), []).append(given)
        else:
            tags = [tag.strip() for tag in line["tags"].split(",") if tag.strip()]
            given |= {"author": line["author"], "chosen": how}
            given |= {key: to for key, to in (("note", line["note"]), ("tags", tags)) if to}
            found["labels"][row, seen, line["criterion"], line["author"]] = given
    return {
        "labels": list(found["labels"].values()),
        "corrections": _undisputed(found["corrections"].values()),
        "settled": _undisputed(found["settled"].values()),
        "quoted": quotes.pop("", {"quoted": []})["quoted"],
        "quotes": dict(quotes),
    }, list(found["authors"].values())


def _with_owners(files: Sequence[tuple[str, bytes]]) -> Iterator[Mapping[str, str]]:
    """Every line. Each page calls its own user nothing, so several go by their files' names."""
    distinct = {data: name for name, data in files}
    read = [list(_lines(data)) for data in distinct]
    owned = [any(line["author"] == ME and line["how"] in _CHOSEN for line in own) for own in read]
    for name, lines in zip(file_names([*distinct.values()]), read, strict=True):
        owner = name if sum(owned) > 1 else ME
        yield from ({**line, "author": line["author"] or owner} for line in lines)


def _undisputed(by_row: Iterable[Sequence[RowLabel]]) -> list[RowLabel]:
    return [given[0] for given in by_row if len({one["label"] for one in given}) == 1]


def _meanings(cell: str) -> ColumnChoices:
    try:
        choices = checked({"sources": [{"columns": {"label": json.loads(shallow(cell))}}]})
    except ValueError:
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
