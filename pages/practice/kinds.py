"""The list of kinds, which both chooses what to practise and shows the tally."""

from collections.abc import Sequence
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.practice import KINDS
from bayes_core.typed import quoted
from pages.practice.progress import Progress
from pages.shared.controls import Control
from pages.shared.markup import Markup, button, join, tag


class Kinds(Control[tuple[str, ...]]):
    """None chosen means all. A link writes `all`, or the kinds with `_` between them."""

    def read(self, text: str, page: Any) -> tuple[str, ...]:
        named = [] if text == "all" else text.split("_")
        if unknown := [kind for kind in named if kind not in KINDS]:
            raise BayesError(f"{quoted(unknown[0])} is not one of all, {', '.join(KINDS)}.")
        return tuple(kind for kind in KINDS if kind in named)

    def write(self, value: tuple[str, ...]) -> str:
        return "_".join(value) or "all"

    def edit(self, value: tuple[str, ...], part: str, text: str, page: Any) -> tuple[str, ...]:
        named = self.read(text, page)
        return tuple(kind for kind in KINDS if (kind in value) != (kind in named)) if part == "flip" else named

    def widget(self, value: tuple[str, ...], page: Any) -> Markup:
        every = button("All kinds", [(self.name, "", "all")], aria_pressed=str(not value).lower(), disabled=page.fixed)
        each = (
            button(
                [tag("span", kind.label), " ", _score(page.progress, name)],
                [(self.name, "flip", name)],
                aria_pressed=str(name in value).lower(),
                disabled=page.fixed,
            )
            for name, kind in KINDS.items()
        )
        return join(self.heading, tag("div", every, each, class_="bl-kinds", role="group", aria_label=self.label))

    def extremes(self, page: Any) -> Sequence[tuple[str, ...]]:
        return [(), tuple(KINDS), *((kind,) for kind in KINDS)]


def _score(progress: Progress, kind: str) -> Markup | None:
    if not progress.tried[kind]:
        return None
    flag = progress.needs_work(kind) and [tag("mark", "needs work"), " "]
    return tag("span", flag, f"{progress.right[kind]}/{progress.tried[kind]}")
