"""The columns that go with a judge: its reasons, its conditions and the signs of its crashes."""

from judgewise.propose.crash_signs import crash_signs
from judgewise.propose.given import Given
from judgewise.propose.texts import conditions_of, reasons_of
from judgewise.recipe.recipe import RaterRecipe, Side
from judgewise.shape.profiles import Profile


def add_companions(
    given: Given, records: dict[Profile, RaterRecipe], taken: dict[Side, list[Profile]]
) -> None:
    """Give each judge the columns that hold its reasons and conditions, and mark its crashes."""
    dataset, judges = given.dataset, taken["judge"]
    unused = [c for c in dataset.columns if c not in records and c not in dataset.id]
    free = [
        c
        for c in unused
        if given.own.get(c, {}).get("role") is None and given.roles.get(c) != "count"
    ]
    new = [judge for judge in judges if judge not in given.records]
    found = reasons_of(dataset, judges, free if new else [], given.having("reason"))
    conditions = conditions_of(dataset, judges, free) if new else {}
    for judge in judges:
        record, is_new = records[judge], judge in new
        before = given.columns(judge.source, record.pop("reasons", []))
        proposed = [c for c in found[judge.at] if is_new or c in given.having("reason")]
        reasons = list(dict.fromkeys([*(c for c in before if c in free), *proposed]))
        signs = {
            column: crash["sign"]
            for crash in record.pop("crashes", [])
            for column in given.columns(judge.source, [crash["column"]])
            if column in free or column in reasons
        }
        new_reasons = [column for column in reasons if column not in before]
        signs |= crash_signs(given, judge, taken["human"], free if is_new else [], new_reasons)
        reasons = [column for column in reasons if signs.get(column, "opening") == "opening"]
        if reasons:
            record["reasons"] = [dataset.key_of(column) for column in reasons]
        if signs:
            record["crashes"] = [{"column": dataset.key_of(c), "sign": s} for c, s in signs.items()]
        listing = given.columns(judge.source, [*filter(None, [record.pop("conditions", "")])])
        if column := next(iter(listing), conditions.get(judge.at) if is_new else None):
            record["conditions"] = dataset.key_of(column)
