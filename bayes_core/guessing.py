"""Guesses at a lesson's answer, and the recognisable mistake behind a wrong one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bayes_core.checks import BayesError, Number
from bayes_core.formats import number, percent
from bayes_core.typed import quoted, read_number

# How far off a guess may be, as a share of the value's distance from the nearer end of the scale.
_CLOSE = 0.12
_ALWAYS_CLOSE = 1e-6


@dataclass(frozen=True)
class Quiz:
    """A question with a number for its answer: a probability, or with `span`, a quantity within that range.

    `mistakes` maps what is wrong with a method, as in "that leaves out the base rate", to the value it gives.
    """

    prompt: str
    truth: Number
    mistakes: Mapping[str, Number] = field(default_factory=dict)
    span: tuple[float, float] | None = None

    @property
    def hint(self) -> str:
        return "Type a number." if self.span else "Type it as 25%, 0.25, 1/4 or 1 in 4."

    def show(self, value: Number) -> str:
        return number(value) if self.span else percent(value)

    def read(self, text: str) -> float:
        """A typed guess. For a probability, a bare number above 1 can only be a percentage."""
        if not text.strip():
            raise BayesError("Type a guess first.")
        value = read_number(text)
        if self.span:
            return float(value)
        if value > 1 and text.strip().replace(",", "").replace(".", "").isdigit():
            value /= 100
        if not 0 <= value <= 1:
            raise BayesError(f"{quoted(text)} is not a probability: give one from 0% to 100%.")
        return float(value)

    def is_close(self, guess: Number, value: Number) -> bool:
        return abs(float(guess - value)) <= self._leeway(value)

    def distinct_mistakes(self) -> dict[str, Number]:
        """Without those that happen to give the right answer here, or as good as."""
        same = self._leeway(self.truth) / 6
        return {name: value for name, value in self.mistakes.items() if abs(float(value - self.truth)) > same}

    def is_good(self, guess: float) -> bool:
        """Close to the answer, and no closer to a mistake."""
        error = abs(float(guess - self.truth))
        return self.is_close(guess, self.truth) and all(
            error <= abs(float(guess - value)) for value in self.distinct_mistakes().values()
        )

    def verdict(self, guess: float) -> str:
        """
        >>> quiz = Quiz("Sick?", 0.0902, {"that leaves out the base rate": 0.99})
        >>> quiz.verdict(0.1), quiz.verdict(0.99), quiz.verdict(0.5)
        ('Close: well judged.', 'Too high. 99%: that leaves out the base rate.', 'Too high.')
        """
        if self.is_good(guess):
            return "Close: well judged."
        near = {name: value for name, value in self.distinct_mistakes().items() if self.is_close(guess, value)}
        nearest = min(near.values(), key=lambda value: abs(value - guess), default=None)
        direction = "Too high." if guess > self.truth else "Too low."
        if nearest is None:
            return direction
        names = [name for name, value in near.items() if self.show(value) == self.show(nearest)]
        return f"{direction} {self.show(nearest)}: {'; or '.join(names)}."

    def _leeway(self, value: Number) -> float:
        if self.span:
            return (self.span[1] - self.span[0]) / 50
        return max(_CLOSE * float(min(value, 1 - value)), _ALWAYS_CLOSE)
