"""The one guesser of whose ratings each column holds: an ordered table of small rules.

The first rule that finds a side's columns settles that side. An ambiguity gives them back, and the
user is asked.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from judgewise.columns import ambiguities, by_files, by_names, by_values
from judgewise.columns.guess import SIDES, Guess
from judgewise.recipe.choices import Side
from judgewise.shape.profiles import Profile


class Rule(NamedTuple):
    """A way to find a side's columns, tried while it has none.

    Workspaces store its name, so that never changes.
    """

    name: str
    side: Side
    find: Callable[[Guess], Sequence[Profile]]
    why: str
    # The warning, where what it finds is no more than a guess. {} stands for the columns.
    warning: str = ""


class Ambiguity(NamedTuple):
    """A sign of two readings. `find` gives the rivals of the columns that were taken, or None."""

    sides: Sequence[Side]
    find: Callable[[Guess], Sequence[Profile] | None]


_PEOPLES_LISTS = ("annotations", "human annotations", "human labels")
_ONLY_NAMESAKES = (
    "Only the criteria in their names mark {} as the judges. If people gave them, the "
    "figures do not show how good a judge is."
)

WITHOUT_A_HEADER: Sequence[Rule | Ambiguity] = (
    Rule(
        "last-person",
        "human",
        partial(by_files.last_of_each_file, side="human"),
        "With no header, each file ends in its ratings, and the person's file comes first.",
    ),
    Rule(
        "last-judge",
        "judge",
        partial(by_files.last_of_each_file, side="judge"),
        "With no header, each file ends in its ratings, and a judge's file comes later.",
    ),
    Ambiguity(SIDES, ambiguities.ratings_are_not_first),
    Rule("first", "human", by_values.next_column, "With no header, the person comes first."),
    Rule("second", "judge", by_values.next_column, "With no header, the judge comes second."),
)

UNDER_A_HEADER: Sequence[Rule | Ambiguity] = (
    Rule(
        "paired-person",
        "human",
        by_names.people_of_criteria,
        "It is named for a person, and a judge's column names the same criterion.",
    ),
    Rule(
        "paired-judge",
        "judge",
        by_names.judges_of_criteria,
        "It is named for a judge, and a person's column names the same criterion.",
    ),
    Rule("declared-person", "human", by_names.declared_people, "The file says it is a person's."),
    Rule("called-human", "human", by_names.called_human, "It is called “human”."),
    Rule(
        "true-something",
        "human",
        by_names.true_something,
        "Its name says that it holds the true values.",
        "{} was taken for the human labels only because its name says “true” or “actual”. If a "
        "model gave them, the figures compare two models.",
    ),
    Rule("named-person", "human", by_names.named_alike_for_people, "It is named for a person."),
    Rule(
        "judged-criterion",
        "human",
        by_names.people_of_judged_criterion,
        "It is named for a person, and for what the judge rated.",
    ),
    Rule(
        "person-in-words",
        "human",
        by_names.person_in_words,
        "Of the columns named for a person, it alone holds verdicts.",
    ),
    Rule(
        "people-by-name",
        "human",
        by_names.people_by_their_names,
        "It is one of several columns that are named for different people.",
        "{} were taken for different people who rated the same thing. If they rate different "
        "things, choose one, or give each its criterion.",
    ),
    Rule("declared-judge", "judge", by_names.declared_judges, "The file says it is a judge's."),
    Rule("called-judge", "judge", by_names.called_judge, "It is called “judge”."),
    Rule(
        "judge-of-reasons",
        "judge",
        by_names.judges_of_reasons,
        "It is named for a judge and for what the person rated, and holds verdicts.",
    ),
    Rule("named-judge", "judge", by_names.named_judge, "Its name has the word “judge”."),
    Rule(
        "model-or-output",
        "judge",
        by_names.outputs_rated_by_no_one,
        "It is named for a model, or for a model's output.",
        "{} were all taken for judges, but a name that only speaks of the model's output does not "
        "say who rated it. If a person did, choose the judge's column.",
    ),
    Rule("named-model", "judge", by_names.named_for_a_model, "It is named for a model or grader."),
    Rule(
        "model-of-criterion",
        "judge",
        by_names.models_of_criterion,
        "It is named for a model, and for what the person rated.",
    ),
    Rule("crashed-judge", "judge", by_names.crashed_judge, "It is named for a judge that crashed."),
    Ambiguity(SIDES, ambiguities.numbered_alike),
    Ambiguity(["human"], ambiguities.rivals_of_person),
    Ambiguity(["judge"], ambiguities.rivals_of_judge),
    Rule(
        "usual-person",
        "human",
        partial(by_names.usual_name_left, side="human"),
        "It has a usual name for labels, and the judge is another column.",
    ),
    Rule(
        "usual-judge",
        "judge",
        partial(by_names.usual_name_left, side="judge"),
        "It has a usual name for verdicts, and the person is another column.",
    ),
    Rule(
        "only-person",
        "human",
        partial(by_values.only_one_left, side="human"),
        "No other column could hold the person's labels.",
        "{} was taken for the human labels only because no other column could hold them. If a "
        "person did not give them, the figures do not show how good the judge is.",
    ),
    Rule(
        "plain-y",
        "human",
        by_names.plain_y,
        "It is called “y”, and each judge's name adds to that.",
        "{} was taken for the human labels only because each judge's name adds to it. If a "
        "person did not give them, the figures do not show how good the judge is.",
    ),
    Rule("short-person", "human", by_names.numbered_annotators, "It is named for an annotator."),
    Rule(
        "only-judge",
        "judge",
        partial(by_values.only_one_left, side="judge"),
        "No other column could hold the judge's verdicts.",
        "{} was taken for the judge only because no other column could hold its verdicts.",
    ),
    Rule(
        "namesake-judge",
        "judge",
        by_values.namesake_of_person,
        "It alone is named for what the person rated.",
        "{} was taken for the judge only because its name is like that of the human labels.",
    ),
    Rule(
        "namesake-person",
        "human",
        by_names.people_with_namesakes,
        "It is named for a person, and another column names the same criterion.",
    ),
    Rule(
        "namesake-of-criterion",
        "judge",
        by_names.namesakes_of_people,
        "It is named for a criterion that a person rated.",
        _ONLY_NAMESAKES,
    ),
    Rule(
        "namesake-in-file",
        "judge",
        by_names.namesakes_in_another_file,
        "It is named for a criterion that a person rated, and is in another file.",
        _ONLY_NAMESAKES,
    ),
    Rule(
        "person-by-values",
        "human",
        partial(by_names.verdicts_under_a_sides_word, side="human"),
        "It is named for a person, and holds verdicts.",
    ),
    Rule(
        "judge-by-values",
        "judge",
        partial(by_names.verdicts_under_a_sides_word, side="judge"),
        "It is named for a judge, and holds verdicts.",
    ),
    Rule(
        "first-file",
        "human",
        by_values.first_files_ratings,
        "A later file has the verdicts, and these are the first file's only ratings.",
    ),
    Rule("label", "human", by_names.label_beside_verdict, "It is a “label” beside a “verdict”."),
    Rule("verdict", "judge", by_names.called_verdict, "It is called “verdict”."),
    Rule(
        "file-person",
        "human",
        by_files.people_of_named_file,
        "Its file is named for people, and the judge's file rates the same thing.",
        "Only the name of their file marks {} as the human labels. If a model gave them, the "
        "figures do not show how good the judge is.",
    ),
    Rule(
        "file-judge",
        "judge",
        by_files.judges_of_named_file,
        "Its file is named for a judge, and the people's file rates the same thing.",
    ),
    Ambiguity(["human"], ambiguities.graders_may_be_people),
    Ambiguity(["human"], ambiguities.outputs_may_be_peoples),
)

RULES = {rule.name: rule for rule in (*WITHOUT_A_HEADER, *UNDER_A_HEADER) if isinstance(rule, Rule)}


def guess_sides(guess: Guess) -> Guess:
    """The guess with each side's columns taken, or else offered.

    The parts of cells have a say only where the file's own columns lack a side.
    """
    lists = (column for column in guess.columns if column.holds_lists)
    guess.people_list = next((c for c in lists if c.is_called(*_PEOPLES_LISTS)), None)
    guess.columns = [
        column
        for column in guess.columns
        if not (column.has_ratings_inside and column.holds in ("text", "labels"))
    ]
    own = [column for column in guess.columns if column.within is None]
    if len(own) < len(guess.columns):
        trial = _by_rules(
            replace(guess, columns=own, taken={**guess.taken}, offered={}, rules={**guess.rules})
        )
        if not any(map(trial.lacks, SIDES)):
            guess.columns = own
    return _by_rules(guess)


def _by_rules(guess: Guess) -> Guess:
    for rule in UNDER_A_HEADER if guess.has_header else WITHOUT_A_HEADER:
        if isinstance(rule, Rule):
            if guess.lacks(rule.side):
                guess.take(rule.side, rule.find(guess), rule.name)
        elif guess.chosen.isdisjoint(rule.sides) and (rivals := rule.find(guess)) is not None:
            return _asked(guess, rule.sides, rivals)
    for side in SIDES if guess.has_header else ():
        guess.offered[side] = by_values.plausible_columns(guess, side)
    return guess


def _asked(guess: Guess, sides: Sequence[Side], rivals: Sequence[Profile]) -> Guess:
    for side in sides:
        guess.offered[side], guess.taken[side] = sorted([*guess.taken[side], *rivals]), []
    if not guess.humans:
        guess.offered.setdefault("human", guess.offered[sides[0]])
    return guess
