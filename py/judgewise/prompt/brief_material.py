"""What a brief says of one judge. Rows come only through the Analysis, which hides test rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import counted, label_words, listed, quoted
from judgewise.present.improve.patterns import finding_text
from judgewise.present.redact import Quoting
from judgewise.prompt.brief import Brief, Direction, Disagreement, Material
from judgewise.prompt.draft import Settled
from judgewise.prompt.rows import row_fields
from judgewise.propose.fields import offered_columns
from judgewise.propose.texts import is_a_persons_note
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits, Review, labels_for, reviews_of
from judgewise.results.findings import findings
from judgewise.rows.directions import Directions
from judgewise.rows.selection import Selection, texts_of
from judgewise.rows.visibility import without_test_rows
from judgewise.shape.profiles import Profile


def brief_material(
    analysis: Analysis, place: int, edits: Edits, settled: Settled, prompts: Mapping[str, str]
) -> Job[Material]:
    """The judge's prompt, counts, patterns, tags and disagreements.

    `prompts` holds the versions' own, by their source's key. One that the user pasted into
    the builder stands in for one, as a guess. A prompt that was built here never does: a version
    that came of it would carry it.
    """
    if place >= len(analysis.judges):
        raise InputError("A brief needs a judge's verdicts beside your labels. Add those first.")
    check, pairing = analysis.judges[place]
    column = analysis.plan.judges[place].column
    known = prompts.get(analysis.dataset.parts[column.source].source.key)
    pasted = settled.rubric.own.text.strip() if settled.rubric.own else ""
    if any(pasted in other for other in prompts.values()):
        pasted = ""
    prompt = yield from without_test_rows(analysis, known or pasted)
    reviews = reviews_of(edits, analysis.plan.judges[place].id)
    tags = {
        (one["row"], tag) for one in labels_for(edits, check.key) for tag in one.get("tags", ())
    }
    shown = yield from analysis.ids.rows(sorted(reviews), len(check.tally.codes))
    reviewed = {shown[key]: review for key, review in reviews.items() if key in shown}
    directions = []
    for kind in Directions(pairing).lists(place, label_words):
        selection = Selection(analysis, kind["query"], edits)
        if differing := [at for at in selection if _differ(pairing.cell(check.pattern(at)))]:
            total = sum(map(check.weight, differing))
            found = _disagreements(selection, differing, reviewed, settled.columns)
            directions.append(Direction(kind["title"], total, found))
        yield 0.0
    if not directions:
        raise InputError("The judge agrees with every label, so there is nothing to ask about.")
    counts = pairing.counts
    standing = [
        f"Of {counted(int(counts.human_total(label)), 'row')} that people labelled "
        f"{quoted(_spelt(label))}, the judge says the same of {int(counts[label, label]):,}."
        for label in counts.human_labels
    ]
    gathered, quoting = (yield from findings(analysis, place)), Quoting(analysis, row_text=True)
    patterns = [finding_text(one, quoting) for one in gathered]
    tally = Counter(tag for _, tag in sorted(tags))
    return Material(prompt, standing, patterns, dict(tally.most_common()), directions, not known)


def brief_summary(material: Material, brief: Brief) -> tuple[str, str]:
    """What a brief holds, and what pasting it would share."""
    rows = sum(map(len, brief.quoted))
    parts = [
        ("the prompt that you pasted" if material.is_draft else "the prompt")
        if material.prompt
        else "",
        counted(len(material.patterns), "pattern") if material.patterns else "",
        counted(len(material.tags), "tag") if material.tags else "",
        f"{rows:,} of the {counted(sum(d.total for d in material.directions), 'disagreement')}",
    ]
    summary = f"In {len(brief.text):,} characters it holds {listed(list(filter(None, parts)))}."
    if brief.shortened:
        summary += f" It shortens {counted(brief.shortened, 'long row')}."
    if not material.prompt:
        summary += " It lacks the judge's prompt, which you can paste under “Write a judge prompt”."
    sharing = (
        f"Pasting it shares {counted(rows, 'row')}, with their labels and reasons, with whoever "
        "runs your assistant. No test row is in it."
    )
    return summary, sharing


def _spelt(label: str) -> str:
    """A label as a prompt asks for it, which for a pair is in capitals."""
    return label.upper() if label in ("a", "b") else label


def _differ(cell: tuple[str, str] | None) -> bool:
    """Whether the judge and the label still differ. A corrected row stays in its list."""
    return cell is not None and cell[0] != cell[1]


def _disagreements(
    selection: Selection, rows: list[int], reviewed: dict[int, Review], columns: Sequence[Profile]
) -> Iterator[Disagreement]:
    """Those that the user holds against the judge, and then those not reviewed, in seeded order."""
    analysis = selection.analysis
    own_reasons = [
        c for c in offered_columns(analysis.plan) if c not in columns and is_a_persons_note(c)
    ]
    Random(0).shuffle(rows)
    confirmed = [at for at in rows if at in reviewed and reviewed[at]["mark"] == "judge-wrong"]
    for index in [*confirmed, *(at for at in rows if at not in reviewed)]:
        row = selection.shown(index)
        noted = [*texts_of(analysis, index, own_reasons), *selection.notes(index)]
        reasons = [reviewed[index]["reason"] if index in reviewed else ""]
        yield Disagreement(
            row["id"],
            row_fields(analysis, index, columns),
            _spelt(row["human"]),
            "\n".join(filter(None, [*reasons, *(text["text"] for text in noted)])),
            _spelt(row["verdict"]),
            "\n".join(text["text"] for text in row["reasons"]),
        )
