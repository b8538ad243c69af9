"""One rule X → Y: its support, confidence and lift, and whether chance could explain them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from bayes_core.association.baskets import Baskets
from bayes_core.checks import BayesError, check_whole
from bayes_core.simulation import Counts
from bayes_core.typed import quoted


@dataclass(frozen=True)
class Rule:
    """Of all `baskets`, how many hold every item of X, every item of Y, and both.

    >>> rule = Rule(baskets=4, with_x=3, with_y=3, with_both=2)
    >>> print(rule.support, rule.confidence, rule.lift)
    1/2 2/3 8/9
    """

    baskets: int
    with_x: int
    with_y: int
    with_both: int

    def __post_init__(self) -> None:
        check_whole("baskets", self.baskets, 1)
        check_whole("with_x", self.with_x, 1, self.baskets)
        check_whole("with_y", self.with_y, 1, self.baskets)
        unavoidable = max(0, self.with_x + self.with_y - self.baskets)
        check_whole("with_both", self.with_both, unavoidable, min(self.with_x, self.with_y))

    @property
    def support(self) -> Fraction:
        """P(X, Y)"""
        return Fraction(self.with_both, self.baskets)

    @property
    def confidence(self) -> Fraction:
        """P(Y | X)"""
        return Fraction(self.with_both, self.with_x)

    @property
    def base_rate(self) -> Fraction:
        """P(Y)"""
        return Fraction(self.with_y, self.baskets)

    @property
    def lift(self) -> Fraction:
        """P(Y | X) / P(Y), which is 1 when X and Y are independent."""
        return self.confidence / self.base_rate

    @property
    def expected(self) -> Fraction:
        """How many baskets would hold both if X and Y were independent."""
        return self.with_x * self.base_rate

    @property
    def reverse(self) -> "Rule":
        """Y → X, which has the same support and lift."""
        return Rule(self.baskets, self.with_y, self.with_x, self.with_both)


@dataclass(frozen=True, eq=False)
class Shuffles:
    """How many baskets held both X and Y after each random deal."""

    rule: Rule
    with_both: Counts = field(repr=False)

    @property
    def mean_lift(self) -> float:
        return float(self.with_both.mean() / self.rule.expected)

    @property
    def as_extreme(self) -> int:
        """The deals that strayed from a lift of 1 as far as the real baskets, or further, in the same direction."""
        real = self.rule.with_both
        return int(np.count_nonzero(self.with_both >= real if self.rule.lift >= 1 else self.with_both <= real))

    @property
    def could_be_chance(self) -> bool:
        """The two-sided test at the 5% level. The real baskets count as one more deal, so few deals prove nothing."""
        return (self.as_extreme + 1) / (len(self.with_both) + 1) > 0.025


def measure(baskets: Iterable[Collection[str]], x: Collection[str], y: Collection[str]) -> Rule:
    """Count the rule X → Y. Each side is a set of items, or one item's name."""
    table = Baskets.of(baskets)
    x, y = ({side} if isinstance(side, str) else set(side) for side in (x, y))
    if not x or not y:
        raise BayesError(f"{'Y' if x else 'X'} must hold at least one item.")
    if x & y:
        raise BayesError(f"{quoted(str(min(x & y)))} is in both X and Y. An item may be on one side only.")
    has_x, has_y = table.holding(x), table.holding(y)
    if not has_x.any():
        raise BayesError("No basket holds all the items of X, so P(Y | X) has no value. Remove an item from X.")
    if not has_y.any():
        raise BayesError("No basket holds all the items of Y, so the lift has no value. Remove an item from Y.")
    return Rule(len(table), *(int(np.count_nonzero(has)) for has in (has_x, has_y, has_x & has_y)))


def companions(baskets: Baskets, x: Collection[str], how_many: int = 10) -> dict[str, Rule]:
    """The rules from X to a single item that have the highest confidence."""
    has_x = baskets.holding(x)
    with_both = has_x @ baskets.table
    with_both[[baskets.columns[item] for item in x]] = 0
    return {
        baskets.items[y]: Rule(len(baskets), int(has_x.sum()), int(baskets.counts[y]), int(with_both[y]))
        for y in np.argsort(-with_both, kind="stable")[:how_many]
        if with_both[y]
    }


def mistakes(rule: Rule) -> dict[str, Fraction]:
    """The usual wrong answers to "what is the confidence of X → Y?", by what is wrong with each."""
    return {
        "that is the support: the share of all baskets that hold both": rule.support,
        "that is the reverse rule: the chance of X given Y": rule.reverse.confidence,
        "that is the base rate of Y, which leaves out X": rule.base_rate,
    }


def shuffle(rule: Rule, *, trials: int, seed: int) -> Shuffles:
    """Deal Y out again to as many baskets, picked at random, and count those that hold X."""
    check_whole("trials", trials, 1)
    check_whole("seed", seed)
    # A hypergeometric draw picks `with_y` baskets without replacement and counts the ones of the first kind.
    deals = np.random.default_rng(seed).hypergeometric(rule.with_x, rule.baskets - rule.with_x, rule.with_y, trials)
    return Shuffles(rule, deals)
