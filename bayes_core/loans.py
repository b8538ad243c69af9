"""An invented bank, whose customers either repay or default, for putting `decision` to work.

In each group, income and assets follow independent bell curves. Both are in thousands.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from bayes_core import decision, rule
from bayes_core.checks import Number, check_number, check_probabilities, check_whole
from bayes_core.rule import Floats
from bayes_core.typed import exact

TRUTHS = ("repays", "defaults")
ACTIONS = ("lend", "refuse", "refer")
LEND, REFUSE, REFER = range(3)
# The thresholds that a simulation tries out.
THRESHOLDS = np.arange(1, 100) / 100


class Figures(NamedTuple):
    income: float
    assets: float


MEANS = (Figures(65, 130), Figures(45, 90))
SPREAD = Figures(15, 30)

# The groups share their spreads, so the log of the likelihood ratio is a weighted sum of a customer's figures.
_WEIGHTS = np.subtract(*MEANS) / np.square(SPREAD)
_MIDWAY = np.add(*MEANS) / 2
_SEPARATION = math.hypot(*(np.subtract(*MEANS) / SPREAD))
_RICHEST = 400  # Much beyond this, the likelihoods are too small for a float.
_BATCH = 32_768
_ERRORS_IN_95 = 1.96


@dataclass(frozen=True)
class Lookalikes:
    """In `total` applicants, how many of each truth there are, and how many of those have this customer's figures."""

    total: int
    groups: tuple[int, ...]
    alike: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Outcome:
    """The loss per applicant: `simulated`, give or take a 95% `margin`, and `exact`. One entry for each policy."""

    simulated: Floats
    margin: Floats
    exact: Floats


@dataclass(frozen=True, eq=False)
class Trial:
    """The same applicants handled by the best policy, and by lending above each of `THRESHOLDS`."""

    simulated: float
    margin: float
    exact: float
    by_threshold: Outcome

    @property
    def agrees(self) -> bool:
        return abs(self.simulated - self.exact) <= self.margin or math.isclose(self.simulated, self.exact)


def assess(income: float, assets: float, share: Number) -> rule.Update:
    """Update (repays, defaults) on a customer's figures, where `share` of all applicants repay.

    >>> round(assess(52, 108, 0.8).posterior[0], 4)
    0.7371
    """
    check_number("income", income, 0, _RICHEST)
    check_number("assets", assets, 0, _RICHEST)
    check_probabilities(share=share)
    log_densities = [sum(map(_log_density, (income, assets), means, SPREAD)) for means in MEANS]
    return rule.update_from_logs((share, 1 - share), log_densities)


def likelihood_ratio(assessment: rule.Update) -> float:
    """How many times as common the customer's figures are among those who repay as among those who default."""
    return float(assessment.likelihood[0] / assessment.likelihood[1])


def lookalikes(assessment: rule.Update) -> Lookalikes:
    """Enough applicants that at least ten of each truth, if it occurs at all, match to the nearest thousand.

    >>> lookalikes(assess(52, 108, 0.8))
    Lookalikes(total=1000000, groups=(800000, 200000), alike=(149, 53))
    """
    total = 10 ** math.ceil(1 - math.log10(min(filter(None, assessment.joint))))
    repaying = round(total * exact(assessment.prior[0]))
    return Lookalikes(total, (repaying, total - repaying), tuple(round(total * share) for share in assessment.joint))


def losses_behind(threshold: Number) -> list[list[Number]]:
    """A threshold is a table of losses in disguise: the one that it would be right for.

    >>> decision.crossing(*losses_behind(0.7))
    Fraction(7, 10)
    """
    check_probabilities(threshold=threshold)
    return [[0, exact(threshold)], [1 - exact(threshold), 0]]


def boundary(threshold: Number, share: Number, incomes: Floats) -> Floats:
    """At each income, the assets above which the chance of repaying passes `threshold`. They may be infinite."""
    assets: Floats = _MIDWAY[1] + (_cutoffs([threshold], share) - _WEIGHTS[0] * (incomes - _MIDWAY[0])) / _WEIGHTS[1]
    return assets


def chance_mistakes(assessment: rule.Update) -> dict[str, Number]:
    """The usual wrong answers to "how likely is this customer to repay?", by what is wrong with each."""
    return {
        "that leaves out the prior": rule.update((1, 1), assessment.likelihood).posterior[0],
        "that is the prior alone, which leaves out this customer's figures": assessment.prior[0],
        "that is the chance of defaulting": assessment.posterior[1],
    }


