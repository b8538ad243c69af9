"""Guesses beside the truth."""

from collections.abc import Sequence

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import counted
from bayes_core.guessing import Quiz

_BINS = 25


def guess_beside_truth(quiz: Quiz, guess: float) -> Chart:
    """One guess and the answer on a number line."""
    truth, (low, high) = float(quiz.truth), _span(quiz, [guess])
    middle = (low + high) / 2

    def mark(name: str, value: float, y: float, colour: str, symbol: str) -> list[style.Spec]:
        side = "middle left" if value > middle else "middle right"
        text = f"\u2003<b>{name} {style.literal(quiz.show(value))}</b>\u2003"
        return [
            style.dots([value], [y], colour, 13, symbol),
            style.labels([value], [y], [text], colour, 14, side),
        ]

    return Chart(
        f"Your guess of {quiz.show(guess)} beside the answer, {quiz.show(truth)}.",
        [
            style.line([low, high], [0, 0], style.faded(style.SLATE, 0.5), 3),
            *mark("You", guess, 0.5, style.INK, "triangle-down"),
            *mark("Answer", truth, -0.5, style.POSTERIOR, "triangle-up"),
        ],
        xaxis=style.bare_axis((low, high)),
        yaxis=style.bare_axis((-1, 1)),
        margin={"l": 10, "r": 10, "t": 0, "b": 0},
    )


def class_guesses(quiz: Quiz, guesses: Sequence[float]) -> Chart:
    """A histogram of guesses, with the answer marked and the mistakes lettered as in `lettered_mistakes`."""
    low, high = _span(quiz, [])
    heights, edges = np.histogram(np.clip(guesses, low, high), _BINS, (low, high))
    top, truth = max(int(heights.max()), 1), float(quiz.truth)
    marks: dict[float, list[str]] = {}
    for letter, (_, value) in lettered_mistakes(quiz).items():
        neighbour = next((other for other in marks if abs(other - value) < (high - low) / 30), value)
        marks.setdefault(neighbour, []).append(letter)
    mistakes = [value for _, value in lettered_mistakes(quiz).values()]
    side = "top left" if truth > (low + high) / 2 else "top right"
    return Chart(
        f"A histogram of {counted(len(guesses), 'guess', 'guesses')}. The answer is {quiz.show(truth)}.",
        [
            {
                "type": "bar",
                "x": (edges[1:] + edges[:-1]) / 2,
                "y": heights,
                "marker": {"color": style.faded(style.SLATE, 0.6)},
            },
            style.line(*style.path([(x, 0), (x, top * 1.05)] for x in mistakes), style.ORANGE, 2, "dot"),
            style.labels(
                list(marks),
                [top * 1.05] * len(marks),
                [f"<b>{','.join(m)}</b>" for m in marks.values()],
                style.ORANGE,
                14,
                "top center",
            ),
            style.line([truth, truth], [0, top * 1.25], style.POSTERIOR, 3),
            style.labels(
                [truth], [top * 1.25], [f"<b>Answer {style.literal(quiz.show(truth))}</b>"], style.POSTERIOR, 15, side
            ),
        ],
        xaxis=style.axis(
            "",
            (low - (high - low) / 40, high + (high - low) / 40),
            tickformat="" if quiz.span else ".0%",
            showgrid=False,
        ),
        yaxis=style.axis("Guesses", (0, top * 1.4), tickformat="d", dtick=max(1, top // 4)),
        margin={"l": 56, "r": 20, "t": 10, "b": 30},
        bargap=0.08,
    )


def lettered_mistakes(quiz: Quiz) -> dict[str, tuple[str, float]]:
    ordered = sorted(quiz.distinct_mistakes().items(), key=lambda mistake: mistake[1])
    return {chr(ord("A") + index): (name, float(value)) for index, (name, value) in enumerate(ordered)}


def _span(quiz: Quiz, guesses: Sequence[float]) -> tuple[float, float]:
    values = [*(quiz.span or (0, 1)), *guesses, *map(float, (quiz.truth, *quiz.mistakes.values()))]
    return min(values), max(values)
