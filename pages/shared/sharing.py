"""The address at which the class can reach this server, and its QR code."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
import streamlit as st

from pages.shared.markup import Markup, tag


@dataclass(frozen=True)
class Audience:
    """Where to send the class: the app's address, ending in a slash, and whether other devices can open it."""

    address: str
    reachable: bool


def current_audience(path: str) -> Audience:
    """For the visitor who is on the page at `path`."""
    listening_on, advertised = st.get_option("server.address") or "", st.get_option("browser.serverAddress")
    return audience(st.context.url or "", path, listening_on, advertised)


def audience(page_url: str, path: str, listening_on: str, advertised_host: str) -> Audience:
    """The address in the lecturer's own browser is right, behind a proxy too, unless it only works on their machine."""
    address = page_url.rstrip("/").removesuffix(path).rstrip("/") + "/"
    parts = urlsplit(address)
    if not _is_local(parts.hostname or ""):
        return Audience(address, reachable=True)
    if _is_loopback(listening_on) or _is_local(advertised_host):
        return Audience(address, reachable=False)
    host = f"{advertised_host}:{parts.port}" if parts.port else advertised_host
    return Audience(parts._replace(netloc=host).geturl(), reachable=True)


@lru_cache(maxsize=64)
def qr_code(url: str) -> Markup:
    try:
        code = segno.make_qr(url, error="l", mask=0)  # Trying all eight masks would slow a drag.
    except segno.DataOverflowError:
        return tag("small", "These settings are too long for a QR code.")
    drawing = Markup(code.svg_inline(omitsize=True, light="#fff", border=3))
    return tag("div", drawing, class_="bl-qr", role="img", aria_label="QR code of the link beside it")


def _is_local(host: str) -> bool:
    return _is_loopback(host) or host in ("", "0.0.0.0", "::")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
