"""Bradley-Terry ratings, against statsmodels, arithmetic done apart, and Chatbot Arena."""

import json
import math
from random import Random

import numpy as np
import pytest
import statsmodels.api as sm

import judgewise
from judgewise.base.jobs import finish
from judgewise.calls import systems as systems_calls
from judgewise.cli import main
from shared_files import shared
from unit.pairs.made_up import HEAD, TRUE, as_csv, few_draws, pairs, partly  # noqa: F401
from unit.ratings.checking import Page, check, judge, refusal, warnings

POINTS, Z = 400 / math.log(10), 1.959964
BOTH = ["model_a", "model_b"]
# The people's rating and GPT-4's, from the data's own notes.
ARENA = {
    "gpt-4": (1208.7, 1233.9),
    "claude-v1": (1158.1, 1229.4),
    "claude-instant-v1": (1134.6, 1183.9),
    "gpt-3.5-turbo": (1102.2, 1128.6),
    "vicuna-13b": (1022.1, 1024.5),
    "palm-2": (1018.7, 1061.0),
    "koala-13b": (963.1, 952.8),
    "RWKV-4-Raven-14B": (907.3, 865.3),
    "oasst-pythia-12b": (889.5, 830.7),
    "alpaca-13b": (878.5, 861.4),
    "fastchat-t5-3b": (863.1, 804.6),
    "chatglm-6b": (854.0, 823.9),
}


def systems(made, head=HEAD, **options):
    return {system.name: system for system in judge(as_csv(made, head), **options).systems}


def values(found):
    return [system.rating.value for system in found.values()]


def errors(found):
    return [(system.rating.high - system.rating.value) / Z for system in found.values()]


def sides(made):
    return np.array([[(a == name) - (b == name) for name in TRUE] for a, b, *_ in made], float)


def by_statsmodels(made, column=2, **options):
    """The centred ratings and their errors, from a fit in which the last system is 0."""
    won = np.array([row[column] == "A" for row in made], float)
    fit = sm.GLM(won, sides(made)[:, :-1], family=sm.families.Binomial()).fit(**options)
    centring = POINTS * (np.eye(4) - 1 / 4)[:, :-1]
    spread = centring @ fit.cov_params() @ centring.T
    return 1000 + centring @ fit.params, np.sqrt(np.diag(spread))


def test_arena_gives_the_published_ratings():
    options = {"id": "id", "system": BOTH, "human": "human", "judge": "gpt4"}
    (found,) = judgewise.check(shared("data/arena.csv"), **options).judges
    assert len(found.systems) == len(ARENA)
    for system in found.systems:
        said = system.rating.value, system.judge_says
        assert said == pytest.approx(ARENA[system.name], abs=0.06)


def test_with_every_pair_labelled_the_ratings_are_the_peoples():
    made = pairs(Random(1), 600)
    found, (ratings, spread) = systems(made), by_statsmodels(made, cov_type="HC0")
    assert values(found) == pytest.approx(ratings, abs=1e-4)
    assert errors(found) == pytest.approx(spread, rel=0.01)
    assert [s.judge_says for s in found.values()] == pytest.approx(by_statsmodels(made, 3)[0])
    assert "so the judge saves none" in check(as_csv(made)).to_text()


def two_steps(made, weights):
    """The method again, with NumPy."""

    def fit(x, y, w, ridge):
        beta = np.zeros(x.shape[1])
        for _ in range(8):
            p = 1 / (1 + np.exp(-x @ beta))
            information = (x.T * (w * p * (1 - p))) @ x + ridge * np.eye(len(beta))
            beta += np.linalg.pinv(information) @ (x.T @ (w * (y - p)) - ridge * beta)
        return beta

    d, known = sides(made), np.array([bool(row[2]) for row in made])
    x = np.hstack([d, [[row[3] == "A", row[3] == "B"] for row in made]])
    y = np.array([row[2] == "A" for row in made], float)
    guess = 1 / (1 + np.exp(-x @ fit(x[known], y[known], weights[known], 0.1)))
    return 1000 + POINTS * fit(d, np.where(known, y, guess), weights, 0)


def test_a_few_labels_give_the_two_step_estimate_with_its_jackknife_error():
    made = partly(pairs(Random(2), 3_000), 800)
    kinds = sorted(set(made))
    counts = np.array([made.count(kind) for kind in kinds], float)
    ratings, found = two_steps(kinds, counts), systems(made)
    pulls = np.array([two_steps(kinds, counts - one) - ratings for one in np.eye(len(kinds))])
    assert values(found) == pytest.approx(ratings, abs=1e-3)
    assert errors(found) == pytest.approx(np.sqrt(counts @ pulls**2), rel=0.03)


