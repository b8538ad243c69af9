"""Probabilities as counts of cases, which most people find easier to reason about."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayes_core.formats import counted

_ROUND_TOTALS = (100, 1_000, 10_000, 100_000, 1_000_000)
_FEWEST_WHEN_ROUNDED = 10


@dataclass(frozen=True)
class Population:
    """`total` cases. If `rounded`, some groups in it are not whole numbers."""

    total: int
    rounded: bool

    def count(self, share: Fraction) -> int:
        return round(share * self.total)

    def described(self, member: str) -> str:
        return counted(self.total, member) + ", rounding to whole ones" * self.rounded


def holding(shares: Sequence[Fraction]) -> Population:
    """A population in which each share is a whole number of cases, or failing that, rounding changes little.

    >>> holding([Fraction(3, 8)]).total, holding([Fraction(1, 3), Fraction(1, 8)]).total
    (1000, 24)
    >>> holding([Fraction(10**6, 3**20)])
    Population(total=100000, rounded=True)
    """
    smallest_whole = math.lcm(*(share.denominator for share in shares))
    if smallest_whole <= _ROUND_TOTALS[-1]:
        return Population(
            next((total for total in _ROUND_TOTALS if total % smallest_whole == 0), smallest_whole), False
        )
    total, needed = 1_000, math.ceil(_FEWEST_WHEN_ROUNDED / min(share for share in shares if share))
    while total < needed:
        total *= 10
    return Population(total, total % smallest_whole != 0)
