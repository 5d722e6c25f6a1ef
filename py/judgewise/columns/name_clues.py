"""What one column's name and cells say about who rated, and what."""

import re
from collections.abc import Sequence
from itertools import pairwise

from judgewise.base.names import HUMAN_WORDS, JUDGE_WORDS, RATING_WORDS, Named, words
from judgewise.base.pairs import pair_readings, pair_verdict
from judgewise.columns.nested import with_paths_as_criteria
from judgewise.shape.profiles import Profile

VERSION_WORDS = frozenset({"v", "version", "old", "new", "before", "after"})
_SIDE_WORDS = HUMAN_WORDS | JUDGE_WORDS | RATING_WORDS | VERSION_WORDS | {"rater", "coder"}
# Beside a judge's verdict these columns tell how it was reached, or whether it was right.
ABOUT_A_VERDICT = frozenset(
    "confidence latency cost tokens time ms seconds temperature swapped attempts retries agree "  # noqa: SIM905
    "agrees agreed agreement disagree disagrees disagreement match matches matched mismatch "
    "std stdev stddev sd variance".split()
)
# By the last word of a name.
_NO_RATING_IF_IT_HOLDS = {"version": "numbers", "threshold": "numbers", "log": "labels"}
# These may as well describe a value, or name a model, as say that a person gave it.
WEAK_HUMAN_WORDS = frozenset({"true", "actual"})
_STRONG_HUMAN_WORDS = HUMAN_WORDS - WEAK_HUMAN_WORDS - {"expected", "gold", "golden", "truth", "gt"}
_MODEL_WORDS = frozenset(
    "gpt chatgpt claude gemini llama mistral mixtral qwen deepseek gemma phi grok sonnet opus "  # noqa: SIM905
    "haiku davinci kimi glm olmo nemotron vicuna falcon palm prometheus selene judgelm pandalm "
    "openai anthropic cohere bert roberta deberta nli hhem".split()
)
_CRITERIA = frozenset(
    "tone fact facts style safe grammar format length overall quality content logic language bias "  # noqa: SIM905
    "correct polite clear accurate complete concise harm empathy task answer response summary "
    "intent topic policy code final first second initial round original revised raw reviewed "
    "confidence cost match time left right pre post".split()
)
_OUTPUTS = frozenset({"output", "answer", "response", "solution"})
_LOOKED_AT = frozenset({"reviewed", "labelled", "labeled", "annotated", "checked"})
_ABSTRACT_ENDINGS = (
    "ness",
    "ity",
    "ety",
    "ance",
    "ence",
    "acy",
    "ncy",
    "ion",
    "ful",
    "ing",
    "ent",
    "ive",
    "ed",
    "able",
    "ant",
    "ic",
    "ure",
)
_MEASURES = frozenset(
    "length len count tally words chars duration timestamp seed top turn runs calls year "  # noqa: SIM905
    "size".split()
)
# No usual scale has whole numbers above this.
_HIGHEST_GRADE = 100
# "q1" and "c2" number criteria, where "v1", "h1" and "r1" number versions and raters.
_NUMBERED_CRITERION = re.compile(r"\b([qc]) (?=[0-9])")
# A column that is named for a fault says "yes" to a failure.
_FAULTS = (
    "hallucinat toxic unsafe harmful incorrect wrong error fail flag violat bias spam defect "
    "jailbr refus bad irrelevant offensive inaccura unfaithful ungrounded leak "
    "incomplet inconsisten incoheren inappropriate unhelpful unrealistic unsupported missing poor "
    "overcomplicat contradict misleading fabricat mistake"
)


def named_for_a_fault(column: Profile) -> bool:
    parts = words(column.name)
    names_fault = any(word.startswith(tuple(_FAULTS.split())) for word in parts)
    negated = {"no", "not", "non", "free", "pass"} & set(parts)
    return names_fault and not negated and column.role != "judge"


def with_values_first(columns: Sequence[Profile]) -> list[Profile]:
    """The columns, where `human_cost` and `judge_cost` rate a criterion if their values say so."""
    columns = with_paths_as_criteria(columns, criterion_of)
    usable = [c for c in columns if c.role is None and c.could_rate and c.holds != "replies"]
    sides = _paired_by_values(usable)

    def reread(column: Profile) -> Profile:
        if column.at in sides:
            return column._replace(named=sides[column.at], paired=True)
        if column.named == "text" and _picks_a_text(column, columns):
            return column._replace(named=None)
        names_raters = column.named in ("human", "rater") and _names_raters(column, usable)
        return column._replace(role="other") if names_raters else column

    return list(map(reread, columns))


