"""The judge's leanings, in words that say what was seen."""

from collections.abc import Sequence

from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import p_value, percent, point, range_of, share_chart
from judgewise.present.view import Range, Section, section
from judgewise.results.pairs.leanings import Leaning

_MOST_NAMED = 3
_METHOD = (
    "Only pairs in which both sides picked a winner count. Each line has McNemar's exact test, "
    "with Holm's correction over all of them."
)


def leanings_section(leanings: Sequence[Leaning]) -> Section:
    ordered = sorted(
        leanings, key=lambda one: (_of_a_system(one), one.bias.people - one.bias.judge)
    )
    real = [one for one in ordered if one.differs and not one.is_explained]
    real.sort(
        key=lambda one: (_of_a_system(one), one.bias.judge < one.bias.people, one.bias.p_value)
    )
    said = [*map(_seen, real[:_MOST_NAMED])]
    if rest := real[_MOST_NAMED:]:
        said.append(f"It also differs from people on {listed([*map(_name, rest)], most=4)}.")
    explained = [_name(one) for one in ordered if one.differs and one.is_explained]
    if not real:
        beyond = "what its errors would give" if explained else "chance"
        kinds = ["any system" if _of_a_system(one) else "the longer output" for one in ordered]
        said.append(
            f"No leaning for {listed([*dict.fromkeys(kinds)], last='or')} is beyond {beyond}."
        )
    if explained:
        said.append(
            f"On {listed(explained, most=4)} it differs from people no more than a judge "
            "would that has no favourite, and is only surer or less sure than they are."
        )
    chart = share_chart("How often it is picked", [_line(one, one in real) for one in ordered])
    chart["beside"] = "the judge, and a dot the people"
    return section("leanings", "The judge's leanings", " ".join(said), chart, remarks=[_METHOD])


def _of_a_system(leaning: Leaning) -> bool:
    return leaning.bias.kind == "system"


def _name(leaning: Leaning) -> str:
    return quoted(leaning.bias.name) if _of_a_system(leaning) else "the longer output"


def _shares(leaning: Leaning) -> tuple[str, str]:
    """The judge's and the people's, with a decimal only where they would look the same."""
    judge, people = leaning.bias.judge, leaning.bias.people
    digits = int(leaning.differs and percent(judge, 0) == percent(people, 0))
    return percent(judge, digits), percent(people, digits)


def _seen(leaning: Leaning) -> str:
    judge, people = _shares(leaning)
    pairs = "its " * _of_a_system(leaning) + counted(leaning.pairs, "pair")
    return (
        f"The judge picks {_name(leaning)} in {judge} of {pairs}, and people in {people} "
        f"({p_value(leaning.bias.p_value)})."
    )


def _line(leaning: Leaning, marked: bool) -> Range:
    (judge, people), bias = _shares(leaning), leaning.bias
    text = f"judge {judge}, people {people}" + "; leans" * marked
    label = bias.name if _of_a_system(leaning) else "The longer output"
    return {**range_of(label, point(bias.people), text, marked=marked), "beside": bias.judge}
