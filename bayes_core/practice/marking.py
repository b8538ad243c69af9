"""A practice problem, and how an answer to it is marked: ordinary rounding passes and a wrong method does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayes_core.checks import BayesError, Number
from bayes_core.formats import number, percent, ratio
from bayes_core.guessing import Quiz
from bayes_core.typed import exact, read_number

# From this N up, "1 in N" with N rounded is as near as ordinary rounding.
_SMALLEST_ONE_IN = 8
# Nearer to 0 or 1 than this, a whole percentage would say too little.
_LEAST_PROBABILITY = Fraction(3, 100)


@dataclass(frozen=True)
class Mark:
    right: bool
    message: str


@dataclass(frozen=True)
class Problem:
    """The answer is a probability, unless there is a `unit`, which is "" for a plain number.

    `mistakes` maps what is wrong with a method to the value it gives. The page `lesson`, opened with `settings`,
    shows the same numbers.
    """

    question: str
    answer: Number
    mistakes: Mapping[str, Number]
    hint: str
    solution: Sequence[str]
    lesson: str
    settings: Mapping[str, object]
    unit: str | None = None

    @property
    def how_to_answer(self) -> str:
        if self.unit is None:
            return "Type it as 25%, 0.25, 1/4 or 1 in 4. The nearest 1% will do."
        return "Type a number or a fraction. Three significant figures will do."

    @property
    def written_answer(self) -> str:
        return f"{ratio(self.answer)} = " * (self.unit is None) + self.show(self.answer)

    def show(self, value: Number) -> str:
        return percent(value) if self.unit is None else f"{number(value)} {self.unit}".strip()

    def mark(self, text: str) -> Mark:
        """Raises `BayesError` for text that cannot be marked either way."""
        given = self._read(text)
        if self._passes_for(given, self.answer):
            return Mark(True, "Right.")
        direction = "Too high" if given > self.answer else "Too low"
        if named := [name for name, value in self.mistakes.items() if self._passes_for(given, value)]:
            return Mark(False, f"{direction}: {'; or '.join(named)}.")
        if self._is_too_rough(given):
            raise BayesError(f"That is rounded too far to mark. {self.how_to_answer}")
        return Mark(False, f"{direction}, and not by one of the usual mistakes. Check each step.")

    def is_fair(self) -> bool:
        """Whether every usual mistake, however it is rounded, is told apart from the answer."""
        if self.unit is None and not _LEAST_PROBABILITY <= self.answer <= 1 - _LEAST_PROBABILITY:
            return False
        return not any(
            abs(exact(wrong) - exact(self.answer)) <= self._step(self.answer)
            or any(self._passes_for(given, self.answer) for given in self._roundings(wrong))
            for wrong in self.mistakes.values()
        )

    def _read(self, text: str) -> Fraction:
        if not text.strip():
            raise BayesError("Type an answer first.")
        if self.unit is None:
            return exact(Quiz(self.question, self.answer).read(text))
        return read_number(text.strip().removesuffix(self.unit))

    def _step(self, value: Number) -> Fraction:
        """The coarsest rounding that passes: to a whole percentage, or to two figures but no further than units."""
        if self.unit is None or -1 < value < 1:
            return Fraction(1, 100)
        return Fraction(1, 10 if -10 < value < 10 else 1)

    def _roundings(self, value: Number) -> set[Fraction]:
        precise = exact(value)
        found = {precise}.union(*(_rounded(precise, self._step(value) / finer) for finer in (1, 10, 100)))
        if self.unit is None and precise:
            found |= {1 / n for n in _rounded(1 / precise, Fraction(1)) if n >= _SMALLEST_ONE_IN}
        return found

    def _passes_for(self, given: Fraction, value: Number) -> bool:
        # The slack lets through digits that were cut off, or rounded along the way.
        slack = min(self._step(value) / 4, abs(exact(value)) / 100)
        return abs(given - exact(value)) <= slack or given in self._roundings(value)

    def _is_too_rough(self, given: Fraction) -> bool:
        answer = exact(self.answer)
        one_in = self.unit is None and given > 0 and 1 / given in _rounded(1 / answer, Fraction(1))
        nearby = abs(given - answer) <= abs(answer) / 10
        return nearby and (one_in or given in _rounded(answer, 10 * self._step(answer)))


def _rounded(value: Fraction, step: Fraction) -> set[Fraction]:
    """The nearest multiple of `step`; from halfway, either neighbour."""
    below = value // step * step
    return {near for near in (below, below + step) if 2 * abs(near - value) <= step}
