"""HTML, built so that a plain `str` is always escaped and only `Markup` is trusted."""

import html
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from bayes_core.charts import Chart

__all__ = [
    "Markup",
    "bold",
    "button",
    "element",
    "join",
    "link",
    "menu",
    "note",
    "read_edits",
    "table",
    "tag",
    "text_box",
]

# What the browser sends: the name of a control or action, which part of it was touched, and the text there.
Edit = tuple[str, str, str]
# A move builds hundreds of tags, and this skips the checks that `Markup(text)` makes on each.
_trusted: Callable[[str], Markup] = partial(str.__new__, Markup)


def tag(kind: str, *children: Any, **attributes: object) -> Markup:
    """`class_` gives `class`, `aria_label` gives `aria-label`; None and False leave a child or attribute out."""
    written = "<" + kind
    for name, value in attributes.items():
        if value is not None and value is not False:
            written += f' {_attribute_name(name)}="{"" if value is True else _html(value)}"'
    return _trusted(written + ">" if kind == "input" else f"{written}>{''.join(map(_html, children))}</{kind}>")


def join(*children: Any) -> Markup:
    """Text, markup, charts and any nesting of lists or generators of them, one after another."""
    return _trusted("".join(map(_html, children)))


def element(*children: Any, **attributes: object) -> Markup:
    """A part of a page, such as the toolbar or the stage. Our style sheets apply inside it."""
    return tag("div", *children, class_="bl", **attributes)


def bold(*children: Any) -> Markup:
    return tag("b", *children)


def note(*children: Any, problem: bool = False) -> Markup:
    """A remark set off from the text, or with `problem`, a message about bad input."""
    return tag("p", *children, class_="bl-note bl-problem" if problem else "bl-note", role="alert" if problem else None)


def button(label: Any, edits: Sequence[Edit], **attributes: object) -> Markup:
    return tag(
        "button", label, **{"type": "button", "class_": "bl-button", "data_edits": json.dumps(edits), **attributes}
    )


def text_box(name: str, **attributes: object) -> Markup:
    """What is typed goes to the control or action called `name`."""
    return tag("input", type="text", name=name, autocomplete="off", **attributes)


def menu(name: str, options: Mapping[str, str], chosen: str, **attributes: object) -> Markup:
    """`options` maps each value to its label."""
    listed = (tag("option", label, value=value, selected=value == chosen) for value, label in options.items())
    return tag("select", listed, name=name, **attributes)


def read_edits(sent: Iterable[Iterable[object]]) -> list[Edit]:
    return [(str(name), str(part), str(text)) for name, part, text in sent]


def link(label: Any, path: str, settings: Mapping[str, object] | None = None, **attributes: object) -> Markup:
    """A link to another page, which keeps the visitor's session."""
    query = f"?{urlencode(settings)}" if settings else ""
    return tag("a", label, href=f"./{path}{query}", data_page=True, **attributes)


def table(caption: str, header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Markup:
    """The first cell of each row is its heading. The caption is for screen readers."""
    head = tag("tr", (tag("th", cell, scope="col") if cell else tag("td") for cell in header))
    body = (tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest)) for first, *rest in rows)
    whole = tag("table", tag("thead", head), tag("tbody", body))
    return tag("div", whole, class_="bl-table", role="region", aria_label=caption, tabindex=0)


def figure(chart: Chart) -> Markup:
    spec = Markup(chart.to_json().replace("<", "\\u003c"))
    return tag(
        "figure",
        tag("div", tag("div", class_="bl-plot", data_key="plot"), role="img", aria_label=chart.description),
        tag("script", spec, type="application/json"),
        tag("button", "PNG", type="button", class_="bl-download", aria_label="Download this chart as PNG"),
        class_="bl-figure",
    )


def _html(child: Any) -> str:
    if type(child) is Markup:
        return child
    if isinstance(child, str):
        return html.escape(child)
    if child is None or child is False:
        return ""
    if isinstance(child, Chart):
        return figure(child)
    return "".join(map(_html, child)) if hasattr(child, "__iter__") else html.escape(str(child))


@cache
def _attribute_name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")
