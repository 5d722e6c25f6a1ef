"""The little linear algebra that ratings and ranks need. The page has no NumPy."""

from collections.abc import Sequence
from math import sqrt
from operator import mul
from typing import TypeAlias

Matrix: TypeAlias = Sequence[Sequence[float]]


def cholesky(matrix: Matrix, rounding: float = 0) -> list[list[float]]:
    """The lower factor's rows. A direction with no more variance than `rounding` gets none.

    >>> cholesky([[4, 2], [2, 10]])
    [[2.0], [1.0, 3.0]]
    """
    factor: list[list[float]] = []
    for i, row in enumerate(matrix):
        own: list[float] = []
        for j, earlier in enumerate(factor):
            own.append((row[j] - sum(map(mul, own, earlier))) / earlier[j] if earlier[j] else 0.0)
        left = row[i] - sum(map(mul, own, own))
        factor.append([*own, sqrt(left) if left > rounding else 0.0])
    return factor


def solved(matrix: Matrix, vectors: Matrix) -> list[list[float]]:
    """For each vector b, the x with `matrix` · x = b. The matrix is positive definite.

    >>> solved([[4, 2], [2, 10]], [[8, 22]])
    [[1.0, 2.0]]
    """
    lower, size = cholesky(matrix), len(matrix)
    # The transposed factor, with its rows and columns in reverse, is a lower one too.
    upper = [[lower[i][j] for i in reversed(range(j, size))] for j in reversed(range(size))]
    return [_forward(upper, _forward(lower, vector)[::-1])[::-1] for vector in vectors]


def inverse(matrix: Matrix) -> list[list[float]]:
    places = range(len(matrix))
    return solved(matrix, [[float(i == j) for j in places] for i in places])


def times_transposed(left: Matrix, right: Matrix) -> list[list[float]]:
    return [[sum(map(mul, row, other)) for other in right] for row in left]


def _forward(lower: Matrix, vector: Sequence[float]) -> list[float]:
    found: list[float] = []
    for row, value in zip(lower, vector, strict=True):
        found.append((value - sum(map(mul, row, found))) / row[-1])
    return found
