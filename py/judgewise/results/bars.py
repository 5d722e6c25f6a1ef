"""Each criterion's own bar for trust."""

from typing import cast

from judgewise.ratings.analysis import Check
from judgewise.recipe.choices import Settings


def with_own_bar(choices: Settings, check: Check) -> Settings:
    """The settings for one criterion. A bar for all, such as a gate's flag, overrules its own."""
    return cast(Settings, {**choices.get("bars", {}).get(check.criterion.key, {}), **choices})
