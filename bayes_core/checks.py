"""The one error that bad input raises, and the checks that every topic shares."""

import math
from fractions import Fraction
from numbers import Integral, Real

Number = float | Fraction


class BayesError(ValueError):
    """Input that has no answer. The message names the cause and is fit to show to a student."""


def check_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    """Require a finite number from `low` to `high`."""
    if not (isinstance(value, Real) and low <= value <= high and abs(value) != math.inf):  # type: ignore[operator]
        raise BayesError(f"{name} must be a finite number{_limits(low, high)}, not {value!r}.")


def check_whole(name: str, value: object, low: float = 0, high: float = math.inf) -> None:
    """Require an integer from `low` to `high`."""
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise BayesError(f"{name} must be a whole number{_limits(low, high)}, not {value!r}.")


def check_probabilities(**values: object) -> None:
    """Require each named value to lie from 0 to 1."""
    for name, value in values.items():
        check_number(name, value, 0, 1)


def _limits(low: float, high: float) -> str:
    if high == math.inf:
        return "" if low == -math.inf else f" of at least {low:,}"
    return f" from {low:,} to {high:,}"
