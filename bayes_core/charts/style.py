"""The colours and the few drawing idioms that all charts share."""

import html
from collections.abc import Iterable
from typing import Any

Spec = dict[str, Any]
Outlines = Iterable[Iterable[tuple[float, float]]]
Path = tuple[list[float | None], list[float | None]]

# Hues after Okabe and Ito's colour-blind-safe palette, each dark enough to be read as text on white.
BLUE = "rgb(11,102,168)"
ORANGE = "rgb(178,84,0)"
GREEN = "rgb(0,122,90)"
PURPLE = "rgb(163,62,135)"
GOLD = "rgb(138,109,0)"
SLATE = "rgb(96,110,130)"
INK = "rgb(29,37,48)"
MUTED = "rgb(88,98,112)"
GRID = "rgb(224,228,234)"
PAPER = "rgb(255,255,255)"

PRIOR, LIKELIHOOD, POSTERIOR = SLATE, ORANGE, BLUE
CATEGORIES = (PURPLE, GREEN, GOLD, BLUE, ORANGE, SLATE)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x")

# What each colour becomes on a dark page.
DARK = {
    BLUE: "rgb(96,180,240)",
    ORANGE: "rgb(245,160,70)",
    GREEN: "rgb(62,200,158)",
    PURPLE: "rgb(226,140,200)",
    GOLD: "rgb(226,200,80)",
    SLATE: "rgb(150,164,184)",
    INK: "rgb(232,236,241)",
    MUTED: "rgb(165,175,189)",
    GRID: "rgb(48,56,69)",
    PAPER: "rgb(18,22,29)",
}

LAYOUT: Spec = {
    "font": {"family": '"Source Sans", "Source Sans Pro", sans-serif', "size": 14, "color": INK},
    "paper_bgcolor": PAPER,
    "plot_bgcolor": PAPER,
    "margin": {"l": 60, "r": 20, "t": 30, "b": 50},
    "showlegend": False,
    "hovermode": False,
    "dragmode": False,
    "hoverlabel": {"bgcolor": PAPER, "bordercolor": GRID, "font": {"color": INK}},
}
LEGEND_ON_TOP: Spec = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "traceorder": "normal",
    "itemclick": False,
    "itemdoubleclick": False,
}


def faded(colour: str, opacity: float) -> str:
    """
    >>> faded(BLUE, 0.2)
    'rgba(11,102,168,0.2)'
    """
    return f"rgba({colour[4:-1]},{opacity:.3g})"


def literal(text: object) -> str:
    """A user's text, safe from Plotly's tags and `%{…}` templates."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def axis(title: str = "", span: tuple[float, float] | None = None, **more: Any) -> Spec:
    """An axis. Give it a `span`, so that it holds still while a slider moves."""
    return {
        "title": {"text": title, "font": {"size": 14, "color": MUTED}},
        "tickfont": {"size": 13, "color": MUTED},
        "gridcolor": GRID,
        "zeroline": False,
        "fixedrange": True,
        **({"range": span} if span else {}),
        **more,
    }


def bare_axis(span: tuple[float, float], **more: Any) -> Spec:
    """An invisible axis, for diagrams."""
    return {"visible": False, "fixedrange": True, "range": span, **more}


def path(pieces: Outlines) -> Path:
    """The x and y of several separate lines or outlines, so that they cost one trace."""
    points: list[tuple[float | None, float | None]] = [point for piece in pieces for point in (*piece, (None, None))]
    return [x for x, _ in points], [y for _, y in points]


def rectangle(left: float, right: float, bottom: float, top: float) -> list[tuple[float, float]]:
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


def line(x: Any, y: Any, colour: str, width: float = 2.5, dash: str = "solid", **more: Any) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {"color": colour, "width": width, "dash": dash},
        **more,
    }


def area(x: Any, y: Any, fill: str, edge: str | None = None, **more: Any) -> Spec:
    """A filled outline."""
    return line(x, y, edge or fill, 1.5 if edge else 0, **{"fill": "toself", "fillcolor": fill, **more})


def shape(pieces: Outlines, fill: str = "rgba(0,0,0,0)", edge: str | None = None, width: float = 1.5) -> Spec:
    """Lines or outlines for `layout.shapes`. The browser redraws a shape much faster than a trace."""
    drawn = "".join("M" + "L".join(f"{x:g},{y:g}" for x, y in piece) for piece in pieces)
    border = {"color": edge or fill, "width": width if edge else 0}
    return {"type": "path", "path": drawn, "fillcolor": fill, "line": border, "layer": "below"}


def dots(x: Any, y: Any, colour: Any, size: Any = 10, symbol: Any = "circle", **more: Any) -> Spec:
    marker = {"color": colour, "size": size, "symbol": symbol}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker, "cliponaxis": False, **more}


def bars(lengths: Any, rows: Any, colour: Any, thickness: float, **more: Any) -> Spec:
    """Horizontal bars."""
    shape = {"type": "bar", "orientation": "h", "width": thickness}
    return {**shape, "x": lengths, "y": rows, "marker": {"color": colour}, **more}


def labels(
    x: Any, y: Any, text: Any, colour: Any = INK, size: Any = 14, position: Any = "middle center", **more: Any
) -> Spec:
    """Text placed by data coordinates. One such trace draws much faster than the same text as annotations."""
    return {
        "type": "scatter",
        "mode": "text",
        "x": x,
        "y": y,
        "text": text,
        "textfont": {"color": colour, "size": size},
        "textposition": position,
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
        **more,
    }
