"""A Plotly chart together with its text alternative."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from bayes_core.charts.style import LAYOUT, Spec

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Chart:
    """Plotly's `data` and `layout` as plain values, since building a `Figure` costs more than all else in a move.

    It draws itself in a notebook, and `figure()` gives the `plotly.graph_objects.Figure`.
    """

    def __init__(self, description: str, data: Sequence[Spec], **layout: Any) -> None:
        self.description = description
        self.data = list(data)
        self.layout = LAYOUT | layout

    def to_json(self) -> str:
        spec = {"data": self.data, "layout": self.layout}
        return orjson.dumps(spec, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY).decode()

    def figure(self) -> "Figure":
        from plotly.graph_objects import Figure

        return Figure(orjson.loads(self.to_json())).update_layout(template="none")

    def _ipython_display_(self) -> None:
        self.figure().show()


def _plain(value: Any) -> Any:
    """Fractions, and the arrays that orjson does not write by itself."""
    return value.tolist() if isinstance(value, np.ndarray) else float(value)
