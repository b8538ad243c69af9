"""What every simulation shares: seeded batches of trials, and a result with its margin of error."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.checks import Number, check_whole

Bools = NDArray[np.bool_]
Counts = NDArray[np.int64]

# Where the running total is noted down: twelve times in every tenfold.
_CHECKPOINTS = np.unique(np.logspace(0, 12, 145).round().astype(np.int64))


class Batch(NamedTuple):
    """Some trials: whether each one that counts was a hit, and any other totals that the game keeps."""

    outcomes: Bools
    totals: Counts | int = 0


@dataclass(frozen=True, eq=False)
class Simulation:
    """`hits` among the `counted` trials that met the condition, out of all `trials` played."""

    trials: int
    counted: int
    hits: int
    exact: Number
    totals: Counts = field(repr=False)
    counted_so_far: Counts = field(repr=False)
    hits_so_far: Counts = field(repr=False)

    @property
    def estimate(self) -> float | None:
        """The share of hits, or None if no trial met the condition."""
        return self.hits / self.counted if self.counted else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval around the estimate."""
        low, high = interval(self.hits, self.counted)
        return float(low), float(high)


def run(
    play: Callable[[np.random.Generator, int], Batch], *, trials: int, seed: int, exact: Number, batch: int = 65_536
) -> Simulation:
    """Call `play(generator, size)` until `trials` are done. Batches keep memory flat and the arrays in cache."""
    check_whole("trials", trials, 1)
    check_whole("seed", seed)
    generator = np.random.default_rng(seed)
    counted = hits = 0
    totals = np.zeros((), dtype=np.int64)
    path: dict[int, int] = {}
    for done in range(0, trials, batch):
        outcomes, batch_totals = play(generator, min(batch, trials - done))
        first, last = _CHECKPOINTS.searchsorted((counted, counted + len(outcomes)), side="right")
        for checkpoint in _CHECKPOINTS[first:last].tolist():
            path[checkpoint] = hits + int(np.count_nonzero(outcomes[: checkpoint - counted]))
        counted += len(outcomes)
        hits += int(np.count_nonzero(outcomes))
        totals = totals + batch_totals
    if counted:
        path[counted] = hits
    so_far = np.array([list(path), list(path.values())], dtype=np.int64)
    return Simulation(trials, counted, hits, exact, totals, *so_far)


def interval(hits: ArrayLike, trials: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The Clopper–Pearson 95% interval, which keeps its coverage even with few hits or none.

    >>> [round(float(end), 4) for end in interval(0, 10)]
    [0.0, 0.3085]
    """
    from scipy.special import betaincinv  # A fifth of a second that a first picture should not wait for.

    successes = np.asarray(hits)
    failures = np.asarray(trials) - successes
    low = np.where(successes > 0, betaincinv(np.maximum(successes, 1), failures + 1, 0.025), 0.0)
    high = np.where(failures > 0, betaincinv(successes + 1, np.maximum(failures, 1), 0.975), 1.0)
    return low, high
