import random
from fractions import Fraction
from itertools import permutations, product

import pytest

from bayes_core import conditional, population, rule
from bayes_core.charts.conditional import tiles
from bayes_core.checks import BayesError

COLLEGES = [counts for counts in product(range(4), repeat=4) if any(counts)]


def share(students, of, given=""):
    among = [student for student in students if given in student]
    return Fraction(sum(of in student for student in among), len(among)) if among else None


def test_agrees_with_counting_students():
    for both, only_a, only_b, neither in COLLEGES:
        students = ["ab"] * both + ["a"] * only_a + ["b"] * only_b + [""] * neither
        pair = conditional.events(*(float(share(students, event)) for event in ("a", "b", "ab")))
        assert (pair.a_given_b, pair.b_given_a) == (share(students, "a", "b"), share(students, "b", "a"))
        assert pair.independent == (both * neither == only_a * only_b)
        if both and pair.a < 1:
            likelihood = pair.b_given_a, pair.only_b / (1 - pair.a)
            assert rule.update((pair.a, 1 - pair.a), likelihood).posterior[0] == pair.a_given_b == pair.a * pair.lift


def test_every_area_is_its_probability():
    for counts in COLLEGES:
        both, only_a, only_b, neither = (Fraction(count, sum(counts)) for count in counts)
        pair = conditional.events(both + only_a, both + only_b, both)
        assert [tile.area for tile in tiles(pair).values()] == [both, only_a, only_b, neither]
        if pair.b:
            assert [tile.area * pair.b for tile in tiles(pair, "b").values()] == [both, 0, only_b, 0]
        if pair.a:
            assert [tile.area * pair.a for tile in tiles(pair, "a").values()] == [both, only_a, 0, 0]


@pytest.mark.parametrize(
    ("chances", "message"),
    [((0.3, 0.5, 0.4), "both must be from 0 to 0.3"), ((0.8, 0.7, 0.4), "from 0.5 to 0.7"), ((2, 1, 1), "a must be")],
)
def test_an_impossible_overlap_is_refused(chances, message):
    with pytest.raises(BayesError, match=message):
        conditional.events(*chances)


def test_the_limits_are_allowed_as_floats():
    chance = random.Random(1)
    for _ in range(200):
        a, b = chance.random(), chance.random()
        for limit in conditional.overlap_limits(a, b):
            pair = conditional.events(a, b, float(limit))
            assert min(pair.both, pair.only_a, pair.only_b, pair.neither) >= 0


def test_the_chain_rule_agrees_with_dealing_every_hand():
    for hits, draws in product(range(7), range(1, 5)):
        hands = list(permutations(range(6), draws))
        expected = Fraction(sum(max(hand) < hits for hand in hands), len(hands))
        assert conditional.all_hits(6, hits, draws).probability == expected


@pytest.mark.parametrize("chances", [(0.3, 0.5, 0.2), (0.9, 0.4, 0.3), (0.6, 0.06, 0.06), (0.3, 0.5, 0)])
def test_the_simulation_agrees(chances):
    result = conditional.simulate(*chances, trials=200_000, seed=1)
    assert result.estimate == pytest.approx(result.exact, abs=0.006)
    assert result.counted / result.trials == pytest.approx(chances[1], abs=0.005)


def test_a_population_rounds_no_group_away():
    chance = random.Random(2)
    for _ in range(200):
        shares = [Fraction(1, chance.randint(1, 10 ** chance.randint(1, 9))) for _ in range(3)]
        cases = population.holding(shares)
        assert min(map(cases.count, shares)) >= 1
        assert cases.rounded == any(cases.count(part) != part * cases.total for part in shares)
