"""Which of an earlier check's judges each of a batch's is. A batch is read as that was."""

import re
from collections.abc import Sequence
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import clue, has_word
from judgewise.recipe.checked import CheckedJudge, checked_judges, report_name
from judgewise.recipe.choices import Choices, Recipe, Settings
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, found_in

# What a join adds to a name that several files have.
_OF_A_FILE = re.compile(r" \(file \d+\)$")


def checked_columns(choices: Settings, dataset: Dataset) -> list[Profile]:
    """The columns that have the name of a judge that was checked."""
    names = {_bare(judge.name) for judge in checked_judges(choices) if not judge.members}
    return [column for column in dataset.columns if _bare(column.stem) in names]


def as_checked(choices: Choices, dataset: Dataset, column: Profile, *, alone: bool) -> Any:
    """What the earlier check says of the judge in this column, as part of its record."""
    if not (judges := checked_judges(choices)):
        return {}
    file = report_name(str(choices["checked"].get("file")))
    judge = _same_judge(
        [j for j in judges if not j.members], dataset, column, alone, is_chosen="judge" in choices
    )
    if not judge:
        names = listed([quoted(_title(judge)) for judge in judges if not judge.members])
        raise InputError(
            f"{file} is a check of {names}, and the verdicts here are in {quoted(column.name)}, "
            "which seems to be another judge or criterion. Give that judge's own report. If it "
            "is the same, give its column the name that it has in the report.",
            flag_hint="Any flags that reshaped the checked file, such as --criterion, are needed "
            "here too. If the report's name says only “judge”, name this column with --judge.",
        )
    _require_a_baseline(judge, file)
    criterion = {"criterion": judge.criterion} if judge.criterion else {}
    return {"flip": False, **(judge.meanings or {}), **criterion} | {
        "checked_as": judges.index(judge) + 1
    }


def follow_the_check(choices: Choices, recipe: Recipe, dataset: Dataset) -> None:
    """A batch has the check's jury, clusters and confidence, if it has what they need."""
    judges = checked_judges(recipe)
    own = [judges[r["checked_as"] - 1] for r in recipe["raters"] if judges and "checked_as" in r]
    if any({*judge.members} <= {one.name for one in own} for judge in judges if judge.members):
        recipe.setdefault("jury", True)
    for judge in own:
        if judge.rule and judge.rule.column and found_in(dataset.columns, judge.rule.column):
            recipe.setdefault("confidence", judge.rule.column)
        if judge.cluster and found_in(dataset.columns, judge.cluster):
            recipe.setdefault("cluster", judge.cluster)
    # A file of replies is of one judge, and so lacks the others for a reason.
    is_a_run = any(part.table.provenance.model for part in dataset.parts)
    if own and choices.get("steady") and not is_a_run and not {"judge", "raters"} & choices.keys():
        _require_every_judge(judges, own)


def _require_every_judge(judges: Sequence[CheckedJudge], own: Sequence[CheckedJudge]) -> None:
    here = {_bare(judge.name) for judge in own}
    versions = {judge.criterion for judge in own if judge.is_version}
    absent = [
        quoted(_title(judge))
        for judge in judges
        if not judge.members and _bare(judge.name) not in here
        if not (judge.is_version and judge.criterion in versions)
    ]
    if absent:
        raise InputError(
            f"The check is of {listed(absent)} too, and this batch has no such column, so it "
            "cannot be called steady. Add those verdicts.",
            flag_hint="To gate on the others alone, name them with --judge.",
        )


def _same_judge(
    judges: Sequence[CheckedJudge],
    dataset: Dataset,
    column: Profile,
    alone: bool,
    *,
    is_chosen: bool,
) -> CheckedJudge | None:
    made = dataset.parts[column.source].table.provenance
    by_prompt = [j for j in judges if made.prompt_hash and j.prompt_hash == made.prompt_hash]
    by_name = [judge for judge in judges if _bare(judge.name) == _bare(column.stem)]
    unnamed = [
        judge
        for judge in judges
        if alone and (_names_nobody(column.stem) or (is_chosen and _names_nobody(judge.name)))
    ]
    fitting = [j for j in by_prompt if j.model == made.model] or by_prompt or by_name or unnamed
    # Of several versions, or of one column in several files, the latest is the one at work.
    is_one = fitting is not unnamed or len(fitting) == 1 or all(j.is_version for j in fitting)
    return fitting[-1] if is_one and len({j.criterion for j in fitting}) == 1 else None


def _require_a_baseline(judge: CheckedJudge, file: str) -> None:
    name = quoted(judge.name)
    if judge.judge_says is None:
        raise InputError(
            f"In {file}, {name} has the labels {listed([*map(quoted, judge.labels)])}. A batch is "
            "compared by its pass rate, so check the judge on pass and fail, or with a pass mark."
        )
    if judge.meanings is None:
        raise InputError(
            f"In {file}, the grades of {name} are flipped or rescaled to the people's, which a "
            "batch does not have. Check the judge against labels of pass and fail."
        )
    if not judge.effective_rows:
        raise InputError(
            f"The rows of {file} were not chosen at random, so they do not say how often {name} "
            "usually passes. Check it again with a batch of unlabelled rows beside the labelled "
            "ones.",
            flag_hint="Their counts will do, as --unlabelled PASSED,FLAGGED.",
        )


def _names_nobody(name: str) -> bool:
    """Whether it says only that it holds verdicts, as "judge" and "llm_verdict" do."""
    return not clue(_bare(name)).topic and not has_word(name, "model")


def _bare(name: str) -> str:
    return _OF_A_FILE.sub("", name).strip().casefold()


def _title(judge: CheckedJudge) -> str:
    return f"{judge.name} on {judge.criterion}" if judge.criterion else judge.name