def _paired_by_values(usable: Sequence[Profile]) -> dict[int, Named]:
    """By position, the side of each column whose name alone would not make it a rating."""
    people = [c for c in usable if _STRONG_HUMAN_WORDS.intersection(words(c.stem))]
    judges = [column for column in filter(_may_be_a_judges, usable) if column not in people]
    plain = [person for person in filter(may_rate, people) if person.named == "human"]
    sides: dict[int, Named] = {}
    for person in filter(criterion_of, {*people} - {*plain}):
        for judge in judges:
            if _rate_one_thing(person, judge, plain):
                sides |= {person.at: "human", judge.at: "judge"}
    return sides


def _rate_one_thing(person: Profile, judge: Profile, plain: Sequence[Profile]) -> bool:
    if not {*criterion_of(person)} <= {*criterion_of(judge)}:
        return False
    if person.holds == judge.holds == "verdicts" or (not plain and person.holds != "labels"):
        return True
    # Beside a plain "human", two columns of confidences are about the ratings.
    return all(map(criterion_of, plain)) and all(shares_values(c, plain) for c in (person, judge))


def _names_raters(column: Profile, ratings: Sequence[Profile]) -> bool:
    """Whether its values are the names of columns of ratings, and no ratings themselves."""
    if column.holds != "labels":
        return False
    if column.named == "human" and all(map(pair_verdict, column.labels)):
        # "model_a" is a verdict, also beside a column of that name.
        return False
    others = [other for other in ratings if other != column]
    named = column.labels and column.labels <= {other.stem.casefold() for other in others}
    return bool(named) and not shares_values(column, others)