def threshold_mistakes(loss: decision.Losses, threshold: Fraction) -> dict[str, Number]:
    """The same for "how sure must the bank be before it lends?"."""
    plain = decision.crossing(loss[LEND], loss[REFUSE])
    mistakes: dict[str, Number] = {
        "that picks the likelier truth, which leaves out the costs": Fraction(1, 2),
        "that is the chance of default that the bank can bear": 1 - threshold,
    }
    return mistakes | ({"that leaves out the choice of referring": plain} if plain and len(loss) > REFER else {})


def simulate(loss: decision.Losses, share: Number, *, trials: int, seed: int) -> Trial:
    """Draw applicants, judge each by their figures alone, and charge the loss for what they then really do."""
    zones = decision.policy(loss)
    check_whole("len(loss)", len(loss), 2, len(ACTIONS))
    check_probabilities(share=share)
    check_whole("trials", trials, 1)
    check_whole("seed", seed)
    cutoffs = _cutoffs([*THRESHOLDS, 0, *(zone.high for zone in zones)], share)
    # Of all applicants, the share below each cutoff with each truth: as simulated, and as the model expects.
    simulated = _count_below(cutoffs, float(share), trials, np.random.default_rng(seed)) / trials
    below = np.stack([simulated, _chance_below(cutoffs, float(share))])
    refused, below_zones = np.split(below, [len(THRESHOLDS)], axis=1)
    lent = below_zones[:, -1:] - refused

    losses = np.array(loss, dtype=float)
    best = _outcome(losses[[zone.best[0] for zone in zones]], np.diff(below_zones, axis=1)[:, None], trials)
    by_threshold = _outcome(losses[[REFUSE, LEND]], np.stack([refused, lent], axis=2), trials)
    return Trial(best.simulated.item(), best.margin.item(), best.exact.item(), by_threshold)


def _log_density(value: float, mean: float, spread: float) -> float:
    return -0.5 * ((value - mean) / spread) ** 2 - math.log(spread * math.sqrt(math.tau))


def _cutoffs(thresholds: Sequence[Number], share: Number) -> Floats:
    """The log likelihood ratio that it takes to reach each threshold: posterior odds = prior odds × ratio."""
    chances = np.array([share, *thresholds], dtype=float)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_odds = np.log(chances) - np.log1p(-chances)
        cutoffs: Floats = np.where(np.isinf(log_odds), log_odds, log_odds - log_odds[0])
    return cutoffs[1:]


def _count_below(cutoffs: Floats, share: float, trials: int, generator: np.random.Generator) -> Floats:
    counts = np.zeros((len(cutoffs), len(TRUTHS)))
    for done in range(0, trials, _BATCH):
        size = min(_BATCH, trials - done)
        repaying = generator.binomial(size, share)
        for truth, people in enumerate((repaying, size - repaying)):
            income, assets = (generator.normal(*bell, people) for bell in zip(MEANS[truth], SPREAD, strict=True))
            log_ratios = _WEIGHTS[0] * (income - _MIDWAY[0]) + _WEIGHTS[1] * (assets - _MIDWAY[1])
            counts[:, truth] += np.sort(log_ratios).searchsorted(cutoffs)
    return counts


def _chance_below(cutoffs: Floats, share: float) -> Floats:
    """In each group the log ratio is itself a bell, with mean ±d²/2 and spread d, where d is their separation."""
    scores = cutoffs[:, None] / _SEPARATION - np.array([_SEPARATION, -_SEPARATION]) / 2
    below: Floats = np.vectorize(math.erfc)(-scores / math.sqrt(2)) / 2 * [share, 1 - share]
    return below


def _outcome(losses: Floats, shares: Floats, trials: int) -> Outcome:
    """`losses` is zones × truths; the `shares` who incur each are (simulated, expected) × policies × zones × truths."""
    simulated, expected = (shares * losses).sum(axis=(2, 3))
    # The model's own variance, since the sample's is zero until a rare loss has turned up.
    variance = (shares[1] * (losses - expected[:, None, None]) ** 2).sum(axis=(1, 2))
    return Outcome(simulated, _ERRORS_IN_95 * np.sqrt(variance / trials), expected)
