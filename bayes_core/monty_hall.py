"""Monty Hall: a car behind one door and goats behind the rest. You pick a door, and the host opens some others.

Doors count from 1. To switch is to move to one of the other shut doors, at random. The hosts:

- knowing: opens goats' doors only, choosing among them at random;
- ignorant: opens doors at random, and a game in which he shows the car is discarded;
- biased: opens goats' doors only, always those with the lowest numbers.
"""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from math import comb

import numpy as np

from bayes_core import rule, simulation
from bayes_core.checks import BayesError, Number, check_whole
from bayes_core.draws import MOST_OPTIONS, one_of

HOSTS = ("knowing", "ignorant", "biased")


@dataclass(frozen=True)
class Games:
    """Games, by where the car turns out to be: at your door, the one you would switch to, another, or an open one."""

    stay: int
    switch: int
    neither: int
    discarded: int

    @property
    def kept(self) -> int:
        return self.stay + self.switch + self.neither

    @property
    def total(self) -> int:
        return self.kept + self.discarded


@dataclass(frozen=True)
class Solution:
    """The chance of winning by staying and by switching, given only goats were shown, and the chance of that."""

    stay: Fraction
    switch: Fraction
    only_goats: Fraction


@dataclass(frozen=True)
class Game:
    """One game, as it stands once the host has opened his doors."""

    car: int
    pick: int
    opened: tuple[int, ...]
    others: tuple[int, ...]

    @property
    def discarded(self) -> bool:
        return self.car in self.opened


def solve(doors: int = 3, opened: int = 1, host: str = "knowing") -> Solution:
    """The chances over all games, whichever doors the host opens.

    >>> solve().switch, solve(host="ignorant").switch, solve(100, 98).switch
    (Fraction(2, 3), Fraction(1, 2), Fraction(99, 100))
    """
    _check(doors, opened, host)
    others = doors - 1 - opened
    only_goats_if_wrong = Fraction(others, doors - 1) if host == "ignorant" else 1
    first_pick = rule.update((1, doors - 1), (1, only_goats_if_wrong))
    right, wrong = (Fraction(chance) for chance in first_pick.posterior)
    return Solution(stay=right, switch=wrong / others, only_goats=Fraction(first_pick.evidence))


def expected_games(doors: int = 3, opened: int = 1, host: str = "knowing") -> Games:
    """How 100 games or more would go on average: enough of them for every count to be whole.

    >>> expected_games(host="ignorant")
    Games(stay=100, switch=100, neither=0, discarded=100)
    """
    solution = solve(doors, opened, host)
    stay, switch = solution.stay * solution.only_goats, solution.switch * solution.only_goats
    shares = stay, switch, solution.only_goats - stay - switch, 1 - solution.only_goats
    total = doors * (doors - 1 - opened)
    while total < 100:
        total *= 10
    return Games(*(int(share * total) for share in shares))


def table(doors: int, pick: int, opened: Collection[int], host: str = "knowing") -> rule.Update:
    """The Bayes table of where the car is, with one hypothesis per door, once the doors `opened` have shown goats.

    >>> print(*table(3, pick=1, opened=[3]).posterior)
    1/3 2/3 0
    >>> print(*table(3, pick=1, opened=[2], host="biased").posterior)
    1/2 0 1/2
    """
    _check(doors, 1, host)
    check_whole("pick", pick, 1, doors)
    shown, allowed = _checked_doors(opened, doors, pick), doors_except(doors, pick)
    count = len(shown)
    among_all, among_goats = Fraction(1, comb(doors - 1, count)), Fraction(1, comb(doors - 2, count))
    passed_over = [door for door in allowed if door < max(shown) and door not in shown] if host == "biased" else []
    if len(passed_over) > 1:
        raise BayesError("opened cannot be those doors: the biased host passes over no door but the car's.")

    def likelihood(car: int) -> Number:
        if car in shown:
            return 0
        if host == "biased":  # He passes over a door only if the car is behind it.
            return int(passed_over in ([], [car]))
        return among_goats if host == "knowing" and car != pick else among_all

    return rule.update([1] * doors, [likelihood(car) for car in range(1, doors + 1)])


def mistakes(doors: int = 3, opened: int = 1, host: str = "knowing") -> dict[str, Number]:
    """The usual wrong answers to "how likely is switching to win?", by what is wrong with each."""
    knowing, ignorant = solve(doors, opened, "knowing"), solve(doors, opened, "ignorant")
    wrong: dict[str, Number] = {"that is a door's chance before the host opened any": Fraction(1, doors)}
    if host == "ignorant":
        return wrong | {"that is for a host who knows where the car is": knowing.switch}
    return wrong | {
        "that takes the shut doors as equally likely, but the host avoided the car": ignorant.switch,
        "that is the chance for all the other shut doors together": 1 - knowing.stay,
    }


def play(doors: int, opened: int, host: str, pick: int, generator: np.random.Generator) -> Game:
    """Hide the car, and have the host answer your pick."""
    _check(doors, opened, host)
    check_whole("pick", pick, 1, doors)
    car = int(generator.integers(doors)) + 1
    allowed = [door for door in doors_except(doors, pick) if door != car or host == "ignorant"]
    if host != "biased":
        generator.shuffle(allowed)
    shown = sorted(allowed[:opened])
    return Game(car, pick, tuple(shown), tuple(doors_except(doors, pick, *shown)))


def simulate(
    doors: int = 3, opened: int = 1, host: str = "knowing", *, trials: int, seed: int
) -> simulation.Simulation:
    """Play `trials` games from door 1, and estimate the chance that switching wins. `totals` is the wins by staying."""
    answer = solve(doors, opened, host).switch

    def play_many(generator: np.random.Generator, size: int) -> simulation.Batch:
        # Doors are numbered among those still shut, with yours as 0, so opening one renumbers those above it.
        car = one_of(generator, doors, size)
        avoids = (car > 0) & (host != "ignorant")
        kept = np.ones(size, dtype=bool)
        for others in range(doors - 1, doors - 1 - opened, -1):
            door = 1 + (0 if host == "biased" else one_of(generator, np.int16(others) - avoids, size))
            door = np.add(door, avoids & (door >= car), dtype=np.int16)
            kept &= door != car
            car -= door < car
        switched_to = 1 + one_of(generator, doors - 1 - opened, size)
        wins = switched_to == car
        return simulation.Batch(wins if kept.all() else wins.compress(kept), int(np.count_nonzero(car == 0)))

    return simulation.run(play_many, trials=trials, seed=seed, exact=answer)


def simulated_games(result: simulation.Simulation) -> Games:
    """How the games that `simulate` played went."""
    stay = int(result.totals)
    return Games(stay, result.hits, result.counted - stay - result.hits, result.trials - result.counted)


def doors_except(doors: int, *left_out: int) -> list[int]:
    """The doors in order, without some of them."""
    return sorted(set(range(1, doors + 1)).difference(left_out))


def _checked_doors(opened: Collection[int], doors: int, pick: int) -> set[int]:
    shown = set(opened) if isinstance(opened, Collection) else set()
    if not (1 <= len(shown) <= doors - 2 and len(shown) == len(opened) and shown <= set(doors_except(doors, pick))):
        raise BayesError(
            f"opened must list different doors from 1 to {doors}: at least one, not the pick, and not all the others."
        )
    return shown


def _check(doors: int, opened: int, host: str) -> None:
    check_whole("doors", doors, 3, MOST_OPTIONS)
    check_whole("opened", opened, 1, doors - 2)
    if host not in HOSTS:
        raise BayesError(f"host must be one of {', '.join(HOSTS)}, not {host!r}.")