def _picks_a_text(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether its values name two columns of text, as `preferred_text` names `text_a`."""
    texts = {other.stem.casefold() for other in columns if other.holds == "text"}
    return column.holds == "labels" and len(column.labels & texts) > 1


def _may_be_a_judges(column: Profile) -> bool:
    # "model_answer" is what was judged.
    side_words = {"judge", "grader"} if column.named == "text" else JUDGE_WORDS
    return not side_words.isdisjoint(words(column.stem))


def names_a_model(column: Profile) -> bool:
    parts = words(column.stem)
    sized = any(a.isdigit() and b == "b" for a, b in pairwise(parts))
    return sized or not _MODEL_WORDS.isdisjoint([*parts, *_unsplit_words(column)])


def is_only_a_models_name(column: Profile) -> bool:
    """Whether it holds labels under a name such as "Gemini" or "gpt-4o", and no more."""
    is_model = names_a_model(column) and _MODEL_WORDS.issuperset(name_pattern(column))
    return is_model and column.holds == "labels" and len(column.labels) > 1


def rates_an_output(column: Profile) -> bool:
    """Whether its name says what was rated and not by whom, as `model_output_correct` does."""
    parts = words(column.stem)
    return (
        parts[:1] == ["model"]
        and not _OUTPUTS.isdisjoint(parts[1:2])
        and (JUDGE_WORDS | HUMAN_WORDS).isdisjoint(parts[1:])
        and column.role is None
        and not names_a_model(column)
        and bool({*criterion_of(column)} - _OUTPUTS)
    )


def is_numbered(column: Profile, word: str) -> bool:
    """Whether a number follows that word in its name, as in `grader4`."""
    return any(a == word and b.isdigit() for a, b in pairwise(words(column.stem)))


def is_a_numbered_grader(column: Profile) -> bool:
    return is_numbered(column, "grader")


# Kinds of name that suggest a judge, and that people's columns have as well.
EITHER_SIDES = (is_a_numbered_grader, rates_an_output)


def has_the_word_judge(column: Profile) -> bool:
    """False for "JudgeLM", where it is only a part of a model's name."""
    return "judge" in words(column.stem) and "judgelm" not in _unsplit_words(column)


def _unsplit_words(column: Profile) -> list[str]:
    """The name's words, where a capital starts no new one, as in "DeepSeek"."""
    return words(column.stem.casefold())


def may_be_a_person(column: Profile) -> bool:
    """Whether it could be a person's, unlike one that is named for a model or declared a judge."""
    name = {*words(column.stem)}
    is_machine = column.role == "judge" or names_a_model(column) or name & JUDGE_WORDS
    return not is_machine or bool(name & (HUMAN_WORDS - WEAK_HUMAN_WORDS))


def may_name_a_criterion(word: str) -> bool:
    return (
        word in _CRITERIA
        or word.endswith(_ABSTRACT_ENDINGS)
        or bool(re.fullmatch(r"[qc]\d+", word))
    )


def asks_for_a_person(column: Profile) -> bool:
    """Whether it is a flag such as `needs_human_review` or `has_gold`."""
    return column.holds == "verdicts" and any(
        verb in ("needs", "requires", "has") and who in HUMAN_WORDS
        for verb, who in pairwise(words(column.stem))
    )


def may_mark_rows_seen(column: Profile) -> bool:
    """Whether it may only say which rows a person looked at, as `human_reviewed` does."""
    return not _LOOKED_AT.isdisjoint(words(column.stem))


def is_a_measure(column: Profile) -> bool:
    """Whether it holds lengths, counts or other numbers that are no grades."""
    whole = [label for label in column.labels if label.isdecimal()]
    large = sum(int(label[:9]) > _HIGHEST_GRADE for label in whole)
    return 2 * large > len(column.labels) or not _MEASURES.isdisjoint(words(column.stem))


def may_rate(column: Profile) -> bool:
    if column.paired or column.numbers_rows:
        return column.paired
    if column.named in ("count", "reason") or ABOUT_A_VERDICT & set(words(column.stem)):
        return False
    last = "".join(words(column.stem)[-1:])
    if last == "cached" or _NO_RATING_IF_IT_HOLDS.get(last) == column.holds:
        return False
    if last == "name" and column.named == "human" and column.within is not None:
        # In a list of annotations, "annotator_name" says who rated.
        return False
    is_text = column.named == "text" and column.holds in ("labels", "numbers")
    return column.could_rate and not is_text


def comparable(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether the column rates in the terms that the others do."""
    told = [other for other in others if other.holds != "nothing"]
    graded = ("verdicts", "numbers", "replies")
    if not told:
        return column.holds in graded or len(column.labels) > 1
    is_named = column.named in ("human", "judge", "rating") or names_a_model(column)
    # Once it names both outputs, its other labels are for the user to explain.
    of_pairs = {"a", "b"} <= {*map(pair_verdict, column.labels)}
    own = filter(pair_verdict, column.labels) if of_pairs else column.labels
    if is_named and pair_readings([dict.fromkeys(s, 1) for s in [own, *(c.labels for c in told)]]):
        return True
    return shares_labels(column, told) or (
        column.holds in graded and any(other.holds in graded for other in told)
    )


def shares_labels(column: Profile, others: Sequence[Profile]) -> bool:
    return may_rate(column) and shares_values(column, others)


def shares_values(column: Profile, others: Sequence[Profile]) -> bool:
    return any(
        2 * len(column.labels & other.labels) >= min(len(column.labels), len(other.labels)) > 0
        and (column.holds == "numbers") == (other.holds == "numbers")
        for other in others
    )


def names_a_person(column: Profile) -> bool:
    rates = column.holds in ("verdicts", "numbers")
    numbered_rater = name_pattern(column) in (("rater",), ("coder",)) and column.named != "rater"
    named = column.named == "human" or numbered_rater or (column.named == "rater" and rates)
    return named and may_be_a_person(column)


def name_pattern(column: Profile) -> tuple[str, ...]:
    """The name without what tells one rater from the next: `annotator_2` and `annotator_b`."""
    return tuple(
        word
        for word in _NUMBERED_CRITERION.sub(r"\1", " ".join(words(column.stem))).split()
        if len(word) > 1 and not word.isdigit() and word not in VERSION_WORDS
    )


def criterion_of(column: Profile) -> tuple[str, ...]:
    if column.path:
        return (column.path,)
    return tuple(word for word in name_pattern(column) if word not in _SIDE_WORDS)


def judge_of(column: Profile) -> tuple[str, ...]:
    forms = RATING_WORDS | {"reply", "response", "output", "raw"}
    return tuple(word for word in words(column.name) if word not in forms)


def named_apart(columns: Sequence[Profile]) -> bool:
    """Whether no two columns bear one name."""
    return len({column.name.casefold() for column in columns}) == len(columns)
