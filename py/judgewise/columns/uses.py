"""What each column is used for, and why."""

from collections.abc import Iterable, Mapping, Sequence

from judgewise.columns.chosen import Chosen
from judgewise.columns.guesser import RULES
from judgewise.columns.plan import Use
from judgewise.recipe.choices import Role
from judgewise.shape.profiles import Profile

# Beside the guesser's rules, by the names that workspaces keep.
_WHY = {
    "chosen": "You chose it.",
    "added": "Its file was added to give these ratings.",
    "not-added": "It is its file's only column of ratings, and the others were added later.",
    "id": "It names each row.",
    "count": "It holds whole numbers, and no two lines are otherwise alike.",
    "swapped": "It holds a judge's verdicts on the same pairs, shown in the other order.",
    "crash": "It says on which rows a judge crashed, and those are left out.",
    "reason": "It tells how a judge came to its verdict.",
    "note": "It holds text, which is shown with each row.",
    "group": "The rows are grouped by it.",
    "system": "It says which system or period each row belongs to.",
    "split": "It says which rows are test rows.",
    "copy": "It repeats a column of an earlier file.",
    "bookkeeping": "The file keeps it for its own records.",
    "empty": "Its first rows are empty.",
    "offered": "It may hold ratings, and you are asked whose.",
    "passed-over": "It seems to hold ratings, but other columns were taken.",
    "no-ratings": "It does not seem to hold ratings.",
} | {name: rule.why for name, rule in RULES.items()}


def uses_of(
    columns: Sequence[Profile],
    chosen: Chosen,
    members: Mapping[Role, Iterable[Profile | None]],
    rules: Mapping[int, str],
) -> list[Use]:
    """A Use for every column. `rules` names the reason where the role's own is not it."""
    roles = {c.at: role for role in reversed([*members]) for c in members[role] if c}

    def use(column: Profile) -> Use:
        role: Role = roles.get(column.at, "none")
        kept = chosen.kept.get(column.at)
        if chosen.roles.get(column.at) == role:
            rule = "chosen"
        elif kept and kept["role"] == role != "none":
            rule = kept["rule"]
        else:
            rule = rules.get(column.at) or (role if role in _WHY else _why_unused(column, chosen))
        return Use(column, role, rule, _WHY.get(rule, "It was read this way before."))

    return [use(column) for column in columns]


def _why_unused(column: Profile, chosen: Chosen) -> str:
    signs = {
        "system": column == chosen.system,
        "group": column == chosen.group,
        "split": column == chosen.split,
        "copy": column.copy_of is not None,
        "bookkeeping": column.role is not None,
        "empty": column.holds == "nothing",
    }
    return next((rule for rule, holds in signs.items() if holds), "no-ratings")
