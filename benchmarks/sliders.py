"""From a slider to the painted picture, in Chromium, beside plain Streamlit."""

import math
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

from benchmarks import harness
from benchmarks.timing import duration, print_table

_HERE = Path(__file__).parent
_WATCH_PAINTS = (_HERE / "watch_paints.js").read_text(encoding="utf-8")
_PLACES = (0.3, 0.7, 0.15, 0.85, 0.4, 0.9, 0.2, 0.6, 0.1, 0.8, 0.35, 0.75, 0.25, 0.65, 0.45)


@dataclass(frozen=True)
class Feel:
    latency: float
    repaints_a_second: float | None
    blank_frames: int

    def cells(self) -> list[object]:
        rate = "no slider" if self.repaints_a_second is None else f"{self.repaints_a_second:.0f}"
        return [duration(self.latency), rate, self.blank_frames]


@contextmanager
def serve_plain() -> Iterator[harness.Server]:
    """Started away from our settings. It stays on loopback and sends no statistics, which costs it nothing."""
    flags = "--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"
    command = (*harness.STREAMLIT_RUN, str(_HERE / "plain" / "medical.py"), *flags)
    with TemporaryDirectory() as folder, harness.serve(command, folder=Path(folder)) as server:
        yield server


def laptop(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1366, "height": 768})


def feel_of_ours(page: Page, slider: Locator, moves: int = len(_PLACES), drag_seconds: float = 4) -> Feel | None:
    """None if the picture does not depend on this slider."""
    page.evaluate(_WATCH_PAINTS, ".bl-stage .bl-picture")
    latencies = []
    for place in _PLACES[:moves]:
        page.evaluate("watch.paints = []")
        page.mouse.click(*_point(slider, place))
        harness.settle(page)
        page.wait_for_timeout(250)
        latencies += page.evaluate("watch.paints.slice(0, 1).map((time) => (time - watch.pressed) / 1000)")
    if not latencies:
        return None
    rate = _drag(page, slider, _point(slider, 0.5), drag_seconds)
    harness.settle(page)
    return Feel(statistics.median(latencies), rate, page.evaluate("watch.blank"))


def feel_of_clicks(page: Page, buttons: Sequence[str], moves: int) -> Feel:
    """For a picture with no slider: the buttons in turn."""
    page.evaluate(_WATCH_PAINTS, ".bl-stage .bl-picture")
    places = cycle([_point(page.get_by_role("button", name=name, exact=True), 0.5) for name in buttons])
    latencies = []
    for _ in range(moves):
        page.evaluate("watch.paints = []")
        page.mouse.click(*next(places))
        latencies.append(page.wait_for_function("watch.paints[0] - watch.pressed").json_value() / 1000)
        harness.settle(page)
        page.wait_for_timeout(250)
    return Feel(statistics.median(latencies), None, page.evaluate("watch.blank"))


def feel_of_plain(page: Page) -> Feel:
    page.wait_for_function("document.querySelectorAll('.js-plotly-plot .scatterlayer').length >= 2", timeout=90_000)
    page.wait_for_timeout(2000)
    page.evaluate(_WATCH_PAINTS, "[data-testid=stColumn] .js-plotly-plot")
    slider, thumb = page.get_by_test_id("stSlider").first, page.get_by_test_id("stSliderThumbValue").first
    latencies = []
    for place in _PLACES:
        page.evaluate("watch.paints = []")
        x, y = _point(thumb, 0.5)
        page.mouse.move(x, y + 18)
        page.mouse.down()
        page.mouse.move(_point(slider, place)[0], y + 18, steps=2)
        page.mouse.up()
        page.wait_for_function("watch.paints.length")
        latencies.append(page.evaluate("(watch.paints[0] - watch.released) / 1000"))
        page.wait_for_timeout(900)
    x, y = _point(thumb, 0.5)
    return Feel(statistics.median(latencies), _drag(page, slider, (x, y + 18), 4), page.evaluate("watch.blank"))


def main() -> None:
    feels = {}
    with harness.chromium() as browser:
        for name, query in ("plain Streamlit", ""), ("plain, without the four pictures behind tabs", "?tabs=0"):
            with serve_plain() as server, laptop(browser) as page:
                page.goto(server.url + query)
                feels[name] = feel_of_plain(page)
        with harness.serve() as server, laptop(browser) as page:
            page.goto(f"{server.url}/medical-test")
            harness.settle(page)
            server.wait_until_idle()
            ours = feel_of_ours(page, page.get_by_role("slider", name="Prevalence"))
    assert ours is not None
    header = ["medical test", "slider to picture, median", "repaints a second in a drag", "blank frames", "slower by"]
    rows = {"Bayes Lab": ours, **feels}.items()
    print_table(header, ([name, *feel.cells(), f"{feel.latency / ours.latency:.1f}×"] for name, feel in rows))


def _point(element: Locator, share: float) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def _drag(page: Page, slider: Locator, grip: tuple[float, float], seconds: float) -> float:
    """Swing the thumb to and fro, and return the repaints a second."""
    left, right = _point(slider, 0.08)[0], _point(slider, 0.92)[0]
    page.mouse.move(*grip)
    page.mouse.down()
    page.evaluate("watch.paints = []")
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        page.mouse.move(left + (right - left) * abs(math.fmod(elapsed * 1.5 + 0.5, 2) - 1), grip[1])
    paints: int = page.evaluate("watch.paints.length")
    page.mouse.up()
    return paints / elapsed
