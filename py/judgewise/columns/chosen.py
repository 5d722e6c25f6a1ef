"""The user's choices and the kept guesses, with each name turned into its column.

A column's own choice beats one that is made for all files, and both beat a kept guess.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from judgewise.base.errors import InputError, page_message
from judgewise.base.labels import normalise
from judgewise.base.wording import quoted
from judgewise.columns.guess import SIDES
from judgewise.columns.plan import Glossary
from judgewise.columns.systems import system_column
from judgewise.recipe.choices import Choices, ColumnChoices, ColumnName, KeptColumn, Role
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, matching


class Chosen:
    def __init__(self, dataset: Dataset, choices: Choices) -> None:
        self._dataset, self._choices = dataset, choices
        self._entries = choices.get("sources", [])[: 1 if dataset.stacked else None]
        # `own`, `roles` and `kept` are by a column's position.
        self.own = self._own_choices()
        self.roles: dict[int, Role] = self._roles_for_all_files()
        self.roles |= {at: own["role"] for at, own in self.own.items() if "role" in own}
        self.has_kept = len(choices.get("sources", [])) == len(dataset.parts) and all(
            "kept" in entry for entry in choices["sources"]
        )
        self.kept = {at: kept for at, kept in self._kept_guesses() if at not in self.roles}

        # A column that is shown with the rows may have another role besides.
        shown = [
            c for c in self._named(*choices.get("note", [])) if "role" not in self.own.get(c.at, {})
        ]
        self.notes = list(dict.fromkeys([*shown, *self.having("note")]))
        self.sides = {side for side in SIDES if side in choices or side in self.roles.values()}
        self.group = next(iter(self._named(choices.get("by_length", choices.get("by")))), None)
        self.system = system_column(dataset, choices)
        self.split = next(iter(self._named(choices.get("split"))), None)
        self._flipped = {column.at for column in self._named(*choices.get("flip", []))}
        self.spoken_for = self._spoken_for()

    def role(self, column: Profile) -> Role | None:
        kept = self.kept.get(column.at)
        return self.roles.get(column.at) or (kept["role"] if kept else None)

    def having(self, role: Role) -> list[Profile]:
        """The columns that were given the role, or have kept it."""
        kept = [at for at, guess in self.kept.items() if guess["role"] == role]
        given = [at for at, its in self.roles.items() if its == role]
        # Flags give an order of their own. Otherwise the files' order holds.
        places = given + kept if role in self._choices else sorted(given + kept)
        return [self._dataset.columns[at] for at in places]

    def is_settled(self, role: Role) -> bool:
        """Whether no further column is to be guessed for the role."""
        return self.has_kept or role in self._choices

    def title(self, column: Profile) -> str:
        """The name that the user gave to the column's source, if any."""
        return next((entry.get("name", "") for entry in self._entries[column.source :]), "")

    def is_rerun(self, column: Profile) -> bool:
        return next((entry.get("rerun", False) for entry in self._entries[column.source :]), False)

    def criteria(self, raters: Sequence[Profile]) -> dict[int, str | None]:
        """The criterion of each rater that has been given one. None is the only criterion."""
        kept = all(column.at in self.kept for column in raters)
        columns = self._dataset.table.columns
        declared = {c.at: name for c in raters if (name := columns[c.at].criterion)}
        found = {c.at: self.kept[c.at].get("criterion") for c in raters} if kept else {}
        # The user may compare one criterion's labels with another's verdicts.
        found = found or ({} if self.sides else {**declared})
        return found | {at: own["criterion"] for at, own in self.own.items() if "criterion" in own}

    def glossary(self, column: Profile) -> Glossary:
        choices, own = self._choices, self.own.get(column.at, {})
        order = [normalise(word).text for word in own.get("order", choices.get("order", []))]
        if len(set(order)) < len(order):
            raise InputError("The order of the scale names a label twice. Give each once.")
        labels = [*choices.get("labels", {}).items(), *own.get("labels", {}).items()]
        same = [*choices.get("same", {}).items(), *own.get("same", {}).items()]
        return Glossary(
            {normalise(label).text: meaning for label, meaning in labels},
            {normalise(label).text: normalise(other).text for label, other in same},
            order,
            own.get("flip", column.at in self._flipped),
            choices.get("vocabulary", {}),
            own.get("scale"),
            has_own_mapping=bool(own.get("labels") or own.get("same")),
        )

    def is_turned(self, column: Profile) -> bool:
        """Whether the user has said which way is good in the column."""
        glossary = self.glossary(column)
        mapped = any(glossary.mapped.get(label) in ("pass", "fail") for label in column.labels)
        return mapped or glossary.flipped or "flip" in self.own.get(column.at, {})

    def names_slot(self, column: Profile) -> bool | None:
        """What the user has said of a run in swapped order, if anything."""
        for_all = self._choices.get("swapped_names_slot")
        return self.own.get(column.at, {}).get("names_slot", for_all)

    def threshold(self, column: Profile) -> float | None:
        shared = self._choices.get("thresholds", {}).get(
            column.name, self._choices.get("threshold")
        )
        return self.own.get(column.at, {}).get("threshold", shared)

    def _named(self, *names: ColumnName | None) -> list[Profile]:
        given = [name for name in names if name is not None]
        return list(dict.fromkeys(c for n in given for c in matching(self._dataset.columns, n)))

    def _spoken_for(self) -> set[int]:
        """The positions of the columns that have a use, and so are not to be guessed."""
        dataset, choices = self._dataset, self._choices
        places = {*self.roles, *self.kept, *(c.at for c in (self.system, self.split) if c)}
        for name in (choices.get("id"), choices.get("by"), choices.get("by_length")):
            with suppress(InputError):
                places.update(column.at for column in self._named(name))
        if dataset.id and dataset.parts[0].wanted_id is not None:
            places.add(dataset.id.at)
        return places

    def _roles_for_all_files(self) -> dict[int, Role]:
        choices = self._choices
        humans, judges = _parted(*(self._named(*choices.get(side, [])) for side in SIDES))
        lists: dict[Role, Iterable[Profile]] = {
            "human": humans,
            "judge": judges,
            "swapped": self._named(choices.get("swapped"))[:1],
            "count": self._named(choices.get("count"))[:1],
            "note": self._named(*choices.get("note", [])),
        }
        roles: dict[int, Role] = {}
        for role, columns in lists.items():
            for column in columns:
                roles.setdefault(column.at, role)
        return roles

    def _own_choices(self) -> dict[int, ColumnChoices]:
        found: dict[int, Any] = {}
        for source, entry in enumerate(self._entries):
            for key, own in entry.get("columns", {}).items():
                try:
                    column = self._dataset.find(source, key)
                except InputError as error:
                    raise InputError(f"Source {source + 1}: {page_message(error)}") from None
                if column:
                    found[column.at] = {**found.get(column.at, {}), **own}
        return cast(dict[int, ColumnChoices], found)

    def _kept_guesses(self) -> Iterator[tuple[int, KeptColumn]]:
        for source, entry in enumerate(self._entries if self.has_kept else ()):
            for key, kept in entry["kept"].get("columns", {}).items():
                with suppress(InputError):
                    if column := self._dataset.find(source, key):
                        yield column.at, kept


def _parted(humans: list[Profile], judges: list[Profile]) -> tuple[list[Profile], list[Profile]]:
    """The people's columns and the judges'.

    Where both are given a name, the first file's column of that name is the person's.
    """
    both = [column for column in humans if column in judges]
    by_name: dict[str, list[Profile]] = {}
    for column in both:
        by_name.setdefault(column.stem.strip().casefold(), []).append(column)
    for first, *later in by_name.values():
        if not later:
            raise InputError(
                f"The column {quoted(first.name)} is chosen as both the human label and the "
                "judge's verdict. Choose another for one of them."
            )
    firsts = [namesakes[0] for namesakes in by_name.values()]
    # The same labels in every file are one person's.
    places = {column.at for column in humans}
    people = [c for c in humans if (c in firsts or c not in both) and c.copy_of not in places]
    return people, [column for column in judges if column not in firsts]
