"""Commands on public labels, and the figures that they must give.

The figures were computed with scikit-learn, statsmodels, SciPy, `krippendorff` and, for the
alternative annotator test, its authors' own function. A key is a path into the JSON report.
"""

from typing import NamedTuple

import pytest

ALLOWED = 0.0001


class Case(NamedTuple):
    name: str
    file: str
    flags: str
    figures: dict


def found(report, path):
    for key in path.split("."):
        if isinstance(report, list) and not key.isdigit():
            report = next(item for item in report if item["name"] == key)
        else:
            report = report[int(key) if key.isdigit() else key]
    return report


def misses(report, figures):
    """The paths at which a report differs, with what it has there and what it should."""

    def matches(got, wanted):
        return got == (pytest.approx(wanted, abs=ALLOWED) if isinstance(wanted, float) else wanted)

    pairs = {path: (found(report, path), wanted) for path, wanted in figures.items()}
    return {path: pair for path, pair in pairs.items() if not matches(*pair)}


def under(prefix, keys, *values):
    return {f"{prefix}.{key}": value for key, value in zip(keys.split(), values, strict=True)}


def repeated(flag, *columns):
    return " ".join(f"--{flag} {column}" for column in columns)


PASS_FAIL = (
    "compared left_out counts agreement.value lazy_agreement kappa.value kappa.large_sample.low "
    "kappa.large_sample.high failures_caught.value flags_right.value passes_confirmed.value verdict"
)
NAMED = "compared counts agreement.value kappa.value verdict"
POSITION = "position.consistent position.first_both_times position.second_both_times"
GROUP = "compared agreement.value kappa.value stands_out"
ALT = "alt_test.winning_rate alt_test.advantage alt_test.passes alt_test.lazy_passes"
SCALE = (
    "spearman kendall mean_difference within_one linear_kappa.value quadratic_kappa.value "
    "spearman_against_mean kendall_against_mean"
)
CHANGE = "fixed broken p_value"
ANNOTATORS = repeated("human", "annotator1", "annotator2", "annotator3")

# fmt: off
GPT4 = (1487, 3, [[679, 137], [89, 582]],
        0.8480, 0.5488, 0.6951, 0.6585, 0.7316, 0.8674, 0.8095, 0.8321, "trust")
DAVINCI = (1490, 0, [[667, 149], [93, 581]],
           0.8376, 0.5477, 0.6745, 0.6371, 0.7120, 0.8620, 0.7959, 0.8174, "trust")
BEM = (1489, 1, [[599, 217], [72, 601]],
       0.8059, 0.5480, 0.6155, 0.5764, 0.6545, 0.8930, 0.7347, 0.7341, "trends")
GPT35_COUNTS = [[332, 71, 13, 6], [86, 360, 20, 6], [42, 45, 5, 13], [0, 0, 0, 0]]
PANDALM_COUNTS = [[298, 84, 40], [100, 337, 35], [35, 38, 32]]
# fmt: on


def llmbar(judge, counts, figures, position, more=None):
    return Case(
        f"llmbar {judge}",
        "llmbar.csv",
        f"--id id --human gold --judge {judge} --swapped {judge}_swapped --by subset",
        under("judges.0", f"{NAMED} {POSITION}", 419, counts, *figures, *position)
        | {"judges.0.lazy_agreement": 0.5084, **(more or {})},
    )


def hanna(quality, alpha, chatgpt, beluga):
    humans = repeated("human", *(f"{quality}_human{n}" for n in (1, 2, 3)))
    return Case(
        f"hanna {quality}",
        "hanna.csv",
        f"--id id {humans} --judge {quality}_chatgpt --judge {quality}_beluga13b",
        under("people", "alpha alpha_level", alpha, "ordinal")
        | under("judges.0.scale", SCALE, *chatgpt)
        | under("judges.1.scale", SCALE, *beluga),
    )


