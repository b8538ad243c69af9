"""From belief to action: choose the action whose loss, averaged over the posterior, is least."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from numbers import Rational
from operator import mul

from bayes_core.checks import BayesError, Number, check_number, check_probabilities
from bayes_core.rule import Floats, Row
from bayes_core.typed import exact

# Actions in rows, truths in columns. A gain is a negative loss.
Losses = Sequence[Row] | Floats

_LARGEST_LOSS = 1e100
# Floats that differ by less than this share of their size are taken to differ by rounding alone.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Decision:
    """Each action's expected loss, or risk, and the indices of the `best` actions: more than one in a tie."""

    risks: tuple[Number, ...]
    best: tuple[int, ...]

    @property
    def action(self) -> int:
        """The best action; in a tie, the first of them."""
        return self.best[0]

    @property
    def tied(self) -> bool:
        return len(self.best) > 1

    @property
    def gains(self) -> tuple[Number, ...]:
        """Each action's expected gain."""
        return tuple(0 - risk for risk in self.risks)

    def totals(self, cases: int) -> tuple[Number, ...]:
        """What each action loses, on average, over this many cases alike."""
        return tuple(cases * risk for risk in self.risks)


@dataclass(frozen=True)
class Zone:
    """Where the first of two truths has a probability between `low` and `high`, these actions are `best`."""

    low: Fraction
    high: Fraction
    best: tuple[int, ...]


def decide(posterior: Row, loss: Losses) -> Decision:
    """Weigh each action's losses by the probability of each truth.

    `loss[action][truth]` is what the action costs under that truth. Integers and fractions give fractions.

    >>> decide([0.75, 0.25], [[0, 5], [1, 0]])
    Decision(risks=(1.25, 0.75), best=(1,))
    >>> decide([Fraction(5, 6), Fraction(1, 6)], [[0, 5], [1, 0]])
    Decision(risks=(Fraction(5, 6), Fraction(5, 6)), best=(0, 1))
    """
    chances = _checked_row("posterior", posterior, 0, 1)
    if not math.isclose(sum(chances), 1):
        raise BayesError(f"posterior must add up to 1, not {float(sum(chances)):.12g}.")
    rows = _checked_losses(loss, len(chances))
    risks = tuple(sum(map(mul, row, chances)) for row in rows)
    doubts = [
        _ROUNDING * sum(map(mul, map(abs, row), chances)) if isinstance(risk, float) else 0
        for row, risk in zip(rows, risks, strict=True)
    ]
    least = min(risk + doubt for risk, doubt in zip(risks, doubts, strict=True))
    return Decision(risks, tuple(action for action, risk in enumerate(risks) if risk - doubts[action] <= least))


def two_truths(chance: Number) -> tuple[Number, Number]:
    """The posterior in which the first of two truths has this chance."""
    check_probabilities(chance=chance)
    return chance, 1 - chance


def crossing(one: Row, other: Row) -> Fraction | None:
    """The probability of the first of two truths at which two actions have the same risk, if their lines cross.

    >>> crossing([0, 5], [1, 0]), crossing([0, 0], [1, 2])
    (Fraction(5, 6), None)
    """
    rows = _checked_losses([one, other], 2)
    if_first, if_second = (exact(mine) - exact(theirs) for mine, theirs in zip(*rows, strict=True))
    return if_second / (if_second - if_first) if if_first * if_second < 0 else None


def policy(loss: Losses) -> tuple[Zone, ...]:
    """What to do at every probability of the first of two truths. The thresholds are where the zones meet.

    >>> [(str(zone.low), zone.best) for zone in policy([[0, 10], [10, 0], [3, 3]])]
    [('0', (1,)), ('3/10', (2,)), ('7/10', (0,))]
    """
    rows = [[exact(cost) for cost in row] for row in _checked_losses(loss, 2)]
    crossings = (crossing(*pair) for pair in combinations(rows, 2))
    zones: list[Zone] = []
    for low, high in pairwise(sorted({Fraction(0), Fraction(1), *filter(None, crossings)})):
        middle = (low + high) / 2
        best = decide(two_truths(middle), rows).best
        zones.append(Zone(zones.pop().low if zones and zones[-1].best == best else low, high, best))
    return tuple(zones)


def _checked_losses(loss: Losses, truths: int) -> list[list[Number]]:
    try:
        well_shaped = len(loss) > 0 and all(len(row) == truths for row in loss)
    except TypeError:
        well_shaped = False
    if not well_shaped:
        raise BayesError(f"loss must have a row for each action, with one number for each of the {truths} truths.")
    return [_checked_row("loss", row, -_LARGEST_LOSS, _LARGEST_LOSS) for row in loss]


def _checked_row(name: str, row: Row, low: float, high: float) -> list[Number]:
    try:
        values = list(row)
    except TypeError:
        raise BayesError(f"{name} must be a list of numbers, not {row!r}.") from None
    for value in values:
        check_number(f"Each number in {name}", value, low, high)
    return [_plain(value) for value in values]


def _plain(value: Number) -> Number:
    """Python's own numbers in place of NumPy's, whose integers would overflow."""
    if isinstance(value, Fraction):
        return value
    return int(value) if isinstance(value, Rational) else float(value)
