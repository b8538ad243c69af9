"""Runs a page in Streamlit: opens its link, and draws its pieces."""

import secrets
from collections.abc import Callable, Iterable

import streamlit as st

from pages.shared import catalog, component, identity, sharing
from pages.shared.lesson import Lesson
from pages.shared.markup import Edit, Markup, element
from pages.shared.screen import Piece, Screen
from pages.shared.visit import MODES, Visit


def run(entry: catalog.Entry) -> None:
    """Called on arrival, reload and navigation, and for any other run of the whole app."""
    component.install()
    visits: dict[str, Visit] = st.session_state.setdefault("visits", {})
    visitor = st.context.cookies.get(identity.COOKIE) or secrets.token_urlsafe()
    visit = visits.setdefault(entry.path, Visit(entry.load(), visitor))
    link = {name: st.query_params.get_all(name) for name in st.query_params}
    # The browser rewrites the address bar unknown to Streamlit, so a link that it repeats is out of date.
    if st.session_state.get("address") != (entry.path, link):
        st.session_state["address"] = entry.path, link
        if link:
            visit.open(link)
        elif issubclass(visit.page_class, Lesson):
            last = st.session_state.get("last lesson", visit).settings
            visit.settings |= {"step": "question", **{mode: last.get(mode, False) for mode in MODES}}
    if issubclass(visit.page_class, Lesson):
        st.session_state["last lesson"] = visit
    _page(Screen(entry, visit, sharing.current_audience(entry.path)))


@st.fragment
def _page(screen: Screen) -> None:
    page, stage = screen.settle()
    inputs = screen.inputs(page)
    if isinstance(page, Lesson) and type(page).inputs is not Lesson.inputs:
        _draw(screen, [screen.toolbar(page)], "toolbar", screen.apply)
        # A container even for no inputs, so that the stage keeps its place and is not mounted anew.
        with st.container(key="inputs"):
            _draw(screen, inputs, "inputs")
        _draw(screen, [stage], "stage")
    else:
        _draw(screen, [screen.toolbar(page) + stage], "toolbar", screen.apply)
    _draw(screen, screen.rest(page, has_inputs=bool(inputs), done=component.last_received()), "rest")


def _draw(
    screen: Screen, pieces: Iterable[Piece], key: str, on_edit: Callable[[list[Edit]], None] | None = None
) -> None:
    for index, piece in enumerate(pieces):
        if isinstance(piece, Markup):
            # Streamlit redraws only what differs from its own last run, and knows nothing of live moves since.
            marked = element(piece, data_version=f"{screen.token} {screen.live_moves}")
            component.show(marked, f"{key}-{index}", on_edit)
        else:
            piece()
