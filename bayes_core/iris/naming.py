"""One flower's species, with the reasons."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from bayes_core import rule
from bayes_core.checks import BayesError, Number
from bayes_core.iris.flowers import (
    MEASUREMENTS,
    SPECIES,
    USUAL_SEED,
    USUAL_TEST_SHARE,
    Flower,
    Flowers,
    checked,
    everyone,
    split,
)
from bayes_core.iris.resemblance import Doubt, doubt
from bayes_core.naive_bayes import Explanation, NaiveBayes
from bayes_core.naive_bayes.scoring import Confusion, confusion

_RULER = 0.1  # cm: the real flowers were measured to the nearest millimetre


@dataclass(frozen=True)
class Twin:
    """A real flower with the very same measurements."""

    species: str
    in_training: bool


@dataclass(frozen=True)
class Identification:
    """`explanation` is what plain naive Bayes says. If there is a `doubt`, it is no verdict."""

    flower: Flower
    model: NaiveBayes
    training: Flowers
    tested: Flowers
    explanation: Explanation
    doubt: Doubt | None

    @property
    def verdict(self) -> list[str]:
        """The most probable species; several if they tie, and none if the flower is in doubt."""
        return [] if self.doubt else self.explanation.winners

    @property
    def twin(self) -> Twin | None:
        for flowers in self.training, self.tested:
            same = flowers.species[(flowers.sizes == np.array(self.flower, dtype=float)).all(axis=1)]
            if len(same):
                return Twin(SPECIES[same[0]], flowers is self.training)
        return None


def identify(
    flower: Flower,
    priors: Sequence[float] | None = None,
    *,
    train_on_all: bool = False,
    test_share: float = USUAL_TEST_SHARE,
    seed: int = USUAL_SEED,
) -> Identification:
    """Name a flower from its four `MEASUREMENTS` in cm, any of which may be None. `priors` may be any weights.

    >>> identify([6.0, 2.9, 4.9, 1.6]).verdict, identify([6.0, 2.9, 4.9, 1.6], [5, 5, 90]).verdict
    (['versicolor'], ['virginica'])
    >>> identify([58, 27, 41, 10]).verdict
    []
    """
    flower = checked(flower)
    training, tested = (everyone(), everyone()) if train_on_all else split(test_share, seed)
    model = NaiveBayes(None if priors is None else scaled(priors)).fit(training.sizes, training.species)
    # Arrays are quicker than a DataFrame, so the names are put on afterwards.
    unnamed = model.explain(flower)
    clues = tuple(replace(clue, column=name) for clue, name in zip(unnamed.clues, MEASUREMENTS, strict=True))
    explanation = replace(unnamed, classes=SPECIES, clues=clues)
    return Identification(flower, model, training, tested, explanation, doubt(flower, explanation.prior))


def scaled(weights: Sequence[float]) -> list[float]:
    """Priors that add up to 1, in the proportions of `weights`."""
    if len(weights) != len(SPECIES):
        raise BayesError(f"priors must hold three weights: {', '.join(SPECIES)}.")
    return [float(share) for share in rule.update(weights).prior]


def trial(found: Identification) -> Confusion:
    """How the same classifier does on the flowers held out, when it is given only the measurements that this has."""
    blank = [size is None for size in found.flower]
    predicted = found.model.predict(np.where(blank, np.nan, found.tested.sizes))
    return confusion(found.tested.species, predicted, SPECIES)


def lookalikes(explanation: Explanation) -> tuple[int, list[float]]:
    """A meadow's size, and about how many of each species in it would measure the same, to the millimetre.

    >>> meadow, alike = lookalikes(identify([None, None, 4.9, None]).explanation)
    >>> meadow, [round(flowers) for flowers in alike]
    (10000, [0, 107, 127])
    """
    chances = np.exp(explanation.log_joint) * _RULER ** len(explanation.counted)
    meadow = 10 ** max(3, math.ceil(math.log10(100 / chances.sum())))
    return meadow, (chances * float(meadow)).tolist()


def densities(logs: rule.Floats) -> list[Fraction]:
    """From logarithms, as fractions, since some are too small for a float."""
    return [Fraction(Decimal(log).exp()) for log in logs.tolist()]


def mistakes(explanation: Explanation, species: int) -> dict[str, Number]:
    """The usual wrong answers to "how likely is this species?", by what is wrong with each."""
    wrong: dict[str, Number] = {"that is the prior alone, which leaves out the flower": explanation.prior[species]}
    if explanation.counted:
        logs = np.array([clue.log_likelihood for clue in explanation.counted])
        alone = [rule.update_from_logs(explanation.prior, row).posterior[species] for row in logs]
        wrong |= {
            "that leaves out the priors": rule.update_from_logs([1] * len(SPECIES), logs.sum(axis=0)).posterior[
                species
            ],
            "that averages what each measurement says alone, but evidence multiplies": sum(alone) / len(alone),
            "that is prior × likelihood, not yet divided by the evidence": explanation.update.joint[species],
        }
    return {name: value for name, value in wrong.items() if value <= 1}
