"""Sliders that suit data on any scale."""

import math
from collections.abc import Sequence
from typing import Any

from bayes_core.estimation import FLAT
from pages.shared.sliders import Slider


class Spread(Slider):
    """A standard deviation whose last stop is a flat prior."""

    def display(self, value: float) -> str:
        return "flat" if value == FLAT else super().display(value)

    def read(self, text: str, page: Any) -> float:
        return FLAT if text.strip().lower() in ("flat", "inf", "∞") else super().read(text, page)

    def write(self, value: float) -> str:
        return "flat" if value == FLAT else super().write(value)


class NearTheData(Slider):
    """Its thumb moves over the page's `usual_span`, which is where the data lie."""

    def reachable(self, page: Any) -> Sequence[float]:
        (low, high), (least, most) = page.normal.usual_span, self.limits(page)
        power = math.floor(math.log10((high - low) / 40))
        steps = range(round(low / 10**power), round(high / 10**power) + 1)
        return [min(max(float(f"{step}e{power}"), least), most) for step in steps]
