"""How a simulated share closes in on the exact one."""

import math

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import count, percent
from bayes_core.simulation import Simulation, interval


def convergence(result: Simulation, counted: str = "Trials") -> Chart:
    """The running estimate with its 95% interval, against the number of trials that count."""
    so_far, exact = result.counted_so_far, float(result.exact)
    low, high = interval(result.hits_so_far, so_far)
    last = max(result.counted, 10)
    decades = [10**power for power in range(len(str(last)))]
    band = np.concatenate([so_far, so_far[::-1]]), np.concatenate([low, high[::-1]])
    estimates = result.hits_so_far / so_far
    outcome = "No trial counted" if result.estimate is None else f"The estimate ends at {percent(result.estimate)}"
    return Chart(
        f"A running estimate in a narrowing 95% interval. {outcome}; the exact value is {percent(result.exact)}.",
        [
            style.area(*band, style.faded(style.POSTERIOR, 0.16), name="95% interval"),
            style.line([1, last], [exact, exact], style.INK, 1.5, "dash", name=f"Exact: {percent(result.exact)}"),
            style.line(so_far, estimates, style.POSTERIOR, name="Estimate so far"),
            style.dots(so_far[-1:], estimates[-1:], style.POSTERIOR, showlegend=False),
        ],
        xaxis=style.axis(
            counted, (0, math.log10(last) * 1.02), type="log", tickvals=decades, ticktext=[*map(count, decades)]
        ),
        yaxis=style.axis("", (-0.02, 1.02), tickformat=".0%"),
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )
