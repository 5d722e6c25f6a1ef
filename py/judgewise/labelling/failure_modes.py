"""The tags that raters gave, tallied as failure modes."""

from collections import defaultdict
from collections.abc import Sequence

from judgewise.base.labels import FAIL
from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import point, range_of, share_chart
from judgewise.present.view import Section, section
from judgewise.ratings.edits import Label

_MOST_SHOWN = 20


def failure_modes(labels: Sequence[Label]) -> Section | None:
    """How many rows have each tag, whatever its letter case and however many people gave it."""
    rows: defaultdict[str, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for label in labels:
        for tag in label.get("tags", ()):
            rows[spellings.setdefault(tag.casefold(), tag)].add(label["row"])
    if not rows:
        return None
    ranked = sorted(((len(ids), tag) for tag, ids in rows.items()), key=lambda r: (-r[0], r[1]))
    labelled = len({label["row"] for label in labels})
    failed = {label["row"] for label in labels if label["label"] == FAIL}
    untagged = len(failed.difference(*rows.values()))
    most, commonest = ranked[0]
    items = [
        range_of(tag, point(count / labelled), f"{count:,} of {labelled:,}")
        for count, tag in ranked[:_MOST_SHOWN]
    ]
    remarks = [
        f"{counted(untagged, 'failure has', 'failures have')} no tag yet." if untagged else "",
        f"The chart has the commonest {_MOST_SHOWN} of {len(ranked):,} tags."
        if ranked[_MOST_SHOWN:]
        else "",
        "Some rows were picked by the judge's verdict, so these are not the shares among all rows."
        if any(label["chosen"] == "by-judge" for label in labels)
        else "",
    ]
    return section(
        "failure-modes",
        "Failure modes",
        f"{quoted(commonest)} is on {most:,} of the {counted(labelled, 'labelled row')}.",
        share_chart("Labelled rows with each tag", items),
        remarks=remarks,
    )
