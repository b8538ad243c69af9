"""Exam tickets: students draw in turn, without replacement. Does the place in the queue matter?

Places count from 1. `gone` is how many easy tickets were drawn before a place, and None if nobody watched.
"""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import comb

import numpy as np

from bayes_core import rule, simulation
from bayes_core.checks import Number, check_whole
from bayes_core.draws import MOST_OPTIONS, one_of


@dataclass(frozen=True, eq=False)
class Places:
    """Each place's share of easy tickets in some exams, and the band in which chance keeps 95% of such shares."""

    exams: int
    shares: rule.Floats
    exact: Fraction
    band: tuple[float, float]

    @property
    def luckiest(self) -> int:
        return int(self.shares.argmax()) + 1

    @property
    def outside(self) -> simulation.Bools:
        return (self.shares < self.band[0]) | (self.shares > self.band[1])


def could_be_gone(tickets: int, easy: int, place: int) -> range:
    """How many easy tickets the students before `place` can have drawn.

    >>> could_be_gone(30, 10, 25)
    range(4, 11)
    """
    _check(tickets, easy, place)
    return range(max(0, place - 1 - (tickets - easy)), min(easy, place - 1) + 1)


def chance(tickets: int, easy: int, place: int, gone: int | None = None) -> Fraction:
    """The chance that the student at `place` draws an easy ticket.

    >>> chance(30, 10, place=2), chance(30, 10, place=2, gone=1)
    (Fraction(1, 3), Fraction(9, 29))
    """
    _check(tickets, easy, place, gone)
    if gone is None:
        return Fraction(easy, tickets)
    return Fraction(easy - gone, tickets - place + 1)


def cases(tickets: int, easy: int, place: int) -> rule.Update:
    """The Bayes table of drawing an easy ticket, with one hypothesis for each number in `could_be_gone`.

    Its evidence is the total probability of an easy ticket, so there must be at least one.

    >>> table = cases(30, 10, place=2)
    >>> print(*table.prior, "|", *table.likelihood, "|", table.evidence)
    2/3 1/3 | 10/29 9/29 | 1/3
    """
    possible, before = could_be_gone(tickets, easy, place), place - 1
    check_whole("easy", easy, 1)
    hands = comb(tickets, before)
    prior = [Fraction(comb(easy, gone) * comb(tickets - easy, before - gone), hands) for gone in possible]
    return rule.update(prior, [chance(tickets, easy, place, gone) for gone in possible])


def mistakes(tickets: int, easy: int, place: int, gone: int | None = None) -> dict[str, Number]:
    """The usual wrong answers, by what is wrong with each."""
    possible = could_be_gone(tickets, easy, place)
    wrong: dict[str, Number] = {
        "that supposes that as few easy tickets as possible have gone": chance(tickets, easy, place, possible[0]),
        "that supposes that as many easy tickets as possible have gone": chance(tickets, easy, place, possible[-1]),
    }
    if gone is not None:
        wrong["that leaves out the draws that you saw"] = chance(tickets, easy, place)
        wrong["that forgets that the pile has shrunk"] = Fraction(easy - gone, tickets)
    elif 2 * easy <= tickets:
        wrong["that is easy tickets over hard ones, not over all of them"] = Fraction(easy, tickets - easy)
    return wrong


def deal(tickets: int, easy: int, place: int = 1, gone: int | None = None, *, seed: int) -> tuple[bool, ...]:
    """One exam: whether each student's ticket is easy. With `gone`, one in which that many go before `place`."""
    _check(tickets, easy, place, gone)
    check_whole("seed", seed)
    generator = np.random.default_rng(seed)
    piles = [(tickets, easy)] if gone is None else [(place - 1, gone), (tickets - place + 1, easy - gone)]
    return tuple(bool(ticket < easy_ones) for size, easy_ones in piles for ticket in generator.permutation(size))


def simulate(
    tickets: int, easy: int, place: int | None = None, gone: int | None = None, *, trials: int, seed: int
) -> simulation.Simulation:
    """Hold `trials` exams, and estimate the chance of an easy ticket at `place`, by default the last.

    With `gone`, only the exams that match it count. `totals` holds each place's easy tickets over all the exams.
    """
    yours = tickets if place is None else place
    answer = chance(tickets, easy, yours, gone)

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        easy_left = np.full(size, easy, dtype=np.int16)
        by_place = np.zeros(tickets, dtype=np.int64)
        for drawn in range(tickets):
            # Number the tickets on the table with the easy ones first.
            is_easy = one_of(generator, tickets - drawn, size) < easy_left
            if drawn + 1 == yours:
                outcomes = is_easy if gone is None else is_easy[easy_left == easy - gone]
            easy_left -= is_easy
            by_place[drawn] = np.count_nonzero(is_easy)
        return simulation.Batch(outcomes, by_place)

    return simulation.run(play, trials=trials, seed=seed, exact=answer)


def by_place(result: simulation.Simulation) -> Places:
    """How every place fared in the exams that `simulate` held."""
    from scipy.special import bdtr  # A fifth of a second that a first picture should not wait for.

    exams = result.trials
    exact = Fraction(int(result.totals.sum()) // exams, len(result.totals))  # Every exam hands out every easy ticket.
    low, high = (
        bisect_left(range(exams), tail, key=lambda hits: bdtr(hits, exams, float(exact))) for tail in (0.025, 0.975)
    )
    return Places(exams, result.totals / exams, exact, (low / exams, high / exams))


def _check(tickets: int, easy: int, place: int, gone: int | None = None) -> None:
    check_whole("tickets", tickets, 1, MOST_OPTIONS)
    check_whole("easy", easy, 0, tickets)
    check_whole("place", place, 1, tickets)
    if gone is not None:
        possible = could_be_gone(tickets, easy, place)
        check_whole("gone", gone, possible[0], possible[-1])
