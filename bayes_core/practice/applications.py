"""Problems that put a posterior to use: the least expected loss, and the MAP estimate."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from bayes_core import decision, estimation
from bayes_core.formats import decimal, number, percent, ratio
from bayes_core.practice.marking import Problem


class Dilemma(NamedTuple):
    """`setting` takes the chance that all is well, the cost of a bold mistake and the cost of a cautious one."""

    setting: str
    bold: str
    cautious: str


class Quantity(NamedTuple):
    what: str
    measurements: str
    unit: str
    typical: int


DILEMMAS = (
    Dilemma(
        "A customer will repay a loan with a chance of {}. Lending to a defaulter costs the bank {} coins, and "
        "refusing a customer who would repay costs it {}.",
        "lending",
        "refusing",
    ),
    Dilemma(
        "The day of a fair will be dry with a chance of {}. Holding it outdoors in the rain costs {} coins, and "
        "holding it indoors on a dry day costs {}.",
        "going outdoors",
        "going indoors",
    ),
    Dilemma(
        "A batch of jam is sound with a chance of {}. Selling a spoilt batch costs {} coins, and scrapping a sound "
        "one costs {}.",
        "selling",
        "scrapping",
    ),
)
QUANTITIES = (
    Quantity("the mean weight of an orchard's apples", "apples", "g", 150),
    Quantity("the mean length of a lake's perch", "perch", "mm", 200),
    Quantity("the mean range of a new electric car", "test drives", "km", 400),
)
# What is unknown, and how a record of successes and trials is told.
CHANCES = (
    ("a bent coin's chance of heads", "It lands heads {} times in {} tosses."),
    ("a new player's chance of scoring a penalty", "The player scores {} of {}."),
    ("the chance that a seed from an old packet sprouts", "In a trial, {} of {} sprout."),
)
# The prior's and the noise's standard deviations and the sample size, such that the weights are simple fractions.
SAMPLES = ((5, 10, 16), (10, 20, 16), (10, 20, 6), (10, 20, 12), (5, 10, 6), (5, 20, 4), (5, 20, 24), (10, 10, 4))


def expected_loss(chance: Random) -> Problem:
    setting, bold, cautious = chance.choice(DILEMMAS)
    well, ill = posterior = decision.two_truths(Fraction(chance.randrange(55, 100, 5), 100))
    waste = chance.choice((10, 20, 40, 50, 100))
    ruin = waste * chance.choice((2, 3, 4, 5, 6, 8, 10))
    loss = [[0, ruin], [waste, 0]]
    choice, swapped = decision.decide(posterior, loss), decision.decide(posterior[::-1], loss)
    best, risks = choice.action, choice.risks
    return Problem(
        setting.format(percent(well), number(ruin), waste)
        + " A right decision costs nothing. What is the expected loss of the better action?",
        risks[best],
        {
            "that is the expected loss of the worse action": risks[1 - best],
            "that weighs the cost by the chance of being right, not of being wrong": swapped.risks[best],
            "that is the cost of the mistake, without its chance": max(loss[best]),
            "that adds up both actions, but only one is taken": sum(risks),
        },
        f"Picture 100 such cases: all is well in {number(100 * well)} and not in {number(100 * ill)}. What would "
        f"{bold} every time cost in all? And {cautious}? Divide the smaller total by 100.",
        [
            f"Expected loss of {bold} = {decimal(ill)} × {number(ruin)} = {number(risks[0])}.",
            f"Expected loss of {cautious} = {decimal(well)} × {waste} = {number(risks[1])}.",
            f"The smaller is for {(bold, cautious)[best]}.",
        ],
        "decisions",
        {
            "rule": "costs",
            "given": 1,
            "repays": float(well),
            "bad_loan": ruin,
            "lost_customer": waste,
            "picture": "costs",
        },
        unit="coins",
    )


def map_estimate(chance: Random) -> Problem:
    return chance.choice((_normal_mean, _proportion))(chance)


def _normal_mean(chance: Random) -> Problem:
    what, measurements, unit, typical = chance.choice(QUANTITIES)
    prior_sd, sigma, n = chance.choice(SAMPLES)
    believed = typical + chance.randrange(-30, 40, 10)
    observed = believed + chance.choice((-20, -15, -10, 10, 15, 20))
    estimate = estimation.normal_mean(believed, prior_sd, sigma, n, observed)
    worth = number(estimate.prior_worth)
    return Problem(
        f"Your prior for {what} is normal, with mean {believed} {unit} and standard deviation {prior_sd} {unit}. "
        f"Single values follow a bell curve around that unknown mean, with standard deviation {sigma} {unit}. "
        f"A sample of {n} {measurements} averages {observed} {unit}. What is the MAP estimate?",
        estimate.map,
        estimation.mean_mistakes(estimate, n),
        f"The prior counts as a sample of size {sigma}² ÷ {prior_sd}² = {worth} that averaged {believed}. "
        f"Pool it with the real {n}, and take the average of them all.",
        [
            f"The prior's weight is 1 ÷ {prior_sd}² = {ratio(estimate.prior_weight)}.",
            f"The data's weight is {n} ÷ {sigma}² = {ratio(estimate.data_weight)}.",
            f"Weigh each mean by its share of the total weight: {ratio(estimate.prior_share)} × {believed} + "
            f"{ratio(estimate.data_share)} × {observed} = {number(estimate.map)}.",
        ],
        "estimation",
        {
            "source": "summary",
            "prior_mean": believed,
            "prior_sd": prior_sd,
            "sigma": sigma,
            "n": n,
            "sample_mean": observed,
        },
        unit,
    )


def _proportion(chance: Random) -> Problem:
    what, record = chance.choice(CHANCES)
    alpha, beta, trials = chance.randint(2, 6), chance.randint(2, 6), chance.choice((5, 6, 8, 10, 12))
    successes = chance.randint(2, trials)
    estimate = estimation.proportion(alpha, beta, successes, trials)
    assert estimate.map is not None
    top, bottom = estimate.posterior.alpha, estimate.posterior.beta
    return Problem(
        f"Your prior for {what} is Beta({alpha}, {beta}). {record.format(successes, trials)} "
        "What is the MAP estimate of that chance?",
        estimate.map,
        estimation.proportion_mistakes(estimate),
        f"At its peak, this prior counts as an earlier record of {alpha - 1} out of {alpha + beta - 2}. "
        f"Pool that with the real {successes} out of {trials}.",
        [
            f"Add the successes to {alpha} and the failures to {beta}: the posterior is Beta({top}, {bottom}).",
            f"Its peak is at ({top} − 1) ÷ ({top} + {bottom} − 2) = {decimal(estimate.map)}.",
        ],
        "estimation",
        {"model": "coin", "alpha": alpha, "beta": beta, "tosses": trials, "heads": successes},
    )
