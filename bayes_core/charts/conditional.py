"""Where the four parts of two events lie in a unit square, before and after conditioning."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.conditional import Events


class Tile(NamedTuple):
    """A rectangle whose area is its probability."""

    left: Fraction
    bottom: Fraction
    width: Fraction
    height: Fraction

    @property
    def area(self) -> Fraction:
        return self.width * self.height


def tiles(pair: Events, given: str = "") -> dict[str, Tile]:
    """B is the left column and A is the foot of each column. The event `given`, "a" or "b", fills the square."""
    zero, one = Fraction(0), Fraction(1)
    split, left_foot, right_foot = pair.b, pair.a_given_b or zero, pair.a_given_not_b or zero
    if given == "b" and pair.b:
        split = one
    elif given == "a" and pair.b_given_a is not None:
        split, left_foot, right_foot = pair.b_given_a, one, one
    return {
        "both": Tile(zero, zero, split, left_foot),
        "only_a": Tile(split, zero, 1 - split, right_foot),
        "only_b": Tile(zero, left_foot, split, 1 - left_foot),
        "neither": Tile(split, right_foot, 1 - split, 1 - right_foot),
    }
