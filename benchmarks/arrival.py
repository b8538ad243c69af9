"""The first visit to a newly started server, and a hundred first visits at once."""

import http.client
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Request

from benchmarks import harness
from benchmarks.sliders import laptop, serve_plain
from benchmarks.timing import duration, print_table

_CLIENTS, _STARTS = 100, 7
Serve = Callable[[], AbstractContextManager[harness.Server]]


def main() -> None:
    with harness.chromium() as browser:
        plain, ours = _measure(browser, serve_plain, ""), _measure(browser, harness.serve, "medical-test")
    measures: dict[str, Callable[[float], str]] = {
        "First chart, from when a new server first answers": duration,
        "First chart, from starting the command": duration,
        f"{_CLIENTS} first visits at once": duration,
        "Download on a first visit": lambda size: f"{size / 1e6:.1f} MB",
    }
    rows = (
        [name, write(our), write(their), f"{their / our:.1f}×"]
        for (name, write), our, their in zip(measures.items(), ours, plain, strict=True)
    )
    print_table(["medical test", "Bayes Lab", "plain Streamlit", "ratio"], rows)


def _measure(browser: Browser, serve: Serve, path: str) -> tuple[float, ...]:
    times, requests = [], list[Request]()
    for _ in range(_STARTS):
        requests.clear()
        with laptop(browser) as page:
            page.on("requestfinished", lambda request: requests.append(request))
            launched = time.perf_counter()
            with serve() as server:
                _fetch(server, ["/_stcore/health"])
                answered = time.perf_counter()
                page.goto(f"{server.url}/{path}", wait_until="commit")
                page.wait_for_function("document.querySelector('.js-plotly-plot .scatterlayer .trace')", timeout=90_000)
                times.append([time.perf_counter() - start for start in (answered, launched)])
                page.wait_for_timeout(2000)
    files = [urlsplit(request.url).path for request in requests if request.url.startswith("http")]
    with serve() as server, ThreadPoolExecutor(_CLIENTS) as clients:
        start = time.perf_counter()
        sizes = list(clients.map(_fetch, [server] * _CLIENTS, [files] * _CLIENTS))
        return *map(statistics.median, zip(*times, strict=True)), time.perf_counter() - start, sizes[0]


def _fetch(server: harness.Server, files: list[str]) -> int:
    client, size = http.client.HTTPConnection("127.0.0.1", server.port), 0
    for file in files:
        client.request("GET", file, headers={"Accept-Encoding": "gzip"})
        size += len(client.getresponse().read())
    client.close()
    return size
