"""Each value of one case on the classes' bell curves or category bars."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.charts.naive_bayes import class_colours, leading_classes, short, value_of
from bayes_core.checks import BayesError
from bayes_core.formats import number
from bayes_core.naive_bayes.explanation import Category, Clue, Explanation, Measurement
from bayes_core.naive_bayes.gaussian import log_density
from bayes_core.rule import Floats

Points = list[tuple[float, float]]

_MOST_PANELS, _MOST_CLASSES, _MOST_CATEGORIES = 6, 5, 4
SDS = np.linspace(-3.5, 3.5, 29)
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_WIDTH, _FLOOR, _HEIGHT = 0.92, 0.2, 0.58


@dataclass(frozen=True)
class Panel:
    """One cell of a grid of small charts. They share one pair of axes, since Plotly draws each further pair slowly."""

    index: int
    across: int

    def at(self, x: float | Floats, y: float | Floats) -> Points:
        """From coordinates that run from 0 to 1 within the panel."""
        row, column = divmod(self.index, self.across)
        x, y = np.broadcast_arrays(np.atleast_1d(x), y)
        left = column + (1 - _WIDTH) / 2
        return list(
            zip((left + _WIDTH * x).round(4).tolist(), (_FLOOR + _HEIGHT * y - row).round(4).tolist(), strict=True)
        )


class Grid:
    """Collects the marks of all panels, so that each kind of mark costs one trace."""

    def __init__(self, size: int) -> None:
        self.across = 1 if size == 1 else 2
        self.down = math.ceil(size / self.across)
        self.below = -0.055 * self.down - 0.01  # about one line of text, however tall a panel is
        self.panels = [Panel(index, self.across) for index in range(size)]
        self.texts: list[tuple[float, float, str, str, int]] = []

    def write(self, points: Points, texts: Iterable[str], colour: str = style.MUTED, size: int = 12) -> None:
        self.texts += [(x, y, text, colour, size) for (x, y), text in zip(points, texts, strict=True)]

    def title(self, panel: Panel, text: str) -> None:
        self.write(panel.at(0.5, 1.17), [text], style.INK, 14)

    def ticks(self, panel: Panel, low: float, high: float) -> None:
        """A few round numbers below the panel."""
        power = 10.0 ** math.floor(math.log10((high - low) / 4))
        step = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) <= 6)
        edge = (high - low) / 25  # keeps clear of the next panel's numbers
        values = np.arange(math.ceil((low + edge) / step), math.floor((high - edge) / step) + 1) * step
        texts = [number(value, digits=12) for value in values.tolist()]
        every = 2 if max(map(len, texts)) > 6 else 1
        self.write(panel.at((values[::every] - low) / (high - low), self.below), texts[::every])

    def chart(self, description: str, traces: Sequence[style.Spec], caption: str) -> Chart:
        floors = style.path(panel.at(np.array([0.0, 1.0]), 0) for panel in self.panels)
        return Chart(
            description,
            [
                style.line(*floors, style.faded(style.MUTED, 0.6), 1, showlegend=False),
                *traces,
                style.labels(*zip(*self.texts, strict=True)),
            ],
            xaxis=style.axis(caption, (0, self.across), showgrid=False, showticklabels=False),
            yaxis=style.bare_axis((1 - self.down, 1)),
            margin={"l": 0, "r": 0, "t": 28, "b": 26},
            showlegend=True,
            legend=style.LEGEND_ON_TOP,
        )


def likelihoods(explanation: Explanation) -> Chart:
    """A panel per column, with a dot at each class's likelihood. A wide table shows its most telling columns."""
    clues = _most_telling(explanation)
    shown, colours = leading_classes(explanation, _MOST_CLASSES), class_colours(explanation)
    grid = Grid(len(clues))
    outlines: list[list[Points]] = [[] for _ in shown]
    markers: list[Points] = []
    dots: list[tuple[float, float, str, str]] = []
    for panel, clue in zip(grid.panels, clues, strict=True):
        grid.title(panel, f"{short(clue.column)}: <b>{short(value_of(clue), 12)}</b>")
        draw = _bells(grid, panel, clue, shown) if isinstance(clue, Measurement) else _bars(grid, panel, clue, shown)
        for pieces, more in zip(outlines, draw.outlines, strict=True):
            pieces += more
        markers.append(draw.marker)
        dots += [
            (x, y, colours[place], symbol)
            for (x, y), place, symbol in zip(draw.dots, shown, style.SYMBOLS, strict=False)
        ]
    traces = [
        style.area(*style.path(pieces), style.faded(colours[place], 0.13), name=short(explanation.classes[place], 16))
        | {"line": {"color": colours[place], "width": 2, "dash": dash}}
        for pieces, place, dash in zip(outlines, shown, DASHES, strict=False)
    ]
    traces.append(style.line(*style.path(markers), style.LIKELIHOOD, 2, showlegend=False))
    if dots:
        x, y, inks, symbols = zip(*dots, strict=True)
        traces.append(style.dots(x, y, inks, 10, symbols, showlegend=False))
    caption = "The height of each dot is a likelihood"
    if len(explanation.clues) > _MOST_PANELS:
        caption += f" ({len(clues)} of {len(explanation.clues)} columns)"
    described = (
        f"{clue.column}, {value_of(clue)}, "
        + ("is left out" if clue.skipped else f"fits {explanation.classes[clue.log_likelihood.argmax()]} best")
        for clue in clues
    )
    return grid.chart("Each value against each class: " + "; ".join(described) + ".", traces, caption)


