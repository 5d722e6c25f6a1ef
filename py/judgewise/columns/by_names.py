"""Rules that find a side's columns by their names. The values must still fit."""

from collections.abc import Sequence

from judgewise.base.names import HUMAN_WORDS, words
from judgewise.columns.by_values import only_one_left, plausible_columns
from judgewise.columns.criteria import criteria_of
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import (
    EITHER_SIDES,
    VERSION_WORDS,
    WEAK_HUMAN_WORDS,
    asks_for_a_person,
    comparable,
    criterion_of,
    has_the_word_judge,
    is_numbered,
    judge_of,
    may_be_a_person,
    may_mark_rows_seen,
    may_name_a_criterion,
    may_rate,
    name_pattern,
    named_apart,
    names_a_model,
    names_a_person,
    rates_an_output,
    shares_labels,
)
from judgewise.recipe.choices import Side
from judgewise.shape.profiles import Profile


def people_of_criteria(guess: Guess) -> list[Profile]:
    return [] if guess.chosen else _paired_by_criterion(guess.columns)[0]


def judges_of_criteria(guess: Guess) -> list[Profile]:
    return _paired_by_criterion(guess.columns)[1] if guess.took_by("human", "paired-person") else []


def declared_people(guess: Guess) -> list[Profile]:
    return [column for column in guess.free if column.role == "human"]


def called_human(guess: Guess) -> list[Profile]:
    exact = [column for column in _called(guess, "human") if not column.numbers_rows]
    numbered = [c for c in _named_people(guess) if name_pattern(c) == ("human",)]
    people = sorted({*exact, *numbered}) if exact else []
    # An empty column of labels is the place that another file's labels were meant for.
    return _as_people(_filled(people))


def named_alike_for_people(guess: Guess) -> list[Profile]:
    named = _likeliest_people(guess)
    return _as_people(named) if len({name_pattern(column) for column in named}) == 1 else []


def true_something(guess: Guess) -> list[Profile]:
    """`true_class`, where only the word "true" speaks for a person and no judge shares the rest."""
    named = named_alike_for_people(guess)
    judged = {word for c in guess.rest if c.named == "judge" for word in criterion_of(c)}
    weak = all(HUMAN_WORDS.intersection(words(c.stem)) <= WEAK_HUMAN_WORDS for c in named)
    unshared = any(c.named == "human" and {*criterion_of(c)} - judged for c in named)
    return named if weak and unshared else []


def people_by_their_names(guess: Guess) -> list[Profile]:
    """`human_anna` and `human_ben`, where no judge shares such a word and none is a criterion's."""
    named = _unlike_people(guess)
    own = [criterion_of(column) for column in named]
    others = {word for c in guess.free if c not in named for word in criterion_of(c)}
    are_names = all(len(name) == 1 and not may_name_a_criterion(name[0]) for name in own)
    sides = {(HUMAN_WORDS & {*words(column.stem)}) for column in named}
    if not are_names or len(sides) != 1 or any(name[0] in others for name in own):
        return []
    return _as_people(named) if all(shares_labels(column, named[:1]) for column in named) else []


def people_of_judged_criterion(guess: Guess) -> list[Profile]:
    named = _unlike_people(guess)
    own, its = criteria_of(named, [column for column in _usable(guess) if column.named == "judge"])
    if len({*its}) != 1 or not its[0]:
        return []
    return [column for column, criterion in zip(named, own, strict=True) if criterion in its]


def person_in_words(guess: Guess) -> list[Profile]:
    not_scores = [column for column in _unlike_people(guess) if column.holds != "numbers"]
    is_alone = [column.holds for column in not_scores] == ["verdicts"]
    return not_scores if is_alone and not may_mark_rows_seen(not_scores[0]) else []


def numbered_annotators(guess: Guess) -> list[Profile]:
    """`annot1_label` and `annot2_label`. Without a number, "annot" may name anything."""
    short = [c for c in plausible_columns(guess, "human") if is_numbered(c, "annot")]
    return _as_people([column for column in short if criterion_of(column) == ("annot",)])


def declared_judges(guess: Guess) -> list[Profile]:
    declared = [column for column in guess.free if column.role == "judge"]
    # An export that is joined to a table does not replace the table's own judge.
    own = [column for column in _called(guess, "judge") if column in _fitting(guess)]
    return sorted(declared + own) if declared else []


