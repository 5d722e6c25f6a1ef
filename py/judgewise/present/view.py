"""The answer as it is shown. The page, the terminal and the Markdown all draw from this."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from judgewise.base.notes import Note
from judgewise.recipe.mend import Mend
from judgewise.rows.query import RowList
from judgewise.stats.bar import TrustVerdict


class ChartMark(TypedDict):
    at: float
    label: str


class Range(TypedDict):
    label: str
    text: str
    value: float | None
    low: float | None
    high: float | None
    marked: bool
    # The judge whose full answer this opens.
    judge: NotRequired[int]
    # A second value, drawn as a ring.
    beside: NotRequired[float]


class Ranges(TypedDict):
    kind: Literal["ranges"]
    title: str
    items: list[Range]
    ticks: list[ChartMark]
    lines: list[ChartMark]
    # What the rings mark.
    beside: NotRequired[str]


class Heat(TypedDict):
    kind: Literal["heat"]
    title: str
    judge: int
    labels: list[str]
    shown: list[str]
    counts: list[list[int]]


class Curve(TypedDict):
    kind: Literal["curve"]
    title: str
    x_label: str
    y_label: str
    points: list[list[float]]
    now: list[float]
    text: str


class ShownGrid(TypedDict):
    kind: Literal["grid"]
    title: str
    head: list[str]
    rows: list[list[str]]
    # For each cell, the judge whose answer it opens. A short line's other cells open none.
    opens: NotRequired[list[list[int | None]]]
    # For each cell, the rows that it opens.
    lists: NotRequired[list[list[RowList | None]]]


class TrendPoint(TypedDict):
    label: str
    # Its place in time, from 0 to 1.
    at: float
    value: float | None
    low: float | None
    high: float | None
    # What the judge alone says.
    beside: float | None


class Trend(TypedDict):
    """A Grid beside it has its numbers."""

    kind: Literal["trend"]
    title: str
    points: list[TrendPoint]
    ticks: list[ChartMark]


class Standing(TypedDict):
    """One system on the leaderboard."""

    name: str
    # Such as "2–4"; empty where it is not ranked, and `why` then has the reason.
    rank: str
    why: str
    # Whether every system before it is surely ahead of it and of all after it.
    apart: bool
    value: float | None
    low: float | None
    high: float | None
    # What the judge alone says.
    beside: float | None
    # Those four in words.
    figure: str
    likely: str
    judge: str


class Leaderboard(TypedDict):
    kind: Literal["leaderboard"]
    title: str
    standings: list[Standing]
    ticks: list[ChartMark]


Chart: TypeAlias = Ranges | Heat | Curve | ShownGrid | Trend | Leaderboard


class Slider(TypedDict):
    label: str
    low: float
    high: float
    step: float
    value: float | None
    suggested: float | None
    # Words for the whole numbers from 1, on a scale of words.
    words: list[str]
    # The ids of the raters whose threshold it sets.
    raters: list[str]


class ShownFinding(TypedDict):
    text: str
    # The words of the link to its rows.
    opens: str
    rows: RowList


class Section(TypedDict):
    key: str
    title: str
    lead: str
    charts: list[Chart]
    remarks: list[str]
    lists: list[RowList]
    slider: NotRequired[Slider]
    findings: NotRequired[list[ShownFinding]]
    # The places of the judges that it sets against one another.
    judges: NotRequired[list[int]]


class Card(TypedDict):
    """A headline figure."""

    label: str
    value: str
    count: str
    likely: str
    aside: str
    # On a track from 0 to 1, with what it is held against.
    position: list[float]
    mark: float | None


class Slice(TypedDict):
    key: Literal["worked", "caught", "missed", "false-alarm", "agreed", "differed"]
    label: str
    count: int


class ShownWarning(TypedDict):
    note: Note
    mends: list[Mend]


def warning(code: str, text: str, *mends: Mend) -> ShownWarning:
    return {"note": Note(code, text), "mends": list(mends)}


class JudgeName(TypedDict):
    # Its name without its criterion's, which is empty unless there are several.
    who: str
    criterion: str


class JudgeView(JudgeName):
    # Among the answer's `names`.
    place: int
    name: str
    rater: str
    verdict: TrustVerdict
    tag: str
    headline: str
    detail: str
    cards: list[Card]
    slices: list[Slice]
    next_step: str
    warnings: list[ShownWarning]
    directions: list[RowList]
    left_out: RowList | None
    sections: list[Section]
    statistics: Section
    pass_fail: bool
    awaiting: int


class Settling(TypedDict):
    """How far labelling has come towards an answer about the systems."""

    # The inputs labelled on the page, and the next look, if more labels are called for.
    dealt: int
    look: int | None
    text: str
    plan: str
    # How many looks the plan has, and whether some labels wait for the next.
    looks: int
    withheld: bool


class SystemsAnswer(TypedDict):
    title: str
    headline: str
    findings: list[str]
    warnings: list[Note]
    sections: list[Section]
    names: list[str]
    baseline: str
    settling: Settling | None


class BatchView(TypedDict):
    """One judge's batch beside its earlier check."""

    place: int
    title: str
    moved: bool
    headline: str
    detail: str
    next_step: str
    sections: list[Section]


class Answer(TypedDict):
    line: str
    notes: list[Note]
    # One for each judge, where the rows are a batch.
    batches: list[BatchView]
    # Before the judges: how they compare. After them: how the people do.
    overview: list[Section]
    # Every judge, and those that are given in full. Only the page may lack some.
    names: list[JudgeName]
    judges: list[JudgeView]
    closing: list[Section]
    # One for each judge, where systems are compared.
    systems: list[SystemsAnswer]
    # The judge to show first: of several versions, the latest.
    first_shown: int
    # Whether a written report gives that one alone in full, as it does for versions and reruns.
    one_in_full: bool


def section(
    key: str,
    title: str,
    lead: str,
    *charts: Chart,
    remarks: list[str] | None = None,
    lists: list[RowList] | None = None,
) -> Section:
    return {
        "key": key,
        "title": title,
        "lead": lead,
        "charts": list(charts),
        "remarks": [remark for remark in remarks or [] if remark],
        "lists": [rows for rows in lists or [] if rows["count"]],
    }


def grid(title: str, head: list[str], rows: list[list[str]]) -> ShownGrid:
    return {"kind": "grid", "title": title, "head": head, "rows": rows}
