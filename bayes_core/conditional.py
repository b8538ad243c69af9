"""Conditional probability: P(A | B) = P(A and B) / P(B), and the chain rule that follows from it."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayes_core import population, simulation
from bayes_core.checks import BayesError, Number, check_probabilities, check_whole
from bayes_core.formats import decimal
from bayes_core.typed import exact

ARRANGEMENTS = ("independent", "disjoint", "nested")


@dataclass(frozen=True)
class Events:
    """P(A), P(B) and P(A and B). A probability given an event that never happens is undefined, and is None."""

    a: Fraction
    b: Fraction
    both: Fraction

    @property
    def only_a(self) -> Fraction:
        return self.a - self.both

    @property
    def only_b(self) -> Fraction:
        return self.b - self.both

    @property
    def neither(self) -> Fraction:
        return 1 - self.a - self.only_b

    @property
    def a_given_b(self) -> Fraction | None:
        return self.both / self.b if self.b else None

    @property
    def b_given_a(self) -> Fraction | None:
        return self.both / self.a if self.a else None

    @property
    def a_given_not_b(self) -> Fraction | None:
        return self.only_a / (1 - self.b) if self.b < 1 else None

    @property
    def lift(self) -> Fraction | None:
        """The factor by which learning either event multiplies the chance of the other."""
        return self.both / (self.a * self.b) if self.a and self.b else None

    @property
    def independent(self) -> bool:
        return self.both == self.a * self.b


@dataclass(frozen=True)
class Run:
    """Draws that are all hits. Each of `draws` is (hits left, cards left), given that those before it were hits."""

    draws: tuple[tuple[int, int], ...]
    probability: Fraction


def events(a: Number, b: Number, both: Number) -> Events:
    """
    >>> pair = events(0.3, 0.5, both=0.2)
    >>> pair.a_given_b, pair.b_given_a
    (Fraction(2, 5), Fraction(2, 3))
    """
    check_probabilities(both=both)
    least, most = overlap_limits(a, b)
    if not float(least) <= float(both) <= float(most):
        raise BayesError(f"both must be from {decimal(least)} to {decimal(most)} for this a and b, not {both}.")
    # A float can stand for a limit without being equal to it.
    return Events(exact(a), exact(b), min(max(exact(both), least), most))


def overlap_limits(a: Number, b: Number) -> tuple[Fraction, Fraction]:
    """The least and most that P(A and B) can be: the two events must fit in the whole, and the overlap in each.

    >>> overlap_limits(0.7, 0.5)
    (Fraction(1, 5), Fraction(1, 2))
    """
    check_probabilities(a=a, b=b)
    return max(exact(a) + exact(b) - 1, Fraction(0)), min(exact(a), exact(b))


def arranged(pair: Events, arrangement: str) -> Events:
    """The same events with another overlap. To be disjoint, B shrinks if there is no room for it beside A."""
    match arrangement:
        case "independent":
            return Events(pair.a, pair.b, pair.a * pair.b)
        case "disjoint":
            return Events(pair.a, min(pair.b, 1 - pair.a), Fraction(0))
        case "nested":
            return Events(pair.a, pair.b, min(pair.a, pair.b))
    raise BayesError(f"arrangement must be one of {', '.join(ARRANGEMENTS)}, not {arrangement!r}.")


def in_counts(pair: Events) -> population.Population:
    return population.holding([pair.both, pair.only_a, pair.only_b, pair.neither])


def mistakes(pair: Events) -> dict[str, Number]:
    """The usual wrong answers to "what is P(A | B)?", by what is wrong with each."""
    wrong = {
        "that is the reverse, with the condition and the question swapped": pair.b_given_a,
        "that is the joint probability, a share of the whole": pair.both,
        "that is the overall chance, which leaves out the condition": pair.a,
    }
    return {name: value for name, value in wrong.items() if value is not None}


def all_hits(cards: int, hits: int, draws: int) -> Run:
    """The chain rule for `draws` hits in a row, without replacement. The chain ends at a draw that cannot hit.

    >>> all_hits(cards=52, hits=4, draws=3)
    Run(draws=((4, 52), (3, 51), (2, 50)), probability=Fraction(1, 5525))
    """
    check_whole("cards", cards, 1)
    check_whole("hits", hits, 0, cards)
    check_whole("draws", draws, 1, cards)
    left = tuple((hits - gone, cards - gone) for gone in range(min(draws, hits + 1)))
    return Run(left, math.prod((Fraction(*draw) for draw in left), start=Fraction(1)))


def simulate(a: Number, b: Number, both: Number, *, trials: int, seed: int) -> simulation.Simulation:
    """Drop `trials` points on a line where A and B overlap, and estimate the share of those in B that are in A."""
    pair = events(a, b, both)
    if pair.a_given_b is None:
        raise BayesError("b must be above 0: nothing can be given an event that never happens.")
    a_ends, b_starts, b_ends = float(pair.a), float(pair.only_a), float(pair.only_a + pair.b)

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        points = generator.random(size)
        in_a, in_b = points < a_ends, (b_starts <= points) & (points < b_ends)
        return simulation.Batch(in_a.compress(in_b))

    return simulation.run(play, trials=trials, seed=seed, exact=pair.a_given_b)
