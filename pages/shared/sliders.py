"""Sliders, each with a box for typing an exact value."""

import math
import secrets
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, TypeVar

from bayes_core.checks import BayesError
from bayes_core.formats import number
from bayes_core.typed import exact, quoted, read_number
from pages.shared.controls import Control
from pages.shared.markup import Markup, tag, text_box

N = TypeVar("N", bound=float | None)
_MOST_SEEDS = 1_000_000
Limit = float | Callable[[Any], float] | None


def linear(low: float, high: float, step: float = 1) -> tuple[float, ...]:
    return tuple(round(low + index * step, 10) for index in range(round((high - low) / step) + 1))


def logarithmic(low: float, high: float) -> tuple[float, ...]:
    """Round numbers that are about evenly spaced on a log scale, twenty to each tenfold."""
    leading = (1, 1.1, 1.2, 1.4, 1.5, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    stops = (float(f"{digits}e{power}") for power in powers for digits in leading)
    return (low, *(stop for stop in stops if low < stop < high), high)


@dataclass(eq=False)
class _Slider(Control[N]):
    """The thumb moves over `stops`; the box takes anything from `low` to `high`, by default the first and last stop.

    Without `live`, the page follows on release instead of during the drag. That, or a limit, may depend on the page.
    """

    stops: Sequence[float]
    _: KW_ONLY
    low: Limit = None
    high: Limit = None
    unit: str = ""
    live: bool | Callable[[Any], bool] = True

    def limits(self, page: Any) -> tuple[float, float]:
        low, high = (limit(page) if callable(limit) else limit for limit in (self.low, self.high))
        return self.stops[0] if low is None else low, self.stops[-1] if high is None else high

    def cast(self, value: float | Fraction) -> Any:
        return float(value)

    def display(self, value: float) -> str:
        # Without thousands separators, so that what the box shows can be typed back.
        return number(value, digits=7).replace(",", "")

    def typed(self, text: str) -> Fraction:
        return read_number(text.strip().removesuffix(self.unit))

    def read(self, text: str, page: Any) -> N:
        value, (low, high) = self.typed(text), self.limits(page)
        if not low <= float(value) <= high:
            raise BayesError(f"{quoted(text)} is not from {self.display(low)} to {self.display(high)}.")
        checked: N = self.cast(value)
        return checked

    def write(self, value: N) -> str:
        return "" if value is None else str(value).removesuffix(".0")

    def edit(self, value: N, part: str, text: str, page: Any) -> N:
        if part != "thumb":
            return self.read(text, page)
        stops = self.reachable(page)
        moved: N = self.cast(stops[min(max(int(read_number(text)), 0), len(stops) - 1)])
        return moved

    def constrain(self, value: N, page: Any) -> N:
        low, high = self.limits(page)
        return value if value is None else self.cast(min(max(float(value), low), high))

    def reachable(self, page: Any) -> Sequence[float]:
        """The stops within the limits. A limit that cuts the stops short becomes a stop itself."""
        low, high = self.limits(page)
        first, last = max(low, self.stops[0]), min(high, self.stops[-1])
        if first >= last:
            return (min(first, high),)
        return first, *self.stops[bisect_right(self.stops, first) : bisect_left(self.stops, last)], last

    def widget(self, value: N, page: Any) -> Markup:
        stops = self.reachable(page)
        last = len(stops) - 1
        position = last // 2 if value is None else min(bisect_left(stops, value), last)
        shown = "" if value is None else self.display(value)
        box = text_box(
            self.name,
            value=shown,
            placeholder="blank" if value is None else None,
            aria_label=f"{self.label}, exact value",
            spellcheck="false",
        )
        thumb = tag(
            "input",
            type="range",
            name=self.name,
            data_part="thumb",
            data_live=self.live(page) if callable(self.live) else self.live,
            data_blank=value is None,
            min=0,
            max=last,
            value=position,
            aria_label=self.label,
            aria_valuetext=f"{shown} {self.unit}".strip() if shown else "blank",
        )
        return tag("div", self.heading, tag("span", box, self.unit, class_="bl-box"), thumb, class_="bl-slider")

    def extremes(self, page: Any) -> Sequence[N]:
        stops = self.reachable(page)
        return [self.cast(value) for value in sorted({*self.limits(page), stops[0], stops[-1]})]


class Slider(_Slider[float]):
    """Any number."""


class OptionalSlider(_Slider[float | None]):
    """A number that may be left blank."""

    def read(self, text: str, page: Any) -> float | None:
        return super().read(text, page) if text.strip() else None

    def extremes(self, page: Any) -> Sequence[float | None]:
        return [None, *super().extremes(page)]


@dataclass(eq=False)
class Count(_Slider[int]):
    """A whole number."""

    def __post_init__(self) -> None:
        self.stops = sorted({round(stop) for stop in self.stops})

    def cast(self, value: float | Fraction) -> int:
        return round(value)

    def display(self, value: float) -> str:
        return f"{round(value):,}"

    def typed(self, text: str) -> Fraction:
        value = read_number(text.strip().removesuffix(self.unit), whole=True)
        if value.denominator != 1:
            raise BayesError(f"{quoted(text)} is not a whole number.")
        return value


@dataclass(eq=False)
class Seed(Count):
    """It is in the link, so that the link reproduces whatever chance did."""

    label: str = "Seed"
    default: int = 1
    stops: Sequence[float] = (0, _MOST_SEEDS)

    @staticmethod
    def other_than(seed: int) -> int:
        return (seed + 1 + secrets.randbelow(_MOST_SEEDS - 1)) % _MOST_SEEDS


@dataclass(eq=False)
class Probability(_Slider[float]):
    """From 0 to 1, shown as a percentage."""

    stops: Sequence[float] = linear(0, 1, 0.01)

    def display(self, value: float) -> str:
        # A setting is shown in full, since rounding it would make the answer beside it look wrong.
        fraction = exact(value)
        in_full = number(fraction * 100, digits=15)
        return f"{in_full}%" if len(in_full) < 13 or fraction.denominator > 10**7 else str(fraction)

    def read(self, text: str, page: Any) -> float:
        if "%" not in text and 1 < self.typed(text) <= 100:
            raise BayesError(f"{quoted(text)} is more than 1. For a percentage, add the % sign.")
        return super().read(text, page)
