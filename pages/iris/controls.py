"""The controls of the two iris lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.formats import number, percent
from bayes_core.iris import MEASUREMENTS, SPECIES
from bayes_core.iris.flowers import LARGEST, SMALLEST, TEST_SHARES, USUAL_SEED, USUAL_TEST_SHARE
from bayes_core.iris.naming import scaled
from bayes_core.typed import quoted, read_number
from pages.shared.controls import Control
from pages.shared.markup import Markup, button, join, tag, text_box
from pages.shared.sliders import Count, OptionalSlider, Probability, linear

Weights = tuple[float, ...] | None

NAMES = tuple(name.replace(" ", "_") for name in MEASUREMENTS)
TEST_SHARE = Probability("Test share", USUAL_TEST_SHARE, linear(*TEST_SHARES, 0.05), hint="held out from training")
SEED = Count("Split seed", USUAL_SEED, linear(0, 199), high=1_000_000, hint="picks which are held out")

_PER_CENT = 100


@dataclass(eq=False)
class Size(OptionalSlider):
    """A measurement in cm. The box takes far more than the slider, so that millimetres can be typed and recognised."""

    def __post_init__(self) -> None:
        self.low, self.high, self.unit = SMALLEST, LARGEST, "cm"

    def widget(self, value: float | None, page: Any) -> Markup:
        # A size that is left out and filled in again comes back as it was.
        last = page.memory[self.name] = value or page.memory.get(self.name, self.default)
        edit = [(self.name, "", self.write(last if value is None else None))]
        label = f"{'Fill in' if value is None else 'Leave out'} the {self.label.lower()}"
        flip = button("+" if value is None else "×", edit, aria_label=label, title=label, class_="bl-leave-out")
        return tag("div", super().widget(value, page), flip, class_="bl-size")


class Priors(Control[Weights]):
    """A weight for each species, or None for their shares in training. The page supplies `shares`."""

    def read(self, text: str, page: Any) -> Weights:
        return self.checked([float(read_number(part)) for part in text.split(",")]) if text.strip() else None

    def write(self, value: Weights) -> str:
        return ",".join(map(str, value or ()))

    def edit(self, value: Weights, part: str, text: str, page: Any) -> Weights:
        if part not in SPECIES:
            return self.read(text, page)
        weights = list(value or (round(share, 4) for share in page.shares))
        # The box is marked %, so a bare number is a percentage.
        typed = read_number(text) / (1 if any(sign in text for sign in ("%", "/", " in ")) else _PER_CENT)
        if not 0 <= typed <= 1:
            raise BayesError(f"{quoted(text)} is not from 0% to 100%.")
        weights[SPECIES.index(part)] = float(typed)
        return self.checked(weights)

    @staticmethod
    def checked(weights: Sequence[float]) -> Weights:
        shares = scaled(weights)
        return tuple(shares if max(weights) > 1 else weights)

    def widget(self, value: Weights, page: Any) -> Markup:
        boxes = (
            tag(
                "label",
                tag("small", name),
                tag("span", self.box(name, weight), "%", class_="bl-box"),
            )
            for name, weight in zip(SPECIES, value or page.shares, strict=True)
        )
        presets = (
            button(label, [(self.name, "", self.write(weights))], aria_pressed=str(value == weights).lower())
            for label, weights in (("As in training", None), ("Equal", (1 / 3,) * 3))
        )
        used = [percent(share) for share in scaled(value)] if value else []
        rescaled = used != [percent(weight) for weight in value or ()]
        return join(
            tag("div", self.heading, tag("div", presets, class_="bl-chips"), class_="bl-priors-heading"),
            tag("div", boxes, class_="bl-priors", role="group", aria_label=self.label),
            tag("small", f"Scaled to add up: {', '.join(used)}.") if rescaled else None,
        )

    def box(self, species: str, weight: float) -> Markup:
        shown = number(weight * _PER_CENT).replace(",", "")
        return text_box(self.name, data_part=species, value=shown)

    def extremes(self, page: Any) -> Sequence[Weights]:
        return None, (1.0, 0.0, 0.0), (0.0, 1.0, 1.0), (1.0, 1e-99, 1e-99)
