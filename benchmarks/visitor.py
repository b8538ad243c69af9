"""A visitor without a browser: it speaks Streamlit's websocket protocol, as our component does."""

import html
import json
import random
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server

_LIVE_SLIDER = re.compile(r'<input type="range" name="(\w+)" data-part="([^"]*)" data-live=""[^>]* max="(\d+)"')


class Visitor:
    def __init__(self, socket: ClientConnection, path: str, query: str) -> None:
        self.socket, self.path, self.query = socket, path, query
        self.page_hash = self.session_id = ""
        self.channels: dict[str, tuple[str, str]] = {}
        self.widgets: dict[str, str] = {}
        self.html: dict[str, str] = {}
        self.errors = 0

    def sliders(self) -> list[tuple[str, str, int]]:
        """The name, part and last position of each live slider beside the picture."""
        return [
            (name, html.unescape(part), int(last))
            for name, part, last in _LIVE_SLIDER.findall(self.html.get("stage", ""))
        ]

    async def move_a_slider(self, chance: random.Random, *, released: bool = True) -> float:
        name, part, last = chance.choice(self.sliders())
        return await self.edit(name, part, str(chance.randint(0, last)), released=released)

    async def edit(self, name: str, part: str, text: str, *, released: bool = True) -> float:
        """Seconds until everything that the edit changes has arrived."""
        component, fragment = self.channels["toolbar" if released else "stage"]
        request = self.request()
        request.rerun_script.fragment_id = fragment
        trigger = request.rerun_script.widget_states.widgets.add(id=f"$$STREAMLIT_INTERNAL_KEY_{component}__events")
        message = {"id": str(time.perf_counter_ns()), "edits": [[name, part, text]]}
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
        if kind == "new_session":
            self.session_id = message.new_session.initialize.session_id
        elif kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif kind == "delta":
            element = message.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("file_uploader"):
                self.widgets["file_uploader"] = element.file_uploader.id
            if element.HasField("bidi_component"):
                key = element.bidi_component.id.split("-", 2)[2]
                self.channels[key] = element.bidi_component.id, message.delta.fragment_id
                self.html[key] = element.bidi_component.bytes.decode()
                self.errors += "data-fault" in self.html[key]
        return kind


@asynccontextmanager
async def visit(server: Server, address: str) -> AsyncIterator[Visitor]:
    path, _, query = address.partition("?")
    stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(stream, max_size=None, compression=None, proxy=None, open_timeout=60) as socket:
        visitor = Visitor(socket, path, query)
        await visitor.rerun(visitor.request())
        yield visitor
