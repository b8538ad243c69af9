"""Runs a page in Streamlit: keeps the visit and the address bar in step, and draws the blocks."""

import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from urllib.parse import urlencode

import streamlit as st

from pages.shared import catalog, component, identity, layout, lecture, live, sharing
from pages.shared.lesson import Lesson
from pages.shared.markup import Edit, Markup, button, element, link, note, tag
from pages.shared.page import Block, Page
from pages.shared.visit import MODES, Visit


def run(entry: catalog.Entry) -> None:
    """Called on arrival, reload and navigation, which is when the link has something new to say."""
    component.install()
    visits: dict[str, Visit] = st.session_state.setdefault("visits", {})
    visitor = st.context.cookies.get(identity.COOKIE) or secrets.token_urlsafe()
    visit = visits.setdefault(entry.path, Visit(entry.load(), visitor))
    if st.query_params:
        visit.open({name: st.query_params.get_all(name) for name in st.query_params})
    elif issubclass(visit.page_class, Lesson):
        visit.settings |= {"step": "question", **st.session_state.get("modes", {})}
    _page(entry, live.Stage(visit, partial(_stage, entry, visit, sharing.current_audience(entry.path))))


@st.fragment
def _page(entry: catalog.Entry, stage: live.Stage) -> None:
    _draw(_blocks(entry, stage), "page", stage.apply)


def _blocks(entry: catalog.Entry, stage: live.Stage) -> Iterator[Block]:
    page, drawn = stage.settle()
    yield _toolbar(entry, page, stage.visit.notices)
    if isinstance(page, Lesson):
        st.session_state["modes"] = {mode: getattr(page, mode) for mode in MODES}
        if type(page).inputs is not Lesson.inputs:
            yield partial(_inputs, page)
        yield from drawn or stage.blocks(page)
        if not page.lecture:
            yield from _guarded(layout.sections(page))
    else:
        yield from _guarded(page.body())
    if (current := stage.visit.link()) != st.query_params.to_dict():
        st.query_params.from_dict(current)
    yield element(_footer(entry, page), data_done=component.last_received(), data_arrival=stage.token)


def _inputs(lesson: Lesson) -> None:
    # One container, however many blocks, so that the stage keeps its place and is not mounted anew.
    with st.container(key="inputs"):
        _draw(_guarded(lesson.inputs()), "inputs")


def _stage(entry: catalog.Entry, visit: Visit, audience: sharing.Audience, lesson: Lesson) -> Iterator[Block]:
    if not lesson.lecture:
        return _guarded(layout.stage(lesson))
    settings = {name: text for name, text in visit.link().items() if name not in ("lecture", "step")}
    return _guarded(lecture.stage(lesson, audience, f"{entry.path}?{urlencode(settings)}"))


def _guarded(blocks: Iterable[Block]) -> Iterator[Block]:
    """A fault of ours goes to the server's log, and leaves the visitor a page that still answers."""
    try:
        yield from layout.until_refused(blocks)
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        yield tag(
            "div", note("Bayes Lab has a fault here. Reset should get you going again.", problem=True), data_fault=True
        )


def _draw(blocks: Iterable[Block], key: str, on_edit: Callable[[list[Edit]], None] | None = None) -> None:
    """Neighbours of one kind are drawn as one element, since every element adds to the cost of a move."""
    for index, (kind, neighbours) in enumerate(groupby(blocks, _kind)):
        if kind == "markdown":
            st.markdown("\n\n".join(map(str, neighbours)), anchors=False)
        elif kind == "markup":
            component.show(element(neighbours), f"{key}-{index}", on_edit if index == 0 else None)
        else:
            for draw in filter(callable, neighbours):
                draw()


def _kind(block: Block) -> str:
    return "markdown" if type(block) is str else "streamlit" if callable(block) else "markup"


def _toolbar(entry: catalog.Entry, page: Page, notices: list[str]) -> Markup:
    lecturing = isinstance(page, Lesson) and page.lecture
    tools = [button("Reset", [("reset", "", "")])] if page.controls else []
    if isinstance(page, Lesson):
        first = Lesson.step.segments(page.step, page, "bl-tabs") if lecturing else page.show("guess")
        tools = [first, page.show("lecture"), *tools]
    bar = tag(
        "div",
        tag("h1", entry.title),
        tag("div", tools, class_="bl-row"),
        class_="bl-toolbar bl-lecturing" if lecturing else "bl-toolbar",
        data_path=entry.path,
    )
    return element(bar, (note(notice, problem=True) for notice in notices))


def _footer(entry: catalog.Entry, page: Page) -> Markup:
    following = catalog.following(entry)
    if following is None or (isinstance(page, Lesson) and page.lecture):
        return Markup()
    return link(
        [tag("b", f"Next: {following.title} →"), tag("span", following.teaser)],
        following.path,
        class_="bl-card bl-next",
    )
