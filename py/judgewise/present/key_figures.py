"""The headline figures, and the picture of the rows by outcome."""

from judgewise.base.labels import FAIL, PASS
from judgewise.present.phrases import (
    decimal,
    decimal_range,
    needed,
    out_of,
    percent,
    percent_range,
    plain_number,
)
from judgewise.present.redact import Quoting
from judgewise.present.sections.scale import distance_in_words
from judgewise.present.view import Card, Slice
from judgewise.results.figures import Evidence, share_of
from judgewise.results.scale import Graded
from judgewise.results.schema.figures import Figure
from judgewise.stats import bar
from judgewise.stats.counts import (
    Counts,
    Share,
    agreement,
    commonest_label,
    lazy_agreement,
    precision,
    recall,
)


def cards(evidence: Evidence, on_scale: Graded | None, quoting: Quoting) -> list[Card]:
    real, counts = evidence.labelled, evidence.counts

    def card(label: str, figure: Figure, share: Share, aside: str, mark: float | None) -> Card:
        count = f"{out_of(share)} labelled, then weighted" if evidence.weighted else out_of(share)
        return _card(
            label,
            quoting.shown(figure),
            percent(figure.value, bar=evidence.bar),
            percent_range(figure),
            count,
            aside,
            mark,
        )

    lazy = lazy_agreement(counts).value
    always = quoting.quoted(commonest_label(counts))
    aside = f"A lazy judge that always says {always} gets {percent(lazy)}."
    agreed = card("Agreement", evidence.agreement, agreement(real), aside, float(lazy or 0))
    if on_scale:
        rows, distance = on_scale.near.rows, distance_in_words(on_scale.near)
        quadratic = quoting.shown(on_scale.scale.quadratic_kappa)
        close = Share(rows.rows.get(True, 0), of=sum(rows.rows.values()))
        aside = f"The judge's grade is at most {distance} from the person's."
        return [
            agreed,
            card(f"Within {distance}", share_of(rows), close, aside, None),
            _kappa_card("Follows the person", "quadratic kappa", quadratic, None),
        ]
    needs, mark = f"Trust needs {needed(evidence.bar.caught)}.", float(evidence.bar.caught)
    if evidence.pass_fail:
        flags = precision(real, FAIL)
        aside = (
            "It raised no false alarm."
            if flags.part == flags.of
            else f"{'The rest' if flags.part else 'All'} of its flags are false alarms."
        )
        if (right := evidence.passes_right).value is not None:
            aside += f" Of its passes, {percent(right.value)} were right ({percent_range(right)})."
        return [
            card("Caught the failures", evidence.failures_caught, recall(real, FAIL), needs, mark),
            card(
                "Confirmed the passes",
                evidence.passes_confirmed,
                recall(real, PASS),
                f"Trust needs {needed(evidence.bar.confirmed)}.",
                float(evidence.bar.confirmed),
            ),
            card("Right when it said didn't work", evidence.flags_right, flags, aside, None),
            agreed,
        ]
    kappa = quoting.shown(evidence.kappa)
    shown = [agreed, _kappa_card("Beyond chance", "kappa", kappa, evidence.bar)]
    guarded = bar.guarded_labels(real)
    if labels := guarded or real.human_labels:
        worst = min(labels, key=lambda label: recall(counts, label).value or 0)
        common = "common " * (len(labels) < len(real.human_labels))
        title = f"Weakest {common}label: {quoting.quoted(worst, most=24)}"
        if not guarded:
            needs = f"The bar applies once a label has {bar.ADVISED_FAILURES} rows."
        shown.append(card(title, evidence.recall(worst), recall(real, worst), needs, mark))
    return shown


def slices(counts: Counts, counted: Counts, *, pass_fail: bool) -> list[Slice]:
    """`counted` is the table of the figures, where a grade beside a median's half is a mistake."""
    agreed, total = int(agreement(counts).part), int(counts.total)
    if not pass_fail:
        same = int(agreement(counted).part)
        beside: Slice = {
            "key": "worked",
            "label": "Next to a median that is a half",
            "count": agreed - same,
        }
        return [
            {"key": "agreed", "label": "Same label", "count": same},
            *[beside] * (agreed > same),
            {"key": "differed", "label": "Different labels", "count": total - agreed},
        ]
    worked, caught = int(counts[PASS, PASS]), int(counts[FAIL, FAIL])
    missed, alarms = int(counts[FAIL, PASS]), int(counts[PASS, FAIL])
    others: list[Slice] = [
        {"key": "agreed", "label": "Agreed on another label", "count": agreed - worked - caught},
        {
            "key": "differed",
            "label": "Differed otherwise",
            "count": total - agreed - missed - alarms,
        },
    ]
    return [
        {"key": "worked", "label": "Both said worked", "count": worked},
        {"key": "caught", "label": "Failure caught", "count": caught},
        {"key": "missed", "label": "Failure missed", "count": missed},
        {"key": "false-alarm", "label": "False alarm", "count": alarms},
        *(other for other in others if other["count"]),
    ]


def _kappa_card(label: str, name: str, figure: Figure, trust: bar.Bar | None) -> Card:
    """The figure against the bar for trust, or with none against that for trends."""
    least = float(trust.kappa if trust else bar.TRENDS_KAPPA)
    needs = "Trust needs" if trust else "Trends need"
    aside = f"0 is chance and 1 is perfect. {needs} {plain_number(least)}."
    return _card(
        label,
        figure,
        decimal(figure.value, bar=trust or bar.USUAL),
        decimal_range(figure),
        name,
        aside,
        least,
    )


def _card(
    label: str, figure: Figure, value: str, span: str, count: str, aside: str, mark: float | None
) -> Card:
    known = [at for at in (figure.low, figure.value, figure.high) if at is not None]
    return {
        "label": label,
        "value": value if known else "no figure",
        "count": count if known else "",
        "likely": f"likely {span}" if known else "",
        "aside": figure.why or aside,
        "position": [max(at, 0.0) for at in known],
        "mark": mark,
    }
