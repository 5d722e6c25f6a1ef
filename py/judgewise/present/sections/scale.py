"""What is said of grades on an ordered scale."""

from judgewise.base.wording import counted
from judgewise.present.phrases import decimal, percent, plain_number, with_range
from judgewise.present.redact import Quoting
from judgewise.present.sections.statistics import heat
from judgewise.present.view import Section, Slider, grid, section
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import grade_name
from judgewise.results.scale import Graded, Near


def distance_in_words(near: Near) -> str:
    return "one point" if near.distance == 1 else plain_number(near.distance)


def scale_section(found: Graded, analysis: Analysis, judge: int, quoting: Quoting) -> Section:
    pairing, scale, near, _ = found
    check = analysis.judges[judge][0]
    raters = [column.rater.id for column in check.meanings.columns if column.numeric]
    pass_mark = next((cut.threshold for cut in check.cuts if cut), None)
    two_scales = check.has_two_scales(pairing.judge)
    lean = scale.mean_difference
    points = f"{abs(lean):.2f} points"
    if two_scales:
        lead = "The two grade on different scales, so only their ranks can be compared."
    elif not found.leans:
        lead = (
            "The judge's grades are on average as high as the person's, as far as these rows show."
        )
    elif lean < 0:
        lead = f"The judge is harsher than the person: it grades {points} lower on average."
    else:
        lead = f"The judge is kinder than the person: it grades {points} higher on average."
    by_distance = [
        ["Linear weighted kappa", with_range(scale.linear_kappa, share=False)],
        ["Quadratic weighted kappa", with_range(scale.quadratic_kappa, share=False)],
        [f"Within {distance_in_words(near)}", percent(near.share)],
        ["Mean difference (judge minus person)", decimal(lean)],
    ]
    rows = [
        *([] if two_scales else by_distance),
        ["Spearman's rho", decimal(scale.spearman)],
        ["Kendall's tau-b", decimal(scale.kendall)],
    ]
    if scale.spearman_against_mean is not None:
        rows.append(
            ["Spearman's rho, against the people's mean", decimal(scale.spearman_against_mean)]
        )
        rows.append(
            ["Kendall's tau-b, against the people's mean", decimal(scale.kendall_against_mean)]
        )
    made = section(
        "scale",
        "The scale",
        lead,
        *([heat(pairing.charted, judge, quoting)] if pass_mark is None else []),
        grid("Figures on the scale", ["Figure", "Value (95% interval)"], rows),
        remarks=[] if two_scales else _remarks(found, pass_mark),
    )
    made["slider"] = pass_mark_slider(
        pairing.points, list(pairing.ratings.order), pass_mark, raters
    )
    return made


def pass_mark_slider(
    points: list[float], words: list[str], pass_mark: float | None, raters: list[str]
) -> Slider:
    low, high = points[0], points[-1]
    whole = high - low > 1 and all((2 * point).is_integer() for point in points)
    return {
        "label": "Pass mark",
        "low": float(int(low)) if whole else low,
        "high": high,
        "step": 1 if whole or words else (high - low) / 100 or 1,
        "value": pass_mark,
        "suggested": None,
        "words": words,
        "raters": raters,
    }


def _remarks(found: Graded, pass_mark: float | None) -> list[str]:
    pairing, (low, high) = found.pairing, found.human_range
    order = pairing.ratings.order
    remarks = []
    if pass_mark is not None:
        whole = pass_mark in pairing.points
        remarks.append(
            f"A grade of {grade_name(pass_mark, order if whole else ())} or more counts as worked."
        )
    if outside := found.rows_outside:
        remarks.append(
            f"On {counted(outside, 'row')} the judge's grade is outside the person's range of "
            f"{grade_name(low, order)} to {grade_name(high, order)}. Are both on the same scale?"
        )
    if between := found.rows_beside_a_half:
        remarks.append(
            f"On {counted(between, 'row')} the people's median is a half, and the judge gave "
            "a grade beside it. The lists and charts take that as agreement. The figures do not."
        )
    if pairing.rounded and pass_mark is None:
        remarks.append(
            "Many grades are fractions, so agreement, plain kappa and the table use the nearest "
            "grade. The other figures take the grades as they are."
        )
    return remarks