CASES = [
    Case(
        "nq301 three judges",
        "nq301.csv",
        "--id id --note answer --human human --judge gpt4 --judge davinci --judge bem --no-cluster",
        under("judges.gpt4", PASS_FAIL, *GPT4)
        | under("judges.davinci", PASS_FAIL, *DAVINCI)
        | under("judges.bem", PASS_FAIL, *BEM)
        | under("judges.gpt4.agreement", "low high", 0.8289, 0.8654)
        | under("judges.gpt4.failures_caught", "low high", 0.8396, 0.8909)
        | under("comparisons.0", CHANGE, 71, 86, 0.2638)
        | under("comparisons.1", CHANGE, 71, 134, pytest.approx(0.0000257, abs=1e-7)),
    ),
    Case(
        "nq301 score",
        "nq301.csv",
        "--human human --judge bem_score --no-cluster",
        under("judges.0", PASS_FAIL, *BEM)
        | under("judges.0.score", "auc best_kappa threshold", 0.8517, 0.6202, 0.5)
        | {"judges.0.score.best_threshold": pytest.approx(0.57795, abs=0.00345)},
    ),
    Case(
        "nq301 three people",
        "nq301.csv",
        f"{ANNOTATORS} --judge gpt4 --no-cluster",
        under("judges.0", f"{PASS_FAIL} {ALT}", *GPT4, 1, 0.9219, True, False)
        | under("people", "alpha alpha_level ties fleiss", 0.7312, "nominal", 0, None)
        | {"judges.0.alt_test.lazy_winning_rate": 0.3333},
    ),
    llmbar(
        "gpt4",
        [[175, 31], [41, 172]],
        (0.8282, 0.6565, "trust"),
        (389, 20, 10),
        under("judges.0.groups.Natural", GROUP, 100, 0.9500, 0.8977, True)
        | under("judges.0.groups.Neighbor", GROUP, 134, 0.7761, 0.5474, False)
        | under("judges.0.groups.GPTInst", GROUP, 92, 0.8478, 0.6961, False)
        | under("judges.0.groups.GPTOut", GROUP, 47, 0.7447, 0.4955, False)
        | under("judges.0.groups.Manual", GROUP, 46, 0.7609, 0.5217, False),
    ),
    llmbar("chatgpt", [[109, 97], [152, 61]], (0.4057, -0.1837, "unreliable"), (276, 133, 10)),
    llmbar("falcon", [[173, 33], [153, 60]], (0.5561, 0.1203, "unreliable"), (174, 238, 7)),
    Case(
        "pandalm",
        "pandalm.csv",
        f"--id id {ANNOTATORS} --judge gpt35 --judge pandalm7b --epsilon 0.15",
        under("people", "fleiss alpha ties", 0.8642, 0.8642, 0)
        | under("people.pairs", "0.kappa 1.kappa 2.kappa", 0.8520, 0.8789, 0.8617)
        | under("judges.gpt35", NAMED, 999, GPT35_COUNTS, 0.6977, 0.4755, "trends")
        | under("judges.gpt35", ALT, 0, 0.7411, False, False)
        | under("judges.pandalm7b", NAMED, 999, PANDALM_COUNTS, 0.6677, 0.4354, "trends")
        | under("judges.pandalm7b", ALT, 0, 0.7147, False, False)
        | under("comparisons.0", CHANGE, 115, 145, 0.0719)
        | {"judges.gpt35.alt_test.lazy_advantage": 0.5279},
    ),
    Case(
        "pandalm without garbage",
        "pandalm.csv",
        f"--id id {ANNOTATORS} --judge gpt35 --missing garbage",
        under("judges.0", "compared agreement.value kappa.value", 974, 0.7156, 0.4929)
        | under("judges.0.alt_test", "winning_rate advantage", 0, 0.7580),
    ),
    hanna(
        "complexity",
        0.2658,
        (0.4456, 0.3880, -0.8993, 0.7169, 0.1688, 0.3112, 0.4653, 0.3789),
        (0.4878, 0.4018, 0.0136, 0.8040, 0.3113, 0.4968, 0.4963, 0.3823),
    ),
    hanna(
        "coherence",
        -0.0539,
        (0.4124, 0.3626, -1.5986, 0.4621, 0.1120, 0.2102, 0.4475, 0.3765),
        (0.3994, 0.3274, -1.0035, 0.5852, 0.1583, 0.2794, 0.4540, 0.3561),
    ),
]
