"""The mined rules: the search, its download, and a table whose headings sort and whose rules become X and Y."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial

from bayes_core import association, files
from bayes_core.charts.baskets import spell, spell_lift
from bayes_core.checks import BayesError
from bayes_core.formats import count, percent
from pages.baskets.items import Side
from pages.shared.markup import Markup, join, note, table, tag
from pages.shared.page import Page, Settings

ROWS = 10
ORDERS = {sign + measure: measure for measure in association.MEASURES for sign in ("", "-")}
_few_at_once = threading.Semaphore(4)  # A search can take tens of megabytes, and a whole class may ask together.


def search_or_refusal(
    baskets: association.Baskets, support: float, confidence: float, size: int
) -> association.Rules | str:
    """A refusal is returned, not raised, so that a cache keeps it too: it is the costliest outcome."""
    try:
        with _few_at_once:
            return association.search(baskets, support, confidence, size)
    except BayesError as error:
        return str(error)


# For the groceries only. A visitor's baskets have a cache of their own, which leaves with them.
search_shared = lru_cache(maxsize=4)(search_or_refusal)


def rule_table(
    page: Page, rules: association.Rules, order: str, skipped: int, choosing: Callable[[Side, Side], Settings]
) -> Markup:
    """`order` is a measure, highest first, or with a minus sign, lowest first."""
    if not len(rules):
        return note("No rule has that much support and confidence. Lower either minimum.")
    skipped = min(skipped, (len(rules) - 1) // ROWS * ROWS)
    entries = rules.ranked(ORDERS[order], descending=order in association.MEASURES, first=skipped + ROWS)[skipped:]
    rows = (
        [
            page.button_to_set(f"{spell(x)} → {spell(y)}", choosing(tuple(x), tuple(y)), class_="bl-plain"),
            percent(rules.support[entry]),
            percent(rules.confidence[entry]),
            spell_lift(rules.lift[entry]),
        ]
        for entry, (x, y) in zip(entries, rules.sides(entries).T, strict=True)
    )
    header = ["Rule (click to examine it)", *(_heading(page, measure, order) for measure in association.MEASURES)]
    last = skipped + len(entries)
    turning = (
        page.button_to_set("Previous", {"skipped": max(0, skipped - ROWS)}, disabled=not skipped),
        page.button_to_set("Next", {"skipped": last}, disabled=last == len(rules)),
        tag("small", f"{count(skipped + 1)} to {count(last)} of {count(len(rules))}. Download them all below."),
    )
    return join(tag("div", table("Rules", header, rows), class_="bl-rules"), tag("div", turning, class_="bl-row"))


def as_csv(rules: association.Rules, order: str) -> bytes:
    frame = rules.frame(ORDERS[order], descending=order in association.MEASURES)
    names = {side: frame[side].map(cache(partial(spell, longest=None))) for side in ("antecedent", "consequent")}
    return files.to_csv(frame.assign(**names))


def _heading(page: Page, measure: str, order: str) -> Markup:
    arrow, state = {measure: (" ↓", ", highest first"), f"-{measure}": (" ↑", ", lowest first")}.get(order, ("", ""))
    return page.button_to_set(
        measure.capitalize() + arrow,
        {"order": f"-{measure}" if order == measure else measure, "skipped": 0},
        class_="bl-plain",
        aria_label=f"{measure.capitalize()}{state}: click to sort",
    )
