"""What one visitor sees of a page, piece by piece. It calls no `st`, so it can be drawn outside a Streamlit run."""

import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from pages.shared import catalog, layout, lecture, prose
from pages.shared.lesson import Lesson
from pages.shared.markup import Edit, Markup, button, element, link, note, tag
from pages.shared.page import Block, Page
from pages.shared.sharing import Audience
from pages.shared.visit import Visit

# HTML, or a function that draws Streamlit's own widgets.
Piece = Markup | Callable[[], object]
SCREENS: "WeakValueDictionary[str, Screen]" = WeakValueDictionary()


class Screen:
    """Only the visitor's own page is told its `token`, which lasts until they leave that page."""

    def __init__(self, entry: catalog.Entry, visit: Visit, audience: Audience) -> None:
        self.entry, self.visit, self.audience = entry, visit, audience
        self.token = secrets.token_urlsafe()
        self.live_moves = 0
        self._staged: tuple[Page, Markup] | None = None
        SCREENS[self.token] = self

    def apply(self, edits: list[Edit]) -> None:
        self.visit.apply(edits)
        if edits:
            self._staged = None

    def settle(self) -> tuple[Page, Markup]:
        """The page as the visitor has left it, and its stage, which the last move may have drawn already."""
        self.visit.settle()
        staged, self._staged = self._staged, None
        return staged or self._draw_stage()

    def drag(self, edits: list[Edit]) -> Markup:
        self.apply(edits)
        self._staged = _, stage = self._draw_stage()
        return stage

    def click(self, edits: list[Edit]) -> Markup:
        self.apply(edits)
        self.visit.settle()
        self._staged = page, stage = self._draw_stage()
        return self.toolbar(page) + stage

    def catch_up(self, _: list[Edit]) -> Markup:
        """All but the stage, or nothing if that takes Streamlit."""
        page, stage = self.settle()
        if not self.inputs(page):
            rest, *more = self.rest(page, has_inputs=False)
            if isinstance(rest, Markup) and not more:
                return self.toolbar(page) + rest
        self._staged = page, stage
        return Markup()

    def toolbar(self, page: Page) -> Markup:
        lecturing = isinstance(page, Lesson) and page.lecture
        tools = [button("Reset", [("reset", "", "")])] if page.controls else []
        if isinstance(page, Lesson):
            first = Lesson.step.segments(page.step, page, "bl-tabs") if lecturing else page.show("guess")
            tools = [first, page.show("lecture"), *tools]
        bar = tag(
            "div",
            tag("h1", self.entry.title),
            tag("div", tools, class_="bl-row"),
            class_="bl-toolbar bl-lecturing" if lecturing else "bl-toolbar",
            data_path=self.entry.path,
            data_screen=self.token,
        )
        return element(bar, (note(notice, problem=True) for notice in self.visit.notices), data_piece="toolbar")

    def inputs(self, page: Page) -> list[Piece]:
        return list(_pieces(_guarded(page.inputs()))) if isinstance(page, Lesson) else []

    def rest(self, page: Page, *, has_inputs: bool, done: str | None = None) -> Iterator[Piece]:
        """What comes below the stage.

        Its footer tells the browser the link, whether the page is all HTML, and that the message `done` is done.
        """
        lecturing = isinstance(page, Lesson) and page.lecture
        blocks = [*_guarded(() if lecturing else layout.sections(page) if isinstance(page, Lesson) else page.body())]
        footer = element(
            not lecturing and _next_lesson(self.entry),
            data_link=urlencode(self.visit.link()),
            data_plain=not has_inputs and not any(map(callable, blocks)) and self.token,
            data_done=done,
        )
        return _pieces([*blocks, footer], data_piece="rest")

    def _draw_stage(self) -> tuple[Page, Markup]:
        page = self.visit.page()
        if not isinstance(page, Lesson):
            return page, Markup()
        blocks = lecture.stage(page, self.audience, self._link_to_follow()) if page.lecture else layout.stage(page)
        return page, element(_guarded(blocks), data_piece="stage", data_key="stage")

    def _link_to_follow(self) -> str:
        settings = {name: text for name, text in self.visit.link().items() if name not in ("lecture", "step")}
        return f"{self.entry.path}?{urlencode(settings)}"


def _pieces(blocks: Iterable[Block], **marks: object) -> Iterator[Piece]:
    """Neighbours are joined, since each of Streamlit's elements adds to the cost of a move."""
    for are_widgets, neighbours in groupby(blocks, callable):
        if are_widgets:
            yield from filter(callable, neighbours)
        else:
            yield element((prose.render(block) if type(block) is str else block for block in neighbours), **marks)


def _guarded(blocks: Iterable[Block]) -> Iterator[Block]:
    """A fault of ours goes to the server's log, and leaves the visitor a page that still answers."""
    try:
        yield from layout.until_refused(blocks)
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        yield tag(
            "div", note("Bayes Lab has a fault here. Reset should get you going again.", problem=True), data_fault=True
        )


def _next_lesson(entry: catalog.Entry) -> Markup | None:
    if (following := catalog.following(entry)) is None:
        return None
    return link(
        [tag("b", f"Next: {following.title} →"), tag("span", following.teaser)],
        following.path,
        class_="bl-card bl-next",
    )
