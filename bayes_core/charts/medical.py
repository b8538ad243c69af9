"""Pictures of a medical test."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_core import medical
from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import Number
from bayes_core.formats import count, counted, percent
from bayes_core.rule import Update

_SICK, _HEALTHY = style.PURPLE, style.GREEN
_HALF_WIDTH, _HALF_HEIGHT = 0.46, 0.32
_MOST_SQUARES = 2500
_RINGS = ("circle-open", "diamond-open", "square-open")
_ONE_IN = {1e-6: "1 in a<br>million", 1e-4: "1 in<br>10,000", 1e-2: "1 in 100", 1: "all"}


class _Node(NamedTuple):
    x: float
    y: float
    people: int
    name: str
    colour: str


def double_tree(people: medical.People, results: str = "+") -> Chart:
    """The same people split by condition from the top and by result from the bottom, meeting in four groups."""
    matching, other = _result_names(results)
    groups = _group_names(people, results)
    nodes = [
        _Node(2, 4, people.total, "people", style.MUTED),
        _Node(1, 3, people.sick, "sick", _SICK),
        _Node(3, 3, people.healthy, "healthy", _HEALTHY),
        _Node(0.5, 2, people.sick_matching, groups[0], _SICK),
        _Node(1.5, 2, people.sick_other, groups[1], _SICK),
        _Node(2.5, 2, people.healthy_matching, groups[2], _HEALTHY),
        _Node(3.5, 2, people.healthy_other, groups[3], _HEALTHY),
        _Node(1, 1, people.matching, matching, style.POSTERIOR),
        _Node(3, 1, people.other, other, style.MUTED),
        _Node(2, 0, people.total, "people", style.MUTED),
    ]
    branches = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6), (4, 8), (6, 8), (7, 9), (8, 9)]
    texts = [
        *((node.x, node.y + 0.11, f"<b>{count(node.people)}</b>", style.INK, 16) for node in nodes),
        *((node.x, node.y - 0.15, node.name, node.colour, 13) for node in nodes),
        (0.75, 4, "Split by condition ↓", style.MUTED, 13),
        (0.75, 0, "Split by result ↑", style.MUTED, 13),
    ]
    return Chart(
        f"A double tree of {count(people.total)} people. " + _in_words(people, groups),
        [style.labels(*zip(*texts, strict=True))],
        shapes=[
            style.shape(_branches(nodes, branches), edge=style.faded(style.MUTED, 0.5)),
            style.shape(_branches(nodes, [(3, 7), (5, 7)]), edge=style.POSTERIOR, width=3.5),
            style.shape(_boxes([nodes[i] for i in (1, 3, 4)]), style.faded(_SICK, 0.1)),
            style.shape(_boxes([nodes[i] for i in (2, 5, 6)]), style.faded(_HEALTHY, 0.1)),
            style.shape(_boxes([nodes[i] for i in (0, 8, 9)]), style.faded(style.MUTED, 0.1)),
            style.shape(_boxes([nodes[i] for i in (3, 5, 7)]), style.faded(style.POSTERIOR, 0.04), style.POSTERIOR),
        ],
        xaxis=style.bare_axis((0, 4)),
        yaxis=style.bare_axis((-0.36, 4.36)),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )


def grid(people: medical.People, results: str = "+", *, only_matching: bool = False) -> Chart:
    """Squares of 1, 10, 100… people, filled in column by column. A group too small to see is ringed."""
    names = _group_names(people, results)
    everyone = [
        (people.sick_other, names[1], _SICK, 0.35),
        (people.sick_matching, names[0], _SICK, 1.0),
        (people.healthy_matching, names[2], _HEALTHY, 0.65),
        (people.healthy_other, names[3], _HEALTHY, 0.13),
    ]
    groups = [group for group in (everyone[1:3] if only_matching else everyone) if group[0]]
    total, per_square = sum(size for size, *_ in groups), 1
    while total > per_square * _MOST_SQUARES:
        per_square *= 10
    rows = max(1, math.isqrt(total // per_square * 2 // 5))
    columns = -(-total // (per_square * rows))
    areas: list[style.Spec] = []
    rings: list[style.Spec] = []
    before = 0
    for size, name, colour, opacity in groups:
        start, stop, label = before / per_square, (before + size) / per_square, f"{count(size)} {name}"
        if 2 * size >= per_square:
            areas.append(style.area(*_run_of_squares(start, stop, rows), style.faded(colour, opacity), name=label))
        else:
            column, row = divmod(min(start, columns * rows - 0.01), rows)
            rings.append(style.dots([column + 0.5], [row], style.INK, 13, _RINGS[len(rings)], name=label))
        before += size
    scale = "one square each" if per_square == 1 else f"{count(per_square)} to a square"
    caption = f"{counted(total, 'person', 'people')}, {scale}"
    return Chart(
        f"A grid of {caption}: " + ", ".join(f"{count(size)} {name}" for size, name, *_ in groups),
        [*areas, style.line(*_rulings(columns, rows), style.PAPER, 1.5, showlegend=False), *rings],
        xaxis=style.axis(caption, (0, columns), showgrid=False, showticklabels=False, constrain="domain"),
        yaxis=style.bare_axis((rows, 0), scaleanchor="x", constrain="domain"),
        margin={"l": 4, "r": 4, "t": 64, "b": 36},
        showlegend=True,
        legend=style.LEGEND_ON_TOP | {"y": 1.02},
    )


def against_prevalence(diagnosis: Update) -> Chart:
    """The chance of being sick after these results, for every prevalence."""
    prevalences = np.geomspace(1e-6, 0.9999, 120)
    prior, posterior = diagnosis.prior[0], diagnosis.posterior[0]
    here = [max(float(prior), 1e-6)], [float(posterior)]
    side = "top left" if prior > 1e-5 else "top right"
    return Chart(
        f"The chance of being sick against prevalence. At {percent(prior)} it is {percent(posterior)}.",
        [
            style.line(prevalences, prevalences, style.PRIOR, 2, "dot", name="Before testing (prior)"),
            style.line(
                prevalences, medical.by_prevalence(diagnosis, prevalences), style.POSTERIOR, 3, name="After (posterior)"
            ),
            style.dots(*here, style.POSTERIOR, 13, showlegend=False),
            style.labels(*here, [f"<b> {style.literal(percent(posterior))} </b>"], style.POSTERIOR, 16, side),
        ],
        xaxis=style.axis(
            "Prevalence", (-6.1, 0.1), type="log", tickvals=list(_ONE_IN), ticktext=list(_ONE_IN.values())
        ),
        yaxis=style.axis("Chance of being sick", (-0.02, 1.1), tickformat=".0%"),
        margin={"l": 64, "r": 20, "t": 30, "b": 64},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def belief_by_result(beliefs: Sequence[Number], results: str) -> Chart:
    """The chance of being sick before testing and after each result."""
    stages = ["Before", *(f"Test {n}<br>{medical.spell(result)}" for n, result in enumerate(results, 1))]
    places, texts = list(range(len(beliefs))), [percent(belief) for belief in beliefs]
    colours = [style.PRIOR] + [style.POSTERIOR] * len(results)
    return Chart(
        "The chance of being sick before testing and after each result: " + ", ".join(texts),
        [
            {"type": "bar", "x": places, "y": beliefs, "marker": {"color": colours}, "width": 0.55},
            style.labels(
                places, beliefs, [f"<b>{style.literal(text)}</b>" for text in texts], colours, 14, "top center"
            ),
        ],
        xaxis=style.axis("", (-0.5, len(results) + 0.5), tickvals=places, ticktext=stages, showgrid=False),
        yaxis=style.axis("Chance of being sick", (0, 1.08), tickformat=".0%"),
    )


def _result_names(results: str) -> tuple[str, str]:
    if len(results) == 1:
        return ("test positive", "test negative") if results == "+" else ("test negative", "test positive")
    return f"test {_signs(results)}", "other results"


def _group_names(people: medical.People, results: str) -> list[str]:
    """In the order of `people.groups`."""
    if len(results) > 1:
        return [f"sick, {_signs(results)}", "sick, other", f"healthy, {_signs(results)}", "healthy, other"]
    sick, healthy = ["true positive", "false negative"], ["false positive", "true negative"]
    names = sick + healthy if results == "+" else sick[::-1] + healthy[::-1]
    return [name + "s" * (size != 1) for name, size in zip(names, people.groups, strict=True)]


def _signs(results: str) -> str:
    return results.replace("-", "−")


def _in_words(people: medical.People, names: Sequence[str]) -> str:
    return "; ".join(f"{name}: {count(size)}" for name, size in zip(names, people.groups, strict=True)) + "."


def _boxes(nodes: Sequence[_Node]) -> style.Outlines:
    return [
        style.rectangle(n.x - _HALF_WIDTH, n.x + _HALF_WIDTH, n.y - _HALF_HEIGHT, n.y + _HALF_HEIGHT) for n in nodes
    ]


def _branches(nodes: Sequence[_Node], pairs: Sequence[tuple[int, int]]) -> style.Outlines:
    ends = [(nodes[upper], nodes[lower]) for upper, lower in pairs]
    return [[(upper.x, upper.y - _HALF_HEIGHT), (lower.x, lower.y + _HALF_HEIGHT)] for upper, lower in ends]


def _run_of_squares(start: float, stop: float, rows: int) -> style.Path:
    """The outline of the stretch from `start` to `stop`, measured in squares down the columns."""
    (left, top), (right, bottom) = divmod(start, rows), divmod(stop, rows)
    if left == right:
        corners = [(left, top), (left + 1, top), (left + 1, bottom), (left, bottom)]
    else:
        corners = [(left, top), (left + 1, top), (left + 1, 0), (right + 1, 0)]
        corners += [(right + 1, bottom), (right, bottom), (right, rows), (left, rows)]
    return style.path([[*corners, corners[0]]])


def _rulings(columns: int, rows: int) -> style.Path:
    down = [[(column, 0), (column, rows)] for column in range(columns + 1)]
    across = [[(0, row), (columns, row)] for row in range(rows + 1)]
    return style.path(down + across)
