"""Estimates with their credible intervals beside SciPy's distributions and a grid in empiricaldist."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from empiricaldist import Pmf
from scipy import stats

from bayes_core import estimation, samples
from bayes_core.rule import Floats
from benchmarks.timing import Comparison, compare

PRIOR_MEAN, PRIOR_SD, SIGMA = 0.0, 2.0, 4.0


def coin(alpha: float, beta: float, heads: int, tosses: int) -> list[float]:
    estimate = estimation.proportion(alpha, beta, heads, tosses)
    return [float(estimate.mean), estimate.sd, *estimate.posterior.interval()]


def coin_with_scipy(alpha: float, beta: float, heads: int, tosses: int) -> list[float]:
    shape = alpha + heads, beta + tosses - heads
    mean, variance = stats.beta.stats(*shape)
    return [mean, variance**0.5, *stats.beta.ppf([0.025, 0.975], *shape)]


def coin_on_a_grid(alpha: float, beta: float, heads: int, tosses: int) -> list[float]:
    chances = np.linspace(0, 1, 1001)
    belief = Pmf(stats.beta.pdf(chances, alpha, beta) * stats.binom.pmf(heads, tosses, chances), chances)
    belief.normalize()
    return [belief.mean(), belief.std(), *belief.credible_interval(0.95)]


def mean(values: Floats) -> list[float]:
    sample = samples.summarise(values)
    estimate = estimation.normal_mean(PRIOR_MEAN, PRIOR_SD, SIGMA, sample.n, sample.mean)
    return [sample.ml_variance, float(estimate.map), *estimate.posterior.interval()]


def mean_with_scipy(values: Floats) -> list[float]:
    centre, spread = stats.norm.fit(values)
    weights = 1 / PRIOR_SD**2, len(values) / SIGMA**2
    peak = (weights[0] * PRIOR_MEAN + weights[1] * centre) / sum(weights)
    return [spread**2, peak, *stats.norm.ppf([0.025, 0.975], peak, sum(weights) ** -0.5)]


def comparisons() -> Iterator[Comparison]:
    for record in (3.0, 13.0, 5, 10), (2.0, 2.0, 61_000, 100_000):
        for name, peer in ("scipy.stats", coin_with_scipy), ("empiricaldist", coin_on_a_grid):
            assert np.allclose(coin(*record), peer(*record), atol=1e-3)
            yield compare(f"a coin, {record[-1]:,} tosses", name, partial(coin, *record), partial(peer, *record))
    for n in 10, 1000, 10**6:
        values = samples.draw(SIGMA, n, seed=1)
        assert np.allclose(mean(values), mean_with_scipy(values))
        ours, theirs = partial(mean, values), partial(mean_with_scipy, values)
        yield compare(f"a normal mean, {n:,} values", "scipy.stats", ours, theirs)
