"""A random cookie, by which a poll knows its lecturer and its voters again after a reload."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "bayes_lab_visitor"


class VisitorCookie:
    """ASGI middleware that gives the cookie to a browser that opens a page without it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={secrets.token_urlsafe(16)}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie if _is_new_visitor(scope) else send)


def _is_new_visitor(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    request = HTTPConnection(scope)
    return "text/html" in request.headers.get("accept", "") and COOKIE not in request.cookies
