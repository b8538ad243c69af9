"""Pictures of one iris."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import number, percent
from bayes_core.iris import MEASUREMENTS, SPECIES, Flower, Identification
from bayes_core.iris.flowers import everyone

COLOURS = style.CATEGORIES[: len(SPECIES)]
SPANS = [(4.0, 8.2), (1.8, 4.6), (0.7, 7.3), (-0.05, 2.7)]

_LONGEST_SEPAL = 8
_SEPALS, _PETALS = (270, 30, 150), (90, 210, 330)
_ALONG = (1 - np.cos(np.linspace(0, math.pi, 17))) / 2
_BREADTH = np.sin(math.pi * _ALONG**1.6) ** 0.7
_BREADTH /= 2 * _BREADTH.max()
_METER = 0.36


def side_by_side(found: Identification) -> Chart:
    """The flower from above, to scale, beside each species' average, with the posteriors below."""
    averages = found.model.bells_.means.tolist()
    cell = 2 * max(_LONGEST_SEPAL * 0.94, *(0.94 * (size or 0) for size in found.flower))
    places = np.arange(1.0, 1 + len(SPECIES))
    traces = _bloom(found.flower, 0, cell, style.INK)
    for place, average, colour in zip(places, averages, COLOURS, strict=True):
        traces += _bloom(average, place, cell, colour)
    names = ["<b>Your flower</b>", *(f"<b>{name}</b>" for name in SPECIES)]
    sizes = [f"in cm<br>{_sizes(found.flower)}"]
    sizes += [f"on average<br>{_sizes([round(size, 1) for size in average])}" for average in averages]
    below = [
        style.labels([0, *places], [0.93] * 4, names, [style.INK, *COLOURS], 17),
        style.labels([0, *places], [0.63] * 4, sizes, style.MUTED, 13),
    ]
    description = "Your flower, drawn to scale beside the average of each species."
    if not found.doubt:
        posterior = found.explanation.posterior
        texts = [
            f"<b>{style.literal(percent(chance))}</b>" if name in found.verdict else style.literal(percent(chance))
            for name, chance in zip(SPECIES, posterior, strict=True)
        ]
        below += [
            style.area(*_meters([1] * len(SPECIES)), style.GRID),
            style.area(*_meters(posterior), style.POSTERIOR),
            style.labels(
                [0, *places], [0.27, 0.08, 0.08, 0.08], ["Posterior →", *texts], style.POSTERIOR, [14, 17, 17, 17]
            ),
        ]
        description += " " + ", ".join(f"{n} {percent(p)}" for n, p in zip(SPECIES, posterior, strict=True))
    return Chart(
        description,
        [*traces, *(trace | {"yaxis": "y2"} for trace in below)],
        xaxis=style.bare_axis((-0.5, 3.5)),
        yaxis=style.bare_axis(
            (-0.55, 0.5), scaleanchor="x", domain=(0.38, 1), constrain="domain", constraintoward="bottom"
        ),
        yaxis2=style.bare_axis((0, 1), domain=(0.02, 0.38)),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )


def among_the_real(flower: Flower) -> Chart:
    """The flower among all the real ones, by its sepals and by its petals."""
    traces, axes = [], {}
    for suffix, length, domain in ("", 0, (0, 0.44)), ("2", 2, (0.56, 1)):
        pair = slice(length, length + 2)
        spans = [_reaching(span, size) for span, size in zip(SPANS[pair], flower[pair], strict=True)]
        panel = [
            species_dots(everyone().of(place)[:, pair], place, 0.55, 7, showlegend=not suffix)
            for place in range(len(SPECIES))
        ]
        traces += [
            trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in panel + _own(flower[pair], spans)
        ]
        across, up = (f"{name.capitalize()} (cm)" for name in MEASUREMENTS[pair])
        axes[f"xaxis{suffix}"] = style.axis(across, spans[0], domain=domain, anchor=f"y{suffix}")
        axes[f"yaxis{suffix}"] = style.axis(up, spans[1], anchor=f"x{suffix}")
    for repeat in [trace for trace in traces if trace["name"] == "yours"][1:]:
        repeat["showlegend"] = False
    return Chart(
        f"Your flower among the {len(everyone())} real ones: {_sizes(flower).replace('<br>', ', ')}.",
        traces,
        margin={"l": 50, "r": 10, "t": 30, "b": 50},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
        **axes,
    )


def species_dots(points: np.ndarray, species: int, opacity: float, size: int, **more: object) -> style.Spec:
    colour = style.faded(COLOURS[species], opacity)
    x, y = np.unique(points.round(3), axis=0).T  # Many flowers coincide, and every marker slows a drag.
    return style.dots(x, y, colour, size, style.SYMBOLS[species], name=SPECIES[species], **more)


def _own(sizes: Flower, spans: Sequence[tuple[float, float]]) -> list[style.Spec]:
    """A star, or with one size blank, the line on which the star would lie."""
    x, y = sizes
    if x is None and y is None:
        return []
    if x is None or y is None:
        across, up = (span if size is None else (size, size) for size, span in zip(sizes, spans, strict=True))
        return [style.line(across, up, style.INK, 2, "dash", name="yours")]
    star = style.dots([x], [y], style.INK, 20, "star", name="yours")
    star["marker"]["line"] = {"color": style.PAPER, "width": 1.5}
    return [star]


def _reaching(span: tuple[float, float], size: float | None) -> tuple[float, float]:
    return span if size is None else (min(span[0], 0.95 * size), max(span[1], 1.02 * size))


def _bloom(flower: Flower, place: float, cell: float, colour: str) -> list[style.Spec]:
    traces = []
    for (length, width), angles, opacity in (flower[:2], _SEPALS, 0.2), (flower[2:], _PETALS, 0.6):
        outlines = [place + _leaf(length, width) * np.exp(1j * math.radians(angle)) / cell for angle in angles]
        pieces = (zip(z.real.round(4).tolist(), z.imag.round(4).tolist(), strict=True) for z in outlines)
        traces.append(style.area(*style.path(pieces), style.faded(colour, opacity), colour))
    return traces


def _leaf(length: float | None, width: float | None) -> np.ndarray:
    """An outline in the complex plane, pointing right. With one size blank, it is a line as long as the other."""
    if length is None:
        return np.array([] if width is None else [2 - 0.5j * width, 2 + 0.5j * width])
    edge = length * _ALONG + 1j * (width or 0) * _BREADTH
    return np.concatenate([edge, edge[::-1].conj()])


def _meters(shares: Sequence[float]) -> style.Path:
    lefts = [place + 1 - _METER for place in range(len(shares))]
    ends = [(left, left + 2 * _METER * share) for left, share in zip(lefts, shares, strict=True)]
    return style.path([(left, 0.22), (right, 0.22), (right, 0.32), (left, 0.32)] for left, right in ends)


def _sizes(flower: Flower) -> str:
    shown = ["?" if size is None else number(size, digits=3) for size in flower]
    return "sepals {} × {}<br>petals {} × {}".format(*shown)
