"""The one browser component. It shows HTML, draws the charts in it, and reports what the visitor does."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.shared import assets
from pages.shared.markup import Edit, Markup, tag

# The script is sent again with every move, so it only points at the module that does the work.
_LOADER = f"""
const module = await import(new URL({json.dumps(assets.SCRIPT)}, location));
export default module.render;
"""


def install() -> None:
    """Register the component with this Streamlit runtime."""
    st.session_state["component"] = st.components.v2.component("bayes_lab", js=_LOADER, isolate_styles=False)


def show(
    content: Markup, key: str, on_edit: Callable[[Sequence[Edit]], None] | None = None, *, acknowledge: str = ""
) -> None:
    """Draw `content`. With `acknowledge`, tell the browser that the last message sent through that key is done."""

    def receive() -> None:
        message = st.session_state[key].get("message")
        if message and on_edit:
            st.session_state[f"received by {key}"] = message["id"]
            on_edit([(str(name), str(part), str(text)) for name, part, text in message["edits"]])

    done = st.session_state.get(f"received by {acknowledge}")
    html = tag("div", content, class_="bl", data_done=done, data_channel=key if on_edit else None)
    callbacks: dict[str, Any] = {"on_message_change": receive} if on_edit else {}
    st.session_state["component"](key=key, data=html.encode(), **callbacks)
