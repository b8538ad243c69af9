"""Pictures of a Bayes table. The hypothesis that was asked about is the darker one."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from bayes_core.bayes_table import symbol
from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import Number
from bayes_core.formats import percent
from bayes_core.rule import Update

Span = tuple[float, float]
# A character's width, as a share of the narrowest plot.
_CHARACTER = 0.0175
_BAR_TOP, _BAR_BOTTOM = -0.22, -0.44
# Below this, the tallest likelihood would be too thin to see in a square of height 1.
_LOWEST_TO_SCALE = 0.1
_SIDE_COLOURS = style.PRIOR, style.LIKELIHOOD, style.POSTERIOR


def areas(result: Update, names: Sequence[str], asked: int) -> Chart:
    """Columns as wide as the priors, shaded as high as the likelihoods. The shaded parts then stretch to one bar."""
    tallest = max(chance for chance, prior in zip(result.likelihood, result.prior, strict=True) if prior)
    top = 1 if tallest >= _LOWEST_TO_SCALE else tallest
    heights = [float(min(chance / top, 1)) for chance in result.likelihood]
    before, after = _spans(result.prior), _spans(result.posterior)
    shaded = [_box(span, 0, height) for span, height in zip(before, heights, strict=True)]
    flows = [
        [(old[0], 0), (old[1], 0), (new[1], _BAR_TOP), (new[0], _BAR_TOP)] if share else []
        for old, new, share in zip(before, after, result.posterior, strict=True)
    ]
    likelihoods = _placed(before, [[percent(chance)] for chance in result.likelihood], asked)
    scale = "" if top == 1 else f"<br>(top: <br>{style.literal(percent(top))}) "
    sides = {1.09: "Prior ", 0.5: f"Likelihood {scale}", (_BAR_TOP + _BAR_BOTTOM) / 2: "Posterior "}
    return Chart(
        "Each hypothesis as a column, as wide as its prior and shaded as high as its likelihood. "
        f"{symbol(asked)} has {percent(result.posterior[asked])} of the shaded area.",
        [
            style.area(*style.path(_box(span, 0, 1) for span in before), style.faded(style.PRIOR, 0.06), style.PRIOR),
            *_filled(flows, asked, style.POSTERIOR, 0.35, None),
            *_filled(shaded, asked, style.LIKELIHOOD, 1, style.LIKELIHOOD),
            *_filled([_box(span, _BAR_BOTTOM, _BAR_TOP) for span in after], asked, style.POSTERIOR, 1, style.POSTERIOR),
            _labels([(x, 1.09, text) for _, x, text in _named(result.prior, names, asked)]),
            _labels([(x, _beside_the_edge(heights[index]), text) for index, x, text in likelihoods]),
            _labels([(x, (_BAR_TOP + _BAR_BOTTOM) / 2, text) for _, x, text in _named(result.posterior, names, asked)]),
            style.labels([0] * 3, list(sides), list(sides.values()), _SIDE_COLOURS, position="middle left"),
        ],
        xaxis=style.bare_axis((-0.005, 1.005)),
        yaxis=style.bare_axis((_BAR_BOTTOM - 0.02, 1.2)),
        margin={"l": 88, "r": 2, "t": 14, "b": 0},
    )


def step_by_step(steps: Sequence[Update], names: Sequence[str], asked: int) -> Chart:
    """One bar of shares before any observation, and one after each."""
    traces, texts = [], []
    for colour, rows in (style.PRIOR, range(1)), (style.POSTERIOR, range(1, len(steps))):
        bars = [[_box(span, row - 0.36, row + 0.36) for span in _spans(steps[row].posterior)] for row in rows]
        traces.append(_shapes([box for bar in bars for box in bar], style.faded(colour, 0.1), colour))
        traces.append(_shapes([bar[asked] for bar in bars], style.faded(colour, 0.3), colour))
        texts += [(x, float(row), text) for row in rows for _, x, text in _named(steps[row].posterior, names, asked)]
    stages = ["Prior", *(f"After {seen}" for seen in range(1, len(steps)))]
    return Chart(
        f"The chance of {symbol(asked)} before any observation and after each: "
        + ", ".join(percent(step.posterior[asked]) for step in steps),
        [*traces, _labels(texts)],
        xaxis=style.bare_axis((-0.005, 1.005)),
        yaxis=style.axis(
            "", (len(steps) - 0.5, -0.5), tickvals=list(range(len(steps))), ticktext=stages, showgrid=False
        ),
        margin={"l": 64, "r": 2, "t": 22, "b": 0},
    )


def _spans(shares: Sequence[Number]) -> list[Span]:
    return list(pairwise(accumulate(map(float, shares), initial=0.0)))


def _box(span: Span, bottom: float, top: float) -> list[Span]:
    left, right = span
    return style.rectangle(left, right, bottom, top) if left < right else []


def _shapes(outlines: Sequence[Sequence[Span]], fill: str, edge: str | None) -> style.Spec:
    return style.area(*style.path(filter(None, outlines)), fill, edge)


def _filled(
    outlines: Sequence[Sequence[Span]], asked: int, colour: str, strength: float, edge: str | None
) -> list[style.Spec]:
    return [
        _shapes(outlines, style.faded(colour, 0.14 * strength), edge),
        _shapes([outlines[asked]], style.faded(colour, 0.3 * strength), edge),
    ]


def _beside_the_edge(height: float) -> float:
    return height - 0.1 if height > 0.25 else height + 0.1


def _named(shares: Sequence[Number], names: Sequence[str], asked: int) -> list[tuple[int, float, str]]:
    wordings = [
        [f"{name}: {percent(share)}", f"{symbol(index)}: {percent(share)}", symbol(index)]
        for index, (name, share) in enumerate(zip(names, shares, strict=True))
    ]
    return _placed(_spans(shares), wordings, asked)


def _placed(spans: Sequence[Span], wordings: Sequence[Sequence[str]], asked: int) -> list[tuple[int, float, str]]:
    """(index, x, text): for each span, the first of its wordings that fits inside it."""
    placed = []
    for index, ((left, right), options) in enumerate(zip(spans, wordings, strict=True)):
        if text := next((option for option in options if len(option) * _CHARACTER <= right - left), ""):
            placed.append(
                (index, (left + right) / 2, f"<b>{style.literal(text)}</b>" if index == asked else style.literal(text))
            )
    return placed


def _labels(placed: Sequence[tuple[float, float, str]]) -> style.Spec:
    x, y, texts = zip(*placed, strict=True) if placed else ((), (), ())
    return style.labels(x, y, texts)
