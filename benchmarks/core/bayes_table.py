"""The exact Bayes table beside empiricaldist, and the table's and conditioning's simulations beside NumPy."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from empiricaldist import Pmf

from bayes_core import bayes_table, conditional
from benchmarks.timing import Comparison, compare


def random_table(hypotheses: int, observations: int) -> bayes_table.Table:
    percentages = np.random.default_rng(0).integers(30, 100, (hypotheses, 1 + observations))
    rows = ([index, *(f"{cell}%" for cell in row)] for index, row in enumerate(percentages))
    return bayes_table.make(["E"] * observations, *rows)


def solve_with_pmf(table: bayes_table.Table) -> Pmf:
    belief = Pmf(list(table.weights))
    for likelihood in table.likelihoods:
        belief *= np.array(likelihood)
    belief.normalize()
    return belief


def simulate_with_choice(table: bayes_table.Table, trials: int) -> float:
    generator, weights = np.random.default_rng(1), np.array(table.weights, dtype=float)
    truth = generator.choice(len(weights), trials, p=weights / weights.sum())
    matches = np.ones(trials, dtype=bool)
    for likelihood in np.array(table.likelihoods, dtype=float):
        matches &= generator.random(trials) < likelihood[truth]
    return float(np.mean(truth[matches] == 0))


def condition_with_choice(a: float, b: float, both: float, trials: int) -> float:
    part = np.random.default_rng(1).choice(4, trials, p=[both, b - both, a - both, 1 - a - b + both])
    return np.count_nonzero(part == 0) / np.count_nonzero(part <= 1)


def comparisons() -> Iterator[Comparison]:
    for hypotheses, observations in (2, 1), (5, 3), (20, 10):
        table, size = random_table(hypotheses, observations), f"{hypotheses} hypotheses × {observations} observations"
        assert tuple(solve_with_pmf(table)) == bayes_table.solve(table).posterior
        solvers = partial(bayes_table.solve, table), partial(solve_with_pmf, table)
        yield compare(f"Bayes table in fractions, {size}", "empiricaldist", *solvers)
        for trials in 10**4, 10**6:
            ours = partial(bayes_table.simulate, table, trials=trials, seed=1)
            theirs = partial(simulate_with_choice, table, trials)
            assert math.isclose(ours().estimate or 0, theirs(), abs_tol=3 / math.sqrt(ours().counted))
            yield compare(f"Bayes table, {trials:,} cases, {size}", "NumPy's `choice`", ours, theirs)
    for chances, trials in ((0.3, 0.5, 0.2), 10**4), ((0.3, 0.5, 0.2), 10**6), ((0.6, 0.06, 0.05), 10**6):
        ours = partial(conditional.simulate, *chances, trials=trials, seed=1)
        theirs = partial(condition_with_choice, *chances, trials)
        assert math.isclose(ours().estimate or 0, theirs(), abs_tol=3 / math.sqrt(ours().counted))
        yield compare(f"conditioning, {trials:,} students, P(B) = {chances[1]}", "NumPy's `choice`", ours, theirs)
