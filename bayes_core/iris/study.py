"""The classifier put to the test: on flowers held out, over many splits, and beside other classifiers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from sklearn.naive_bayes import GaussianNB

from bayes_core.checks import BayesError, check_number
from bayes_core.iris.flowers import MEASUREMENTS, SPECIES, USUAL_SEED, USUAL_TEST_SHARE, Flower, Flowers, split
from bayes_core.iris.naming import scaled
from bayes_core.naive_bayes import NaiveBayes
from bayes_core.naive_bayes.scoring import Confusion, confusion
from bayes_core.naive_bayes.table import Codes
from bayes_core.rule import Floats

SPLITS = 200
NEIGHBOURS = 5


@dataclass(frozen=True)
class Setup:
    """`boost` multiplies the weight of virginica in the prior, which is otherwise each species' share in training."""

    features: Sequence[str] = MEASUREMENTS
    test_share: float = USUAL_TEST_SHARE
    seed: int = USUAL_SEED
    standardise: bool = False
    boost: float = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", tuple(self.features))  # hashable, for the cache
        if not self.features or not set(self.features) <= set(MEASUREMENTS):
            raise BayesError(f"features must be one or more of: {', '.join(MEASUREMENTS)}.")
        check_number("boost", self.boost, 0)

    @property
    def columns(self) -> list[int]:
        return [MEASUREMENTS.index(name) for name in self.features]


@dataclass(frozen=True)
class Miss:
    """A held-out flower that got the wrong name, with None for each measurement that the classifier was not given."""

    flower: Flower
    species: str
    called: str
    confidence: float


@dataclass(frozen=True)
class Study:
    """`training` and `tested` hold the chosen features only, standardised if the setup says so."""

    setup: Setup
    training: Flowers
    tested: Flowers
    model: NaiveBayes
    probabilities: Floats
    predicted: Codes

    @property
    def confusion(self) -> Confusion:
        return confusion(self.tested.species, self.predicted, SPECIES)

    @property
    def wrong(self) -> Codes:
        """Positions in `tested`."""
        return np.flatnonzero(self.predicted != self.tested.species)

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def confidence(self) -> float:
        """The average probability that it gave to its own verdicts."""
        return float(self.probabilities.max(axis=1).mean())

    @property
    def misses(self) -> list[Miss]:
        in_cm, given = split(self.setup.test_share, self.setup.seed)[1], self.setup.columns
        return [
            Miss(
                [size if place in given else None for place, size in enumerate(in_cm.sizes[row].tolist())],
                SPECIES[in_cm.species[row]],
                SPECIES[self.predicted[row]],
                float(self.probabilities[row].max()),
            )
            for row in self.wrong
        ]


@dataclass(frozen=True)
class Spread:
    """The accuracy with each seed from 0 up."""

    accuracies: tuple[float, ...]

    @property
    def mean(self) -> float:
        return float(np.mean(self.accuracies))


@dataclass(frozen=True)
class SecondOpinion:
    """scikit-learn's probabilities for the same held-out flowers, and how far they are from ours at most."""

    probabilities: Floats
    largest_difference: float
    disagreements: int


def run(setup: Setup) -> Study:
    """Train on one part of the flowers and name the rest.

    >>> run(Setup()).confusion.counts.tolist()
    [[19, 0, 0], [0, 12, 1], [0, 0, 13]]
    """
    training, tested = (Flowers(p.sizes[:, setup.columns], p.species) for p in split(setup.test_share, setup.seed))
    if setup.standardise:
        # By the training flowers alone: the held-out ones must teach the classifier nothing.
        mean, sd = training.sizes.mean(axis=0), training.sizes.std(axis=0)
        training, tested = (Flowers((part.sizes - mean) / sd, part.species) for part in (training, tested))
    *others, virginica = training.counts
    priors = None if setup.boost == 1 else scaled([*others, virginica * float(setup.boost)])
    model = NaiveBayes(priors).fit(training.sizes, training.species)
    verdicts = model.classify(tested.sizes)
    return Study(setup, training, tested, model, verdicts.probabilities, verdicts.best)


def over_many_splits(setup: Setup) -> Spread:
    """
    >>> round(over_many_splits(Setup()).mean, 3)
    0.953
    """
    # Neither the setup's own seed nor standardising changes the result, so neither should miss the cache.
    return _spread(replace(setup, seed=0, standardise=False))


@lru_cache(maxsize=128)
def _spread(setup: Setup) -> Spread:
    return Spread(tuple(run(replace(setup, seed=seed)).accuracy for seed in range(SPLITS)))


def second_opinion(study: Study) -> SecondOpinion:
    peer = GaussianNB(priors=study.model.class_prior_).fit(study.training.sizes, study.training.species)
    theirs = peer.predict_proba(study.tested.sizes)
    disagreements = np.count_nonzero(theirs.argmax(axis=1) != study.predicted)
    return SecondOpinion(theirs, float(np.abs(theirs - study.probabilities).max()), int(disagreements))


def rivals(study: Study) -> dict[str, int]:
    """How many held-out flowers each classifier names correctly, from the same training flowers."""
    # Imported here because they are slow to load, and most visits never need them.
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    training, tested = study.training, study.tested
    others = {
        "GaussianNB": GaussianNB(priors=study.model.class_prior_),
        "Logistic regression": LogisticRegression(solver="newton-cholesky"),
        f"{NEIGHBOURS} nearest neighbours": KNeighborsClassifier(NEIGHBOURS),
        "Decision tree": DecisionTreeClassifier(random_state=0),
    }
    verdicts = {
        name: other.fit(training.sizes, training.species).predict(tested.sizes) for name, other in others.items()
    }
    return {
        name: int(np.count_nonzero(predicted == tested.species))
        for name, predicted in {"Our naive Bayes": study.predicted, **verdicts}.items()
    }


def mistakes(study: Study) -> dict[str, float]:
    """The usual wrong answers to "how many held-out flowers does it name correctly?"."""
    tested = study.tested
    return {
        "that is what one gets from the priors alone, with no measurements": tested.counts[
            study.model.class_prior_.argmax()
        ],
        "that is a perfect score, but the species overlap": len(tested),
        "that is the number that it gets wrong": len(study.wrong),
    }