def test_a_judge_that_favours_one_system_is_corrected():
    random = Random(3)
    made = [
        (a, b, won, "AB"[b == "cedar"] if "cedar" in (a, b) and random.random() < 0.7 else said)
        for a, b, won, said in pairs(random, 4_000)
    ]
    report = check(as_csv(partly(made, 600)), sample="random")
    cedar = report.judges[0].systems[2]
    assert cedar.rating.low < TRUE["cedar"] < cedar.rating.high < cedar.judge_says
    assert "puts “cedar” first, which people do not" in report.to_text()


@pytest.mark.parametrize(("errs", "says"), [(0.02, "saves about"), (0.5, "saves no labels")])
def test_it_says_what_the_judge_saves_and_is_never_wider_than_people_alone(errs, says):
    made = pairs(Random(4), 2_000, errs=errs)
    assert says in check(as_csv(partly(made, 300))).to_text()
    ours, alone = (np.square(errors(systems(own))).sum() for own in (partly(made, 300), made[:300]))
    assert ours <= alone * (1 + 1e-9)


def test_with_no_labels_there_is_only_what_the_judge_says():
    made = pairs(Random(5), 300)
    found = systems(partly(made, 0))
    assert [s.judge_says for s in found.values()] == pytest.approx(by_statsmodels(made, 3)[0])
    assert {(s.rank, s.rating.value) for s in found.values()} == {(None, None)}
    assert "label 10 more of “ash”" in found["ash"].rating.why


@pytest.mark.parametrize("labels", [200, 1_000])
def test_a_system_that_never_wins_is_last_with_a_warning(labels):
    made = pairs(Random(6), 1_000, {**TRUE, "elm": -5_000}, errs=0)
    found = judge(as_csv(partly(made, labels)))
    assert found.systems[-1].rank == [5, 5]
    assert 0 < found.systems[-1].rating.value < found.systems[-2].rating.low
    assert "pairs-one-sided" in warnings(found)


def test_ten_wins_of_ten_leave_at_least_the_doubt_of_an_exact_interval():
    found = systems([("ash", "birch", "A", "A"), ("birch", "ash", "B", "B")] * 5)
    # The two lie either side of 1,000. Clopper and Pearson's low end is 69%.
    assert 0.5 < 1 / (1 + 10 ** (-2 * (found["ash"].rating.low - 1000) / 400)) < 0.69


def test_pairs_that_are_all_ties_leave_some_doubt():
    made = [("ash", "birch", "tie", "A"), ("birch", "ash", "tie", "tie")] * 10
    found = systems(made, system=BOTH)["ash"]
    assert (found.rank, found.rating.value) == ([1, 2], pytest.approx(1000))
    assert found.rating.high > 1005


def test_one_pair_between_two_groups_does_not_rank_one_above_the_other():
    made = [*pairs(Random(7), 200, {"ash": 0, "birch": 0}), ("ash", "cedar", "A", "A")]
    found = systems(made + pairs(Random(8), 200, {"cedar": 0, "dogwood": 0}))
    assert {tuple(system.rank) for system in found.values()} == {(1, 4)}


def test_unconnected_systems_and_those_with_few_labels_are_shown_and_not_ranked():
    made = pairs(Random(9), 400)
    few = [("elm", "ash", "B" * (n < 4), "AB"[n % 2]) for n in range(8)]
    found = systems(made + few + pairs(Random(9), 50, {"fir": 0, "gum": 0}))
    assert values(found)[:4] == pytest.approx(by_statsmodels(made)[0], abs=1e-4)
    assert [found[name].rank for name in ("elm", "fir", "gum")] == [None] * 3
    assert "label 6 more of “elm”" in found["elm"].rating.why
    assert found["elm"].judge_says == pytest.approx(found["ash"].judge_says)
    assert "No chain of pairs" in found["fir"].rating.why


def test_repeats_of_a_pair_say_no_more_than_the_pair():
    made = [(*row, f"q{n}") for n, row in enumerate(pairs(Random(10), 300)) for _ in range(4)]
    clusters = {"groups": np.repeat(np.arange(300), 4)}
    spread = by_statsmodels(made, cov_type="cluster", cov_kwds=clusters)[1]
    assert errors(systems(made, f"{HEAD},question_id")) == pytest.approx(spread, rel=0.03)


def test_labels_in_a_few_clusters_are_too_few():
    rows = enumerate(pairs(Random(10), 300))
    made = [(a, b, won * (n < 8), said, f"q{n}") for n, (a, b, won, said) in rows for _ in range(9)]
    found = systems(made, f"{HEAD},question_id")
    assert all("independent labels" in system.rating.why for system in found.values())


