"""Pictures of an estimate."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.checks import BayesError, Number
from bayes_core.estimation import FLAT, Beta, MeanEstimate, Normal, ProportionEstimate
from bayes_core.formats import count, decimal, number, percent
from bayes_core.rule import Floats
from bayes_core.samples import Estimate, Growth

Span = tuple[float, float]

_CURVES = (
    ("Prior", style.PRIOR, "dot"),
    ("Likelihood", style.LIKELIHOOD, "dash"),
    ("Posterior", style.POSTERIOR, "solid"),
)
_ESTIMATES = (
    ("Maximum likelihood", style.LIKELIHOOD, "square"),
    ("MAP", style.POSTERIOR, "diamond"),
    ("Posterior mean", style.POSTERIOR, "circle"),
)
_ROW, _LABEL_ROOM, _DOT_PLACES = 0.16, 0.16, 200
_AROUND_PEAK = np.linspace(-4.5, 4.5, 73)


def writer(estimate: Estimate) -> Callable[[Number | None], str]:
    """Prints a value with enough digits to tell apart what the posterior tells apart."""

    def write(value: Number | None) -> str:
        if value is None:
            return "none"
        if isinstance(estimate, ProportionEstimate):
            return decimal(value)
        # What is left when a weighted sum cancels out is rounding error, not an estimate.
        if abs(float(value)) <= 1e-12 * estimate.sd:
            return "0"
        digits = min(max(4, math.ceil(math.log10(abs(float(value)) / estimate.sd)) + 2), 15)
        return number(value, digits)

    return write


def round_span(low: float, high: float) -> Span:
    """A little wider, to round numbers, so that an axis moves seldom.

    >>> round_span(3.7, 7.8)
    (3.0, 8.0)
    """
    width = max(high - low, 1e-12 * max(abs(low), abs(high))) or 1
    power = 10.0 ** math.floor(math.log10(width / 3))
    step = max(size * power for size in (1, 2, 5) if size * power <= width / 3 or size == 1)
    first = math.floor(low / step)
    return first * step, max(math.ceil(high / step), first + 1) * step


def span_showing(estimate: MeanEstimate, usual: Span) -> Span:
    """The `usual` span, widened only if a peak or the credible interval would fall outside it."""
    marks = [bell.mean for bell in (estimate.prior, estimate.likelihood) if bell.sd != FLAT]
    marks += estimate.posterior.interval()
    if usual[0] <= min(marks) and max(marks) <= usual[1]:
        return usual
    low, high = min(*marks, usual[0]), max(*marks, usual[1])
    margin = (high - low) / 12
    return round_span(low - margin, high + margin)


def span_of_posterior(estimate: Estimate) -> Span:
    low, high = round_span(float(estimate.mean) - 4 * estimate.sd, float(estimate.mean) + 4 * estimate.sd)
    return (low, high) if isinstance(estimate, MeanEstimate) else (max(low, 0), min(high, 1))


def curves(
    estimate: Estimate,
    span: Span,
    title: str,
    *,
    values: Sequence[float] | Floats = (),
    about_values: str = "",
    truth: float | None = None,
) -> Chart:
    """Prior, likelihood and posterior, each as tall as the others so that none is lost, above the three estimates."""
    write, (low, high) = writer(estimate), estimate.posterior.interval()
    beliefs = estimate.prior, estimate.likelihood, estimate.posterior
    shapes = [_shape(belief, span) for belief in beliefs]
    x, y = shapes[-1]
    inside = np.r_[low, x[(low < x) & (x < high)], high]
    band = np.r_[low, inside, high], np.r_[0, np.interp(inside, x, y), 0]

    # Values too close to tell apart share one dot, so that a large sample draws as fast as a small one.
    step = (span[1] - span[0]) / _DOT_PLACES
    dots = np.unique((np.asarray(values) / step).round()) * step
    lines = [style.line(*shape, colour, 2.5, dash) for shape, (_, colour, dash) in zip(shapes, _CURVES, strict=True)]
    top_row = -0.21 if len(dots) else -0.12
    traces = [
        style.area(*band, style.faded(style.POSTERIOR, 0.18)),
        *lines[::-1],  # The broken lines go on top, so that they show where two curves coincide.
        _curve_names(beliefs, span),
        *_estimate_marks(estimate, shapes, span, top_row),
        style.dots(dots, np.full(len(dots), -0.06), style.faded(style.INK, 0.6), 7, cliponaxis=True),
    ]
    if truth is not None:
        traces += [
            style.line([truth, truth], [0, 1.2], style.GREEN, 1.5),
            style.labels([truth], [1.2], [f"True mean <b>{number(truth)}</b>"], style.GREEN, 14, "top center"),
        ]
    interval = f"95% credible interval, {write(low)} to {write(high)}"
    return Chart(
        f"Prior, likelihood and posterior. Maximum likelihood {write(estimate.ml)}; MAP {write(estimate.map)}; "
        f"posterior mean {write(estimate.mean)}; {interval}.",
        traces,
        xaxis=style.axis(
            f"{title}. Shaded: {style.literal(interval)}<br>{style.literal(about_values)}".removesuffix("<br>"),
            span,
            showgrid=False,
            showline=True,
            linecolor=style.GRID,
            ticks="outside",
            tickcolor=style.GRID,
        ),
        yaxis=style.bare_axis((top_row - 2.5 * _ROW, 1.32)),
        margin={"l": 24, "r": 24, "t": 6, "b": 74 if about_values else 54},
    )


def balance(estimate: MeanEstimate) -> Chart:
    """A beam with the prior's weight on the prior mean and the data's on the sample mean. It balances at MAP."""
    write, pivot = writer(estimate), float(estimate.data_share)
    sides = [
        ("Prior mean", "1/σ₀²", estimate.prior.mean, estimate.prior_weight, estimate.prior_share, style.PRIOR),
        ("Sample mean", "N/σ²", estimate.ml, estimate.data_weight, estimate.data_share, style.LIKELIHOOD),
    ]
    if estimate.likelihood.mean < estimate.prior.mean:
        sides, pivot = sides[::-1], float(estimate.prior_share)
    names, formulas, means, weights, shares, colours = zip(*sides, strict=True)
    loads = [
        f"weight {formula} = {number(weight)}<br><b>{style.literal(percent(share))}</b> of the total"
        for formula, weight, share in zip(formulas, weights, shares, strict=True)
    ]
    ends = [f"{name} <b>{write(mean)}</b>" for name, mean in zip(names, means, strict=True)]
    return Chart(
        "A beam that balances at the MAP estimate. "
        + " ".join(
            f"{name} {write(mean)} has weight {formula} = {number(weight)}, or {percent(share)}."
            for name, formula, mean, weight, share, _ in sides
        ),
        [
            {"type": "bar", "x": [0, 1], "y": shares, "width": 0.16, "marker": {"color": colours}},
            style.line([-0.08, 1.08], [0, 0], style.INK, 4),
            style.area([pivot, pivot - 0.04, pivot + 0.04, pivot], [0, -0.2, -0.2, 0], style.POSTERIOR),
            style.labels([0, 1], [float(share) + 0.03 for share in shares], loads, colours, 14, "top center"),
            style.labels([0, 1], [-0.45, -0.45], ends, colours, 15),
            style.labels([pivot], [-0.29], [f"<b>MAP {write(estimate.map)}</b>"], style.POSTERIOR, 16),
        ],
        xaxis=style.bare_axis((-0.32, 1.32)),
        yaxis=style.bare_axis((-0.54, 1.28)),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )


def as_sample_grows(growth: Growth, now: int, span: Span, title: str, truth: float | None = None) -> Chart:
    """The estimates and the credible interval against the size of the sample."""
    if not growth:
        raise BayesError("There is no data to follow yet. Add some first.")
    sizes, estimates = list(growth), list(growth.values())
    low, high = zip(*(estimate.posterior.interval() for estimate in estimates), strict=True)
    last, write = estimates[-1], writer(estimates[-1])
    ends = sizes[0], max(sizes[-1], 10)
    decades = [10**power for power in range(len(str(ends[1])))]
    peaks, means = [_float(each.map) for each in estimates], [float(each.mean) for each in estimates]
    traces = [
        style.area(sizes + sizes[::-1], low + high[::-1], style.faded(style.POSTERIOR, 0.14), name="95% interval"),
        style.line(sizes, [_float(each.ml) for each in estimates], style.LIKELIHOOD, 2.5, "dash", name="ML"),
        style.line(sizes, peaks, style.POSTERIOR, name="MAP = mean" if peaks == means else "MAP"),
    ]
    if peaks != means:
        traces.append(style.line(sizes, means, style.POSTERIOR, 2, "dashdot", name="Mean"))
    if not _is_flat(last.prior):
        traces.append(style.line(ends, [last.prior.mean] * 2, style.PRIOR, 2, "dot", name="Prior mean"))
    if truth is not None:
        traces.append(style.line(ends, [truth, truth], style.GREEN, 1.5, name="Truth"))
    if now in growth:
        traces += [
            style.line([now, now], span, style.MUTED, 1, showlegend=False),
            style.dots([now], [_float(growth[now].map)], style.POSTERIOR, 12, "diamond", showlegend=False),
            style.labels([now], [span[1]], ["\u2002now"], style.MUTED, 14, "bottom right"),
        ]
    return Chart(
        f"The estimates as the sample grows. At {count(sizes[-1])}, maximum likelihood is {write(last.ml)} "
        f"and MAP is {write(last.map)}.",
        traces,
        xaxis=style.axis(
            title,
            (math.log10(ends[0]), math.log10(ends[1])),
            type="log",
            tickvals=decades,
            ticktext=[*map(count, decades)],
        ),
        yaxis=style.axis("Estimate", span),
        margin={"l": 60, "r": 40, "t": 30, "b": 50},
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def _shape(belief: Normal | Beta, span: Span) -> tuple[Floats, Floats]:
    """A curve across the span with 1 for its peak, and extra points there, so that even a needle is drawn."""
    if _is_flat(belief):
        return np.array(span), np.full(2, 0.3)
    centre = float(belief.mean)
    x = np.union1d(np.linspace(*span, 41), (centre + belief.sd * _AROUND_PEAK).clip(*span))
    if isinstance(belief, Normal):
        return x, np.exp(belief.log_shape(x)).round(3)
    # A Beta density can be infinite at 0 or 1, so stop just short of them.
    gap = min(0.002, max(belief.sd / 50, 1e-12))
    x = np.union1d(x, np.r_[gap * 2.0 ** np.arange(4), 1 - gap * 2.0 ** np.arange(4)].clip(*span)).clip(gap, 1 - gap)
    peak = np.array([gap, 1 - gap, min(max(_peak(belief), gap), 1 - gap)])
    return x, np.exp(belief.log_shape(x) - belief.log_shape(peak).max()).round(3)


def _estimate_marks(
    estimate: Estimate, shapes: Sequence[tuple[Floats, Floats]], span: Span, top_row: float
) -> list[style.Spec]:
    """A row for each estimate, so that their labels never collide, and a stem up to the curve that it comes from."""
    write, stems, marks = writer(estimate), [], []
    sources = (estimate.ml, shapes[1]), (estimate.map, shapes[2]), (estimate.mean, shapes[2])
    for (name, _, _), (value, curve) in zip(_ESTIMATES, sources, strict=True):
        text = f"{name} <b>{style.literal(write(value))}</b>"
        if value is None:
            marks.append((span[0], 0, text))
        elif value < span[0]:
            marks.append((span[0], 0, f"← {text}"))
        elif value > span[1]:
            marks.append((span[1], 0, f"{text} →"))
        else:
            marks.append((float(value), 11, text))
            stems.append([(float(value), 0.0), (float(value), float(np.interp(float(value), *curve)))])
    places, sizes, texts = zip(*marks, strict=True)
    _, colours, symbols = zip(*_ESTIMATES, strict=True)
    rows = [top_row - _ROW * index for index in range(len(marks))]
    sides = ["middle left" if place > span[0] + 0.58 * (span[1] - span[0]) else "middle right" for place in places]
    return [
        style.line(*style.path(stems), style.faded(style.MUTED, 0.6), 1),
        style.dots(places, rows, colours, sizes, symbols),
        style.labels(places, rows, [f"   {text}   " for text in texts], colours, 14, sides),
    ]


def _curve_names(beliefs: Sequence[Normal | Beta], span: Span) -> style.Spec:
    """Each name above its curve's peak, nudged sideways until none overlap. A flat curve is named at its end."""
    width = span[1] - span[0]
    peaked = [index for index, belief in enumerate(beliefs) if not _is_flat(belief)]
    peaks = {index: (_peak(beliefs[index]) - span[0]) / width for index in peaked}
    order = sorted(peaked, key=peaks.__getitem__)
    nudged = dict(zip(order, _spread([peaks[index] for index in order]), strict=True))
    flat = [index for index in range(len(beliefs)) if index not in nudged]
    places = {index: (place, 1.09) for index, place in nudged.items()}
    places |= {index: (0.13, 0.37 + 0.11 * rank) for rank, index in enumerate(flat)}
    texts = {index: f"<b>{_CURVES[index][0]}</b> (flat)" for index in flat}
    texts |= {index: f"{'← ' * (at < 0)}<b>{_CURVES[index][0]}</b>{' →' * (at > 1)}" for index, at in peaks.items()}
    return style.labels(
        [span[0] + width * place for place, _ in places.values()],
        [height for _, height in places.values()],
        [texts[index] for index in places],
        [_CURVES[index][1] for index in places],
    )


def _peak(belief: Normal | Beta) -> float:
    """For a Beta that peaks at both edges, the one at 0."""
    return belief.mean if isinstance(belief, Normal) else float(belief.mode or 0)


def _spread(places: Sequence[float]) -> Floats:
    """Ascending places from 0 to 1, moved a little so as to leave room for a label at each."""
    if not places:
        return np.empty(0)
    room = _LABEL_ROOM * np.arange(len(places))
    packed = np.clip(places, 0, 1) - room
    pushed_right, pushed_left = np.maximum.accumulate(packed), np.minimum.accumulate(packed[::-1])[::-1]
    spread: Floats = ((pushed_right + pushed_left) / 2).clip(0.04, 0.96 - room[-1]) + room
    return spread


def _is_flat(belief: Normal | Beta) -> bool:
    return belief.sd == FLAT if isinstance(belief, Normal) else belief.peak == "flat"


def _float(value: Number | None) -> float | None:
    return None if value is None else float(value)
