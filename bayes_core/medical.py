"""A test for a condition: what do its results say about the person who took it?"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from bayes_core import rule, simulation
from bayes_core.checks import BayesError, Number, check_probabilities
from bayes_core.draws import happens
from bayes_core.typed import exact

_MOST_ROUNDING = Fraction(1, 20)


@dataclass(frozen=True)
class People:
    """A population in whole people. Those who "match" got the given results: for one positive test, the positives."""

    sick_matching: int
    sick_other: int
    healthy_matching: int
    healthy_other: int
    rounded: bool

    @property
    def groups(self) -> tuple[int, int, int, int]:
        return self.sick_matching, self.sick_other, self.healthy_matching, self.healthy_other

    @property
    def sick(self) -> int:
        return self.sick_matching + self.sick_other

    @property
    def healthy(self) -> int:
        return self.healthy_matching + self.healthy_other

    @property
    def matching(self) -> int:
        return self.sick_matching + self.healthy_matching

    @property
    def other(self) -> int:
        return self.sick_other + self.healthy_other

    @property
    def total(self) -> int:
        return self.sick + self.healthy


def diagnose(prevalence: Number, sensitivity: Number, specificity: Number, results: str = "+") -> rule.Update:
    """Update (sick, healthy) on each test result, taken as independent given the patient's state.

    >>> round(diagnose(0.001, 0.99, 0.99).posterior[0], 4)
    0.0902
    >>> diagnose(Fraction("0.001"), Fraction("0.99"), Fraction("0.99")).posterior[0]
    Fraction(11, 122)
    """
    check_probabilities(prevalence=prevalence)
    likelihoods = _likelihoods(sensitivity, specificity, results)
    try:
        return rule.update((prevalence, 1 - prevalence), *likelihoods)
    except BayesError:
        raise BayesError(
            f"This cannot happen: with this prevalence, sensitivity and specificity, nobody tests {spell(results)}."
        ) from None


def beliefs(prevalence: Number, sensitivity: Number, specificity: Number, results: str = "+") -> list[Number]:
    """The chance of being sick before any test, and after each result."""
    stages = (results[:seen] for seen in range(len(results) + 1))
    return [diagnose(prevalence, sensitivity, specificity, stage).posterior[0] for stage in stages]


def by_prevalence(diagnosis: rule.Update, prevalences: rule.Floats) -> rule.Floats:
    """The chance of being sick that the same results would give at other prevalences, each between 0 and 1."""
    if_sick, if_healthy = (float(chance / max(diagnosis.likelihood)) for chance in diagnosis.likelihood)
    sick = prevalences * if_sick
    return sick / (sick + (1 - prevalences) * if_healthy)


def people(diagnosis: rule.Update) -> People:
    """The smallest population of 100, 1,000, 10,000… in which every group that exists has at least one person.

    It grows further if rounding would change the sick or the healthy who got the results by more than 5%.

    >>> people(diagnose(0.001, 0.99, 0.99))
    People(sick_matching=99, sick_other=1, healthy_matching=999, healthy_other=98901, rounded=False)
    """
    prevalence = _tidy(diagnosis.prior[0])
    shares = [
        prior * chance
        for prior, likelihood in zip((prevalence, 1 - prevalence), map(_tidy, diagnosis.likelihood), strict=True)
        for chance in (likelihood, 1 - likelihood)
    ]
    total, smallest = 100, min(share for share in shares if share)
    while total * smallest < 1:
        total *= 10
    while True:
        # The boundaries between groups are rounded, not the groups, so that the sick and the total add up.
        boundaries = (math.floor(share * total + Fraction(1, 2)) for share in accumulate(shares, initial=Fraction(0)))
        counts = [end - start for start, end in pairwise(boundaries)]
        errors = [abs(whole / (share * total) - 1) if share else 0 for whole, share in zip(counts, shares, strict=True)]
        if max(errors[0], errors[2]) <= _MOST_ROUNDING:
            return People(counts[0], counts[1], counts[2], counts[3], rounded=any(errors))
        total *= 10


def mistakes(diagnosis: rule.Update) -> dict[str, Number]:
    """The usual wrong answers to "how likely is it that you are sick?", by what is wrong with each."""
    from_even_odds = rule.update((1, 1), diagnosis.likelihood)
    return {
        "that is the chance of the result given sickness, not the reverse": diagnosis.likelihood[0],
        "that leaves out the base rate: how common the disease is": from_even_odds.posterior[0],
        "that is the joint chance of both being sick and getting the result": diagnosis.joint[0],
        "that is the prevalence alone, which leaves out the test": diagnosis.prior[0],
        "that is the chance of the result, sick or not": diagnosis.evidence,
    }


def simulate(
    prevalence: Number, sensitivity: Number, specificity: Number, results: str = "+", *, trials: int, seed: int
) -> simulation.Simulation:
    """Test `trials` random people, and estimate the share who are sick among those who get `results`."""
    answer = diagnose(prevalence, sensitivity, specificity, results).posterior[0]

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        sick = happens(generator, prevalence, size)
        for result in results:
            positive = happens(generator, 1 - specificity, len(sick))
            patients = np.flatnonzero(sick)
            positive[patients] = happens(generator, sensitivity, len(patients))
            sick = sick.compress(positive if result == "+" else ~positive)
        return simulation.Batch(sick)

    return simulation.run(play, trials=trials, seed=seed, exact=answer)


def spell(results: str) -> str:
    """
    >>> spell("+"), spell("++"), spell("+-")
    ('positive', 'positive twice', 'positive, then negative')
    """
    words = ["positive" if result == "+" else "negative" for result in results]
    if len(words) > 1 and len(set(words)) == 1:
        return f"{words[0]} {'twice' if len(words) == 2 else f'{len(words)} times'}"
    return ", then ".join(words) if len(words) <= 2 else ", ".join(words)


def _likelihoods(sensitivity: Number, specificity: Number, results: str) -> list[tuple[Number, Number]]:
    check_probabilities(sensitivity=sensitivity, specificity=specificity)
    if not isinstance(results, str) or set(results) - {"+", "-"}:
        raise BayesError(f"results must be a string of + and - signs, such as '+-', not {results!r}.")
    likelihood = {"+": (sensitivity, 1 - specificity), "-": (1 - sensitivity, specificity)}
    return [likelihood[result] for result in results]


def _tidy(value: Number) -> Fraction:
    """Without the last digits of a float, in which 1 - 0.99 is not 0.01."""
    return value if isinstance(value, Fraction) else exact(float(f"{value:.12g}"))
