"""The three puzzles' simulations, beside the classroom loop over games and beside straightforward NumPy."""

import math
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from bayes_core import boarding, exam, monty_hall
from bayes_core.simulation import Simulation
from benchmarks.timing import Comparison, seconds

# ruff: noqa: NPY002 (the classroom loops are written with np.random's own functions)

TRIALS = 1_000_000
LOOP_TRIALS, NUMPY_TRIALS = 3_000, 30_000  # The peers play fewer games, and their times are scaled to the same number.


def exam_loop(tickets: int, easy: int, trials: int) -> float:
    pile = np.array([1] * easy + [0] * (tickets - easy))
    by_place = np.zeros(tickets)
    for _ in range(trials):
        by_place += np.random.permutation(pile)
    return float(by_place[-1] / trials)


def exam_numpy(tickets: int, easy: int, trials: int) -> float:
    piles = np.tile(np.arange(tickets) < easy, (trials, 1))
    return float(np.random.default_rng(1).permuted(piles, axis=1).mean(axis=0)[-1])


def boarding_loop(seats: int, trials: int) -> float:
    hits = 0
    for _ in range(trials):
        free = list(range(seats))
        for passenger in range(seats - 1):
            free.remove(passenger if passenger and passenger in free else int(np.random.choice(free)))
        hits += free == [seats - 1]
    return hits / trials


def boarding_numpy(seats: int, trials: int) -> float:
    generator = np.random.default_rng(1)
    taken = generator.integers(seats, size=trials)
    for passenger in range(1, seats - 1):
        displaced = taken == passenger
        seat = generator.integers(passenger, seats, size=np.count_nonzero(displaced))
        taken[displaced] = np.where(seat == passenger, 0, seat)
    return float(np.mean(taken == 0))


def monty_loop(doors: int, opened: int, trials: int) -> float:
    wins = 0
    for _ in range(trials):
        car, pick = np.random.randint(doors), np.random.randint(doors)
        shown = np.random.choice([door for door in range(doors) if door not in (car, pick)], opened, replace=False)
        closed = {pick, *shown.tolist()}
        wins += np.random.choice([door for door in range(doors) if door not in closed]) == car
    return wins / trials


def monty_numpy(doors: int, opened: int, trials: int) -> float:
    generator, games = np.random.default_rng(1), np.arange(trials)
    car = generator.integers(doors, size=trials)
    host_order, your_order = generator.random((2, trials, doors))
    host_order[:, 0] = host_order[games, car] = your_order[:, 0] = np.inf
    your_order[games[:, None], host_order.argpartition(opened, axis=1)[:, :opened]] = np.inf
    return float(np.mean(your_order.argmin(axis=1) == car))


Puzzle = tuple[str, Callable[..., Simulation], Callable[..., float], Callable[..., float], list[tuple[int, ...]]]
PUZZLES: list[Puzzle] = [
    ("exam, {} tickets, {} easy", exam.simulate, exam_loop, exam_numpy, [(30, 10), (300, 100)]),
    ("drunk passenger, {:,} seats", boarding.simulate, boarding_loop, boarding_numpy, [(100,), (1000,)]),
    ("Monty Hall, {} doors, {} opened", monty_hall.simulate, monty_loop, monty_numpy, [(3, 1), (30, 10)]),
]


def comparisons() -> Iterator[Comparison]:
    np.random.seed(1)
    for task, simulate, loop, vectorised, sizes in PUZZLES:
        for size in sizes:
            ours = partial(simulate, *size, trials=TRIALS, seed=1)
            result, our_time = ours(), seconds(ours)
            assert_agrees(result.hits / TRIALS, result, TRIALS)
            for name, peer, trials in ("classroom loop", loop, LOOP_TRIALS), ("plain NumPy", vectorised, NUMPY_TRIALS):
                assert_agrees(peer(*size, trials), result, trials)
                their_time = seconds(partial(peer, *size, trials)) * TRIALS / trials
                yield Comparison(f"{task.format(*size)}, per {TRIALS:,} trials", name, our_time, their_time)


def assert_agrees(estimate: float, result: Simulation, trials: int) -> None:
    assert abs(estimate - result.exact) < 5 * math.sqrt(result.exact * (1 - result.exact) / trials)


def notes() -> Iterator[str]:
    for task, simulate, *_, sizes in PUZZLES:
        tracemalloc.start()
        simulate(*sizes[0], trials=10 * TRIALS, seed=1)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield f"Peak memory for {10 * TRIALS:,} trials of {task.format(*sizes[0])}: {peak / 1e6:.1f} MB."
