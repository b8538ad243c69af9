"""Pictures of how the iris classifier learns, and where it fails."""

from collections.abc import Mapping, Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.charts.iris import COLOURS, SPANS, species_dots
from bayes_core.charts.likelihoods import DASHES, SDS, Grid, Points
from bayes_core.charts.naive_bayes import margin_for, name_axis
from bayes_core.formats import percent
from bayes_core.iris import MEASUREMENTS, SPECIES, assumptions
from bayes_core.iris.assumptions import Repetition
from bayes_core.iris.study import SecondOpinion, Spread, Study
from bayes_core.naive_bayes.gaussian import log_density
from bayes_core.rule import Floats

_GRID = 40, 30
_STANDARD_SPAN = -3.2, 3.6
# Whole millimetres, so that each bin holds the same number of possible readings.
_BIN_WIDTHS = 0.3, 0.2, 0.2, 0.1
_TIMES = {1: "once", 2: "twice"}


def regions(study: Study, plane: Study) -> Chart:
    """The flowers over the decision regions of `plane`, which is `study` with two features. Rings mark its errors."""
    standard = plane.setup.standardise
    everything = np.concatenate([plane.training.sizes, plane.tested.sizes])
    spans = [
        (min(_STANDARD_SPAN[0], values.min() - 0.2), max(_STANDARD_SPAN[1], values.max() + 0.2))
        if standard
        else SPANS[column]
        for column, values in zip(plane.setup.columns, everything.T, strict=True)
    ]
    across, up = (np.linspace(*span, points) for span, points in zip(spans, _GRID, strict=True))
    traces = [
        _region(across, up, lead, colour)
        for lead, colour in zip(assumptions.margins(plane, across, up), COLOURS, strict=True)
        if lead.max() > 0
    ]
    for species in range(len(SPECIES)):
        traces.append(species_dots(plane.training.of(species), species, 0.35, 6, showlegend=False))
        traces.append(species_dots(plane.tested.of(species), species, 1, 9))
    x, y = plane.tested.sizes[study.wrong].T.round(3)
    rings = style.dots(x, y, style.INK, 19, "circle-open", name="named wrongly")
    titles = [f"{name.capitalize()} ({'standardised' if standard else 'cm'})" for name in plane.setup.features]
    return Chart(
        f"The flowers by {' and '.join(plane.setup.features)}, over each species' decision region. "
        f"Named wrongly: {len(study.wrong)} of the {len(study.tested)} held out.",
        [*traces, rings],
        xaxis=style.axis(titles[0], spans[0], showgrid=False),
        yaxis=style.axis(titles[1], spans[1], showgrid=False),
        margin={"l": 50, "r": 10, "t": 30, "b": 44},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def histograms(study: Study) -> Chart:
    """Each species' training flowers under its fitted bell curve, for a study of all four measurements in cm."""
    grid, bells = Grid(len(MEASUREMENTS)), study.model.bells_
    steps: list[list[Points]] = [[] for _ in SPECIES]
    curves: list[list[Points]] = [[] for _ in SPECIES]
    for column, (panel, (low, high), width) in enumerate(zip(grid.panels, SPANS, _BIN_WIDTHS, strict=True)):
        grid.title(panel, f"{MEASUREMENTS[column]} (cm)")
        grid.ticks(panel, low, high)
        edges = np.arange(round(low, 1) + 0.05, high + width, width)
        means, variances = bells.means[:, column], bells.variances[:, column]
        heights = [np.histogram(study.training.of(s)[:, column], edges, density=True)[0] for s in range(len(SPECIES))]
        tallest = max(np.max(heights), np.exp(log_density(means, means, variances)).max())
        for species, (height, mean, variance) in enumerate(zip(heights, means, variances, strict=True)):
            corners = (edges.repeat(2).clip(low, high) - low) / (high - low)
            steps[species].append(panel.at(corners, np.pad(height.repeat(2), 1) / tallest))
            sizes = (mean + np.sqrt(variance) * SDS).clip(low, high)
            curve = np.exp(log_density(sizes, mean, variance)) / tallest
            curves[species].append(panel.at((sizes - low) / (high - low), curve))
    traces = [
        trace
        for name, colour, dash, bins, curve in zip(SPECIES, COLOURS, DASHES, steps, curves, strict=False)
        for trace in (
            style.area(*style.path(bins), style.faded(colour, 0.28), showlegend=False),
            style.line(*style.path(curve), colour, 2, dash, name=name),
        )
    ]
    description = "For each measurement, a histogram of each species' training flowers under its fitted bell curve."
    return grid.chart(description, traces, "Bars: the training flowers. Curves: what the classifier keeps of them.")


def correlations(values: Floats) -> Chart:
    """Each pair of measurements within each species."""
    pairs = [f"{MEASUREMENTS[first]}, {MEASUREMENTS[second]}" for first, second in assumptions.PAIRS]
    rows, columns = np.indices(values.shape).reshape(2, -1)
    scale = [[0, style.faded(style.ORANGE, 0)], [1, style.faded(style.ORANGE, 0.6)]]
    cells = {"type": "heatmap", "z": values.round(3), "zmin": 0, "zmax": 1, "colorscale": scale}
    pair, species = np.unravel_index(values.argmax(), values.shape)
    return Chart(
        f"Correlations within each species. The largest is {values.max():.2f}: {pairs[pair]}, in {SPECIES[species]}.",
        [
            cells | {"showscale": False, "xgap": 2, "ygap": 2},
            style.labels(columns, rows, [f"{value:.2f}" for value in values.flat], size=16),
        ],
        xaxis=style.axis("", (-0.5, 2.5), tickvals=[0, 1, 2], ticktext=SPECIES, showgrid=False, ticks=""),
        yaxis=name_axis(pairs, ticktext=pairs),
        margin={"l": 176, "r": 10, "t": 26, "b": 30},
    )


def repetitions(runs: Sequence[Repetition]) -> Chart:
    """Confidence in the verdict along one measurement, as it is counted more and more often."""
    feature = runs[0].study.setup.features[0]
    names = [_TIMES.get(run.copies, f"{run.copies} times") for run in runs]
    looks = (style.POSTERIOR, 3, "solid"), (style.ORANGE, 2.5, "dash"), (style.MUTED, 1.5, "dot")
    return Chart(
        f"Confidence along {feature}. On average: "
        + ", ".join(f"counted {name}, {percent(run.study.confidence)}" for name, run in zip(names, runs, strict=True)),
        [
            style.line(run.sizes.round(3), run.confidence.round(3), *look, name=f"Counted {name}")
            for run, name, look in zip(runs, names, looks, strict=False)
        ],
        xaxis=style.axis(f"{feature.capitalize()} (cm), the only measurement given"),
        yaxis=style.axis("Confidence in the verdict", (0.32, 1.02), tickformat=".0%"),
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def spread(splits: Spread, study: Study) -> Chart:
    """How many splits gave each accuracy, with this split and the mean marked."""
    accuracies, times = np.unique(splits.accuracies, return_counts=True)
    step, top = 1 / len(study.tested), times.max()
    low = np.floor(min(accuracies[0] - step, study.accuracy - step, 0.8) * 10) / 10
    marks = [splits.mean, study.accuracy], [1.08 * top, 1.22 * top]
    texts = [f"mean {percent(splits.mean)} ", f"<b>this split {percent(study.accuracy)}</b> "]
    mean_on_left = study.accuracy >= splits.mean or splits.mean > 1 - 0.2 * (1 - low)
    sides = ["middle left" if left else "middle right" for left in (mean_on_left, study.accuracy > (1 + low) / 2)]
    columns = {"type": "bar", "x": accuracies, "y": times, "width": 0.8 * step}
    return Chart(
        f"Accuracy over {len(splits.accuracies)} splits: from {percent(accuracies[0])} to {percent(accuracies[-1])}, "
        f"with a mean of {percent(splits.mean)}.",
        [
            columns | {"marker": {"color": style.faded(style.SLATE, 0.45)}},
            style.line([splits.mean] * 2, [0, 1.12 * top], style.INK, 1.5, "dash"),
            style.line([study.accuracy] * 2, [0, 1.26 * top], style.POSTERIOR, 3),
            style.labels(*marks, [f" {text}" for text in texts], [style.INK, style.POSTERIOR], 15, sides),
        ],
        xaxis=style.axis("Accuracy", (low - 0.03 * (1 - low), 1 + step), tickformat=".0%", showgrid=False),
        yaxis=style.axis("Splits", (0, 1.3 * top)),
    )


def rivals(scores: Mapping[str, int], tested: int) -> Chart:
    """Each classifier's score on the same split."""
    names, rows = list(scores), list(range(len(scores)))
    shares = [right / tested for right in scores.values()]
    texts = [f" {right} of {tested}" for right in scores.values()]
    colours = [style.POSTERIOR] + [style.faded(style.SLATE, 0.6)] * (len(names) - 1)
    return Chart(
        "Named correctly: " + ";".join(f" {name},{text}" for name, text in zip(names, texts, strict=True)),
        [style.bars(shares, rows, colours, 0.55), style.labels(shares, rows, texts, size=15, position="middle right")],
        xaxis=style.axis("Accuracy on this split", (0, 1), tickformat=".0%"),
        yaxis=name_axis(names),
        margin={"l": margin_for(names), "r": 84, "t": 24, "b": 50},
    )


def agreement(study: Study, opinion: SecondOpinion) -> Chart:
    """Our probabilities against scikit-learn's."""
    pairs = np.unique(np.column_stack([study.probabilities.ravel(), opinion.probabilities.ravel()]).round(3), axis=0)
    return Chart(
        "Our probability against scikit-learn's, for each held-out flower and species. "
        f"They differ by {opinion.largest_difference:.1g} at most.",
        [
            style.line([0, 1], [0, 1], style.MUTED, 1, "dot"),
            style.dots(pairs[:, 0], pairs[:, 1], style.faded(style.POSTERIOR, 0.7), 9),
            style.labels([0.6], [0.5], ["on the line, the two agree"], style.MUTED, 13, "bottom right"),
        ],
        xaxis=style.axis("Our probability", (-0.02, 1.02), tickformat=".0%"),
        yaxis=style.axis("GaussianNB's", (-0.03, 1.03), tickformat=".0%"),
    )


def _region(across: Floats, up: Floats, lead: Floats, colour: str) -> style.Spec:
    """A contour at a lead of 0. Plotly shades where the constraint fails, and smooths the coarse grid's edge."""
    return {
        "type": "contour",
        "x": across.round(3),
        "y": up.round(3),
        "z": lead.round(2),
        "contours": {"type": "constraint", "operation": "<", "value": 0},
        "fillcolor": style.faded(colour, 0.11),
        "line": {"color": style.faded(style.MUTED, 0.5), "width": 1},
        "showlegend": False,
    }
