import math
import random
from fractions import Fraction

import numpy as np
import pytest

from bayes_core import estimation, rule
from bayes_core.checks import BayesError
from bayes_core.estimation import FLAT, normal_mean, proportion
from tests.published import CASES


def test_the_published_normal_mean():
    case = CASES["hippocampus"]
    estimate = normal_mean(**case["inputs"])
    assert estimate.ml == case["inputs"]["sample_mean"]
    assert estimate.map == estimate.mean == pytest.approx(case["exact"]["mean"])
    assert estimate.sd == pytest.approx(case["exact"]["sd"])


def test_the_published_coin():
    case = CASES["beta_3_13"]
    coin, exact = proportion(**case["inputs"]), case["exact"]
    assert [coin.ml, coin.map, coin.mean, coin.sd] == pytest.approx(
        [exact[key] for key in ("ml", "mode", "mean", "sd")]
    )
    assert coin.posterior.interval() == pytest.approx(exact["central_95"])


def assert_matches_grid(estimate, grid, prior, log_likelihood):
    posterior = np.array(rule.update_from_logs(prior, log_likelihood).posterior)
    mean, step = posterior @ grid, 2 * (grid[1] - grid[0])
    interval = grid[posterior.cumsum().searchsorted([0.025, 0.975])]
    assert [estimate.ml, estimate.map, estimate.mean, estimate.sd, *estimate.posterior.interval()] == pytest.approx(
        [
            grid[log_likelihood.argmax()],
            grid[posterior.argmax()],
            mean,
            (posterior @ (grid - mean) ** 2) ** 0.5,
            *interval,
        ],
        abs=step,
    )


def test_both_agree_with_bayes_formula_on_a_grid():
    chance = random.Random(0)
    means, chances = np.linspace(-20, 20, 8001), np.linspace(0.0001, 0.9999, 5000)
    for _ in range(10):
        centre, spread, sigma = chance.uniform(-5, 5), chance.uniform(0.5, 3), chance.uniform(0.5, 3)
        values = np.array([chance.gauss(2, sigma) for _ in range(chance.randint(1, 9))])
        assert_matches_grid(
            normal_mean(centre, spread, sigma, len(values), values.mean()),
            means,
            np.exp(-(((means - centre) / spread) ** 2) / 2),
            -(((values[:, None] - means) / sigma) ** 2).sum(axis=0) / 2,
        )
        alpha, beta, heads, tails = (
            chance.uniform(1, 9),
            chance.uniform(1, 9),
            chance.randint(0, 9),
            chance.randint(1, 9),
        )
        assert_matches_grid(
            proportion(alpha, beta, heads, heads + tails),
            chances,
            chances ** (alpha - 1) * (1 - chances) ** (beta - 1),
            heads * np.log(chances) + tails * np.log(1 - chances),
        )


def test_a_flat_prior_gives_maximum_likelihood_and_no_data_give_the_prior():
    flat, blind = normal_mean(100, FLAT, 3, 9, Fraction(1, 3)), normal_mean(1.5, 2, 3, 0, None)
    assert (flat.ml, flat.map, flat.sd, flat.data_share) == (Fraction(1, 3), Fraction(1, 3), 1, 1)
    assert (blind.ml, blind.map, blind.posterior) == (None, 1.5, blind.prior)
    assert proportion(3, 13, 0, 0).posterior == estimation.Beta(3, 13)


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_the_unit_does_not_matter(scale):
    estimate = normal_mean(0, 2 * scale, 4 * scale, 6, 5 * scale)
    assert (estimate.map / scale, estimate.sd / scale) == pytest.approx((3, 1.6**0.5))


def test_a_vague_prior_still_has_a_share():
    assert normal_mean(0, 1e30, 1, 5, 2).data_share < 1


@pytest.mark.parametrize(
    ("coin", "peak", "mode"),
    [
        ((1, 1, 0, 3), "edge", 0),
        ((1, 1, 3, 3), "edge", 1),
        ((0.5, 0.5, 0, 3), "edge", 0),
        ((1, 0.5, 0, 0), "edge", 1),
        ((0.5, 1, 0, 0), "edge", 0),
        ((1, 1, 0, 0), "flat", None),
        ((0.5, 0.9, 0, 0), "both edges", None),
    ],
)
def test_a_mode_at_the_edge_or_none(coin, peak, mode):
    estimate = proportion(*coin)
    assert (estimate.posterior.peak, estimate.map) == (peak, mode)


@pytest.mark.parametrize("setting", [(2, 4, 6), (FLAT, 4, 6), (2, 4, 0), (1e30, 1e-6, 1000)])
def test_credible_intervals_hold_the_truth_95_times_in_100(setting):
    assert estimation.simulate_intervals(*setting, trials=50_000, seed=1).estimate == pytest.approx(0.95, abs=0.004)


def test_the_next_toss_comes_up_heads_at_the_posterior_mean():
    result = estimation.simulate_coins(1, 1, 0, 3, trials=100_000, seed=1)
    assert result.counted == pytest.approx(25_000, rel=0.03)
    assert result.estimate == pytest.approx(1 / 5, abs=0.01)


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (normal_mean, (math.nan, 1, 1, 1, 0), "prior_mean"),
        (normal_mean, (0, 0, 1, 1, 0), "prior_sd"),
        (normal_mean, (0, 1, -1, 1, 0), "sigma"),
        (normal_mean, (0, 1, 1, 2.5, 0), "n must"),
        (normal_mean, (0, 1, 1, 1, None), "sample_mean"),
        (normal_mean, (0, FLAT, 1, 0, 0), "flat prior and no data"),
        (proportion, (0, 1, 0, 0), "alpha"),
        (proportion, (1, math.inf, 0, 0), "beta"),
        (proportion, (1, 1, 3, 2), "successes"),
        (proportion, (1, 1, 0, -1), "trials"),
        (estimation.Normal(0, 1).interval, (95,), "level"),
    ],
)
def test_bad_arguments_are_named(function, arguments, named):
    with pytest.raises(BayesError, match=named):
        function(*arguments)
