"""Pictures of association rules."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from bayes_core.association import Rule, Rules, Shuffles
from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import Number
from bayes_core.formats import count, counted, number, percent
from bayes_core.simulation import Counts

_LIFT_EDGES = (1.5, 3)
_LIFT_BANDS = (
    (f"Lift below {_LIFT_EDGES[0]}", style.SLATE, "x-thin-open"),
    (f"{_LIFT_EDGES[0]} to {_LIFT_EDGES[1]}", style.GREEN, "circle-open"),
    (f"{_LIFT_EDGES[1]} or more", style.PURPLE, "diamond"),
)
_COLUMNS, _ROWS = 36, 24
_MOST_BARS = 60


def spell(items: Collection[str], longest: int | None = 60) -> str:
    """
    >>> spell({"tea", "milk"}), spell({"tea", "milk"}, longest=7)
    ('milk + tea', 'milk +…')
    """
    text = " + ".join(sorted(map(str, items)))
    return text if longest is None or len(text) <= longest else text[: longest - 1].rstrip() + "…"


def spell_lift(lift: Number) -> str:
    return number(lift, digits=3)


def zoom(rule: Rule) -> Chart:
    """All the baskets as one bar, and below it those that hold X, stretched to the same width."""
    base, confidence = float(rule.base_rate), float(rule.confidence)
    left = float(rule.base_rate - rule.support)
    right = left + rule.with_x / rule.baskets
    above = f"All baskets: <b>{count(rule.with_y)} of {count(rule.baskets)}</b> with Y"
    below = f"Only those with X: <b>{count(rule.with_both)} of {count(rule.with_x)}</b> with Y"
    return Chart(
        f"Y is in {percent(rule.base_rate)} of all baskets, and in {percent(rule.confidence)} of those that hold X: "
        f"a lift of {spell_lift(rule.lift)}.",
        [
            style.area([left, right, 1, 0, left], [7.2, 7.2, 4.4, 4.4, 7.2], style.faded(style.LIKELIHOOD, 0.09)),
            style.area(*style.path([_box(0, 1, 7.2), _box(0, 1, 3)]), style.faded(style.MUTED, 0.13)),
            style.area(*style.path([_box(0, base, 7.2)]), style.PRIOR),
            style.area(*style.path([_box(left, base, 7.2), _box(0, confidence, 3)]), style.POSTERIOR),
            style.line(*style.path([_box(left, right, 7.2), _box(0, 1, 3)]), style.LIKELIHOOD, 2.5, cliponaxis=False),
            style.line([base, base], [7.2, 3], style.PRIOR, 1.5, "dot"),
            style.line([base, confidence], [1.3, 1.3], style.INK, 1.5),
            style.dots(
                [base, confidence],
                [1.3, 1.3],
                [style.PRIOR, style.INK],
                [7, 11],
                ["circle", "circle" if rule.lift == 1 else "triangle-right" if rule.lift > 1 else "triangle-left"],
            ),
            style.labels([0, 0], [9.2, 2.4], [above, below], size=16, position="middle right"),
            style.labels(
                [1, 1],
                [9.2, 2.4],
                [f"base rate <b>{percent(rule.base_rate)}</b>", f"confidence <b>{percent(rule.confidence)}</b>"],
                [style.PRIOR, style.POSTERIOR],
                16,
                "middle left",
            ),
            style.labels(
                np.clip([(base + confidence) / 2, 0.73 if base < 0.5 else 0.27], 0.1, 0.9),
                [0.6, 4.75],
                [f"lift <b>× {spell_lift(rule.lift)}</b>", f"zoom in on the {count(rule.with_x)} with X"],
                [style.INK, style.LIKELIHOOD],
                [16, 14],
            ),
        ],
        xaxis=style.bare_axis((-0.005, 1.005)),
        yaxis=style.bare_axis((0, 10.2)),
        margin={"l": 2, "r": 2, "t": 10, "b": 0},
    )


def companions(rules: Mapping[str, Rule]) -> Chart:
    """For each item, the step from its base rate to its confidence."""
    rows = list(range(len(rules)))
    bases, confidences = [rule.base_rate for rule in rules.values()], [rule.confidence for rule in rules.values()]
    steps = [[(float(rule.base_rate), row), (float(rule.confidence), row)] for row, rule in enumerate(rules.values())]
    lifts = [f"\u2003lift {spell_lift(rule.lift)}" for rule in rules.values()]
    names = [style.literal(spell([item], 24)) for item in rules]
    return Chart(
        "The items most often in a basket with X. "
        + "; ".join(
            f"{item}: {percent(rule.confidence)}, lift {spell_lift(rule.lift)}" for item, rule in rules.items()
        ),
        [
            style.line(*style.path(steps), style.faded(style.POSTERIOR, 0.35), 3, showlegend=False),
            style.dots(bases, rows, style.PRIOR, 11, "circle-open", name="All baskets"),
            style.dots(confidences, rows, style.POSTERIOR, 11, name="With X"),
            style.labels([max(step)[0] for step in steps], rows, lifts, position="middle right"),
        ],
        xaxis=style.axis("Share that hold the item", (0, 1.28), tickformat=".0%", tickvals=[0, 0.25, 0.5, 0.75, 1]),
        yaxis=style.axis("", (9.6, -0.6), tickvals=rows, ticktext=names, showgrid=False),
        margin={"l": 165, "r": 0, "t": 30, "b": 46},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def scatter(rules: Rules, min_support: float, min_confidence: float, chosen: Rule) -> Chart:
    """Confidence against support. Of the rules that would cover one another, one is drawn."""
    least = max(min_support, 1 / len(rules.baskets))
    left = min(-3, math.log10(least))
    bands = np.sum([rules.lift >= edge for edge in _LIFT_EDGES], axis=0, dtype=np.int8)
    columns = (np.log10(rules.support, dtype=np.float32) / left * _COLUMNS).astype(np.int8)
    cells = np.full((len(_LIFT_BANDS), _COLUMNS + 1, _ROWS + 1), len(rules))
    places = np.ravel_multi_index((bands, columns, (rules.confidence * _ROWS).astype(np.int8)), cells.shape)
    np.minimum.at(cells.ravel(), places, np.arange(len(rules)))  # The first rule in a cell is the shortest.
    here = [max(float(chosen.support), 10**left)], [chosen.confidence]
    ticks = [10.0**power for power in range(math.ceil(left), 1)]
    return Chart(
        f"A scatter of {counted(len(rules), 'rule')} by support and confidence, marked by lift.",
        [
            style.line([least, least, 1], [1, min_confidence, min_confidence], style.MUTED, 1, "dot", showlegend=False),
            *(_marks(rules, band[band < len(rules)], *look) for band, look in zip(cells, _LIFT_BANDS, strict=True)),
            style.dots(*here, style.POSTERIOR, 17, "star", name="Your rule", hoverinfo="skip"),
        ],
        xaxis=style.axis("Support", (left - 0.05, 0.05), type="log", tickvals=ticks, ticktext=[*map(percent, ticks)]),
        yaxis=style.axis("Confidence", (-0.03, 1.03), tickformat=".0%"),
        margin={"l": 60, "r": 20, "t": 30, "b": 46},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
        hovermode="closest",
    )


def shuffled(shuffles: Shuffles) -> Chart:
    """The lifts that chance alone gave, beside the real one."""
    rule, deals = shuffles.rule, shuffles.with_both
    width = int(np.ptp(deals)) // _MOST_BARS + 1
    heights = np.bincount((deals - deals.min()) // width)
    one_basket, top, lift = float(1 / rule.expected), int(heights.max()), float(rule.lift)
    lifts = (deals.min() + np.arange(len(heights)) * width + (width - 1) / 2) * one_basket
    end = 1.1 * max(lift, lifts[-1], 2)
    side = "top left" if lift > end / 2 else "top right"
    return Chart(
        f"A histogram of the lift after each shuffle, which averages {number(shuffles.mean_lift, 3)}. "
        f"The real lift is {spell_lift(lift)}.",
        [
            {"type": "bar", "x": lifts, "y": heights, "width": width * one_basket, "marker": {"color": style.PRIOR}},
            style.line([lift, lift], [0, 1.05 * top], style.POSTERIOR, 3),
            style.labels([lift], [1.05 * top], [f"<b>Real baskets: {spell_lift(lift)}</b>"], style.POSTERIOR, 15, side),
        ],
        xaxis=style.axis("Lift", (-one_basket * width / 2, end), showgrid=False),
        yaxis=style.axis("Shuffles", (0, 1.2 * top)),
    )


def _box(left: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return style.rectangle(left, right, bottom, bottom + 1.4)


def _marks(rules: Rules, entries: Counts, name: str, colour: str, symbol: str) -> style.Spec:
    return style.dots(
        rules.support[entries],
        rules.confidence[entries],
        colour,
        7,
        symbol,
        name=name,
        text=[style.literal(f"{spell(x)} → {spell(y)}") for x, y in rules.sides(entries).T],
        customdata=rules.lift[entries].round(2),
        hovertemplate="%{text}<br>lift %{customdata}<extra></extra>",
    )
