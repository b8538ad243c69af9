import math
from statistics import NormalDist

import numpy as np
import pytest

from bayes_core import decision, loans
from bayes_core.checks import BayesError

BANK, REFERRAL = [[0, 5], [1, 0]], [[0, 10], [10, 0], [3, 3]]


@pytest.mark.parametrize("customer", [(52, 108), (0, 0), (120, 30)])
def test_the_posterior_follows_the_stated_model(customer):
    good, bad = (
        math.prod(NormalDist(*bell).pdf(x) for x, *bell in zip(customer, means, loans.SPREAD, strict=True))
        for means in loans.MEANS
    )
    assessment = loans.assess(*customer, 0.8)
    assert assessment.likelihood == pytest.approx((good, bad), abs=0, rel=1e-9)
    assert assessment.posterior[0] == pytest.approx(0.8 * good / (0.8 * good + 0.2 * bad))


@pytest.mark.parametrize(("threshold", "share"), [(0.5, 0.8), (5 / 6, 0.8), (0.3, 0.1)])
def test_customers_on_the_boundary_are_at_the_threshold(threshold, share):
    incomes = np.array([20.0, 60.0])
    for income, assets in zip(incomes, loans.boundary(threshold, share, incomes), strict=True):
        assert loans.assess(income, assets, share).posterior[0] == pytest.approx(threshold)


@pytest.mark.parametrize("loss", [BANK, REFERRAL, [[-1, 5], [0, 0]]])
def test_the_exact_loss_matches_a_sum_over_all_customers(loss):
    income, assets = np.meshgrid(np.arange(-45, 155, 0.5), np.arange(-90, 310, 1.01))
    joint = np.array(
        [
            share * np.exp(-(((income - mean.income) / 15) ** 2 + ((assets - mean.assets) / 30) ** 2) / 2)
            for share, mean in zip((0.8, 0.2), loans.MEANS, strict=True)
        ]
    ).reshape(2, -1)
    least = (np.array(loss) @ joint).min(axis=0).sum() / joint.sum()
    assert loans.simulate(loss, 0.8, trials=1, seed=0).exact == pytest.approx(least, rel=1e-3)


def test_the_margin_holds_95_runs_in_100():
    assert 180 <= sum(loans.simulate(REFERRAL, 0.7, trials=500, seed=seed).agrees for seed in range(200)) <= 198


def test_the_simulation_finds_the_threshold_that_the_costs_give():
    outcome = loans.simulate(BANK, 0.8, trials=300_000, seed=1).by_threshold
    assert loans.THRESHOLDS[outcome.exact.argmin()] == 0.83
    assert loans.THRESHOLDS[outcome.simulated.argmin()] == pytest.approx(float(decision.crossing(*BANK)), abs=0.03)


@pytest.mark.parametrize("share", [0, 1])
def test_a_certain_prior_makes_no_mistakes(share):
    trial = loans.simulate(BANK, share, trials=100, seed=1)
    assert (trial.simulated, trial.exact, trial.agrees) == (0, 0, True)


def test_bad_arguments_are_named():
    with pytest.raises(BayesError, match="income"):
        loans.assess(-1, 100, 0.8)
    with pytest.raises(BayesError, match="share"):
        loans.simulate(BANK, 80, trials=10, seed=1)
    with pytest.raises(BayesError, match="loss"):
        loans.simulate([[0, 1]], 0.8, trials=10, seed=1)
