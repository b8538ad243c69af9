"""Every picture of every lesson in Chromium, at the defaults and at the costliest settings."""

import asyncio
import random
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.sliders import Feel, feel_of_ours, laptop
from benchmarks.timing import duration, print_table
from benchmarks.visitor import visit
from pages.shared import catalog
from pages.shared.lesson import Lesson

_MOVES = 40
COSTLIEST: dict[str, dict[str, object]] = {
    "medical-test": {"results": "ppppp", "trials": 10**6},
}


def main(paths: Sequence[str] = ()) -> None:
    header = ["lesson", "picture", "settings", "slider to picture", "repaints a second", "blank frames"]
    with harness.serve() as server:
        server.wait_until_idle()
        # First, since Playwright keeps the event loop to itself.
        costs = {address: asyncio.run(_server_time(server, address)) for *_, address in _screens(paths)}
        with harness.chromium() as browser:
            rows = (
                [*names, *(feel.cells() if (feel := _feel(browser, server, address)) else "–––"), *costs[address]]
                for *names, address in _screens(paths)
            )
            print_table([*header, "server: stage", "server: whole page"], rows)


def _screens(paths: Sequence[str]) -> Iterator[tuple[str, str, str, str]]:
    for entry in catalog.LESSONS:
        page = entry.load()
        if issubclass(page, Lesson) and (entry.path in paths or not paths):
            for label, settings in ("default", {}), ("costliest", COSTLIEST[entry.path]):
                for picture in page().offered_views():
                    yield entry.path, picture, label, f"{entry.path}?{urlencode({**settings, 'picture': picture})}"


async def _server_time(server: harness.Server, address: str) -> list[str]:
    """CPU time per move of the first control, for the stage alone and for the whole page."""
    times = []
    async with visit(server, address) as visitor:
        assert "was replaced" not in visitor.html["toolbar"], address
        for whole_page in False, True:
            chance, before, moves = random.Random(0), server.cpu_seconds(), 0
            while moves < _MOVES and server.cpu_seconds() - before < 1:
                await visitor.edit(*visitor.choose_edit(chance, first_slider=True), whole_page=whole_page)
                moves += 1
            times.append(duration((server.cpu_seconds() - before) / moves))
    return times


def _feel(browser: Browser, server: harness.Server, address: str) -> Feel | None:
    """With the first slider that changes the picture."""
    with laptop(browser) as page:
        for index in range(4):
            page.goto(f"{server.url}/{address}")
            harness.settle(page)
            slider = page.locator(".bl-stage [type=range]:visible").nth(index)
            if not slider.count():
                break
            if feel := feel_of_ours(page, slider, moves=4, drag_seconds=1.5):
                return feel
    return None
