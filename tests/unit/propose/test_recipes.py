"""What holds for the Recipe of any made-up files, in any of the shapes that people bring."""

import json
import re
from collections import Counter
from random import Random

import pytest

from judgewise.base.jobs import finish
from judgewise.present.report import make_report
from judgewise.propose.command_line import as_flags
from judgewise.session import Session
from judgewise.shape.dataset import Source

SEEDS = range(24)
NAMES = [("id", "human", "judge"), ("item", "gold", "gpt4"), ("ticket", "sam", "bot")]


def drawn(seed):
    """Some files' texts, the choices for them, and the counts that they must give."""
    random = Random(seed)
    key, human, judge = random.choice(NAMES)
    labels = [("pass", "pass"), ("fail", "fail")]
    labels += [tuple(random.choices(["pass", "fail"], k=2)) for _ in range(random.randint(4, 12))]
    rows = [(f"T{at}", *pair) for at, pair in enumerate(labels)]
    shuffled = random.sample(rows, len(rows))

    def file(header, line, own=rows):
        return "\n".join([header, *(line.format(*row) for row in own)])

    sides = {"human": [human], "judge": [judge]}
    whole = f"{key},{human},{judge}"
    texts, choices = [
        ([file(whole, "{},{},{}")], {}),
        ([file(f"{whole},lang", "{},{},{},en") + "\nX,fail,pass,de"], {"where": {"lang": ["en"]}}),
        ([file(f"{key},{human}", "{0},{1}"), file(f"{judge},{key}", "{2},{0}", shuffled)], {}),
        ([file(f"{key},{human}", "{0},{1}"), file(f"ref,{judge}", "{0},{2}", shuffled)], {}),
        (
            [file(whole, "{},{},{}", rows[::2]), file(whole, "{},{},{}", rows[1::2])],
            {"stack": True},
        ),
        (
            [file(f"{key},who,said", f"{{0}},{human},{{1}}\n{{0}},{judge},{{2}}")],
            {"id": key, "rater": "who", "label": "said", **sides},
        ),
    ][seed % 6]
    pairs = Counter(labels)
    return texts, choices, [[pairs[h, j] for j in ("pass", "fail")] for h in ("pass", "fail")]


def sources(texts):
    return [Source(text, text.encode(), name=f"{at}.csv") for at, text in enumerate(texts)]


def proposed(texts, choices):
    return finish(Session().proposal(sources(texts), choices, {}))


def analysed(texts, choices):
    return finish(Session().analysis(sources(texts), choices, {}))


def reported(texts, choices):
    return json.loads(finish(make_report(analysed(texts, choices), {})).to_json())


def ids(texts, choices):
    analysis = analysed(texts, choices)
    return [analysis.ids.of(row) for row in range(analysis.rows)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_recipe_comes_back_unchanged_and_gives_the_report_of_its_choices(seed):
    texts, choices, right = drawn(seed)
    recipe = json.loads(json.dumps(proposed(texts, choices).recipe))
    assert proposed(texts, recipe)[:2] == (recipe, [])
    report = reported(texts, recipe)
    assert report == reported(texts, choices)
    assert report["judges"][0]["counts"] == right


@pytest.mark.parametrize("seed", SEEDS)
def test_no_name_matters_once_the_reading_is_confirmed(seed):
    texts, choices, right = drawn(seed)
    old = [*(name for names in NAMES for name in names), "ref", "lang", "who", "said"]
    misleading = (
        "judge human count error id weight note rater reason criterion label is_toxic split"
    )
    new = dict(zip(old, Random(seed).sample(misleading.split(), len(old)), strict=True))

    def renamed(text):
        return re.sub(r"\w+", lambda word: new.get(word[0], word[0]), text)

    def in_values(value, key=""):
        if isinstance(value, dict):
            return {renamed(k) if key == "where" else k: in_values(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return [*map(in_values, value)]
        return renamed(value) if isinstance(value, str) and key != "side" else value

    recipe, texts = in_values(proposed(texts, choices).recipe), [*map(renamed, texts)]
    assert not proposed(texts, recipe).doubts
    assert [judge["counts"] for judge in reported(texts, recipe)["judges"]] == [right]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_flags_to_paste_are_never_asked_about(seed):
    texts, choices, right = drawn(seed)
    flags = finish(as_flags(Session().tables, sources(texts), proposed(texts, choices)))
    assert not proposed(texts, flags).doubts
    assert reported(texts, flags)["judges"][0]["counts"] == right


@pytest.mark.parametrize("seed", range(12))
def test_a_row_keeps_its_id_whatever_is_kept_or_added(seed):
    random = Random(seed)
    keys = [random.choice([f"k{at}"] * 6 + [""]) if seed % 2 else "" for at in range(12)]
    groups = ["a", "b", *random.choices("ab", k=10)]
    lines = (
        f"{key},{group},It is text {at},pass,fail"
        for at, (key, group) in enumerate(zip(keys, groups, strict=True))
    )
    text = "\n".join([f"{'id' if seed % 2 else 'x'},part,answer,human,judge", *lines])
    before = ids([text], {})
    assert len({*before}) == 12
    kept = [own for own, group in zip(before, groups, strict=True) if group == "b"]
    assert ids([text], {"where": {"part": ["b"]}}) == kept

    recipe = proposed([text], {}).recipe
    verdicts = "\n".join(["id,judge", *(f"{own},pass" for own in random.sample(before, 9)), "z,no"])
    for adds, added in (
        ("version", verdicts),
        ("rows", text.replace("k", "m").replace("It", "He")),
    ):
        choices = {**recipe, "sources": [*recipe["sources"], {"adds": adds}]}
        assert ids([text, added], choices)[:12] == before
