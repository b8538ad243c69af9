"""The control that says which measurements the classifier is given."""

from collections.abc import Sequence
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.iris import MEASUREMENTS
from bayes_core.typed import quoted
from pages.iris.controls import NAMES
from pages.shared.controls import Control
from pages.shared.markup import Markup, button, tag

# From a link's name for a measurement to the core's.
LABELS = dict(zip(NAMES, MEASUREMENTS, strict=True))


class Features(Control[tuple[str, ...]]):
    """One or more of the measurements, each switched by its own button."""

    def read(self, text: str, page: Any) -> tuple[str, ...]:
        chosen = {name.strip() for name in text.split(",")}
        if not chosen <= set(NAMES):
            raise BayesError(f"{quoted(text)} is not a list of: {', '.join(NAMES)}.")
        return tuple(name for name in NAMES if name in chosen)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def edit(self, value: tuple[str, ...], part: str, text: str, page: Any) -> tuple[str, ...]:
        if part != "flip":
            return self.read(text, page)
        if value == (text,):
            raise BayesError("Keep at least one measurement.")
        return self.read(",".join(set(value) ^ {text}), page)

    def widget(self, value: tuple[str, ...], page: Any) -> Markup:
        buttons = (
            button(
                f"{'✓ ' * (name in value)}{label}", [(self.name, "flip", name)], aria_pressed=str(name in value).lower()
            )
            for name, label in LABELS.items()
        )
        return self.heading + tag("div", buttons, class_="bl-features", role="group", aria_label=self.label)

    def extremes(self, page: Any) -> Sequence[tuple[str, ...]]:
        return NAMES, NAMES[1:2], NAMES[3:]