def called_judge(guess: Guess) -> list[Profile]:
    exact = _judges_called_so(guess)
    if not exact or not named_apart(exact):
        return []
    versions = [column for column in _fitting(guess) if name_pattern(column) == ("judge",)]
    return _on_topic(guess, sorted({*exact, *versions}))


def named_judge(guess: Guess) -> list[Profile]:
    fitting = [] if _judges_called_so(guess) else _fitting(guess)
    named = [column for column in fitting if has_the_word_judge(column)]
    plain = [column for column in fitting if column.named == "judge" and not criterion_of(column)]
    # Beside "llm", "judge_correct" may say whether the judge was right.
    rivalled = plain and {*named}.isdisjoint(plain)
    return [] if rivalled else _on_topic(guess, _without_raw_forms(named))


def named_for_a_model(guess: Guess) -> list[Profile]:
    fitting = _fitting(guess)
    if any(map(has_the_word_judge, fitting)):
        return []
    named = [c for c in fitting if c.named == "judge" and not _holds_names(c, guess)]
    named = sorted(named + _models(fitting, guess.humans or named))
    named = [column for column in named if not _is_a_fellow(column, guess.humans)] or named
    others = [c for c in fitting if c not in named and not _is_judged_apart(c, named, guess)]
    unnamed = any(_may_be_a_nameless_judge(column, guess.humans) for column in others)
    return [] if unnamed or not named_apart(named) else _on_topic(guess, _without_raw_forms(named))


def outputs_rated_by_no_one(guess: Guess) -> list[Profile]:
    """The models' columns, where only a name such as `model_output_correct` speaks for some."""
    named = named_for_a_model(guess)
    return named if named[1:] and any(map(rates_an_output, named)) else []


def judges_of_reasons(guess: Guess) -> list[Profile]:
    """`gpt4_reasoning_correct`, once the person's `reasoning_correct` is known to be no reason."""
    if not guess.humans or any(column.named != "reason" for column in guess.humans):
        return []
    alike = [c for c in guess.free if _rated(guess) <= {*criterion_of(c)} and c.role is None]
    return [c for c in alike if c.holds == "verdicts" and not may_be_a_person(c)]


def plain_y(guess: Guess) -> list[Profile]:
    """`y` beside `y_gpt4`, whatever else has such values."""
    if not guess.judges or any(words(judge.stem)[:1] != ["y"] for judge in guess.judges):
        return []
    return [column for column in plausible_columns(guess, "human") if column.is_called("y")]


def models_of_criterion(guess: Guess) -> list[Profile]:
    """`qwen_tone` for `human_tone`, whatever else has such values."""
    fitting = _fitting(guess)
    if any(map(has_the_word_judge, fitting)):
        return []
    rated = _rated(guess)
    models = [c for c in fitting if names_a_model(c) and rated & {*criterion_of(c)}]
    models = [c for c in models if not may_be_a_person(c) and shares_labels(c, guess.humans)]
    return _without_raw_forms(models) if named_apart(models) else []


def people_with_namesakes(guess: Guess) -> list[Profile]:
    return [] if guess.chosen or guess.judges else _with_namesakes(guess.columns)[0]


def namesakes_of_people(guess: Guess) -> list[Profile]:
    return _with_namesakes(guess.columns)[1] if guess.took_by("human", "namesake-person") else []


def namesakes_in_another_file(guess: Guess) -> list[Profile]:
    """`score tone` and `score facts`, where the people's own file has `tone` and `facts`."""
    files, rated = {c.source for c in guess.humans}, {criterion_of(c) for c in guess.humans}
    if len(rated) < 2 or () in rated:
        return []
    others = [c for c in _fitting(guess) if c.source not in files and not names_a_person(c)]
    namesakes = [[c for c in others if criterion_of(c) == criterion] for criterion in rated]
    return sorted(set().union(*namesakes)) if {*map(len, namesakes)} == {1} else []


def crashed_judge(guess: Guess) -> list[Profile]:
    return [
        column
        for column in guess.free
        if column.named == "judge" and column.crashed and not criterion_of(column)
    ]


