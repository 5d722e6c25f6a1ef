"""Each stated rule of the method is a property."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgewise import InputError
from judgewise.calls.scoring import methods
from judgewise.scoring import STANCE_WEIGHTS, stance_score

ANTI = {
    "lawsuit": 5,
    "resigned": 4,
    "campaigned": 4,
    "lobbied_against": 3,
    "refused": 3,
    "signed_letter": 2,
}
PRO = {"founded": 5, "builds": 4, "invested": 3, "lobbied_for": 3, "licensed": 3, "uses": 2}
WEIGHTS = ANTI | PRO

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
names = st.sampled_from(list(WEIGHTS))
stakes = st.sampled_from(["none", "livelihood", "identity"])
counts = st.integers(0, 10**12)
intensities = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)
said = st.fixed_dictionaries({"count": st.integers(0, 50), "intensity": intensities})
subjects = st.fixed_dictionaries(
    {
        "stake": stakes,
        "signals": st.dictionaries(names, st.sampled_from([True, "superseded"])),
        "statements": st.fixed_dictionaries({"pro": said, "anti": said}),
    }
)


def marked(subject, name, state):
    return stance_score({**subject, "signals": {**subject["signals"], name: state}})


def figures(stance):
    return stance.score, stance.pro, stance.anti, stance.confidence, stance.ambivalence


def test_a_subject_worked_by_hand():
    stance = stance_score(
        {
            "stake": "livelihood",
            "signals": {"lawsuit": True, "resigned": "rivalry", "invested": "superseded"},
            "statements": {"anti": {"count": 10, "intensity": 1}, "pro": {"count": 1}},
        }
    )
    # A = 1.25 × (5 + 40/12) = 125/12, P = 1.25 × 0.5 × 8/4 = 15/12, and P + A + 4 = 188/12.
    expected = (-11000 / 188, 15 / 12, 125 / 12, 140 / 188, 30 / 188)
    assert figures(stance) == pytest.approx(expected)


@seeded
@given(subjects)
def test_the_figures_and_the_parts_add_up(subject):
    stance = stance_score(subject)
    assert abs(stance.score) / 100 + stance.ambivalence == pytest.approx(stance.confidence)
    assert sum(part.points for part in stance.parts) == pytest.approx(stance.score, abs=1e-9)
    assert abs(stance.score) < 100
    assert 0 <= stance.ambivalence <= stance.confidence < 1


@seeded
@given(st.floats(0.01, 1), st.floats(0.01, 1))
def test_more_evidence_nears_the_plain_balance_with_more_confidence(pro, anti):
    subject = {"signals": {"uses": True, "refused": True}}
    thin, thick = (
        stance_score(subject, weights={"uses": pro * times, "refused": anti * times})
        for times in (1, 100)
    )
    balance = 100 * (pro - anti) / (pro + anti)
    assert abs(thin.score) <= abs(thick.score) + 1e-9 <= abs(balance) + 2e-9
    assert thin.confidence < thick.confidence


@seeded
@given(subjects)
def test_ambivalence_needs_weight_on_both_sides(subject):
    stance = stance_score(subject)
    assert (stance.ambivalence > 0) == (stance.pro > 0 and stance.anti > 0)


def test_the_torn_differ_from_the_undocumented():
    torn, blank = stance_score({"signals": {"lawsuit": True, "founded": True}}), stance_score({})
    assert (torn.score, torn.ambivalence, torn.label) == (0, 10 / 14, "torn")
    assert (blank.score, blank.ambivalence, blank.label) == (0, 0, "undocumented")


@seeded
@given(counts, intensities, stakes)
def test_no_number_of_statements_outweighs_one_lawsuit(count, intensity, stake):
    statements = {"pro": {"count": count, "intensity": intensity}}
    subject = {"stake": stake, "signals": {"lawsuit": True}, "statements": statements}
    assert stance_score(subject).score < 0


@seeded
@given(st.integers(0, 1000), intensities)
def test_statements_have_diminishing_returns_and_scale_with_intensity(count, intensity):
    first, second, third = (
        stance_score({"pro_count": count + more, "pro_intensity": 1}).pro for more in range(3)
    )
    assert 0 < third - second < second - first
    scaled = stance_score({"pro_count": count, "pro_intensity": intensity})
    assert scaled.pro == pytest.approx(intensity * first)
    assert stance_score({"pro_count": count}).pro == pytest.approx(first / 2)


@seeded
@given(subjects, st.sampled_from([("livelihood", 1.25), ("identity", 1.5)]))
def test_the_stake_multiplies_both_pools_and_never_changes_the_sign(subject, stake):
    plain, staked = (stance_score({**subject, "stake": name}) for name in ("none", stake[0]))
    assert (staked.pro, staked.anti) == (plain.pro * stake[1], plain.anti * stake[1])
    assert staked.score * plain.score >= 0
    assert abs(staked.score) >= abs(plain.score) - 1e-9
    assert staked.label == plain.label


@seeded
@given(
    subjects,
    st.sampled_from(["lawsuit", "resigned"]),
    st.sampled_from(["rivalry", ["superseded", "rivalry"], "Rivalry, superseded"]),
)
def test_a_rivalry_adds_nothing_even_if_superseded(subject, name, state):
    assert figures(marked(subject, name, state)) == figures(marked(subject, name, None))


@seeded
@given(subjects, names)
def test_a_superseded_signal_is_one_more_statement(subject, name):
    side, statements = "pro" if name in PRO else "anti", subject["statements"]
    one_more = {**statements, side: {**statements[side], "count": statements[side]["count"] + 1}}
    as_statement = marked({**subject, "statements": one_more}, name, None)
    assert figures(marked(subject, name, "superseded")) == figures(as_statement)


@seeded
@given(subjects, names)
def test_a_true_signal_adds_its_full_weight_to_its_own_side(subject, name):
    subject = {**subject, "stake": "none"}
    before, after = marked(subject, name, None), marked(subject, name, True)
    gains = (after.pro - before.pro, after.anti - before.anti)
    assert gains == pytest.approx((PRO.get(name, 0), ANTI.get(name, 0)))


@seeded
@given(subjects, st.sampled_from([None, False, "unknown", ""]))
def test_an_absent_signal_changes_nothing(subject, absent):
    spelt_out = {**subject, "signals": dict.fromkeys(WEIGHTS, absent) | subject["signals"]}
    assert stance_score(spelt_out) == stance_score(subject)


def test_the_table_that_users_see_is_the_one_that_scores():
    shown = {signal.name: signal.weight for signal in methods()["stance"]["signals"]}
    assert shown == dict(STANCE_WEIGHTS) == WEIGHTS


@pytest.mark.parametrize(
    ("subject", "message"),
    [
        ({"signals": {"lawsiut": True}}, "“lawsiut”. Did you mean lawsuit"),
        ({"boycott": "yes"}, "“boycott”"),
        ({"evidence": {"lawsuit": True}}, "“evidence”"),
        ({"signals": {"founded": "rivalry"}}, "only lawsuit and resigned"),
        ({"signals": {"uses": "superceded"}}, "Did you mean superseded"),
        ({"signals": {"uses": 2}}, "uses is “2”"),
        ({"signals": {"uses": math.nan}}, "uses is “nan”"),
        ({"stake": "livelyhood"}, "Did you mean livelihood"),
        ({"stake": ["livelihood", "identity"]}, "no stake that is a list"),
        ({"statements": {"pro": {"count": -1}}}, "pro statements is “-1”, which is negative"),
        ({"statements": {"pro": {"count": True}}}, "not a number"),
        ({"statements": {"anti": {"intensity": 1.1}}}, "from 0 to 1"),
    ],
)
def test_bad_input_is_refused_by_name(subject, message):
    with pytest.raises(InputError, match=message):
        stance_score(subject)
