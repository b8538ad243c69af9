"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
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
# With Playwright attached, V8 would parse Plotly three more times to make one stack trace, as it does for no visitor.
_AS_WITHOUT_A_DEBUGGER = "--js-flags=--no-enable-lazy-source-positions"


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    def wait_until_idle(self) -> None:
        """Let the warm-up finish."""
        time.sleep(3)
        while psutil.Process(self.pid).cpu_percent(interval=1) > 5:
            pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def listening(command: Sequence[str], port: int, folder: Path = ROOT) -> Iterator[Server]:
    """Run `command`, from when it listens on `port` until the block ends."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 120
            while not _is_open(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start listening")
                time.sleep(0.02)
            yield Server(port, process.pid)
        finally:
            process.kill()


def serve(command: Sequence[str] = APP, *, port: int = 0, folder: Path = ROOT) -> AbstractContextManager[Server]:
    port = port or free_port()
    flags = "--server.port", str(port), "--server.headless", "true", "--logger.level", "warning"
    return listening([*command, *flags], port, folder)


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_chromium() -> str | None:
    """The browser named by BAYES_LAB_BROWSER, or the first of the usual ones."""
    names = [os.environ["BAYES_LAB_BROWSER"]] if "BAYES_LAB_BROWSER" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic", _AS_WITHOUT_A_DEBUGGER]
        )


def settle(page: Page) -> None:
    """Wait until the app has answered everything done so far, and drawn the charts that are in sight."""
    page.wait_for_function(
        """() => document.querySelector("[data-link]")
            && !document.querySelector(".bl-busy, [data-stale=true], [data-test-script-state=running]")
            && !document.querySelector("[data-tex]:empty")
            && [...document.querySelectorAll(".bl-figure")].every(
                (figure) => figure.drawn || !figure.clientWidth || figure.getBoundingClientRect().y >= innerHeight)""",
        timeout=90_000,
    )
