"""Bayes' formula beside empiricaldist, and the medical simulation beside straightforward NumPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from empiricaldist import Pmf

from bayes_core import medical, rule
from benchmarks.timing import Comparison, compare


def update_with_pmf(prior: rule.Floats, *likelihoods: rule.Floats) -> object:
    belief = Pmf(prior)
    for likelihood in likelihoods:
        belief *= likelihood
        belief.normalize()
    return belief


def simulate_with_masks(prevalence: float, sensitivity: float, specificity: float, people: int) -> float:
    generator = np.random.default_rng(1)
    sick = generator.random(people) < prevalence
    positive = np.empty(people, dtype=bool)
    positive[sick] = generator.random(np.count_nonzero(sick)) < sensitivity
    positive[~sick] = generator.random(np.count_nonzero(~sick)) >= specificity
    return float(np.count_nonzero(sick & positive) / np.count_nonzero(positive))


def comparisons() -> Iterator[Comparison]:
    for hypotheses, observations in (2, 1), (20, 10), (1000, 250):
        table = np.random.default_rng(0).uniform(0.1, 1, (1 + observations, hypotheses))
        task = f"`rule.update`, {hypotheses:,} hypotheses × {observations} observations"
        yield compare(task, "empiricaldist", partial(rule.update, *table), partial(update_with_pmf, *table))
    for test, people in ((0.001, 0.99, 0.99), 10**6), ((0.3, 0.8, 0.7), 10**6), ((0.001, 0.99, 0.99), 10**5):
        yield compare(
            f"medical test, {people:,} people, prevalence {test[0]}",
            "NumPy with masks",
            partial(medical.simulate, *test, trials=people, seed=1),
            partial(simulate_with_masks, *test, people),
        )
