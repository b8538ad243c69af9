import math
import random
from fractions import Fraction

import numpy as np
import pytest

from bayes_core import decision
from bayes_core.checks import BayesError
from tests.published import CASES

BANK = [[0, 5], [1, 0]]


def test_published_thresholds():
    credit, reject = CASES["german_credit_cost"], CASES["reject_symmetric"]
    refusing = decision.policy(credit["inputs"]["loss_action_by_truth"])[-1]
    assert (float(refusing.low), refusing.best) == (credit["exact"]["refuse_if_p_bad_above"], (0,))
    _, referring, _ = decision.policy(reject["inputs"]["loss_action_by_truth"])
    assert [float(referring.low), float(referring.high)] == reject["exact"]["reject_interval"]
    assert referring.best == (2,)


def test_the_best_action_need_not_back_the_likeliest_truth():
    choice = decision.decide([Fraction(3, 4), Fraction(1, 4)], BANK)
    assert (choice.risks, choice.action, choice.tied) == ((Fraction(5, 4), Fraction(3, 4)), 1, False)
    assert (choice.gains, choice.totals(100)) == ((-1.25, -0.75), (125, 75))


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_rounding_neither_breaks_a_tie_nor_makes_one(scale):
    loss = np.array([[0, 10], [10, 0], [3, 3]]) * scale
    assert decision.decide([0.3, 0.7], loss).best == (1, 2)
    assert decision.decide([0.3 + 1e-9, 0.7 - 1e-9], loss).best == (2,)


def test_a_ruinous_action_does_not_blur_the_others():
    assert decision.decide([0.5, 0.5], [[1e20, 1e20], [2, 2], [1, 1]]).best == (2,)


def test_a_posterior_may_miss_1_by_rounding():
    assert decision.decide([0.7, 0.2, 0.1], 1 - np.eye(3)).action == 0


def test_zones_agree_with_a_plain_search():
    chance = random.Random(0)
    for _ in range(150):
        loss = [[chance.randint(-3, 6) for _ in range(2)] for _ in range(chance.randint(1, 4))]
        zones = decision.policy(loss)
        assert [0, *(zone.high for zone in zones)] == [*(zone.low for zone in zones), 1]
        assert len({zone.best for zone in zones}) == len(zones)
        for p in (Fraction(step, 23) for step in range(1, 23)):
            risks = [first * p + second * (1 - p) for first, second in loss]
            best = tuple(action for action, risk in enumerate(risks) if risk == min(risks))
            assert [zone.best for zone in zones if zone.low < p < zone.high] == [best]


@pytest.mark.parametrize(
    ("posterior", "loss", "named"),
    [
        ([0.5, 0.6], BANK, "posterior must add up to 1"),
        ([], BANK, "posterior"),
        (0.5, BANK, "posterior"),
        ([math.nan, 1], BANK, "posterior"),
        ([-0.5, 1.5], BANK, "posterior"),
        ([0.5, 0.5], [], "loss"),
        ([0.5, 0.5], [0, 5], "loss"),
        ([0.5, 0.5], [[0, 5, 1]], "loss"),
        ([0.5, 0.5], [[0, math.inf]], "loss"),
        ([0.5, 0.5], [[0, "5"]], "loss"),
    ],
)
def test_bad_arguments_are_named(posterior, loss, named):
    with pytest.raises(BayesError, match=named):
        decision.decide(posterior, loss)
