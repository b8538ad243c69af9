"""The stage during a drag. It is redrawn over a socket of its own, in half the time of a Streamlit rerun."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from pages.shared.lesson import Lesson
from pages.shared.markup import Edit, Markup, element, read_edits
from pages.shared.page import Block, Page
from pages.shared.visit import Visit

_LONGEST_MESSAGE = 10_000
_STAGES: "WeakValueDictionary[str, Stage]" = WeakValueDictionary()


class Stage:
    """One visitor's stage. Only their own page is told its `token`, which lasts until they leave that page."""

    def __init__(self, visit: Visit, draw: Callable[[Lesson], Iterable[Block]]) -> None:
        self.visit, self.draw = visit, draw
        self.token = secrets.token_urlsafe()
        self.moves = 0
        self.latest: tuple[Lesson, list[Block]] | None = None
        _STAGES[self.token] = self

    def blocks(self, lesson: Lesson) -> list[Block]:
        first, *rest = self.draw(lesson)
        # Only Streamlit can draw the rest. And it redraws only what differs from its own last run, hence `moves`.
        marks = {"data_stage": self.token, "data_complete": not rest, "data_moves": self.moves}
        return [element(first, data_key="stage", **marks), *rest]

    def move(self, edits: list[Edit]) -> Markup:
        self.visit.apply(edits)
        self.moves += 1
        lesson = self.visit.page()
        assert isinstance(lesson, Lesson)
        self.latest = lesson, (blocks := self.blocks(lesson))
        return Markup(blocks[0])

    def apply(self, edits: list[Edit]) -> None:
        """Edits that come through Streamlit."""
        self.visit.apply(edits)
        if edits:
            self.latest = None

    def settle(self) -> tuple[Page, list[Block] | None]:
        """The page for a whole run, and its stage if the last move has drawn that already."""
        self.visit.settle()
        latest, self.latest = self.latest, None
        return latest or (self.visit.page(), None)


async def serve(socket: WebSocket) -> None:
    """Answer each move with the stage. Anything else closes the socket, and the browser then goes through Streamlit."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while move := read_move(await socket.receive_text()):
            await socket.send_text(await run_in_threadpool(*move))
            del move  # A waiting socket must not keep a visit alive.
        await socket.close()


def read_move(text: str) -> tuple[Callable[[list[Edit]], Markup], list[Edit]] | None:
    with suppress(KeyError, TypeError, ValueError):
        if len(text) <= _LONGEST_MESSAGE:
            message = orjson.loads(text)
            return _STAGES[message["stage"]].move, read_edits(message["edits"])
    return None
