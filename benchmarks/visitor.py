"""A visitor without a browser: it uses Streamlit's websocket and the live one, as our component does."""

import html
import json
import random
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server

_LIVE_SLIDER = re.compile(r'<input type="range" name="(\w+)" data-part="([^"]*)" data-live=""[^>]* max="(\d+)"')
_MOVABLE = re.compile('data-piece="stage"|class="bl-practice"')
_LEADING_AWAY = ("picture", "source", "try_experiment")
_SCREEN = re.compile(r'data-screen="([^"]*)"')
_BUTTON = re.compile(r'data-edits="([^"]*)"')


class Visitor:
    def __init__(self, socket: ClientConnection, live: ClientConnection, path: str, query: str) -> None:
        self.socket, self.live, self.path, self.query = socket, live, path, query
        self.page_hash = self.toolbar = self.fragment = self.screen = self.stage = ""
        self.is_plain = False
        self.errors = 0

    def choose_edit(self, chance: random.Random, *, same_picture: bool = False) -> list[str]:
        """A new place for a live slider or, on a page without one, a click on a button.

        With `same_picture`, it is the first slider, and no button that leads to another picture.
        """
        if sliders := _LIVE_SLIDER.findall(self.stage):
            name, part, last = sliders[0] if same_picture else chance.choice(sliders)
            return [name, html.unescape(part), str(chance.randint(0, int(last)))]
        clicks: list[list[str]] = [json.loads(html.unescape(edits))[0] for edits in _BUTTON.findall(self.stage)]
        return chance.choice([click for click in clicks if not (same_picture and click[0] in _LEADING_AWAY)])

    async def move(self, chance: random.Random) -> float:
        """The seconds spent waiting for one move. As in a browser, a slider redraws the stage and then the page."""
        name, part, text = self.choose_edit(chance)
        if "thumb" not in part:
            return await self.edit(name, part, text)
        return await self.drag(name, part, text) + await self._catch_up()

    async def drag(self, name: str, part: str, text: str) -> float:
        """The seconds until the stage alone has arrived."""
        return await self._send_live("drag", [[name, part, text]])

    async def edit(self, name: str, part: str = "", text: str = "") -> float:
        """The seconds until everything that the edit changes has arrived."""
        if not self.is_plain:
            return await self._send([[name, part, text]])
        return await self._send_live("click", [[name, part, text]]) + await self._catch_up()

    async def _catch_up(self) -> float:
        waited = await self._send_live("rest", []) if self.is_plain else 0
        return waited if self.is_plain else waited + await self._send([])

    async def _send_live(self, kind: str, edits: list[list[str]]) -> float:
        start = time.perf_counter()
        await self.live.send(json.dumps({"screen": self.screen, "kind": kind, "edits": edits}))
        self._receive(await self.live.recv(decode=True))
        return time.perf_counter() - start

    async def _send(self, edits: list[list[str]]) -> float:
        request = self.request()
        request.rerun_script.fragment_id = self.fragment
        trigger = request.rerun_script.widget_states.widgets.add(id=f"$$STREAMLIT_INTERNAL_KEY_{self.toolbar}__events")
        message = {"id": str(time.perf_counter_ns()), "edits": edits}
        trigger.json_trigger_value = json.dumps([{"event": "message", "value": message}])
        return await self.rerun(request)

    def request(self) -> BackMsg:
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name, state.page_script_hash = self.query, self.path, self.page_hash
        return request

    async def rerun(self, request: BackMsg) -> float:
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while self._note(ForwardMsg.FromString(await self.socket.recv(decode=False))) != "script_finished":
            pass
        return time.perf_counter() - start

    def _note(self, message: ForwardMsg) -> str | None:
        kind = message.WhichOneof("type")
        if kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif kind == "delta":
            element = message.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("bidi_component"):
                content = element.bidi_component.bytes.decode()
                if screen := _SCREEN.search(content):
                    self.screen = screen[1]
                    self.toolbar, self.fragment = element.bidi_component.id, message.delta.fragment_id
                self._receive(content)
        return kind

    def _receive(self, content: str) -> None:
        if movable := _MOVABLE.search(content):
            self.stage = content[movable.start() :]
        if not content or "data-link=" in content:
            self.is_plain = "data-plain=" in content
        self.errors += "data-fault" in content


@asynccontextmanager
async def visit(server: Server, address: str) -> AsyncIterator[Visitor]:
    path, _, query = address.partition("?")
    base, open_socket = f"ws://127.0.0.1:{server.port}", partial(connect, max_size=None, proxy=None, open_timeout=60)
    async with open_socket(f"{base}/_stcore/stream") as socket, open_socket(f"{base}/live") as live:
        visitor = Visitor(socket, live, path, query)
        await visitor.rerun(visitor.request())
        yield visitor