@dataclass(frozen=True)
class _Drawing:
    """Outlines and a dot for each class, and the line that marks the case's own value."""

    outlines: list[list[Points]]
    dots: Points
    marker: Points


def _bells(grid: Grid, panel: Panel, clue: Measurement, shown: list[int]) -> _Drawing:
    means, sds = clue.means[shown], clue.sds[shown]
    low, high = float((means - 4 * sds).min()), float((means + 4 * sds).max())
    grid.ticks(panel, low, high)
    tallest = log_density(means, means, sds**2).max()
    outlines = []
    for mean, sd in zip(means, sds, strict=True):
        values = mean + sd * SDS
        outlines.append([panel.at((values - low) / (high - low), np.exp(log_density(values, mean, sd**2) - tallest))])
    if clue.value is None:
        return _Drawing(outlines, [], [])
    x = (clue.value - low) / (high - low)
    if not 0 <= x <= 1:
        grid.write(
            panel.at(0.12 if x < 0 else 0.88, 0.8), ["← far off" if x < 0 else "far off →"], style.LIKELIHOOD, 13
        )
        return _Drawing(outlines, [], [])
    return _Drawing(
        outlines, panel.at(x, np.exp(clue.log_likelihood[shown] - tallest)), panel.at(x, np.array([0, 1.0]))
    )


def _bars(grid: Grid, panel: Panel, clue: Category, shown: list[int]) -> _Drawing:
    shares = np.exp(clue.shares.log_shares[shown, :-1])
    interest = shares.sum(axis=0) + len(shown) * (np.arange(shares.shape[1]) == clue.position)
    categories = np.sort(np.argsort(-interest, kind="stable")[:_MOST_CATEGORIES])
    heights = shares[:, categories] / (shares[:, categories].max() or 1)
    slot = 1 / len(categories)
    centres, half = (np.arange(len(categories)) + 0.5) * slot, 0.4 * slot / len(shown)
    grid.write(
        panel.at(centres, grid.below), [short(clue.shares.categories[c], 36 // len(categories)) for c in categories]
    )
    offsets = (2 * np.arange(len(shown)) + 1 - len(shown)) * half
    across, up = 0.85 * half * np.array([-1, -1, 1, 1]), np.array([0, 1, 1, 0])
    outlines = [
        [panel.at(centre + offset + across, height * up) for centre, height in zip(centres, row, strict=True)]
        for offset, row in zip(offsets, heights, strict=True)
    ]
    if clue.skipped:
        return _Drawing(outlines, [], [])
    own = categories.tolist().index(clue.position)
    underline = panel.at(centres[own] + slot * np.array([-0.45, 0.45]), -0.02)
    return _Drawing(outlines, panel.at(centres[own] + offsets, heights[:, own]), underline)


def _most_telling(explanation: Explanation) -> list[Clue]:
    """In the table's order: those that do most to separate the two leading classes."""
    clues = [clue for clue in explanation.clues if clue.skipped != "constant"]
    if not clues:
        raise BayesError("No column varies in training, so there is nothing to draw.")
    leading = explanation.ranking[:2]
    strongest = sorted(clues, key=lambda clue: (bool(clue.skipped), -np.ptp(clue.log_likelihood[leading])))
    kept = {id(clue) for clue in strongest[:_MOST_PANELS]}
    return [clue for clue in clues if id(clue) in kept]
