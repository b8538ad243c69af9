import random
from fractions import Fraction

import pytest

from bayes_core import bayes_table, latex
from bayes_core.checks import BayesError
from tests.published import of_kind

COINS = bayes_table.make(["Heads"], ["Fair", 1, 0.5], ["Bent", 1, 0.9])


def table_of(case):
    prior, likelihoods = case["inputs"]["prior"], case["inputs"]["likelihoods_per_observation"]
    return bayes_table.make(["E"] * len(likelihoods), *zip("ABC", prior, *likelihoods, strict=False))


@pytest.mark.parametrize("case", of_kind("partition"), ids=lambda case: case["id"])
def test_published_answers_and_their_simulation(case):
    table = table_of(case)
    result = bayes_table.solve(table)
    assert [str(chance) for chance in result.posterior] == case["exact"]["posterior_exact"]
    assert result.evidence == pytest.approx(case["exact"]["evidence"])
    for asked, chance in enumerate(result.posterior):
        simulated = bayes_table.simulate(table, asked, trials=300_000, seed=asked)
        assert simulated.estimate == pytest.approx(chance, abs=3 * 0.5 / simulated.counted**0.5)
        assert simulated.counted / simulated.trials == pytest.approx(result.evidence, rel=0.07)


def test_any_names_survive_the_link():
    chance = random.Random(1)
    for _ in range(300):
        names = [chance.choice('_~"x') + "".join(chance.choices('_~"\\, \n%é', k=5)) for _ in range(3)]
        table = bayes_table.make(names[:1], [names[1] + "1", "1_000", "50%"], [names[2] + "2", "1 in 3", "0,25"])
        assert bayes_table.read(bayes_table.write(table)) == table


def test_a_damaged_link_is_read_or_refused():
    chance, text, refused = random.Random(2), bayes_table.write(COINS), 0
    for _ in range(1000):
        place = chance.randrange(len(text))
        try:
            table = bayes_table.read(text[:place] + chance.choice('_~"\r\0-9/ ') + text[place + chance.randrange(3) :])
        except BayesError:
            refused += 1
        else:
            assert bayes_table.read(bayes_table.write(table)) == table
    assert 0 < refused < 1000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("E~A_1_1", "hypotheses must be a whole number from 2 to 20"),
        ("E" + "".join(f"~{n}_1_1" for n in range(21)), "from 2 to 20, not 21"),
        ("E_" * 10 + "E~A_1_1~B_1_1", "from 1 to 10, not 11"),
        ("E~A_1~B_1_1", "Each row needs"),
        ("E~A_1_1~A_1_1", "Two hypotheses are called “A”"),
        ("E~_1_1~B_1_1", "needs a name"),
        ("E~A__1~B_1_1", "The prior of “A” cannot be blank"),
        ("E~A_-1_1~B_1_1", "cannot be negative"),
        ("E~A_1_80~B_1_1", "“E” under “A” cannot be “80”, which is more than 1. For a percentage"),
        ("E~A_1_1~B_1_half", "under “B”: “half” is not a number"),
        ("E~A_0_1~B_0_1", "Every prior is 0"),
        ("E~A_1_0~B_0_1", "cannot happen"),
        ("E" * 200_000, "is not a table"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_table_is_refused_with_the_cause(text, message):
    with pytest.raises(BayesError, match=message):
        bayes_table.solve(bayes_table.read(text))


def test_odds_keep_their_proportions():
    assert bayes_table.odds([Fraction(1, 6), Fraction(1, 8), Fraction(1, 12)]) == (4, 3, 2)
    assert bayes_table.odds([100_003, 250_000]) == (1, Fraction(250_000, 100_003))
    assert bayes_table.odds_on(Fraction(1)) == (1, 0)


def test_latex_has_the_working_and_keeps_names_as_text():
    table = bayes_table.make(["50% off"], [r"\input{x}", 3, "1/2"], ["$a_b$ & #1", 1, "1/4"])
    solution = latex.worked_solution(table, 1)
    for part in (
        r"50\% off",
        r"\textbackslash{}input\{x\}",
        r"\$a\_b\$ \& \#1",
        "add up to $4$",
        r"\frac{1}{7} = 0.1429",
    ):
        assert part in solution
    assert solution.count("{") == solution.count("}")
