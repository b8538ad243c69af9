"""The table of costs, whose cells can be typed into as losses or as gains."""

from dataclasses import dataclass
from typing import Any

from bayes_core.checks import Number
from bayes_core.formats import number
from pages.shared.markup import Markup, text_box
from pages.shared.sliders import Slider

LARGEST_COST = 1e9


@dataclass(eq=False)
class Cost(Slider):
    """A loss, which a link and the slider give as it is. A cell that reads as a gain has the opposite sign."""

    def limits(self, page: Any) -> tuple[float, float]:
        return -LARGEST_COST, LARGEST_COST

    def edit(self, value: float, part: str, text: str, page: Any) -> float:
        return 0 - self.read(text, page) if part == "gain" else super().edit(value, part, text, page)

    def cell(self, value: float, reading: str, label: str) -> Markup:
        return text_box(
            self.name,
            data_part=reading,
            value=self.display(-value if reading == "gain" else value),
            aria_label=f"{label}: {reading}",
        )


def costs_or_earns(loss: Number) -> str:
    return f"earns {number(-loss, 7)}" if loss < 0 else f"costs {number(loss, 7)}"
