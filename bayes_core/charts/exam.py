"""Pictures of the exam tickets."""

from collections.abc import Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.exam import Places
from bayes_core.formats import counted, percent, ratio
from bayes_core.rule import Update

_NARROWEST_LABELLED = 0.06
_MOST_BARS_APART = 100


def places(result: Places, yours: int) -> Chart:
    """Each place's share of easy tickets, against the band that chance allows."""
    shares, exact, (low, high) = result.shares, float(result.exact), result.band
    numbers, ends = np.arange(1, len(shares) + 1), [0.4, len(shares) + 0.6]
    bars = {"type": "bar", "width": 0.75 if len(shares) <= _MOST_BARS_APART else 1, "showlegend": False}
    named = {result.luckiest: "Luckiest", yours: "You, the luckiest" if yours == result.luckiest else "You"}
    # Two labels at two heights, so that neighbours do not collide.
    heights = [max(shares.max(), high) + lift for lift in (0.04, 0.12)][: len(named)]
    return Chart(
        f"Easy tickets by place in {counted(result.exams, 'exam')}, from {percent(shares.min())} to "
        f"{percent(shares.max())}. Chance keeps at least 95% of places from {percent(low)} to {percent(high)}.",
        [
            {**bars, "x": numbers, "y": shares, "marker": {"color": style.faded(style.SLATE, 0.5)}},
            {**bars, "x": [yours], "y": [shares[yours - 1]], "marker": {"color": style.POSTERIOR}},
            style.area(
                [*ends, *ends[::-1]],
                [low, low, high, high],
                style.faded(style.POSTERIOR, 0.16),
                name="What chance allows, 19 times in 20",
            ),
            style.line(ends, [exact, exact], style.INK, 1.5, "dash", name=f"Exact: {ratio(result.exact)}"),
            style.line(
                *style.path([(n, shares[n - 1]), (n, top)] for n, top in zip(named, heights, strict=True)),
                style.MUTED,
                1,
                showlegend=False,
            ),
            style.labels(
                list(named),
                heights,
                [f"<b>{name}: {percent(shares[n - 1])}</b>" for n, name in named.items()],
                [style.POSTERIOR if n == yours else style.INK for n in named],
                position=["top left" if n > len(shares) / 2 else "top right" for n in named],
            ),
        ],
        xaxis=style.axis(
            "Place in the queue", (ends[0], ends[1]), showgrid=False, dtick=1 if len(shares) < 13 else None
        ),
        yaxis=style.axis(
            f"Easy tickets in {counted(result.exams, 'exam')}",
            (0, 1.2 if max(heights) > 0.92 else 1),
            tickformat=".0%",
            tickvals=np.linspace(0, 1, 6),
        ),
        barmode="overlay",
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def total_probability(table: Update, possible: Sequence[int], left: int, seen: int | None = None) -> Chart:
    """One column for each number of easy tickets gone: as wide as it is likely, as tall as the chance it leaves.

    `left` is the number of tickets on the table, and `seen` is the column to pick out.
    """
    widths, heights = np.array(table.prior, dtype=float), np.array(table.likelihood, dtype=float)
    middles, total = widths.cumsum() - widths / 2, float(table.evidence)
    labelled = np.flatnonzero(widths >= _NARROWEST_LABELLED).tolist()
    colours = [style.faded(style.LIKELIHOOD, 0.75 if gone == seen else 0.3) for gone in possible]
    # A label goes on the far side of its column's top from the dashed line, where there is room.
    sides = ["top center" if heights[i] >= total or heights[i] < 0.08 else "bottom center" for i in labelled]
    return Chart(
        f"The chance of an easy ticket after {possible[0]} to {possible[-1]} have gone, from "
        f"{percent(table.likelihood[0])} to {percent(table.likelihood[-1])}. On average it is {ratio(table.evidence)}.",
        [
            {
                "type": "bar",
                "x": middles,
                "y": heights,
                "width": widths,
                "marker": {"color": colours, "line": {"color": style.LIKELIHOOD, "width": 1}},
                "name": "Chance in each case",
            },
            style.line([0, 1], [total] * 2, style.POSTERIOR, 2.5, "dash", name=f"Total area: {ratio(table.evidence)}"),
            style.labels(
                middles[labelled],
                heights[labelled],
                [f"<b>{table.likelihood[i] * left}/{left}</b>" for i in labelled],
                size=13,
                position=sides,
            ),
        ],
        xaxis=style.axis(
            "Easy tickets gone before your turn, and how often (width)",
            (0, 1),
            showgrid=False,
            tickangle=0,
            tickvals=middles[labelled],
            ticktext=[f"<b>{possible[i]}</b><br>{widths[i]:.0%}" for i in labelled],
        ),
        yaxis=style.axis("Your chance of an easy ticket", (0, 1.08), tickformat=".0%"),
        margin={"l": 60, "r": 20, "t": 30, "b": 66},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )
