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
_STREAMLIT = Path(file_util.get_static_dir())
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


_KATEX = next((_STREAMLIT / "static" / "js").glob("rehype-katex.*.js"))
_OUR_FILES = {
    **{path.name: path.read_bytes() for path in sorted(_BROWSER.glob("*.js"))},
    "served.js": f'export const dark = {json.dumps(style.DARK)}, katexFile = "../js/{_KATEX.name}";'.encode(),
    "style.css": _style_sheet(),
}
# The folder's name changes with its contents, so that browsers may keep them for ever.
_FOLDER = "lab-" + hashlib.sha256(b"".join([*_OUR_FILES.values(), _PLOTLY.version.encode()])).hexdigest()[:10]
SCRIPT = f"./static/{_FOLDER}/component.js"

_SOURCES: dict[str, bytes | Path] = {
    **{f"js/{path.name}": path for path in (_STREAMLIT / "static" / "js").glob("*.js")},
    **{f"{_FOLDER}/{name}": content for name, content in _OUR_FILES.items()},
    f"{_FOLDER}/plotly.js": Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))),
}
# Our files are fetched alongside Streamlit's, and Plotly starts up while the server works on the first page.
_HEAD = "".join(
    [
        "<title>Bayes Lab</title>",
        f'<script type="module" async src="./static/{_FOLDER}/plotly.js"></script>',
        f'<link rel="preload" as="style" href="./static/{_FOLDER}/style.css">',
        *(f'<link rel="modulepreload" href="./static/{_FOLDER}/{name}">' for name in _OUR_FILES if ".js" in name),
    ]
)
_INDEX = (_STREAMLIT / "index.html").read_bytes().replace(b"<title>Streamlit</title>", _HEAD.encode())
_LOCKS = {name: threading.Lock() for name in _SOURCES}


class Scripts:
    """ASGI middleware. It goes by the end of the path, so that it works under any sub-path."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope["path"].rpartition("/static/")[2] if scope["type"] == "http" else ""
        if name not in _SOURCES:
            await self.app(scope, receive, _with_our_index(send) if scope["type"] == "http" else send)
            return
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            body, headers["Content-Encoding"] = await run_in_threadpool(compressed, name), "gzip"
        else:
            body = await run_in_threadpool(_content, name)
        await Response(body, headers=headers, media_type="text/css" if name.endswith(".css") else "text/javascript")(
            scope, receive, send
        )


def _with_our_index(send: Send) -> Send:
    is_index = False

    async def send_with_our_index(message: Message) -> None:
        nonlocal is_index
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            # Streamlit's index page is the only HTML that is served from a file.
            if is_index := headers.get("content-type", "").startswith("text/html") and "etag" in headers:
                del headers["etag"], headers["last-modified"], headers["content-encoding"]
                headers["content-length"] = str(len(_INDEX))
                await send(message)
                await send({"type": "http.response.body", "body": _INDEX})
        if not is_index:
            await send(message)

    return send_with_our_index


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
    content = source.read_bytes() if isinstance(source, Path) else source
    # Chrome then compiles Plotly on another thread, instead of holding up the page for half a second.
    return b"//# allFunctionsCalledOnLoad\n" + content if name.endswith("/plotly.js") else content
