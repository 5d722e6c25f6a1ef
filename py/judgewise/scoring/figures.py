"""Rounding as JavaScript does it, and numbers as they are shown."""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

# Closer than this, two figures differ only by the error of doubles.
HAIR = 1e-9


def half_up(value: float | Fraction) -> int:
    """The number as JavaScript's Math.round gives it.

    Adding 0.5 first would round 0.49999999999999994 up.

    >>> half_up(12.5), round(12.5)
    (13, 12)
    """
    whole = math.floor(value)
    return whole + (value - whole >= 0.5)


def short(value: float, places: int = 2) -> str:
    """The number without trailing zeros, and with halves going up as they read.

    >>> short(72.5), short(70.0), short(0.125)
    ('72.5', '70', '0.13')
    """
    rounded = Decimal(repr(abs(value))).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return "−" * bool(value < 0 and rounded) + f"{rounded.normalize():f}"


def fixed(value: float, places: int) -> str:
    """The number with a fixed count of decimals, so that a column's points line up."""
    whole, _, decimals = short(value, places).partition(".")
    return f"{whole}.{decimals:0<{places}}" if places else whole


def signed(value: float, places: int = 1) -> str:
    text = fixed(value, places)
    return f"+{text}" if value > 0 and text.strip("0.") else text


def points(value: float) -> str:
    text = short(value)
    return "less than 0.01 points" if text == "0" else f"{text} point{'s' * (text != '1')}"
