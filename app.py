"""Bayes Lab: `streamlit run app.py`."""

import threading
from functools import partial

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from pages.shared import assets, ballot, catalog, frame, identity, live, warm_up


def main() -> None:
    st.set_page_config(layout="wide", page_icon="🎲")
    menu: dict[str, list[st.Page]] = {}
    for entry in catalog.PAGES:
        page = st.Page(
            partial(frame.run, entry), title=entry.title, url_path=entry.path or "home", default=not entry.path
        )
        menu.setdefault(entry.group, []).append(page)
    st.navigation(menu, position="top").run()


threading.Thread(target=warm_up.run, daemon=True).start()
base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
app = st.App(
    main,
    routes=[
        WebSocketRoute(f"{base}/live", live.serve),
        Route(f"{base}/vote/{{code}}", ballot.serve, methods=["GET", "POST"]),
    ],
    middleware=[Middleware(assets.Scripts), Middleware(identity.VisitorCookie)],
)
