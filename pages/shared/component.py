"""The one browser component. It shows HTML, draws the charts in it, and reports what the visitor does."""

import json
from collections.abc import Callable

import streamlit as st

from pages.shared import assets
from pages.shared.markup import Edit, Markup, read_edits

# The script is sent again with every move, so it only points at the module that does the work.
_LOADER = f"""
const module = await import(new URL({json.dumps(assets.SCRIPT)}, location));
export default module.render;
"""


def install() -> None:
    """Register the component with this Streamlit runtime."""
    st.session_state["component"] = st.components.v2.component("bayes_lab", js=_LOADER, isolate_styles=False)


def show(content: Markup, key: str, on_edit: Callable[[list[Edit]], None] | None = None) -> None:
    """The browser sends all its edits through the element that holds the toolbar, so only that has `on_edit`."""

    def receive() -> None:
        if on_edit and (message := st.session_state[key].get("message")):
            st.session_state["received"] = message["id"]
            on_edit(read_edits(message["edits"]))

    callbacks = {"on_message_change": receive} if on_edit else {}
    st.session_state["component"](key=key, data=content.encode(), **callbacks)


def last_received() -> str | None:
    """The page's last element carries this, to tell the browser that its edits are done."""
    received: str | None = st.session_state.get("received")
    return received
