"""A logistic model of who wins a pair. With no verdicts it is Bradley and Terry's (1952)."""

from collections.abc import Mapping
from functools import cached_property
from math import exp
from typing import TypeAlias

from judgewise.stats.matrices import inverse, solved

# The places among the coefficients of the first system, the second, and the judge's verdict.
Terms: TypeAlias = tuple[int, int, int]
# How many pairs there are of each, and how many of them the first system won.
Games: TypeAlias = Mapping[Terms, tuple[float, float]]

# In a verdict's place, where there is none. That coefficient stays 0.
NO_TERM = -1
_MOST_STEPS, _LONGEST_STEP, _SETTLED = 200, 2.0, 1e-4


class Logistic:
    """The log odds of a win are the first's coefficient, less the second's, plus the verdict's.

    With no ridge the coefficients sum to 0, and each system must have beaten each other through
    some chain of games.
    """

    def __init__(self, games: Games, size: int, ridge: float = 0) -> None:
        self._size, self._ridge = size, ridge
        self.coefficients = [0.0] * (size + 1)
        for _ in range(_MOST_STEPS):
            step = self._newton_step(games)
            longest = max(map(abs, step))
            for at, change in enumerate(step):
                self.coefficients[at] += change / max(1, longest / _LONGEST_STEP)
            # Each step squares the error.
            if longest < _SETTLED:
                break

    def chance(self, terms: Terms) -> float:
        first, second, verdict = terms
        own = self.coefficients
        return 1 / (1 + exp(own[second] - own[first] - own[verdict]))

    @cached_property
    def bread(self) -> list[list[float]]:
        """The inverse of the information."""
        return inverse(self._information)

    def leverage(self, terms: Terms) -> float:
        """That of one pair of weight 1."""
        (a, b, c), bread, chance = terms, self.bread, self.chance(terms)
        spread = bread[a][a] + bread[b][b] - 2 * bread[a][b]
        if c != NO_TERM:
            spread += bread[c][c] + 2 * (bread[a][c] - bread[b][c])
        return chance * (1 - chance) * spread

    def _newton_step(self, games: Games) -> list[float]:
        score, weights = [-self._ridge * own for own in self.coefficients], {}
        for terms, (played, won) in games.items():
            (a, b, c), chance = terms, self.chance(terms)
            surprise, weights[terms] = won - played * chance, played * chance * (1 - chance)
            score[a] += surprise
            score[b] -= surprise
            score[c] += surprise
        # The same amount in every cell pins the sum, of which the games say nothing.
        self._information = gram(weights, self._size, everywhere=0 if self._ridge else 1)
        for at, row in enumerate(self._information):
            row[at] += self._ridge
        return solved(self._information, [score[:-1]])[0]


def gram(weights: Mapping[Terms, float], size: int, everywhere: float = 0) -> list[list[float]]:
    """The weighted sum of x·xᵀ, where x is 1 at the first and the verdict, -1 at the second."""
    half = [[0.0] * (size + 1) for _ in range(size + 1)]
    own = [0.0] * (size + 1)
    for (a, b, c), weight in weights.items():
        half[a][b] -= weight
        half[c][a] += weight
        half[c][b] -= weight
        own[a] += weight
        own[b] += weight
        own[c] += weight
    places = range(size)
    return [
        [half[i][j] + half[j][i] + own[i] * (i == j) + everywhere for j in places] for i in places
    ]
