"""Pictures of a verdict and of a classifier's errors, for any table. A large one is cut to what matters most."""

import math
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import count, counted, number, percent
from bayes_core.naive_bayes.explanation import Clue, Explanation, Measurement
from bayes_core.naive_bayes.scoring import Confusion

_MOST_BARS = 8
_MOST_STEPS = 8
_MOST_CLASSES_COUNTED = 12
_LETTER = 7  # pixels, about
_TENFOLDS = (1, 2, 4, 8, 16, 32, 64, 128)


def posteriors(explanation: Explanation) -> Chart:
    """Each class's probability before and after the evidence."""
    shown = leading_classes(explanation, _MOST_BARS)
    names = [explanation.classes[place] for place in shown]
    prior, posterior = ([column[place] for place in shown] for column in (explanation.prior, explanation.posterior))
    rows = np.arange(len(shown))
    title = (
        "" if len(shown) == len(explanation.classes) else f"The likeliest {len(shown)} of {len(explanation.classes)}"
    )
    return Chart(
        "Posterior probabilities: " + ", ".join(f"{n} {percent(p)}" for n, p in zip(names, posterior, strict=True)),
        [
            style.bars(prior, rows - 0.25, style.faded(style.PRIOR, 0.55), 0.16, name="Before (prior)"),
            style.bars(posterior, rows + 0.08, style.POSTERIOR, 0.42, name="After (posterior)"),
            style.labels(prior, rows - 0.25, [f" {_text(p)}" for p in prior], style.PRIOR, 12, "middle right"),
            style.labels(
                posterior, rows + 0.08, [f" <b>{_text(p)}</b>" for p in posterior], style.POSTERIOR, 15, "middle right"
            ),
        ],
        xaxis=style.axis(title, (0, 1), tickformat=".0%"),
        yaxis=name_axis(names),
        margin={"l": margin_for(names), "r": 104, "t": 30, "b": 50 if title else 30},
        barmode="overlay",
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def tally(explanation: Explanation) -> Chart:
    """A waterfall on a log scale: the prior and each clue push the odds towards one of the two leading classes."""
    odds = explanation.tally
    left, right = sorted((odds.favourite, odds.rival))
    colour = class_colours(explanation)
    steps = [("prior", odds.prior), *_strongest(odds.clues)]
    names = [*(name for name, _ in steps), "verdict"]
    weights = np.array([*(weight for _, weight in steps), odds.total])
    towards = [odds.favourite if weight > 0 else odds.rival for weight in weights]
    lengths = weights[:-1] / math.log(10) * (1 if odds.favourite == right else -1)
    furthest = np.abs(np.cumsum(np.where(np.isinf(lengths), 0, lengths))).max()
    # The scale changes in a few large steps, so that it mostly holds still in a drag.
    reach = next((tenfolds for tenfolds in _TENFOLDS if furthest <= tenfolds), float(np.ceil(furthest)))
    ends = np.cumsum(lengths).clip(-1.1 * reach, 1.1 * reach)
    starts, ends = np.array([0, *ends[:-1], 0]), np.append(ends, ends[-1])
    rows = np.arange(len(names))
    factors = [_factor(weight) for weight in weights]
    texts = [f" {factor}" for factor in factors[:-1]] + [f" <b>{factors[-1]}</b>"]
    inks = [style.MUTED if factor == "even" else colour[place] for factor, place in zip(factors, towards, strict=True)]
    links = style.path([(end, row), (end, row + 1)] for row, end in enumerate(ends[:-1].tolist()))
    fills = [style.PRIOR, *[style.LIKELIHOOD] * (len(steps) - 1), style.POSTERIOR]
    arrows = [
        "" if f == "even" else " →" if place == right else " ←" for f, place in zip(factors, towards, strict=True)
    ]
    sides = [f"<b>← {short(explanation.classes[left])}</b>", f"<b>{short(explanation.classes[right])} →</b>"]
    return Chart(
        f"The odds between {explanation.classes[odds.favourite]} and {explanation.classes[odds.rival]}. "
        + "; ".join(
            f"{name}: {factor}" + f" for {explanation.classes[place]}" * (factor != "even")
            for name, factor, place in zip(names, factors, towards, strict=True)
        ),
        [
            style.line(*links, style.MUTED, 1, "dot"),
            style.bars(ends - starts, rows, fills, 0.6, base=starts),
            style.labels(
                [1.12 * reach] * len(rows),
                rows,
                [arrow + text for arrow, text in zip(arrows, texts, strict=True)],
                inks,
                14,
                "middle right",
            ),
            style.labels(
                [-reach / 20, reach / 20],
                [-0.85] * 2,
                sides,
                [colour[left], colour[right]],
                15,
                ["middle left", "middle right"],
            ),
        ],
        xaxis=style.axis(
            "Odds, on a log scale: factors multiply, so their bars add",
            (-1.12 * reach, 1.12 * reach),
            tickvals=[-reach, 0, reach],
            ticktext=[f"{_times(reach)} to 1", "even", f"{_times(reach)} to 1"],
            zeroline=True,
            zerolinecolor=style.MUTED,
        ),
        yaxis=name_axis(names, range=(len(names) - 0.5, -1.2)),
        margin={"l": margin_for(names), "r": 104, "t": 10, "b": 50},
    )


def confusion_matrix(confusion: Confusion) -> Chart:
    """True classes in rows and predicted ones in columns, each cell shaded by its share of the row."""
    counts, names = confusion.counts, confusion.classes
    size = len(names)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    # A single error among thousands must still show.
    shade = np.where(counts > 0, 0.25 + 0.75 * shares, 0) * np.where(np.eye(size), 1, -1)
    stops = (0, style.ORANGE, 0.7), (0.49, style.ORANGE, 0.1), (0.5, style.SLATE, 0.05), (1, style.BLUE, 0.45)
    scale = [[stop, style.faded(colour, opacity)] for stop, colour, opacity in stops]
    cells: style.Spec = {"type": "heatmap", "z": shade.round(2), "zmin": -1, "zmax": 1, "colorscale": scale}
    traces = [cells | {"showscale": False, "xgap": 2 * (size <= 40), "ygap": 2 * (size <= 40), "hoverinfo": "skip"}]
    small = size <= _MOST_CLASSES_COUNTED
    rows, columns = np.nonzero(np.ones_like(counts) if small else counts)
    texts = [count(int(cases)) for cases in counts[rows, columns]]
    if small:
        traces.append(style.labels(columns, rows, texts, size=20 if size <= 4 else 12))
    else:
        tips = np.full((size, size), "", dtype=object)
        escaped = [short(name) for name in names]
        tips[rows, columns] = [
            f"{text} {escaped[true]} called {escaped[called]}"
            for text, true, called in zip(texts, rows, columns, strict=True)
        ]
        traces[0] |= {"text": tips, "hoverinfo": "text"}
    every = range(0, size, math.ceil(size / 20))
    ticks = {"tickvals": list(every), "ticktext": [short(names[place], 14) for place in every], "showgrid": False}
    return Chart(
        f"Confusion matrix, true classes in rows: {count(confusion.right)} of {count(confusion.total)} right. "
        + _errors_in_words(confusion),
        traces,
        xaxis=style.axis("Predicted", (-0.5, size - 0.5), automargin=size > 3, **ticks),
        yaxis=style.axis("True", (size - 0.5, -0.5), **ticks),
        margin={"l": 34 + margin_for([name[:14] for name in names]), "r": 20, "t": 26, "b": 50},
        hovermode=False if small else "closest",
    )


def leading_classes(explanation: Explanation, most: int) -> list[int]:
    """The positions of the likeliest classes, in their own order, so that they keep their places in a drag."""
    return sorted(explanation.ranking[:most])


def class_colours(explanation: Explanation) -> dict[int, str]:
    """A colour for each of the leading classes."""
    return dict(zip(leading_classes(explanation, len(style.CATEGORIES)), style.CATEGORIES, strict=False))


def name_axis(names: Sequence[str], **more: object) -> style.Spec:
    """Names down the left side, from the top."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [short(name) + " " for name in names], "showgrid": False}
    return style.axis("", (len(names) - 0.5, -0.5), tickfont={"size": 14, "color": style.INK}, **ticks) | more


def margin_for(names: Sequence[str]) -> int:
    return 14 + _LETTER * min(max(map(len, names)), 22)


def short(name: object, longest: int = 22) -> str:
    """A user's name for something, escaped, and cut in the middle, since similar names often differ at the end."""
    text = str(name)
    tail = longest // 3
    return style.literal(text if len(text) <= longest else f"{text[: longest - 1 - tail]}…{text[-tail:]}")


def value_of(clue: Clue) -> str:
    if isinstance(clue, Measurement) and clue.value is not None:
        return number(clue.value, digits=5)
    return "blank" if clue.value is None else str(clue.value)


def _strongest(clues: Sequence[tuple[Clue, float]]) -> list[tuple[str, float]]:
    """The clues that weigh most, in the table's order, and then the others as one step."""
    most = len(clues) if len(clues) <= _MOST_STEPS else _MOST_STEPS - 1
    kept = sorted(sorted(range(len(clues)), key=lambda place: -abs(clues[place][1]))[:most])
    steps = [(clues[place][0].column, clues[place][1]) for place in kept]
    others = [weight for place, (_, weight) in enumerate(clues) if place not in kept]
    return [*steps, (counted(len(others), "other"), sum(others))] if others else steps


def _factor(log_odds: float) -> str:
    """How many times likelier the favoured side becomes."""
    tenfolds = abs(log_odds) / math.log(10)
    if tenfolds == math.inf:
        return "certain"
    return "even" if tenfolds < 0.002 else "×" + _times(tenfolds)


def _times(tenfolds: float) -> str:
    """
    >>> _times(1.5), _times(4), _times(8), _times(56.5), _times(1e9)
    ('31.6', '10,000', '1e8', '3.2e56', 'over 1e999')
    """
    if tenfolds < 6:
        return number(10**tenfolds, digits=3)
    if tenfolds > 999:
        return "over 1e999"
    digits, power = f"{Decimal(10) ** Decimal(tenfolds):.1e}".split("e+")
    return f"{digits.removesuffix('.0')}e{power}"


def _text(probability: float) -> str:
    return style.literal(percent(probability))


def _errors_in_words(confusion: Confusion) -> str:
    errors = confusion.counts * ~np.eye(len(confusion.classes), dtype=bool)
    commonest = np.unravel_index(np.argsort(-errors, axis=None, kind="stable")[:5], errors.shape)
    return " ".join(
        f"{count(int(errors[true, called]))} {confusion.classes[true]} called {confusion.classes[called]}."
        for true, called in zip(*commonest, strict=True)
        if errors[true, called]
    )
