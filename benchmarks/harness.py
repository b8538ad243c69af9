"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
APP = (*STREAMLIT_RUN, str(ROOT / "app.py"))
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args!r} did not start listening")


@contextmanager
def serve(command: Sequence[str] = APP, *, port: int = 0, folder: Path = ROOT) -> Iterator[Server]:
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    with subprocess.Popen([*command, *flags], cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for_port(port, process)
            yield Server(port, process.pid)
        finally:
            process.kill()


def find_chromium() -> str | None:
    """The browser named by BAYES_LAB_BROWSER, or the first of the usual ones."""
    names = [os.environ["BAYES_LAB_BROWSER"]] if "BAYES_LAB_BROWSER" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])


def settle(page: Page) -> None:
    """Wait until the app has answered everything done so far, and drawn the charts that are in sight."""
    page.wait_for_function(
        """() => document.querySelector(".st-key-footer .bl")
            && !document.querySelector(".bl-busy, [data-stale=true], [data-test-script-state=running]")
            && [...document.querySelectorAll(".bl-figure")].every(
                (figure) => figure.drawn || !figure.clientWidth || figure.getBoundingClientRect().y >= innerHeight)""",
        timeout=90_000,
    )