def verdicts_under_a_sides_word(guess: Guess, side: Side) -> list[Profile]:
    """A lone `judge_reasoning` that holds pass and fail, where nothing else could be that side."""
    named = [c for c in guess.free if c.named in ("reason", "text") and side in words(c.stem)]
    found = [column for column in named if column.holds == "verdicts" and column.role is None]
    return found if len(found) == 1 and not plausible_columns(guess, side) else []


def usual_name_left(guess: Guess, side: Side) -> list[Profile]:
    usual = (
        ("label", "rating")
        if side == "human"
        else ("verdict", "score", "grade", "judgement", "judgment")
    )
    return [column for column in only_one_left(guess, side) if column.is_called(*usual)]


def label_beside_verdict(guess: Guess) -> list[Profile]:
    may_be = [] if guess.judges else plausible_columns(guess, "human")
    label, verdict = ([c for c in may_be if c.is_called(word)] for word in ("label", "verdict"))
    others = [c for c in guess.free if c not in label + verdict and shares_labels(c, label)]
    return label if len(label) == len(verdict) == 1 and not others else []


def called_verdict(guess: Guess) -> list[Profile]:
    """The column called "verdict", if it is beside a "label" or is the only ratings."""
    verdict = [column for column in guess.rest if column.is_called("verdict")]
    alone = plausible_columns(guess, "human") == verdict == plausible_columns(guess, "judge")
    wanted = guess.took_by("human", "label") or (alone and not guess.humans)
    return verdict if wanted and len(verdict) == 1 else []


def _paired_by_criterion(columns: Sequence[Profile]) -> tuple[list[Profile], list[Profile]]:
    usable = [column for column in columns if column.role is None and may_rate(column)]
    humans = [column for column in usable if column.holds != "replies" and names_a_person(column)]
    judges = [c for c in usable if c.named == "judge" and comparable(c, humans)]
    judges = _without_raw_forms(judges or _models(usable, humans))
    if any(c.role in ("human", "judge") for c in columns) or not named_apart(humans + judges):
        return [], []
    return _with_partners(humans, judges)


def _with_namesakes(columns: Sequence[Profile]) -> tuple[list[Profile], list[Profile]]:
    """`human_tone, human_facts` and `j1_tone, j1_facts`, where no name speaks of a judge."""
    usable = [column for column in columns if column.role is None and may_rate(column)]
    humans = [column for column in usable if column.named == "human"]
    others = [column for column in usable if column not in humans]
    if any(column.named == "judge" for column in others) or not named_apart(usable):
        return [], []
    namesakes = [
        [c for c in others if criterion_of(c) == criterion_of(human) and comparable(c, [human])]
        for human in humans
    ]
    if len({*map(len, namesakes)}) != 1:
        return [], []
    return _with_partners(humans, sorted(set().union(*namesakes)))


def _may_be_a_nameless_judge(column: Profile, humans: Sequence[Profile]) -> bool:
    """Whether it rates as the people do, and is not one more of them, as `w3` is beside `w1`."""
    is_one_more = name_pattern(column) in map(name_pattern, humans)
    return not column.named and not is_one_more and shares_labels(column, humans)


def _is_judged_apart(column: Profile, judges: Sequence[Profile], guess: Guess) -> bool:
    """Whether it has a judge of its own, as `facts` has `llm_facts` when `tone` has `llm_tone`."""
    own, its = criteria_of([column, *guess.humans], judges)
    return all(own) and own[0] not in own[1:] and {*own} <= {*its}


def _models(columns: Sequence[Profile], like: Sequence[Profile]) -> list[Profile]:
    """Those that only a model's name marks as judges, and that rate as the others do."""
    unnamed = [column for column in columns if column.named in (None, "rating")]
    return [c for c in unnamed if not may_be_a_person(c) and shares_labels(c, like)]


def _with_partners(
    humans: list[Profile], judges: list[Profile]
) -> tuple[list[Profile], list[Profile]]:
    own, its = criteria_of(humans, judges)
    # Beside "human" and "human_tone", "judge" has a partner but "judge_accuracy" has none.
    judges = [j for j, c in zip(judges, its, strict=True) if c or (c == () == criterion_of(j))]
    rated = {*criteria_of(humans, judges)[1]}
    humans = [human for human, criterion in zip(humans, own, strict=True) if criterion in rated]
    return (humans, judges) if len(rated) > 1 else ([], [])


