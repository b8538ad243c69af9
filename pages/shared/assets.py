"""Serves scripts compressed once and cached for good: Streamlit's, Plotly's and our own.

Streamlit sends its scripts uncompressed, which is the bottleneck when a class arrives at once.
"""

import gzip
import hashlib
import json
import threading
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import file_util

from bayes_core.charts import style

_PLOTLY = distribution("plotly")
_BROWSER = Path(__file__).parent / "browser"
_COLOURS = (
    "prior",
    "likelihood",
    "posterior",
    "blue",
    "orange",
    "green",
    "purple",
    "gold",
    "slate",
    "ink",
    "muted",
    "grid",
    "paper",
)


def _style_sheet() -> bytes:
    """Every .css file, after the charts' colours as variables."""
    colours = {name: getattr(style, name.upper()) for name in _COLOURS}
    variables = "".join(f"--{name}: light-dark({light}, {style.DARK[light]});" for name, light in colours.items())
    sheets = (path.read_bytes() for path in sorted(_BROWSER.glob("*.css")))
    return b"\n".join([f'@charset "utf-8"; .stApp {{{variables}}}'.encode(), *sheets])


_OUR_FILES = {
    **{path.name: path.read_bytes() for path in sorted(_BROWSER.glob("*.js"))},
    "palette.js": f"export const dark = {json.dumps(style.DARK)};".encode(),
    "style.css": _style_sheet(),
}
# The folder's name changes with its contents, so that browsers may keep them for ever.
_FOLDER = "lab-" + hashlib.sha256(b"".join([*_OUR_FILES.values(), _PLOTLY.version.encode()])).hexdigest()[:10]
SCRIPT = f"./static/{_FOLDER}/component.js"

_SOURCES: dict[str, bytes | Path] = {
    **{f"js/{path.name}": path for path in Path(file_util.get_static_dir(), "static", "js").glob("*.js")},
    **{f"{_FOLDER}/{name}": content for name, content in _OUR_FILES.items()},
    f"{_FOLDER}/plotly.js": Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))),
}
_PRELOADS = ", ".join(
    f"<./static/{_FOLDER}/{name}>; rel={relation}"
    for name, relation in {
        **dict.fromkeys(_OUR_FILES, "modulepreload"),
        "style.css": "preload; as=style",
        "plotly.js": "preload; as=script",
    }.items()
)
_LOCKS = {name: threading.Lock() for name in _SOURCES}


class Scripts:
    """ASGI middleware. It goes by the end of the path, so that it works under any sub-path."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope["path"].rpartition("/static/")[2] if scope["type"] == "http" else ""
        if name not in _SOURCES:
            await self.app(scope, receive, _with_preloads(send) if scope["type"] == "http" else send)
            return
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            body, headers["Content-Encoding"] = await run_in_threadpool(compressed, name), "gzip"
        else:
            body = await run_in_threadpool(_content, name)
        await Response(body, headers=headers, media_type="text/css" if name.endswith(".css") else "text/javascript")(
            scope, receive, send
        )


def _with_preloads(send: Send) -> Send:
    """Have the browser fetch our files alongside Streamlit's, instead of after the first run asks for them."""

    async def send_with_preloads(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            # Streamlit's index page is the only HTML that is served from a file.
            if headers.get("content-type", "").startswith("text/html") and "etag" in headers:
                headers["Link"] = _PRELOADS
        await send(message)

    return send_with_preloads


def compressed(name: str) -> bytes:
    with _LOCKS[name]:  # A hundred first visitors should not compress a file a hundred times.
        return _compressed(name)


def compress_the_largest() -> None:
    """Prepare the two scripts that every first visit waits for."""
    for name in _SOURCES:
        if name.startswith("js/index.") or name.endswith("/plotly.js"):
            compressed(name)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name), compresslevel=6)


def _content(name: str) -> bytes:
    source = _SOURCES[name]
    return source.read_bytes() if isinstance(source, Path) else source
