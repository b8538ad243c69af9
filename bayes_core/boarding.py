"""The drunk passenger sits at random. Each later one takes their own seat if it is free, or else a random free one.

Passengers count from 1 in boarding order, and passenger k's own seat is seat k.
"""

from fractions import Fraction

import numpy as np

from bayes_core import rule, simulation
from bayes_core.checks import Number, check_whole
from bayes_core.draws import MOST_OPTIONS, one_of


def chance(seats: int, passenger: int) -> Fraction:
    """The chance that `passenger` gets their own seat.

    Theirs, the drunk passenger's and those of everyone behind them are equally likely to be taken first by someone
    who chooses at random, and only the first of these cases leaves them without it.

    >>> chance(100, 1), chance(100, 99), chance(100, 100)
    (Fraction(1, 100), Fraction(2, 3), Fraction(1, 2))
    """
    _check(seats)
    check_whole("passenger", passenger, 1, seats)
    return _chance(seats, passenger)


def own_seat(seats: int) -> tuple[Fraction, ...]:
    """Each passenger's chance of their own seat, in boarding order.

    >>> print(*own_seat(4))
    1/4 3/4 2/3 1/2
    """
    _check(seats)
    return tuple(_chance(seats, passenger) for passenger in range(1, seats + 1))


def expected_misplaced(seats: int) -> float:
    """The expected number of passengers in a wrong seat.

    >>> round(expected_misplaced(100), 3)
    5.177
    """
    return float(expected_misplaced_up_to(seats)[-1])


def expected_misplaced_up_to(seats: int) -> rule.Floats:
    """The same for 2, 3, … `seats` seats. The chances of a wrong seat add up to 1 + 1/2 + … + 1/(seats - 1)."""
    _check(seats)
    return np.cumsum(1 / np.arange(1, seats))


def mistakes(seats: int, passenger: int) -> dict[str, Number]:
    """The usual wrong answers for a passenger after the first, by what is wrong with each."""
    return {
        "that is the chance if everyone sat at random": chance(seats, 1),
        "that counts only the drunk passenger, and not those who are displaced in turn": 1 - chance(seats, 1),
        "that is the chance of losing your seat": 1 - chance(seats, passenger),
        "that is the last passenger's chance": chance(seats, seats),
    }


def board(seats: int, *, seed: int) -> dict[int, int]:
    """One flight: the seat taken by each passenger who chose at random, in order. The others are in their own."""
    _check(seats)
    check_whole("seed", seed)
    generator = np.random.default_rng(seed)
    taken: dict[int, int] = {}
    chooser = 1
    while chooser not in taken:
        free = [1, *range(chooser + 1, seats + 1)]
        taken[chooser] = free[generator.integers(len(free))]
        chooser = taken[chooser]
    return taken


def simulate(seats: int, passenger: int | None = None, *, trials: int, seed: int) -> simulation.Simulation:
    """Board `trials` flights, and estimate the chance that `passenger`, by default the last, gets their own seat.

    `totals` is the number of passengers in a wrong seat, over all the flights.
    """
    you = seats if passenger is None else passenger
    answer = chance(seats, you)

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        # Only those who choose at random matter, so each flight jumps from one of them to the next. The free seats
        # are those of the passengers behind the chooser, numbered from the back of the queue, and then seat 1.
        in_own_seat = np.ones(size, dtype=bool)
        flights, behind = np.arange(size), np.full(size, seats - 1, dtype=np.int16)
        misplaced = 0
        while len(flights):
            seat = one_of(generator, behind + 1, len(flights))
            displacing = np.flatnonzero(seat < behind)
            if not misplaced:  # The drunk passenger is in a wrong seat just when someone is displaced.
                misplaced = len(displacing)
                in_own_seat[displacing] = you != 1
            flights, behind = flights[displacing], seat[displacing]
            in_own_seat[flights[behind == seats - you]] = False
            misplaced += len(flights)
        return simulation.Batch(in_own_seat, misplaced)

    return simulation.run(play, trials=trials, seed=seed, exact=answer)


def mean_misplaced(result: simulation.Simulation) -> float:
    """The passengers in a wrong seat, per flight that `simulate` boarded."""
    return int(result.totals) / result.trials


def _chance(seats: int, passenger: int) -> Fraction:
    behind = int(seats - passenger)
    return Fraction(1, int(seats)) if passenger == 1 else Fraction(behind + 1, behind + 2)


def _check(seats: int) -> None:
    check_whole("seats", seats, 2, MOST_OPTIONS)
