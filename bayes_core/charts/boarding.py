"""Pictures of the drunk passenger's flight."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import Number
from bayes_core.formats import count, number, ratio
from bayes_core.rule import Floats

_MOST_DOTS = 120


def every_passenger(chances: Sequence[Number], you: int) -> Chart:
    """Each passenger's chance of their own seat, in boarding order."""
    seats = len(chances)
    order, heights = np.arange(1, seats + 1), np.array(chances, dtype=float)
    named = {1: "Drunk", seats: "Last", you: "You"}
    dotted = slice(1, None) if seats <= _MOST_DOTS else slice(-10, None)
    return Chart(
        f"Each passenger's chance of their own seat: {ratio(chances[0])} for the first, {ratio(chances[1])} for the "
        f"second and {ratio(chances[-1])} for the last.",
        [
            style.line(order[1:], heights[1:], style.faded(style.POSTERIOR, 0.5), 2),
            style.dots(order[dotted], heights[dotted], style.POSTERIOR, 6),
            style.dots([1, you], heights[[0, you - 1]], [style.PURPLE, style.POSTERIOR], 14, ["diamond", "circle"]),
            style.labels(
                list(named),
                [heights[passenger - 1] for passenger in named],
                [f"&nbsp; <b>{name}: {ratio(chances[passenger - 1])}</b> &nbsp;" for passenger, name in named.items()],
                [style.PURPLE if passenger == 1 else style.POSTERIOR for passenger in named],
                position=["top right", *("bottom left" if n > seats / 4 else "bottom right" for n in list(named)[1:])],
            ),
        ],
        xaxis=style.axis(
            "Passenger, in boarding order",
            (1 - seats * 0.03, seats * 1.03),
            showgrid=False,
            dtick=1 if seats < 13 else None,
        ),
        yaxis=style.axis("Chance of their own seat", (-0.04, 1.04), tickformat=".0%"),
    )


def misplaced(expected: Floats, seats: int) -> Chart:
    """The expected number in a wrong seat, which `expected` gives for 2 seats and up."""
    most, here = len(expected) + 1, float(expected[seats - 2])
    sizes = np.unique(np.geomspace(2, most, 80).round().astype(int))
    ticks = [2, *(10**power for power in range(1, len(str(most))))]
    return Chart(
        f"Passengers expected in a wrong seat, which grows slowly with the plane: {number(here)} of {count(seats)}.",
        [
            style.line(sizes, expected[sizes - 2], style.PURPLE),
            style.dots([seats], [here], style.PURPLE, 13),
            style.labels(
                [seats],
                [here],
                [f"&nbsp;<b>{number(here)} of {count(seats)}</b>&nbsp;"],
                style.PURPLE,
                16,
                "top left" if seats > 6 else "bottom right",
            ),
        ],
        xaxis=style.axis(
            "Seats", (0.25, math.log10(most) + 0.05), type="log", tickvals=ticks, ticktext=[*map(count, ticks)]
        ),
        yaxis=style.axis("Passengers in a wrong seat, on average", (0, expected[-1] + 1)),
    )
