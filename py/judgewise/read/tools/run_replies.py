"""The output of `judgewise run`: a reply a line. A later line replaces one that was sent again."""

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read.json.text import cell
from judgewise.read.table import TEXT_SEEN, Column, Table
from judgewise.read.tools import Records
from judgewise.read.tools.export import Export, ExportRow, crash, mapping, provenance, tokens_used

_ID = Column("id", "id")
_STEP_LINES = 2_000


def read_run_replies(lines: Records) -> Job[Table]:
    """One row for each id, with a column for each repeat and for a pair's other order."""
    rows: dict[str, ExportRow] = {}
    runs = set()
    tokens: dict[tuple[str, str, bool], int] = {}
    for count, (value, done) in enumerate(lines, 1):
        line = mapping(value)
        runs.add((cell(line.get("model")), cell(line.get("prompt_hash"))))
        if len(runs) > 1 or not (row := cell(line.get("id"))):
            raise InputError(
                f"Record {count:,} is not of the same model and prompt as the first, or has no id. "
                "Open each run's replies as a file of its own."
            )
        name = f"judge run {cell(line['repeat'])}" if "repeat" in line else "judge"
        name = f"{cell(line.get('criterion'))} {name}".strip()
        judge, swapped = Column(name, "judge"), Column(f"{name} swapped", names_slot=True)
        reply = crash(line["error"]) if line.get("error") else cell(line.get("reply"))
        rows.setdefault(row, {_ID: row, judge: ""})[swapped if line.get("swapped") else judge] = (
            reply
        )
        rows[row][TEXT_SEEN] = cell(line.get("fingerprint"))
        tokens[row, name, bool(line.get("swapped"))] = tokens_used(line)
        if count % _STEP_LINES == 0:
            yield done
    export = Export("Judgewise", "reply")
    for cells in rows.values():
        yield from export.add(cells, 1)
    table, (model, prompt_hash) = export.table("Judgewise run"), runs.pop()
    return table._replace(
        provenance=provenance([model], prompt_hash, tokens.values(), len({r[:2] for r in tokens})),
        no_human_advice="These are a judge's replies: check them together with your labels.",
        unordered=True,
    )
