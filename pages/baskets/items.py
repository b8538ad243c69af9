"""The control that picks one side of a rule."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bayes_core import association
from bayes_core.charts.baskets import spell
from bayes_core.checks import BayesError
from bayes_core.typed import quoted
from pages.shared.controls import Control
from pages.shared.markup import Markup, button, join, tag, text_box

MOST_ITEMS = 10
_MOST_SUGGESTED = 500
_SUGGESTIONS = "bl-item-names"
Side = tuple[str, ...]


@dataclass(eq=False)
class Items(Control[Side]):
    """A few items from the page's `baskets`. A link writes them as a line of CSV."""

    baskets: Callable[[Any], association.Baskets | None]

    def read(self, text: str, page: Any) -> Side:
        try:
            names = [name for row in csv.reader(io.StringIO(text), skipinitialspace=True) for name in row if name]
        except csv.Error:
            raise BayesError(f"{quoted(text)} is not a list of items with commas between them.") from None
        return self._matched(names, page)

    def write(self, value: Side) -> str:
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")

    def edit(self, value: Side, part: str, text: str, page: Any) -> Side:
        if part == "remove":
            return tuple(item for item in value if item != text)
        if part == "add":
            return self._matched([*value, text], page) if text.strip() else value
        return self.read(text, page)

    def widget(self, value: Side, page: Any) -> Markup:
        chips = (
            button([spell([item], 30), " ×"], [(self.name, "remove", item)], aria_label=f"Remove {item}")
            for item in value
        )
        box = text_box(
            self.name,
            list=_SUGGESTIONS,
            data_part="add",
            data_key="add",
            placeholder="Add an item" if value else "Type or pick an item",
            aria_label=f"{self.label}: add an item",
        )
        return join(self.heading, tag("div", tag("div", chips, class_="bl-chips"), box, class_="bl-items"))

    def extremes(self, page: Any) -> Sequence[Side]:
        baskets = self.baskets(page)
        if baskets is None:
            return [()]
        ranked = baskets.commonest(len(baskets.items))
        return [(), (ranked[0],), (ranked[-1],), tuple(sorted(ranked[:MOST_ITEMS]))]

    def _matched(self, names: Sequence[str], page: Any) -> Side:
        baskets = self.baskets(page)
        if len(set(names)) > MOST_ITEMS:
            raise BayesError(f"One side of a rule may hold {MOST_ITEMS} items at most.")
        return tuple(sorted({_match(name, baskets) for name in set(names)})) if baskets else ()


def suggestions(baskets: association.Baskets) -> Markup:
    """The list that drops down from both boxes. A rarer item can still be typed."""
    options = (tag("option", value=item) for item in sorted(baskets.commonest(_MOST_SUGGESTED)))
    return tag("datalist", options, id=_SUGGESTIONS)


@cache
def grocery_suggestions() -> Markup:
    return suggestions(association.groceries())


def _match(typed: str, baskets: association.Baskets) -> str:
    """The item of that name, or else the only one that contains it."""
    if typed in baskets.columns:
        return typed
    part = typed.strip().casefold()
    containing = [item for item in baskets.items if part in item.casefold()]
    found = [item for item in containing if item.casefold() == part] or containing
    if not found:
        raise BayesError(f"No basket holds {quoted(typed)}.")
    if len(found) > 1:
        listed = " or ".join(map(quoted, found[:3])) + ", among others" * (len(found) > 3)
        raise BayesError(f"{quoted(typed)} could be {listed}.")
    return found[0]
