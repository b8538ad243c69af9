"""The visitor's own baskets, which live in their memory alone."""

from functools import lru_cache, partial
from typing import Any, BinaryIO

from bayes_core import association, files
from bayes_core.checks import BayesError
from bayes_core.files.rows import Progress
from bayes_core.formats import counted
from pages.baskets.items import Items, Side, suggestions
from pages.baskets.rule_table import search_or_refusal

_NOT_CHOSEN = ("",)


class OwnBaskets:
    """A file's baskets, with what is worked out from them once: a first rule to show, and the latest search."""

    def __init__(
        self, source: BinaryIO, layout: str | None = None, sheet: str | None = None, progress: Progress | None = None
    ) -> None:
        file = files.read_baskets(source, layout=layout, sheet=sheet, progress=progress)
        if len(file.items) < 2:
            raise BayesError("A rule needs two different items, and these baskets have only one.")
        self.layout, self.sheet, self.sheets = file.layout, file.sheet, file.sheets
        self.baskets = baskets = association.Baskets.from_positions(file.items, file.sold, file.bounds)
        size = f"Read {counted(len(baskets), 'basket')} and {counted(len(baskets.items), 'item')}."
        self.summary = " ".join([size, *file.notes])
        self.suggestions = suggestions(baskets)
        self.search = lru_cache(maxsize=1)(partial(search_or_refusal, baskets))
        y, runner_up = baskets.commonest(2)
        self.first_rule = (next(iter(association.companions(baskets, [y], 1)), runner_up),), (y,)


class OwnItems(Items):
    """One side of a rule about the visitor's baskets. With a file that lacks its items, it starts afresh."""

    def __init__(self, label: str, side: int) -> None:
        super().__init__(label, _NOT_CHOSEN, lambda page: page.own and page.own.baskets, in_link=False)
        self.side = side

    def constrain(self, value: Side, page: Any) -> Side:
        own: OwnBaskets | None = page.own
        if own is None:
            return _NOT_CHOSEN
        return value if all(item in own.baskets.columns for item in value) else own.first_rule[self.side]
