import itertools
from fractions import Fraction

import numpy as np
import pytest

from bayes_core import medical
from bayes_core.charts import medical as charts
from bayes_core.checks import BayesError
from tests.published import CASES


@pytest.mark.parametrize("name", ["betterexplained", "gigerenzer", "taxi"])
def test_published_problems(name):
    test, exact = (
        [CASES[name]["inputs"][key] for key in ("prevalence", "sensitivity", "specificity")],
        CASES[name]["exact"],
    )
    assert medical.diagnose(*test).posterior[0] == pytest.approx(exact["ppv"])
    assert medical.diagnose(*test).evidence == pytest.approx(exact["p_positive"])
    assert medical.diagnose(*test, "-").posterior[1] == pytest.approx(exact["npv"])


def test_two_different_tests():
    first = medical.diagnose(0.0015, 1, 0.99).posterior[0]
    second = medical.diagnose(first, 0.98, 0.97).posterior[0]
    assert [first, second] == pytest.approx(CASES["two_tests"]["exact"]["after_each"])


def test_agrees_with_counting_every_outcome():
    # One person in four is sick; a five-sided die decides each test.
    outcomes = [
        (person == 0, "".join("+" if roll < (4 if person == 0 else 2) else "-" for roll in rolls))
        for person, *rolls in itertools.product(range(4), *[range(5)] * 3)
    ]
    for results in {results for _, results in outcomes}:
        sick = [is_sick for is_sick, seen in outcomes if seen == results]
        diagnosis = medical.diagnose(Fraction(1, 4), Fraction(4, 5), Fraction(3, 5), results)
        assert diagnosis.posterior[0] == Fraction(sum(sick), len(sick))


def test_no_group_is_rounded_away_or_invented():
    chances = [Fraction(text) for text in ("0", "1e-6", "0.123", "0.9999", "1")]
    for prevalence, sensitivity, specificity in itertools.product(chances, repeat=3):
        if prevalence * sensitivity + (1 - prevalence) * (1 - specificity):
            people = medical.people(medical.diagnose(prevalence, sensitivity, specificity, "++"))
            groups = people.groups
            assert len([trace for trace in charts.grid(people).data if "name" in trace]) == sum(map(bool, groups))
            match = sensitivity**2, (1 - specificity) ** 2
            shares = [p * c for p, m in zip((prevalence, 1 - prevalence), match, strict=True) for c in (m, 1 - m)]
            assert [size > 0 for size in groups] == [share > 0 for share in shares]
            assert all(abs(size - share * people.total) <= 2 for size, share in zip(groups, shares, strict=True))
            assert str(people.total).rstrip("0") == "1"


@pytest.mark.parametrize("prevalence", ["0.015", "0.0016", "0.007", "0.13"])
@pytest.mark.parametrize("results", ["+", "-", "++", "+-+"])
def test_rounded_people_still_tell_the_truth(prevalence, results):
    diagnosis = medical.diagnose(Fraction(prevalence), Fraction("0.9"), Fraction("0.9"), results)
    people = medical.people(diagnosis)
    assert people.sick == Fraction(prevalence) * people.total
    assert people.sick_matching / people.matching == pytest.approx(diagnosis.posterior[0], rel=0.06)


def test_the_grid_gives_each_group_its_area():
    areas = []
    for trace in charts.grid(medical.People(9, 1, 89, 901, False)).data[:4]:
        x, y = np.array(trace["x"][:-1]), np.array(trace["y"][:-1])
        areas.append(abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]))
    assert np.array(areas) / sum(areas) * 1000 == pytest.approx([1, 9, 89, 901])


def test_the_curve_passes_through_each_answer():
    curve = medical.by_prevalence(medical.diagnose(0.5, 0.9, 0.8, "+-+"), np.array([0.001, 0.3]))
    assert curve == pytest.approx([medical.diagnose(p, 0.9, 0.8, "+-+").posterior[0] for p in (0.001, 0.3)])


@pytest.mark.parametrize("test", [(0.001, 0.99, 0.99, "+"), (0.3, 0.8, 0.7, "+-+"), (0.6, 0.5, 1, "-")])
def test_simulation_matches_both_posterior_and_evidence(test):
    result, diagnosis = medical.simulate(*test, trials=1_000_000, seed=3), medical.diagnose(*test)
    assert result.estimate == pytest.approx(diagnosis.posterior[0], abs=2 / result.counted**0.5)
    assert result.counted / result.trials == pytest.approx(diagnosis.evidence, rel=0.04)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((2, 1, 1), "prevalence"),
        ((0.1, float("nan"), 1), "sensitivity"),
        ((0.1, 1, "1"), "specificity"),
        ((0.1, 1, 1, "x"), "results"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    with pytest.raises(BayesError, match=named):
        medical.diagnose(*arguments)
