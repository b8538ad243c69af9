"""A socket of our own for moves. It answers in half the time of a Streamlit rerun, or less."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from pages.shared.markup import read_edits
from pages.shared.screen import SCREENS, Screen

_LONGEST_MESSAGE = 10_000
_MOVES = {"drag": Screen.drag, "click": Screen.click, "rest": Screen.catch_up}


async def serve(socket: WebSocket) -> None:
    """Answer each move with HTML. Anything else closes the socket, and the browser then goes through Streamlit."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while move := read_move((await socket.receive()).get("text") or ""):
            await socket.send_text(await run_in_threadpool(move))
            del move  # A waiting socket must not keep a visit alive.
        if socket.client_state is WebSocketState.CONNECTED:
            await socket.close()


def read_move(text: str) -> Callable[[], str] | None:
    with suppress(KeyError, TypeError, ValueError):
        if len(text) <= _LONGEST_MESSAGE:
            message = orjson.loads(text)
            screen = SCREENS[message["screen"]]
            move = partial(_MOVES[message["kind"]], screen, read_edits(message["edits"]))
            screen.live_moves += 1
            return move
    return None
