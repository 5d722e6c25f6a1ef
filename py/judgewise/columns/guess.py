"""What is known so far of which columns are the people's, and which the judges'."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judgewise.columns.name_clues import may_rate
from judgewise.recipe.choices import Side
from judgewise.shape.profiles import Profile

SIDES: tuple[Side, Side] = ("human", "judge")


@dataclass
class Guess:
    # The columns that the user has given no other use.
    columns: Sequence[Profile]
    has_header: bool
    # The sides that are not to be guessed, since the user has named their columns.
    chosen: set[Side] = field(default_factory=set)
    taken: dict[Side, list[Profile]] = field(default_factory=lambda: {"human": [], "judge": []})
    # For a side that has no column, those that it may be. The user must say.
    offered: dict[Side, list[Profile]] = field(default_factory=dict)
    # By a column's position, the name of the rule that took it.
    rules: dict[int, str] = field(default_factory=dict)
    first_file_is_headless: bool = False
    # A column such as "annotations" that holds a list in each row.
    people_list: Profile | None = None
    # Where the files' names tell the sides, the judge's column for each of the people's.
    twins: dict[Profile, Profile] = field(default_factory=dict)

    @property
    def humans(self) -> list[Profile]:
        return self.taken["human"]

    @property
    def judges(self) -> list[Profile]:
        return self.taken["judge"]

    @property
    def free(self) -> list[Profile]:
        taken = {column.at for side in SIDES for column in self.taken[side]}
        return [column for column in self.columns if column.at not in taken]

    @property
    def rest(self) -> list[Profile]:
        """The free columns that may hold ratings."""
        return [column for column in self.free if may_rate(column)]

    def lacks(self, side: Side) -> bool:
        return side not in self.chosen and not self.taken[side]

    def partners(self, side: Side) -> list[Profile]:
        return self.judges if side == "human" else self.humans

    def take(self, side: Side, columns: Sequence[Profile], rule: str) -> None:
        self.taken[side] = [*self.taken[side], *columns]
        self.rules.update((column.at, rule) for column in columns)

    def took_by(self, side: Side, rule: str) -> bool:
        return any(self.rules[column.at] == rule for column in self.taken[side])
