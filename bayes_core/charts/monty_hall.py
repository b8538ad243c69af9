"""Pictures of the Monty Hall game."""

from collections.abc import Mapping

from bayes_core.charts import style
from bayes_core.charts.chart import Chart
from bayes_core.formats import count
from bayes_core.monty_hall import Games

_NARROWEST_LABELLED = 0.17
_OUTCOMES = {
    "stay": ("Staying wins", style.faded(style.SLATE, 0.45), ""),
    "switch": ("Switching wins", style.faded(style.POSTERIOR, 0.45), ""),
    "neither": ("Neither", style.faded(style.SLATE, 0.12), ""),
    "discarded": ("Discarded", style.faded(style.PURPLE, 0.3), "/"),
}


def by_host(games: Mapping[str, Games], chosen: str) -> Chart:
    """How all the games end under each host, the discarded ones included."""
    rows = list(range(len(games)))
    bars = []
    for outcome, (name, colour, hatching) in _OUTCOMES.items():
        shares = [getattr(counts, outcome) / counts.total for counts in games.values()]
        if any(shares):
            bars.append(
                {
                    "type": "bar",
                    "orientation": "h",
                    "x": shares,
                    "y": rows,
                    "width": 0.45,
                    "name": name,
                    "text": [name.replace(" ", "<br>") if share >= _NARROWEST_LABELLED else "" for share in shares],
                    "textposition": "inside",
                    "insidetextanchor": "middle",
                    "textfont": {"color": style.INK, "size": 13},
                    "marker": {
                        "color": colour,
                        "pattern": {"shape": hatching},
                        "line": {"color": style.PAPER, "width": 1},
                    },
                }
            )
    lines = {host: f"{host.capitalize()}, {_in_words(counts)}" for host, counts in games.items()}
    titles = [f"<b>{line}</b>" if host == chosen else line for host, line in lines.items()]
    return Chart(
        " ".join(f"{line}." for line in lines.values()),
        [*bars, style.labels([0] * len(rows), [row - 0.36 for row in rows], titles, size=13, position="middle right")],
        xaxis=style.bare_axis((0, 1)),
        yaxis=style.bare_axis((len(rows) - 0.7, -0.6)),
        margin={"l": 0, "r": 0, "t": 52, "b": 0},
        barmode="stack",
        showlegend=True,
        legend=style.LEGEND_ON_TOP,
    )


def _in_words(games: Games) -> str:
    discarded = f", discarded {count(games.discarded)}" if games.discarded else ""
    return f"{count(games.total)} games: stay {count(games.stay)}, switch {count(games.switch)}{discarded}"