def test_counts_and_weights_stand_for_rows():
    made = pairs(Random(11), 300)
    times = [1 + 2 * (row[2] == "A" and row[0] == "cedar") for row in made]
    written_out = [row for row, n in zip(made, times, strict=True) for _ in range(n)]
    lines, wanted = [(*r, str(n)) for r, n in zip(made, times, strict=True)], systems(written_out)
    counted = systems(lines, f"{HEAD},count", count="count")
    assert (values(counted), errors(counted)) == (values(wanted), errors(wanted))
    weighted = systems(lines, f"{HEAD},w", weight="w")
    assert values(weighted) == pytest.approx(by_statsmodels(written_out)[0], abs=1e-4)
    assert sum(errors(weighted)) > sum(errors(wanted))


def test_labels_that_were_picked_by_the_verdict_are_weighted_back():
    random = Random(12)
    made = [("ash", "birch", *row[2:]) for row in pairs(random, 4_000, {"x": 0, "y": 0})]
    picked = [
        (a, b, won * (random.random() < (0.3 if said == "A" else 0.03)), said)
        for a, b, won, said in made
    ]
    ash = systems(picked, system=BOTH, sample="by-judge")["ash"].rating
    assert ash.low < 1000 < ash.high < 1050
    assert systems(picked, system=BOTH, sample="by-human")["ash"].rank is None


def test_neither_the_order_of_rows_nor_that_within_pairs_matters():
    made = partly(pairs(Random(13), 500), 150)
    turn = {"A": "B", "B": "A", "": ""}
    turned = [(b, a, turn[won], turn[said]) for a, b, won, said in reversed(made)]
    assert values(systems(turned)) == pytest.approx(values(systems(made)))
    assert errors(systems(turned)) == pytest.approx(errors(systems(made)))


def test_pairs_that_lack_two_systems_are_left_out_and_counted():
    made = pairs(Random(14), 200)
    found = judge(as_csv([*made, ("ash", " ASH", "A", "A"), ("", "ash", "A", "B")]))
    assert [s.rating.value for s in found.systems] == values(systems(made))
    assert any("Left out: 2 pairs" in note.text for note in found.warnings)


@pytest.mark.parametrize("head", [HEAD, "id,left_llm,right_llm,human,judge"])
@pytest.mark.parametrize("first", [None, "fixed"])
def test_a_place_that_holds_several_systems_is_never_ahead(head, first):
    made = [(first or a, b, "B" * (n < 60), "AB"[n % 9 > 0]) for n, (a, b, *_) in enumerate(MADE)]
    report = check(as_csv(made, head))
    assert "B is ahead" not in report.to_text()
    assert bool(report.judges[0].systems) == (head == HEAD)


MADE = pairs(Random(15), 200)


def test_the_columns_of_systems_are_no_rivals_to_a_judge():
    found = judge(as_csv(MADE, HEAD.replace("judge", "gpt4")))
    assert (found.name, len(found.systems)) == ("gpt4", 4)


def test_nothing_is_ranked_unasked_where_it_would_be_refused_or_say_nothing():
    many = pairs(Random(16), 400, {f"m{n}": 0 for n in range(51)})
    assert judge(as_csv(many)).systems is None
    assert "more than 50 systems" in refusal(as_csv(many), system=BOTH)
    assert judge(as_csv([("old", "new", *row[2:]) for row in MADE])).systems is None
    assert judge(as_csv([(row[0], row[0], *row[2:]) for row in MADE])).systems is None
    assert judge(as_csv(MADE), passes="A", fails="B").systems is None
    assert judge(as_csv(MADE), system=[]).systems is None


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"system": ["model_a", "model_a"]}, "two different ones"),
        ({"system": [*BOTH, "id"]}, "two different ones"),
        ({"system": ["model_a", "model_c"]}, "no column “model_c”"),
        ({"system": "model_c"}, "no column “model_c”"),
        ({"system": ["model_a", "judge"], "judge": "judge"}, "holds ratings"),
        ({"system": BOTH, "no_worse_than": 0.1}, "these are pairs"),
        ({"system": BOTH, "passes": "A", "fails": "B"}, "which take A, B or tie"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(options, says):
    assert says in refusal(as_csv(MADE), **options)


def test_the_command_takes_two_columns_and_hides_names_when_asked(tmp_path, capsys):
    path = tmp_path / "pairs.csv"
    path.write_text(as_csv(MADE, "id,one,other,human,judge"))
    flags = ["--system", "one", "--system", "other", "--json", "--no-row-text"]
    assert main(["check", str(path), *flags]) == 0
    written = capsys.readouterr().out
    assert len(json.loads(written)["judges"][0]["systems"]) == 4
    assert not any(f'"{name}"' in written or f"“{name}”" in written for name in TRUE)


def test_the_page_offers_the_two_columns_and_keeps_a_choice_of_none():
    page = Page(as_csv(MADE))
    assert page.confirm()["system"] == BOTH
    del page.inputs["choices"]["system"]
    assert "system" not in page.confirm()
    (offer,) = finish(systems_calls.offers(page.inputs))
    assert (offer["choices"], offer["likely"]) == ({"system": BOTH}, True)
