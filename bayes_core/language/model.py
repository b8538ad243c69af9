"""What every language model gives: the next word's distribution, and a text's probability by the chain rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol

import numpy as np

from bayes_core.checks import BayesError, check_number, check_whole
from bayes_core.rule import Floats
from bayes_core.simulation import Counts


@dataclass(frozen=True, eq=False)
class Prediction:
    """The probability of each of a model's `words` coming next."""

    words: Sequence[str] = field(repr=False)
    probabilities: Floats

    def likeliest(self, how_many: int) -> Counts:
        """Where in `words` the likeliest are, leaving out the impossible. Ties keep their order."""
        check_whole("how_many", how_many, 1)
        cut = np.sort(self.probabilities)[-how_many:][0]
        places = np.flatnonzero(self.probabilities >= max(cut, math.ulp(0)))
        return places[np.argsort(-self.probabilities[places], kind="stable")[:how_many]]

    def top(self, how_many: int = 10) -> dict[str, float]:
        return {self.words[place]: float(self.probabilities[place]) for place in self.likeliest(how_many)}

    def beyond(self, how_many: int) -> float:
        """The probability of all but the likeliest words. Summed, since 1 − the others would be rounding error."""
        return float(np.delete(self.probabilities, self.likeliest(how_many)).sum())

    def tempered(self, temperature: float) -> "Prediction":
        """Each probability to the power 1 / temperature, rescaled. At 0, only the likeliest words are left.

        >>> Prediction(["a", "b"], np.array([0.8, 0.2])).tempered(2).probabilities.round(4).tolist()
        [0.6667, 0.3333]
        """
        check_number("temperature", temperature, 0)
        if temperature == 1:
            return self
        relative = self.probabilities / self.probabilities.max()
        weights = relative ** (1 / temperature) if temperature else np.floor(relative)
        if temperature:
            weights[(weights == 0) & (relative > 0)] = math.ulp(0)  # Too small for a float is not impossible.
        probabilities = weights / weights.sum()
        if np.count_nonzero(weights) > 1:
            probabilities = probabilities.clip(max=math.nextafter(1, 0))
        return Prediction(self.words, probabilities)

    def sample(self, *, seed: int | None = None) -> str:
        if seed is not None:
            check_whole("seed", seed)
        return self.words[np.random.default_rng(seed).choice(len(self.words), p=self.probabilities)]


@dataclass(frozen=True)
class Chain:
    """Each word with its probability given the words before it."""

    words: tuple[str, ...]
    factors: tuple[float, ...]

    def __post_init__(self) -> None:
        if not self.words:
            raise BayesError("There is no word in that. Type a word, or leave the box empty.")

    def __add__(self, following: "Chain") -> "Chain":
        return Chain(self.words + following.words, self.factors + following.factors)

    @property
    def probability(self) -> Fraction:
        """The product of the factors. As a float, that of a long text would round to 0."""
        tops, bottoms = zip(*(factor.as_integer_ratio() for factor in self.factors), strict=True)
        return Fraction(math.prod(tops), math.prod(bottoms))


class Model(Protocol):
    def predict(self, prompt: str) -> Prediction:
        """P(word | prompt), for every word."""

    def chain(self, text: str, after: str = "") -> Chain:
        """P(text | after), a factor per word."""

    def extend(self, prompt: str, word: str) -> str:
        """`prompt`, followed by one of the model's own words."""

    def as_next(self, prompt: str, typed: str) -> str:
        """A typed word as the model would meet it after `prompt`."""
