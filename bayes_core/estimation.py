"""Three estimates of an unknown number: maximum likelihood, MAP (the posterior's peak) and the posterior mean."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from statistics import NormalDist
from typing import Literal

import numpy as np

from bayes_core import simulation
from bayes_core.checks import BayesError, Number, check_number, check_probabilities, check_whole
from bayes_core.rule import Floats

FLAT = math.inf
LEVEL = 0.95

# Within these, squares and their reciprocals fit in a float.
_SMALLEST, _LARGEST, _MOST_OBSERVATIONS = 1e-100, 1e100, 10**12
_JUST_BELOW_1 = math.nextafter(1, 0)


@dataclass(frozen=True)
class Normal:
    """A bell curve. With `sd` equal to `FLAT`, it favours no value."""

    mean: float
    sd: float

    def log_shape(self, x: Floats) -> Floats:
        """The logarithm of the density, less a constant."""
        return -0.5 * ((x - self.mean) / self.sd) ** 2

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """The central interval that holds `level` of the probability."""
        reach = -NormalDist().inv_cdf(_tail(level)) * self.sd
        return self.mean - reach, self.mean + reach


@dataclass(frozen=True)
class Beta:
    """A belief about a chance x, with density proportional to x^(alpha − 1) × (1 − x)^(beta − 1)."""

    alpha: Number
    beta: Number

    @property
    def mean(self) -> Number:
        return self.alpha / (self.alpha + self.beta)

    @property
    def sd(self) -> float:
        total = self.alpha + self.beta
        return math.sqrt(self.alpha / total * self.beta / total / (total + 1))

    @property
    def peak(self) -> Literal["inside", "edge", "both edges", "flat"]:
        if self.alpha > 1 and self.beta > 1:
            return "inside"
        if self.alpha < 1 and self.beta < 1:
            return "both edges"
        return "flat" if self.alpha == self.beta == 1 else "edge"

    @property
    def mode(self) -> Number | None:
        """Where the density peaks, or None if there is no single such place."""
        if self.peak == "inside":
            return (self.alpha - 1) / (self.alpha + self.beta - 2)
        return type(self.mean)(self.alpha > self.beta) if self.peak == "edge" else None

    def log_shape(self, x: Floats) -> Floats:
        """The logarithm of the density, less a constant, strictly between 0 and 1."""
        return float(self.alpha - 1) * np.log(x) + float(self.beta - 1) * np.log1p(-x)

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """The central interval that holds `level` of the probability."""
        from scipy.special import betaincinv  # A fifth of a second that the normal mean should not wait for.

        low, high = betaincinv(float(self.alpha), float(self.beta), (_tail(level), 1 - _tail(level)))
        return min(float(low), _JUST_BELOW_1), min(float(high), _JUST_BELOW_1)


@dataclass(frozen=True)
class MeanEstimate:
    """The prior and the data each have a weight, which is one over their variance.

    The prior weighs as much as `prior_worth` measurements. With no data, `ml` is None.
    """

    ml: Number | None
    map: Number
    prior_weight: Number
    data_weight: Number
    prior_worth: Number
    prior: Normal
    likelihood: Normal
    posterior: Normal

    @property
    def mean(self) -> Number:
        """A bell is symmetric, so its mean is its peak."""
        return self.map

    @property
    def sd(self) -> float:
        return self.posterior.sd

    @property
    def prior_share(self) -> Number:
        return _share(self.prior_weight, self.data_weight)

    @property
    def data_share(self) -> Number:
        return _share(self.data_weight, self.prior_weight)

    @property
    def surprise(self) -> float:
        """How far the sample mean lies from the prior mean, in standard deviations of what the prior predicted."""
        return abs(self.likelihood.mean - self.prior.mean) / math.hypot(self.prior.sd, self.likelihood.sd)


@dataclass(frozen=True)
class ProportionEstimate:
    """With no trials, `ml` is None; so is `map` when the posterior has no single peak."""

    ml: Number | None
    map: Number | None
    mean: Number
    sd: float
    prior: Beta
    likelihood: Beta
    posterior: Beta


def normal_mean(
    prior_mean: Number, prior_sd: Number, sigma: Number, n: int, sample_mean: Number | None
) -> MeanEstimate:
    """Estimate the mean of a normal from `n` values whose standard deviation, `sigma`, is known.

    `prior_sd` may be `FLAT`, which is infinity. Integers and fractions give fractions.

    >>> normal_mean(0, 2, 4, 6, 5).map
    Fraction(3, 1)
    >>> normal_mean(0, FLAT, 4, 6, 5.2).map
    5.2
    """
    flat = prior_sd == FLAT
    check_number("prior_mean", prior_mean, -_LARGEST, _LARGEST)
    check_number("prior_sd", 1 if flat else prior_sd, _SMALLEST, _LARGEST)
    check_number("sigma", sigma, _SMALLEST, _LARGEST)
    check_whole("n", n, 0, _MOST_OBSERVATIONS)
    if flat and not n:
        raise BayesError(
            "A flat prior and no data favour no value, so there is no estimate. Add data, or narrow the prior."
        )
    observed = sample_mean if n else prior_mean
    check_number("sample_mean", observed, -_LARGEST, _LARGEST)
    assert observed is not None
    believed, spread, noise, size, observed = _alike(prior_mean, 1 if flat else prior_sd, sigma, n, observed)

    prior_weight, data_weight = (not flat) / spread**2, size / noise**2
    total = prior_weight + data_weight
    peak = prior_weight / total * believed + data_weight / total * observed
    return MeanEstimate(
        ml=observed if n else None,
        map=peak,
        prior_weight=prior_weight,
        data_weight=data_weight,
        prior_worth=prior_weight * noise**2,
        prior=Normal(float(believed), float(prior_sd)),
        likelihood=Normal(float(observed), noise / math.sqrt(n) if n else FLAT),
        posterior=Normal(float(peak), 1 / math.sqrt(total)),
    )


def proportion(alpha: Number, beta: Number, successes: int, trials: int) -> ProportionEstimate:
    """Estimate a chance from `successes` in `trials` and a Beta(alpha, beta) prior. Integers give fractions.

    >>> coin = proportion(3, 13, 5, 10)
    >>> coin.ml, coin.map, coin.mean
    (Fraction(1, 2), Fraction(7, 24), Fraction(4, 13))
    """
    check_number("alpha", alpha, _SMALLEST, _MOST_OBSERVATIONS)
    check_number("beta", beta, _SMALLEST, _MOST_OBSERVATIONS)
    check_whole("trials", trials, 0, _MOST_OBSERVATIONS)
    check_whole("successes", successes, 0, trials)
    alpha, beta, hits, misses = _alike(alpha, beta, successes, trials - successes)

    likelihood, posterior = Beta(hits + 1, misses + 1), Beta(alpha + hits, beta + misses)
    return ProportionEstimate(
        likelihood.mode, posterior.mode, posterior.mean, posterior.sd, Beta(alpha, beta), likelihood, posterior
    )


def mean_mistakes(estimate: MeanEstimate, n: int) -> dict[str, Number]:
    """The usual wrong answers to "what is the MAP estimate?" of a mean, by what is wrong with each."""
    if estimate.ml is None or not estimate.prior_weight:
        return {}
    believed, observed = estimate.prior.mean, estimate.likelihood.mean

    def average(prior_weight: Number, data_weight: Number) -> float:
        return float(prior_weight * believed + data_weight * observed) / float(prior_weight + data_weight)

    return {
        "that is the sample mean, which leaves out the prior": observed,
        "that is the prior mean, which leaves out the data": believed,
        "that is the plain average of the two, which leaves out their weights": average(1, 1),
        "that counts the whole sample as one measurement": average(estimate.prior_weight, estimate.data_weight / n),
        "that gives each side the other's weight": average(estimate.data_weight, estimate.prior_weight),
    }


def proportion_mistakes(estimate: ProportionEstimate) -> dict[str, Number]:
    """The same for a chance."""
    mistakes = {
        "that is maximum likelihood, which leaves out the prior": estimate.ml,
        "that is the prior's peak, which leaves out the data": estimate.prior.mode,
        "that is the posterior's mean, not its peak": estimate.mean,
    }
    return {name: value for name, value in mistakes.items() if value is not None}


def simulate_intervals(prior_sd: Number, sigma: Number, n: int, *, trials: int, seed: int) -> simulation.Simulation:
    """Draw a true mean from the prior and the mean of `n` values around it. Does the 95% interval hold the truth?

    A flat prior cannot be drawn from, and need not be: it gives the same answer wherever the truth lies.
    """
    estimate = normal_mean(0.0, prior_sd, sigma, n, 0.0)
    _, reach = estimate.posterior.interval()
    prior_spread, data_spread = (0 if bell.sd == FLAT else bell.sd for bell in (estimate.prior, estimate.likelihood))

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        # Both means are measured from the truth, so that a tiny error is not lost beside a huge spread.
        prior_mean, sample_mean = generator.standard_normal((2, size)) * [[prior_spread], [data_spread]]
        error = float(estimate.prior_share) * prior_mean + float(estimate.data_share) * sample_mean
        return simulation.Batch(np.abs(error) <= reach)

    return simulation.run(play, trials=trials, seed=seed, exact=LEVEL)


def simulate_coins(
    alpha: Number, beta: Number, heads: int, tosses: int, *, trials: int, seed: int
) -> simulation.Simulation:
    """Draw coins from the prior, keep those that give `heads` in `tosses`, and toss each once more."""
    answer = proportion(alpha, beta, heads, tosses).mean

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        coins = generator.beta(float(alpha), float(beta), size)
        kept = coins[generator.binomial(tosses, coins) == heads]
        return simulation.Batch(generator.random(len(kept)) < kept)

    return simulation.run(play, trials=trials, seed=seed, exact=answer)


def _alike(*values: Number) -> list[Number]:
    """All as fractions if none is a float, or else all as floats."""
    if all(isinstance(value, Rational) for value in values):
        return [value if isinstance(value, Fraction) else Fraction(int(value)) for value in values]
    return [float(value) for value in values]


def _share(part: Number, rest: Number) -> Number:
    """Rounding must not turn "nearly all" into "all"."""
    share = part / (part + rest)
    return _JUST_BELOW_1 if rest and share == 1 else share


def _tail(level: float) -> float:
    check_probabilities(level=level)
    if level == 1:
        raise BayesError("level must be below 1.")
    return (1 - level) / 2
