"""Pictures of a decision on a loan."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from bayes_core import loans
from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import Number
from bayes_core.decision import Decision, Losses, Zone
from bayes_core.formats import both_ways, decimal, number, percent
from bayes_core.rule import Floats, Update

MOST = loans.Figures(income=120, assets=240)

_COLOURS = (style.GREEN, style.PURPLE, style.GOLD)
_DASHES = ("solid", "dash", "dot")
_INCOMES = np.linspace(0, MOST.income, 25)
_TURN = np.linspace(0, 2 * np.pi, 41)
_CHANCE = "Chance that the customer repays"
_TICK_ROOM = 0.16


def region_map(zones: Sequence[Zone], share: Number, customer: loans.Figures, repays: Number) -> Chart:
    """What the bank does at every income and level of assets."""
    edges = [_edge(0, share), *(_edge(zone.high, share) for zone in zones)]
    regions, names = [], []
    for zone, below, above in zip(zones, edges, edges[1:], strict=False):
        outline = [0, MOST.income, MOST.income, 0], [below[0], below[-1], above[-1], above[0]]
        regions.append(style.area(*outline, style.faded(_colour(zone), 0.14)))
        if place := _place_in_region(zone, below, above):
            names.append((*place, f"<b>{_name(zone)}</b>", _colour(zone)))
    name_x, name_y, name_text, name_colours = zip(*names, strict=True)
    borders = style.path([(0, edge[0]), (MOST.income, edge[-1])] for edge in edges[1:-1])
    even = _edge(0.5, share)
    groups = style.path(
        zip(
            (mean.income + loans.SPREAD.income * np.cos(_TURN)).round(1).tolist(),
            (mean.assets + loans.SPREAD.assets * np.sin(_TURN)).round(1).tolist(),
            strict=True,
        )
        for mean in loans.MEANS
    )
    group_names = [(74, 158, "typical<br>repayers", "top right"), (36, 62, "typical<br>defaulters", "bottom left")]
    x, y, text, sides = zip(*group_names, strict=True)
    here = [customer.income], [customer.assets]
    thresholds = " and ".join(percent(zone.low) for zone in zones[1:])
    moved = len(zones) == 2 and zones[0].high != Fraction(1, 2)
    return Chart(
        f"A map of income and assets. {_in_words(zones)} This customer is at {percent(repays)}.",
        [
            *(region | {"showlegend": False} for region in regions),
            style.line(*groups, style.faded(style.LIKELIHOOD, 0.7), 1.5, showlegend=False),
            style.line(*borders, style.INK, name=f"Boundary: {thresholds} chance of repaying"),
            *([style.line(_INCOMES[[0, -1]], even[[0, -1]], style.MUTED, 1.5, "dot", name="50%")] if moved else []),
            style.labels(x, y, text, style.LIKELIHOOD, 13, sides),
            style.labels(name_x, name_y, name_text, name_colours, 18),
            style.dots(*here, style.POSTERIOR, 15, showlegend=False),
        ],
        annotations=[_customer_label(customer, edges[1:-1])],
        xaxis=style.axis("Income, in thousands a year (invented customers)", (0, MOST.income), showgrid=False),
        yaxis=style.axis("Assets, in thousands", (0, MOST.assets), showgrid=False),
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def belief_bars(zones: Sequence[Zone], posterior: Sequence[Number], assessment: Update | None = None) -> Chart:
    """Prior × likelihood → posterior, each split between repaying and defaulting, above the bank's rule."""
    rows = [("Posterior", posterior[0], [*map(percent, posterior)], style.POSTERIOR)]
    if assessment:
        densities = assessment.likelihood
        rows = [
            ("Prior", assessment.prior[0], [*map(percent, assessment.prior)], style.PRIOR),
            ("× Likelihood", densities[0] / sum(densities), [*map(decimal, densities)], style.LIKELIHOOD),
            ("→ Posterior", *rows[0][1:]),
        ]
    titles, splits, texts, colours = zip(*rows, strict=True)
    places, rule_at = list(range(len(rows))), len(rows) - 0.15
    ends = [
        f"{truth} <b>{style.literal(text)}</b>"
        for pair in texts
        for truth, text in zip(loans.TRUTHS, pair, strict=True)
    ]
    marks = style.path([(float(zone.low), places[-1] - 0.18), (float(zone.low), rule_at + 0.18)] for zone in zones[1:])
    return Chart(
        " ".join(f"{title}: repays {one}, defaults {other}." for title, (one, other) in zip(titles, texts, strict=True))
        + f" {_in_words(zones)}",
        [
            style.bars([1] * len(rows), places, [style.faded(colour, 0.2) for colour in colours], 0.36),
            style.bars(splits, places, colours, 0.36),
            *_strip(zones, rule_at, 0.36),
            style.line(*marks, style.INK, 2),
            style.labels(
                [0, 1] * len(rows),
                [place - 0.2 for place in places for _ in loans.TRUTHS],
                ends,
                [colour for colour in colours for _ in loans.TRUTHS],
                14,
                ["top right", "top left"] * len(rows),
            ),
        ],
        xaxis=_chance_axis(zones),
        yaxis=style.axis(
            "", (rule_at + 0.25, -0.6), tickvals=[*places, rule_at], ticktext=[*titles, "The rule"], showgrid=False
        ),
        margin={"l": 92, "r": 44, "t": 16, "b": 50},
        barmode="overlay",
    )


