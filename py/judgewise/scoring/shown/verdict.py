"""A verdict in words."""

from typing import TypedDict

from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed
from judgewise.scoring.benches import BANDS, band_of, edge_near, in_words, shown_score
from judgewise.scoring.claims import Finding
from judgewise.scoring.figures import fixed, points, short
from judgewise.scoring.verdict import BenchPart, Verdict


class ShownBench(TypedDict):
    bench: str
    title: str
    weight: int
    primary: bool
    relevant: bool
    score: str
    points: str
    # The points that it adds, and the most that it could, where 1 is the most of any bench.
    filled: float
    room: float
    agreement: str
    vote_remark: str


class ShownVerdict(TypedDict):
    # None where nothing was scored.
    position: float | None
    score: str
    label: str
    distance: str
    benches: list[ShownBench]
    notes: list[Note]
    crowd: str
    crowd_detail: str
    verified: bool | None
    claim: str
    findings: list[Finding]


class VerdictLine(TypedDict):
    name: str
    score: str
    label: str
    crowd: str
    claim: str
    verified: bool | None


def shown_verdict(verdict: Verdict) -> ShownVerdict:
    weights = [part.weight for part in verdict.parts if _counts(part)]
    crowd, crowd_detail = _crowd(verdict)
    claims = {None: "", True: "The verdict holds.", False: "The verdict does not hold."}
    return {
        "position": verdict.score if weights else None,
        "score": shown_score(verdict.score),
        "label": _label(verdict),
        "distance": _distance(verdict.score) if weights else "",
        "benches": [_bench(part, verdict, max(weights, default=1)) for part in verdict.parts],
        "notes": list(verdict.notes),
        "crowd": crowd,
        "crowd_detail": crowd_detail,
        "verified": verdict.verified,
        "claim": claims[verdict.verified],
        "findings": list(verdict.findings),
    }


def verdict_line(verdict: Verdict, place: str) -> VerdictLine:
    whole, _, decimals = shown_score(verdict.score).partition(".")
    return {
        "name": verdict.name or place.capitalize() or "The case",
        "score": f"{whole}.{decimals[:2]:0<2}" + "…" * (len(decimals) > 2),
        "label": _label(verdict) + " (on the edge)" * bool(edge_near(verdict.score)),
        "crowd": "" if verdict.crowd_score is None else fixed(verdict.crowd_score, 1),
        "claim": {None: "", True: "Holds", False: "Does not hold"}[verdict.verified],
        "verified": verdict.verified,
    }


def verdicts_summary(verdicts: list[Verdict]) -> str:
    claims = [verdict.verified for verdict in verdicts if verdict.verified is not None]
    scored = f"Scored {counted(len(verdicts), 'case')}."
    failed = claims.count(False)
    if not claims:
        return scored
    if len(claims) == 1:
        return f"{scored} The one claim {'does not hold' if failed else 'holds'}."
    if not failed:
        return f"{scored} All {len(claims):,} claims hold."
    return f"{scored} {failed:,} of {len(claims):,} claims {'do' + 'es' * (failed == 1)} not hold."


def _counts(part: BenchPart) -> bool:
    return part.score is not None and part.weight > 0


def _label(verdict: Verdict) -> str:
    return verdict.label if any(map(_counts, verdict.parts)) else "Nothing was scored"


def _distance(score: float) -> str:
    band, edge = band_of(score), edge_near(score)
    at = BANDS.index(band)
    # At an edge the note speaks of the near neighbour.
    up = band != BANDS[-1] and edge in (None, band)
    down = at > 0 and edge != band
    ways = [f"{points(band.end - score)} short of {BANDS[at + 1].label}"] if up else []
    ways += [f"{points(score - band.start)} clear of {BANDS[at - 1].label}"] if down else []
    return f"It is {', and '.join(ways)}." if ways else ""


def _bench(part: BenchPart, verdict: Verdict, heaviest: int) -> ShownBench:
    room = part.weight / heaviest if _counts(part) else 0
    remark = "" if part.relevant else "not relevant, still counted"
    return {
        "bench": part.bench,
        "title": in_words(part.bench),
        "weight": part.weight,
        "primary": part.bench == verdict.primary,
        "relevant": part.relevant,
        "score": "" if part.score is None else short(part.score, 6),
        "points": fixed(part.points, 2) if _counts(part) else "",
        "filled": room * (part.score or 0) / 10,
        "room": room,
        "agreement": "" if part.agreement is None else f"{short(part.agreement * 100, 1)}%",
        "vote_remark": (remark if part.weight else "no weight, not counted")
        if part.agreement is not None
        else "",
    }


def _crowd(verdict: Verdict) -> tuple[str, str]:
    voted = [part for part in verdict.parts if part.agreement is not None]
    if verdict.crowd_score is None:
        return "", "No bench has both votes and a weight, so there is no crowd score." * bool(voted)
    used = [part for part in voted if part.weight]
    votes = counted(sum(part.agree + part.disagree for part in used), "vote")
    detail = (
        f"From {votes} on {counted(len(used), 'bench', 'benches')}. It measures agreement with "
        "the AI, so it has no Human or Machine label."
    )
    if others := [in_words(part.bench) for part in used if not part.relevant]:
        verb = "is" if len(others) == 1 else "are"
        detail += f" {listed(others)} {verb} not relevant for voting, but the votes still count."
    return f"The crowd score is {short(verdict.crowd_score, 1)} of 100.", detail