def _called(guess: Guess, name: str) -> list[Profile]:
    return [column for column in guess.free if column.is_called(name) and column.role is None]


def _usable(guess: Guess) -> list[Profile]:
    return [c for c in guess.free if c.role is None and (may_rate(c) or c.holds == "nothing")]


def _filled(columns: list[Profile]) -> list[Profile]:
    return [column for column in columns if column.holds != "nothing"] or columns


def _named_people(guess: Guess) -> list[Profile]:
    named = [c for c in _usable(guess) if c.holds != "replies" and names_a_person(c)]
    return [column for column in named if not asks_for_a_person(column)] or named


def _likeliest_people(guess: Guess) -> list[Profile]:
    named = [] if _called(guess, "human") else _filled(_named_people(guess))
    return [column for column in named if "human" in words(column.stem)] or named


def _unlike_people(guess: Guess) -> list[Profile]:
    """The columns that are named for people, where their names follow no one pattern."""
    named = _likeliest_people(guess)
    return named if len({name_pattern(column) for column in named}) > 1 else []


def _as_people(columns: list[Profile]) -> list[Profile]:
    """The columns, unless they may be one person's revisions, as `human_old` and `human_new`."""
    revised = len(columns) > 1 and any(VERSION_WORDS & {*words(c.stem)} for c in columns)
    return columns if named_apart(columns) and not revised else []


def _fitting(guess: Guess) -> list[Profile]:
    fitting = [column for column in guess.rest if comparable(column, guess.humans)]
    # Once `human_judge_1` is a person, `human_judge_2` is one more.
    people = {name_pattern(column) for column in guess.humans if column.named == "human"}
    others = [column for column in fitting if name_pattern(column) not in people]
    return others if any(column.named == "judge" for column in others) else fitting


def _judges_called_so(guess: Guess) -> list[Profile]:
    """The columns called "judge", except one that only says which model gave a "verdict"."""
    exact, fitting = _called(guess, "judge"), _fitting(guess)
    return exact if not fitting or any(column in fitting for column in exact) else []


def _on_topic(guess: Guess, judges: list[Profile]) -> list[Profile]:
    """The columns that rate the same thing: `judge_tone` for `human_tone`, not `judge_accuracy`."""
    fellows = [column for column in guess.free if _is_a_fellow(column, guess.humans)]
    if fellows:
        own, its = criteria_of([*guess.humans, *fellows], judges)
        chosen = own[: len(guess.humans)]
        judges = [judge for judge, c in zip(judges, its, strict=True) if c in chosen] or judges
    # A word that every judge has, such as "scores", tells none from another.
    rated = {w for w in _rated(guess) if not all(w in criterion_of(judge) for judge in judges)}
    return [judge for judge in judges if rated & {*criterion_of(judge)}] or judges


def _is_a_fellow(column: Profile, humans: Sequence[Profile]) -> bool:
    """Whether it is one more person, as `grader2` is once `grader1` is known for one."""
    return any(is_one(column) and any(map(is_one, humans)) for is_one in EITHER_SIDES)


def _holds_names(column: Profile, guess: Guess) -> bool:
    """Whether it names who answered or rated, while another file has unlike ratings.

    In a file alone it may hold verdicts that await their labels.
    """
    may_name = column.is_called("model", "model name", "evaluator", "grader")
    if guess.humans or column.holds != "labels" or not may_name:
        return False
    others = [other for other in guess.rest if other != column]
    graded = any(other.holds != "labels" and other.source != column.source for other in others)
    return graded and not comparable(column, others)


def _rated(guess: Guess) -> set[str]:
    return {word for human in guess.humans for word in criterion_of(human)}


def _without_raw_forms(named: list[Profile]) -> list[Profile]:
    """The columns without a judge's score or raw reply, where its verdict is there too."""
    for worse in ("numbers", "replies"):
        better = {judge_of(c) for c in named if c.holds not in (worse, "numbers")}
        named = [c for c in named if c.holds != worse or judge_of(c) not in better]
    return named
