"""Samples to estimate from, drawn or pasted, and how the estimates change as a sample grows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayes_core import estimation
from bayes_core.checks import BayesError, Number, check_number, check_whole
from bayes_core.rule import Floats
from bayes_core.typed import quoted, read_number

HIDDEN_FROM, HIDDEN_TO = 2, 7

_SEPARATORS = re.compile(r",?[\s;]+")
_POINTS_ON_A_PATH = 36
_BLOCK = 8192  # Values at a time: few enough to stay in the processor's cache.
_ONES = np.ones(_BLOCK)


@dataclass(frozen=True)
class Summary:
    """A sample's size and mean, and its sum of squared deviations from that mean."""

    n: int
    mean: float
    squares: float

    @property
    def ml_variance(self) -> float:
        """The variance under which the sample is likeliest: the divisor is N."""
        return self.squares / self.n

    @property
    def unbiased_variance(self) -> float | None:
        """With divisor N − 1, which makes up for measuring from the sample's own mean."""
        return self.squares / (self.n - 1) if self.n > 1 else None


Estimate = estimation.MeanEstimate | estimation.ProportionEstimate
# The estimate at each of several sample sizes.
Growth = dict[int, Estimate]


def hidden_mean(seed: int) -> float:
    """The true mean behind `draw`."""
    check_whole("seed", seed)
    return round(np.random.default_rng([seed, 1]).uniform(HIDDEN_FROM, HIDDEN_TO), 1)


def draw(sigma: float, n: int, *, seed: int) -> Floats:
    """`n` noisy measurements of `hidden_mean(seed)`. A larger sample begins with the smaller one.

    >>> list(draw(4, 100, seed=1)[:6]) == list(draw(4, 6, seed=1))
    True
    """
    check_number("sigma", sigma, 0)
    check_whole("n", n)
    truth = hidden_mean(seed)
    return np.random.default_rng(seed).normal(truth, sigma, n)


def read_values(text: str) -> Floats:
    """Numbers set apart by spaces, lines or semicolons, and then they may have decimal commas; or by commas alone.

    >>> [read_values(text).tolist() for text in ("5,8; 6,1", "[1, 2.5]", "1,2,3", "")]
    [[5.8, 6.1], [1.0, 2.5], [1.0, 2.0, 3.0], []]
    """
    entries = _SEPARATORS.split(text.strip().strip("[](),; "))
    if len(entries) == 1:
        if re.fullmatch(r"[+-]?\d+,\d+", entries[0]):
            raise BayesError(
                f"{quoted(text)} could be one value or two. Use a decimal point, or a space between values."
            )
        entries = entries[0].split(",")
    values = []
    for place, entry in enumerate(filter(None, entries), 1):
        try:
            values.append(float(read_number(entry)))
        except BayesError as error:
            raise BayesError(f"Value {place}: {error}") from None
    return np.array(values)


def summarise(values: Sequence[float] | Floats) -> Summary:
    """
    >>> summarise([2, 4, 9])
    Summary(n=3, mean=5.0, squares=26.0)
    """
    try:
        sample = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        sample = np.empty(0)
    if sample.ndim != 1 or not len(sample):
        raise BayesError("values must be a list of one or more numbers.")
    n, first, total, squares = len(sample), float(sample[0]), 0.0, 0.0
    # Measuring from the first value keeps the digits in which large values differ, and needs only one pass.
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, n, _BLOCK):
            offsets = sample[start : start + _BLOCK] - first
            total += float(offsets @ _ONES[: len(offsets)])
            squares += float(offsets @ offsets)
    if not math.isfinite(squares):
        raise BayesError("values must be finite, and small enough to square.")
    return Summary(n, first + total / n, squares - total * (total / n))


def mean_as_values_arrive(prior_mean: Number, prior_sd: Number, sigma: Number, values: Floats, now: int) -> Growth:
    """The estimate from the first value, from the first two, and so on. `now` is a size that must be among them."""
    totals = np.cumsum(values)
    return {
        n: estimation.normal_mean(prior_mean, prior_sd, sigma, n, float(totals[n - 1] / n))
        for n in _sizes(len(values), now)
    }


def mean_at_other_sizes(prior_mean: Number, prior_sd: Number, sigma: Number, n: int, sample_mean: Number) -> Growth:
    """The estimate if samples of other sizes had the same mean."""
    sizes = _sizes(max(n, 1000), n)
    return {size: estimation.normal_mean(prior_mean, prior_sd, sigma, size, sample_mean) for size in sizes}


def proportion_if_repeated(alpha: Number, beta: Number, successes: int, trials: int) -> Growth:
    """The estimate if the same record came up once, twice, and so on up to a hundred times."""
    if not trials:
        return {}
    return {
        times * trials: estimation.proportion(alpha, beta, times * successes, times * trials)
        for times in _sizes(100, 1)
    }


def _sizes(largest: int, now: int) -> list[int]:
    """From 1 to `largest`, about evenly spaced on a log scale."""
    if not largest:
        return []
    steps = np.linspace(0, math.log(largest), _POINTS_ON_A_PATH)
    return sorted({*np.exp(steps).round().astype(int).tolist(), now} - {0})
