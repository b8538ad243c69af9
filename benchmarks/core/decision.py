"""A decision on a loan beside scikit-learn, and the bank's simulation beside straightforward NumPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.naive_bayes import GaussianNB

from bayes_core import decision, loans
from bayes_core.rule import Floats
from benchmarks.timing import Comparison, compare

SHARE, LOSS = 0.8, [[0, 5], [1, 0]]


def fitted_model() -> GaussianNB:
    """Two customers, one spread either side of each group's centre, give exactly the bank's model."""
    customers = [np.add(mean, np.multiply(side, loans.SPREAD)) for mean in loans.MEANS for side in (-1, 1)]
    return GaussianNB(priors=[SHARE, 1 - SHARE], var_smoothing=0).fit(customers, [0, 0, 1, 1])


def risks(income: float, assets: float) -> Floats:
    return np.array(decision.decide(loans.assess(income, assets, SHARE).posterior, LOSS).risks)


def risks_with_sklearn(model: GaussianNB, income: float, assets: float) -> Floats:
    expected: Floats = np.array(LOSS) @ model.predict_proba([[income, assets]])[0]
    return expected


def sweep(applicants: int) -> Floats:
    return loans.simulate(LOSS, SHARE, trials=applicants, seed=1).by_threshold.simulated


def sweep_with_masks(model: GaussianNB, applicants: int) -> Floats:
    generator = np.random.default_rng(1)
    defaults = generator.random(applicants) >= SHARE
    chances = model.predict_proba(generator.normal(np.array(loans.MEANS)[defaults.astype(int)], loans.SPREAD))[:, 0]
    good, bad = chances[~defaults], chances[defaults]
    mistakes = [(np.count_nonzero(bad > cut), np.count_nonzero(good <= cut)) for cut in loans.THRESHOLDS]
    losses: Floats = np.array(mistakes) @ [LOSS[0][1], LOSS[1][0]] / applicants
    return losses


def comparisons() -> Iterator[Comparison]:
    model = fitted_model()
    ours, theirs = partial(risks, 52, 108), partial(risks_with_sklearn, model, 52, 108)
    assert np.allclose(ours(), theirs())
    yield compare("one loan, from figures to expected losses", "scikit-learn", ours, theirs)
    for applicants in 10**4, 10**6:
        ours, theirs = partial(sweep, applicants), partial(sweep_with_masks, model, applicants)
        assert np.allclose(ours(), theirs(), atol=10 / applicants**0.5)
        yield compare(f"{applicants:,} applicants under 99 thresholds", "scikit-learn with NumPy", ours, theirs)
