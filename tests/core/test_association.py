import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from bayes_core import association
from bayes_core.association import Baskets, Rule, mine
from bayes_core.checks import BayesError
from tests.published import CASES

THIRTY = [[f"item {n}" for n in range(30)]] * 2


def as_dict(frame):
    rules = {(x, y): measures for x, y, *measures in frame.itertuples(index=False)}
    assert len(rules) == len(frame)
    return rules


def subsets(items, sizes):
    return [frozenset(subset) for size in sizes for subset in combinations(set(items), size)]


def by_enumeration(baskets, min_support, min_confidence, max_items):
    counts = Counter(subset for basket in baskets for subset in subsets(basket, range(1, max_items + 1)))
    rules = {
        (x, both - x): Rule(len(baskets), counts[x], counts[both - x], counts[both])
        for both in counts
        if Fraction(counts[both], len(baskets)) >= min_support
        for x in subsets(both, range(1, len(both)))
    }
    return {
        sides: [float(rule.support), float(rule.confidence), float(rule.lift)]
        for sides, rule in rules.items()
        if rule.confidence >= min_confidence
    }


@pytest.mark.parametrize("seed", range(40))
def test_mining_agrees_with_enumeration(seed):
    chance = random.Random(seed)
    items, fullest = "abcdefgh"[: chance.randint(1, 8)], chance.randint(0, 9)
    baskets = [chance.choices(items, k=chance.randint(0, fullest)) for _ in range(chance.choice([1, 10, 64, 200]))]
    support, confidence = Fraction(chance.randint(0, 15), 100), Fraction(chance.randint(0, 10), 10)
    size = chance.randint(2, 6)
    found = mine(baskets, min_support=float(support), min_confidence=float(confidence), max_items=size)
    assert as_dict(found) == by_enumeration(baskets, support, confidence, size)
    assert found.lift.is_monotonic_decreasing


def test_the_published_example():
    inputs, exact = CASES["mlxtend_small"]["inputs"], CASES["mlxtend_small"]["exact"]
    rules = as_dict(mine(inputs["baskets"], min_support=inputs["min_support"], min_confidence=inputs["min_confidence"]))
    assert len(rules) == exact["rules"]
    assert sum(len(y) == 1 for _, y in rules) == exact["rules_if_single_consequent"]
    for x, y in ("onion", "eggs"), ("eggs", "onion"), ("eggs", "beans"):
        assert rules[frozenset([x]), frozenset([y])] == pytest.approx(exact[f"{x}_to_{y}"])


def test_the_shipped_baskets():
    baskets = association.groceries()
    assert (len(baskets), len(baskets.items)) == (5288, 278)
    assert association.measure(baskets, "dry noodles/pasta", "pasta sauce") == Rule(5288, 350, 296, 164)
    for x, y, *measures in mine(baskets, min_support=0.006, min_confidence=0.3)[::200].itertuples(index=False):
        rule = association.measure(baskets, x, y)
        assert measures == [float(rule.support), float(rule.confidence), float(rule.lift)]


def test_two_full_baskets_give_pairs_but_not_every_subset():
    assert len(mine(THIRTY, min_support=0.5, min_confidence=0.5, max_items=2)) == 870
    with pytest.raises(BayesError, match=r"too large.*lower .*max_items"):
        mine(THIRTY, min_support=0.5, min_confidence=0.5, max_items=30)


def test_too_many_rules_are_refused_unless_more_effort_is_allowed():
    baskets = Baskets([range(720)])
    with pytest.raises(BayesError, match=r"more than 500,000 rules.*min_confidence"):
        association.search(baskets, 1, 1, 2)
    assert len(association.search(baskets, 1, 1, 2, effort=2)) == 720 * 719


@pytest.mark.parametrize("copies", [2, 64, 100])
def test_a_plain_explosion_is_refused_before_any_counting(copies, monkeypatch):
    monkeypatch.delattr(association.itemsets._Bits, "count")
    with pytest.raises(BayesError, match="sets of 7 items"):
        mine([range(30)] * copies, min_support=1)


def test_a_notebook_may_search_further_than_a_page():
    with pytest.raises(BayesError, match="too large"):
        association.search(association.groceries(), 0.003, 0.9)
    assert len(mine(association.groceries(), min_support=0.003, min_confidence=0.9)) == 173_758


def test_one_enormous_basket_is_refused():
    with pytest.raises(BayesError, match="sets of 2 items"):
        mine([range(20_000)], max_items=2)


def test_a_rule_exactly_at_the_minimum_support_is_kept():
    assert len(mine([["a", "b"]] * 7 + [["c"]] * 93, min_support=0.07, min_confidence=1)) == 2


def test_a_repeated_item_counts_once():
    rule = association.measure([["a", "b"], ["a"], ["a", "b", "c"], ["b", "b"]], {"a"}, {"b"})
    assert (rule.support, rule.confidence, rule.lift) == (Fraction(1, 2), Fraction(2, 3), Fraction(8, 9))


def test_the_first_few_are_the_start_of_the_whole_ranking():
    rules = association.search(association.groceries(), 0.01, 0.3, 3)
    for by in association.MEASURES:
        for descending in True, False:
            whole = rules.ranked(by, descending=descending)
            assert rules.ranked(by, descending=descending, first=25).tolist() == whole[:25].tolist()


def test_companions_are_the_most_confident_rules():
    baskets = Baskets([["a", "b"], ["a", "b", "c"], ["d"], ["c"]])
    assert association.companions(baskets, {"a"}) == {"b": Rule(4, 2, 2, 2), "c": Rule(4, 2, 2, 1)}


def test_shuffles_match_every_possible_deal():
    deals = Counter(sum(basket < 3 for basket in deal) for deal in combinations(range(8), 4))
    shuffles = association.shuffle(Rule(8, 3, 4, 3), trials=20_000, seed=1)
    assert np.bincount(shuffles.with_both) / 20_000 == pytest.approx([deals[n] / 70 for n in range(4)], abs=0.01)
    assert shuffles.mean_lift == pytest.approx(1, abs=0.01)
    assert shuffles.could_be_chance
    assert not association.shuffle(Rule(80, 30, 40, 2), trials=1000, seed=1).could_be_chance


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mine([]), "at least one basket"),
        (lambda: mine(["milk", "tea"]), "each a list or set"),
        (lambda: mine([1, 2]), "each a list or set"),
        (lambda: mine([["a", float("nan")]]), "NaN"),
        (lambda: mine(THIRTY, min_support=5), "min_support"),
        (lambda: mine(THIRTY, min_confidence=float("nan")), "min_confidence"),
        (lambda: mine(THIRTY, max_items=1), "max_items"),
        (lambda: Rule(10, 8, 8, 5), "with_both"),
        (lambda: association.measure([["a"], ["b"]], "a", "z"), "No basket holds “z”"),
        (lambda: association.measure([["a"], ["b"]], "a", "a"), "both X and Y"),
        (lambda: association.measure([["a"], ["b"]], "a", []), "Y must hold"),
        (lambda: association.measure([["a"], ["b"], ["c"]], ["a", "b"], "c"), "all the items of X"),
        (lambda: association.measure([["a"], ["b"], ["c"]], "c", ["a", "b"]), "all the items of Y"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(BayesError, match=message):
        call()