def expected_losses(loss: Losses, zones: Sequence[Zone], repays: Number, decision: Decision, *, gains: bool) -> Chart:
    """Each action's expected loss against the posterior. With `gains`, the same upside down."""
    sign, quantity = (-1, "gain") if gains else (1, "loss")
    ends = sign * np.array(loss, dtype=float)[:, ::-1]
    low, high = _round_span(float(ends.min()), float(ends.max()))
    strip, height = low - 0.13 * (high - low), 0.1 * (high - low)
    corners = [0.0, *(float(zone.high) for zone in zones)]
    best = [np.interp(x, (0, 1), ends[zone.best[0]]) for x, zone in zip(corners, (zones[0], *zones), strict=True)]
    crossings = corners[1:-1], best[1:-1]
    names = [
        f"{name.capitalize()}: {number(sign * risk)}" for name, risk in zip(loans.ACTIONS, decision.risks, strict=False)
    ]
    return Chart(
        f"Expected {quantity} against the chance of repaying. At {percent(repays)}, {'; '.join(names)}. "
        + _in_words(zones),
        [
            *(trace | {"showlegend": False} for trace in _strip(zones, strip, height)),
            style.line(corners, best, style.faded(style.INK, 0.12), 11, showlegend=False),
            *(style.line([0, 1], ends[a], _COLOURS[a], 2.5, _DASHES[a], name=name) for a, name in enumerate(names)),
            style.line(
                *style.path([(x, strip - height / 2), (x, y)] for x, y in zip(*crossings, strict=True)),
                style.INK,
                1,
                showlegend=False,
            ),
            style.line([repays, repays], [strip + height / 2, high], style.POSTERIOR, 2, showlegend=False),
            style.dots(*crossings, style.INK, 11, "diamond", showlegend=False),
            style.dots(
                [repays] * len(names), [sign * r for r in decision.risks], _COLOURS[: len(names)], showlegend=False
            ),
            style.labels(
                [repays],
                [high],
                [f"<b> This customer: {style.literal(percent(repays))} </b>"],
                style.POSTERIOR,
                position="top left" if repays > 0.5 else "top right",
            ),
        ],
        xaxis=_chance_axis(zones),
        yaxis=style.axis(
            f"Expected {quantity}", (strip - height / 2, high + height), tickvals=np.linspace(low, high, 3)
        ),
        margin={"l": 60, "r": 44, "t": 30, "b": 50},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def by_threshold(trial: loans.Trial, zones: Sequence[Zone], quantity: str) -> Chart:
    """What lending above each threshold comes to, beside what the policy of least expected loss does."""
    x, outcome = loans.THRESHOLDS, trial.by_threshold
    band = np.r_[x[::2], x[::-2]], np.r_[(outcome.exact - outcome.margin)[::2], (outcome.exact + outcome.margin)[::-2]]
    marked = [float(zone.low) for zone in zones[1:]]
    return Chart(
        f"{quantity} against the threshold for lending. The best policy comes to {number(trial.simulated)} in the "
        f"simulation and {number(trial.exact)} exactly.",
        [
            style.area(*band, style.faded(style.POSTERIOR, 0.16), name="95% margin"),
            style.line(x[::2], outcome.exact[::2], style.INK, 1.5, "dash", name="Exact"),
            style.line(x, outcome.simulated, style.POSTERIOR, name="Simulated"),
            style.line(marked, [trial.simulated] * len(marked), style.GREEN, name="Best rule", mode="lines+markers")
            | {"marker": {"size": 11, "symbol": "diamond"}},
        ],
        xaxis=style.axis("Lend above this chance of repaying", (0, 1), tickformat=".0%"),
        yaxis=style.axis(quantity, rangemode="tozero"),
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def with_fraction(chance: Number) -> str:
    """
    >>> with_fraction(Fraction(5, 6)), with_fraction(Fraction(3, 10))
    ('5/6 = 83.33%', '30%')
    """
    return both_ways(chance, longest=2) if 10_000 * chance % 1 else percent(chance)


def _edge(threshold: Number, share: Number) -> Floats:
    """The boundary at each of `_INCOMES`; one that lies at infinity is brought to just off the map."""
    return np.nan_to_num(loans.boundary(threshold, share, _INCOMES), posinf=3 * MOST.assets, neginf=-2 * MOST.assets)


def _customer_label(customer: loans.Figures, boundaries: Sequence[Floats]) -> style.Spec:
    """On the side away from the nearest boundary, and opaque, since it may still have to cross another line."""
    gaps = [np.interp(customer.income, _INCOMES, boundary) - customer.assets for boundary in boundaries]
    across = customer.income / MOST.income
    on_left = across > 0.75 or (across > 0.25 and min(gaps, key=abs, default=0) > 0)
    return {
        "x": customer.income,
        "y": customer.assets,
        "text": "<b>This customer</b>",
        "font": {"color": style.POSTERIOR, "size": 15},
        "bgcolor": style.PAPER,
        "borderpad": 3,
        "showarrow": False,
        "xanchor": "right" if on_left else "left",
        "xshift": -11 if on_left else 11,
    }


def _place_in_region(zone: Zone, below: Floats, above: Floats) -> tuple[float, float] | None:
    """A point of the region that is away from the customers in the middle, if enough of it is on the map."""
    low, high = below.clip(0, MOST.assets)[2:-2], above.clip(0, MOST.assets)[2:-2]
    roomy = np.flatnonzero(high - low >= 0.08 * MOST.assets)
    if not len(roomy):
        return None
    column = roomy[-1 if zone.high == 1 else 0]
    top_first = zone.high == 1 and zone.low > 0
    room = min(0.1 * MOST.assets, (high - low)[column] / 2)
    return _INCOMES[2:-2][column], high[column] - room if top_first else low[column] + room


def _strip(zones: Sequence[Zone], y: float, height: float) -> list[style.Spec]:
    """The best action along an axis of probability."""
    wide = [zone for zone in zones if zone.high - zone.low > 0.018 * len(_name(zone))]
    return [
        style.bars(
            [zone.high - zone.low for zone in zones],
            [y] * len(zones),
            [style.faded(_colour(zone), 0.18) for zone in zones],
            height,
            base=[zone.low for zone in zones],
            offset=-height / 2,
        ),
        style.labels(
            [(zone.low + zone.high) / 2 for zone in wide],
            [y] * len(wide),
            [f"<b>{_name(zone)}</b>" for zone in wide],
            [_colour(zone) for zone in wide],
        ),
    ]


def _chance_axis(zones: Sequence[Zone]) -> style.Spec:
    """Its ticks are the thresholds, and whichever round numbers they leave room for."""
    thresholds = [zone.low for zone in zones[1:]]
    ticks = {float(chance): f"<b>{style.literal(with_fraction(chance))}</b>" for chance in thresholds}
    if len(thresholds) == 2 and thresholds[1] - thresholds[0] < _TICK_ROOM:
        ticks = {float(sum(thresholds) / 2): f"<b>{style.literal(', '.join(map(percent, thresholds)))}</b>"}
    ticks |= {x: percent(x) for x in (0, 0.5, 1) if all(abs(x - float(chance)) > _TICK_ROOM for chance in thresholds)}
    return style.axis(_CHANCE, (0, 1), tickvals=list(ticks), ticktext=list(ticks.values()), tickangle=0, showgrid=False)


def _round_span(low: float, high: float) -> tuple[float, float]:
    """From zero or below to zero or above, in steps so large that the axis seldom moves."""
    size = max(-low, high) or 1
    step = next(s for s in (m * 10.0 ** np.floor(np.log10(size)) for m in (1, 2, 6, 10)) if s >= size)
    return -step if low < 0 else 0, step if high > 0 or low == 0 else 0


def _name(zone: Zone) -> str:
    return " or ".join(loans.ACTIONS[action] for action in zone.best).capitalize()


def _colour(zone: Zone) -> str:
    return _COLOURS[zone.best[0]] if len(zone.best) == 1 else style.SLATE


def _in_words(zones: Sequence[Zone]) -> str:
    return " ".join(f"{_name(zone)} from {percent(zone.low)} to {percent(zone.high)}." for zone in zones)
