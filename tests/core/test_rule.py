import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from bayes_core import rule
from bayes_core.checks import BayesError
from tests.published import of_kind


@pytest.mark.parametrize("case", of_kind("partition"), ids=lambda case: case["id"])
def test_published_problems(case):
    rows = [case["inputs"]["prior"], *case["inputs"]["likelihoods_per_observation"]]
    table = [[Fraction(str(value)) for value in row] for row in rows]
    assert [str(share) for share in rule.update(*table).posterior] == case["exact"]["posterior_exact"]
    floats = np.array(table, dtype=float)
    assert rule.update(*floats).evidence == pytest.approx(case["exact"]["evidence"])
    np.testing.assert_allclose([step.posterior for step in rule.steps(*floats)[1:]], case["exact"]["steps"])


def test_floats_agree_with_fractions_in_any_order():
    generator = np.random.default_rng(0)
    for _ in range(100):
        prior, *rows = generator.integers(1, 50, (generator.integers(1, 6), generator.integers(1, 6)))
        exact = rule.update(prior, *([Fraction(int(n), 50) for n in row] for row in rows))
        rounded = rule.update(prior * 0.37, *(row / 50 for row in rows[::-1]))
        assert sum(exact.posterior) == 1
        assert rounded.posterior == pytest.approx(exact.posterior)
        assert rounded.log_evidence == pytest.approx(math.log(exact.evidence))


def test_a_hypothesis_recovers_from_beyond_the_range_of_a_float():
    assert rule.update([0.5, 0.5], *[[1e-200, 1]] * 3, *[[1, 1e-200]] * 3).posterior == pytest.approx((0.5, 0.5))


def test_only_the_impossible_gets_zero():
    unlikely, likely, impossible = rule.update([1, 1, 1], *[[1e-200, 1, 0]] * 3).posterior
    assert 0 == impossible < unlikely < likely < 1
    assert rule.update([1, 1], [0.3, 0]).posterior == (1, 0)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (([1, 0], [0, 1]), "cannot happen"),
        (([1.0, 0], [0, 1]), "cannot happen"),
        (([0, 0],), "prior must give"),
        (([],), "prior must give"),
        (([1, -1],), "prior must hold"),
        (([1, 1], [1, 1], [math.nan, 1]), "likelihood 2"),
        (([1, 1], [1]), "one number for each"),
        ((0.5,), "lists of numbers"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(BayesError, match=message):
        rule.update(*table)


def test_import_is_light():
    script = (
        "import sys, bayes_core.rule; sys.exit(bool({'pandas', 'sklearn', 'plotly', 'streamlit'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
