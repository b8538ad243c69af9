"""Results in, Plotly charts out: one module per lesson, all drawn with `style` and returned as a `Chart`."""

from bayes_core.charts.chart import Chart

__all__ = ["Chart"]
