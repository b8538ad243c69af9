"""Bayes Lab: `streamlit run app.py`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages.shared import assets, catalog, frame


def main() -> None:
    st.set_page_config(layout="wide")
    menu: dict[str, list[st.Page]] = {}
    for entry in catalog.PAGES:
        page = st.Page(
            partial(frame.run, entry), title=entry.title, url_path=entry.path or "home", default=not entry.path
        )
        menu.setdefault(entry.group, []).append(page)
    st.navigation(menu, position="top").run()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=assets.compress_the_largest, daemon=True).start()
    yield


app = st.App(main, middleware=[Middleware(assets.Scripts)], lifespan=lifespan)
