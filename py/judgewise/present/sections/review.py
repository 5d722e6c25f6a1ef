"""What comes of reviewing the disagreements: corrections, reasons, and conditions at fault."""

from collections import Counter

from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import VERDICT_NAMES, point, range_of, share_chart
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Section, grid, section
from judgewise.ratings.edits import Edits, ReviewMark
from judgewise.results.review import Conditions, Corrections
from judgewise.stats.bar import Bar

MARKS: dict[ReviewMark, str] = {
    "judge-wrong": "judge was wrong",
    "label-wrong": "my label was wrong",
    "unclear": "unclear",
}


def corrections_section(found: Corrections, bar: Bar) -> Section:
    corrected, before, after = found
    lead = (
        f"The answer uses {counted(corrected, 'label')} that you corrected after seeing the "
        f"judge's verdict. As first labelled, the verdict is “{VERDICT_NAMES[before.verdict]}”."
    )
    remark = (
        "Only the disagreements got a second look, which flatters the judge: the truth is likely "
        "between the two columns."
    )
    table = summaries_grid("Both ways", {"As first labelled": before, "As corrected": after}, bar)
    return section(
        "corrections", "With and without your corrections", lead, table, remarks=[remark]
    )


def conditions_section(found: Conditions) -> Section:
    alarms, ranked = found
    lead = (
        f"{quoted(ranked[0][0], most=120)} lies behind {ranked[0][1]:,} of the "
        f"{counted(alarms, 'false alarm')}. Reword that condition first."
    )
    items = [
        range_of(name, point(rows / alarms), f"{rows:,} of {alarms:,}") for name, rows in ranked
    ]
    chart = share_chart("False alarms that failed each condition", items)
    return section("conditions", "The conditions behind the false alarms", lead, chart)


def reviews_section(edits: Edits) -> Section | None:
    reviews = edits.get("reviews", [])
    if not reviews:
        return None
    marks = Counter(review["mark"] for review in reviews)
    spellings: dict[str, str] = {}
    reasons: Counter[tuple[ReviewMark, str]] = Counter()
    for review in reviews:
        reason = " ".join(review["reason"].split()).rstrip(".") or "(no reason given)"
        reasons[review["mark"], spellings.setdefault(reason.casefold(), reason)] += 1
    tallied = listed([f"{marks[mark]:,} “{words}”" for mark, words in MARKS.items() if marks[mark]])
    rows = [[reason, MARKS[mark], f"{n:,}"] for (mark, reason), n in reasons.most_common()]
    return section(
        "reviews",
        "Your review",
        f"You have marked {counted(len(reviews), 'row')}: {tallied}.",
        grid("Reasons", ["Reason", "Mark", "Rows"], rows),
    )
