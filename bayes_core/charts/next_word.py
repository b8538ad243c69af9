"""Pictures of a language model."""

from collections.abc import Sequence

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import count, percent
from bayes_core.language import END, MOST_CONTEXT, Tally


def spell(context: Sequence[str]) -> str:
    """
    >>> spell((END, "The", "cat"))
    '(start) The cat'
    """
    return " ".join("(start)" if word == END else word for word in context)


def by_context(tallies: Sequence[Tally], in_use: int) -> Chart:
    """One word's probability as the context grows. The length `in_use` is drawn solid."""
    rows, chances = list(range(len(tallies))), [tally.probability for tally in tallies]
    contexts = [spell(tally.context) or "(no context)" for tally in tallies]
    colours = [style.POSTERIOR if row else style.PRIOR for row in rows]
    fills = [style.faded(colour, 1 if row == in_use else 0.35) for row, colour in enumerate(colours)]
    headings = [
        f"<b>{style.literal(context[-40:])}</b>: {count(tally.hits)} of {count(tally.seen)}"
        + " (in use)" * (row == in_use)
        for row, (context, tally) in enumerate(zip(contexts, tallies, strict=True))
    ]
    return Chart(
        "The word's probability after each length of context. "
        + "; ".join(f"{context}: {percent(chance)}" for context, chance in zip(contexts, chances, strict=True)),
        [
            style.bars(chances, rows, fills, 0.36),
            style.labels([0.005] * len(rows), [row - 0.38 for row in rows], headings, position="middle right"),
            style.labels(
                chances, rows, [f"<b> {style.literal(percent(p))}</b>" for p in chances], colours, 14, "middle right"
            ),
        ],
        xaxis=style.axis("", (0, 1.2), tickformat=".0%", tickvals=[0, 0.5, 1], showgrid=False),
        yaxis=style.axis(
            "Words of context", (MOST_CONTEXT + 0.4, -0.65), tickvals=list(range(MOST_CONTEXT + 1)), showgrid=False
        ),
        margin={"l": 46, "r": 0, "t": 10, "b": 26},
    )
