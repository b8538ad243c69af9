"""How naive Bayes did on a table, beside guessing."""

import numpy as np

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.charts.naive_bayes import margin_for, name_axis, short
from bayes_core.formats import count, percent
from bayes_core.own_data import Study

_MOST_CLASSES = 10


def beside_guessing(study: Study) -> Chart:
    """The accuracy, with a dot for each fold, above that of always guessing the commonest class."""
    accuracy, baseline = study.accuracy, study.baseline
    scores = [fold.accuracy for fold in study.folds]
    # Folds with the same score stack up, so that each can be seen.
    depths = np.array([scores[:place].count(score) for place, score in enumerate(scores)])
    titles = ["<b>Naive Bayes</b>, on rows that it has not seen", f"<b>Always guessing</b> {short(study.commonest)}"]
    colours = [style.POSTERIOR, style.PRIOR]
    return Chart(
        f"Naive Bayes scores {percent(accuracy)}, from {percent(min(scores))} to {percent(max(scores))} by fold. "
        f"Always guessing {study.commonest} scores {percent(baseline)}.",
        [
            style.bars([accuracy, baseline], [0, 1.3], colours, 0.36),
            style.labels([0, 0], [-0.34, 0.96], titles, colours, 16, "middle right"),
            style.labels(
                [accuracy, baseline], [0, 1.3], [_bold(accuracy), _bold(baseline)], colours, 17, "middle right"
            ),
            style.dots(scores, 0.32 + depths * min(0.09, 0.4 / max(depths.max(), 1)), style.POSTERIOR, 8),
            style.labels([min(scores)], [0.32], ["each fold\u2003"], style.MUTED, 13, "middle left")
            if min(scores) > 0.25
            else style.labels([0], [0.8], ["A dot for each fold"], style.MUTED, 13, "top right"),
        ],
        xaxis=style.axis("Share of rows classified correctly", (0, 1), tickformat=".0%", showgrid=False),
        yaxis=style.bare_axis((1.7, -0.6)),
        margin={"l": 16, "r": 84, "t": 20, "b": 50},
    )


def by_class(study: Study) -> Chart:
    """The share of each class's rows that was recognised. Of many classes, those that fare worst."""
    right = study.confusion.counts.diagonal()
    shares = right / study.counts
    shown = np.sort(np.argsort(shares, kind="stable")[:_MOST_CLASSES])
    names, rows = [study.confusion.classes[place] for place in shown], np.arange(len(shown))
    texts = [f"{count(int(right[place]))} of {count(int(study.counts[place]))}" for place in shown]
    title = "Share of the class recognised" + f": the worst {len(shown)} of {len(shares)}" * (len(shown) < len(shares))
    return Chart(
        "Rows recognised. " + "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)),
        [
            style.bars(shares[shown], rows, style.POSTERIOR, min(0.6, 0.12 * len(shown))),
            style.labels(shares[shown], rows, [f" {text}" for text in texts], style.INK, 14, "middle right"),
        ],
        xaxis=style.axis(title, (0, 1), tickformat=".0%"),
        yaxis=name_axis(names),
        margin={"l": margin_for(names), "r": 16 + 7 * max(map(len, texts)), "t": 24, "b": 50},
    )


def _bold(share: float) -> str:
    return f" <b>{style.literal(percent(share))}</b>"
