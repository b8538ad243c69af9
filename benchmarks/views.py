"""Every picture of every lesson in Chromium, at the defaults and at the costliest settings."""

import asyncio
import random
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.sliders import Feel, feel_of_clicks, feel_of_ours, laptop
from benchmarks.timing import duration, print_table
from benchmarks.visitor import visit
from pages.shared import catalog
from pages.shared.lesson import Lesson
from pages.shared.visit import Visit

_MOVES, _FEW_STOPS = 40, 6
_BUTTONS = {"bayes-table": ["Taxi", "Biscuits"], "baskets": ["Swap X and Y"]}
_LARGEST_TABLE = "~".join(["_".join("abcdefghij"), *(f"H{row}_{row}" + f"_{row}/97" * 10 for row in range(1, 21))])
COSTLIEST: dict[str, dict[str, object]] = {
    "medical-test": {"results": "ppppp", "trials": 10**6},
    "conditional-probability": {"draws": 5, "trials": 10**6},
    "bayes-table": {"table": _LARGEST_TABLE, "trials": 10**6},
    "exam-tickets": {"tickets": 500, "easy": 250, "place": 250, "trials": 10**6},
    "drunk-passenger": {"seats": 1000, "trials": 10**6},
    "monty-hall": {"doors": 100, "opened": 98, "trials": 10**6},
    "decisions": {"rule": "referral", "trials": 10**6},
    "estimation": {"n": 1000, "trials": 10**6},
    "baskets": {"support": 0.003, "confidence": 0.1, "size": 4, "trials": 10**5},
    "next-word": {"context": 4, "trials": 10**6},
    "iris": {"train_on_all": 1},
    "naive-bayes": {"test_share": 0.8, "standardise": 1},
    "your-data": {"data": "cancer", "folds": 20},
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
                for picture in _lesson(page, settings).offered_views():
                    yield entry.path, picture, label, f"{entry.path}?{urlencode({**settings, 'picture': picture})}"


def _lesson(lesson_class: type[Lesson], settings: dict[str, object]) -> Lesson:
    opened = Visit(lesson_class)
    opened.open({name: [str(value)] for name, value in settings.items()})
    assert not opened.notices, opened.notices
    return lesson_class(**opened.settings)


async def _server_time(server: harness.Server, address: str) -> list[str]:
    """CPU time per move of the first control, for the stage alone and for the whole page."""
    times = []
    async with visit(server, address) as visitor:
        for send in visitor.drag, visitor.edit:
            chance, before, moves = random.Random(0), server.cpu_seconds(), 0
            while moves < _MOVES and server.cpu_seconds() - before < 1:
                await send(*visitor.choose_edit(chance, same_picture=True))
                moves += 1
            times.append(duration((server.cpu_seconds() - before) / moves))
    return times


def _feel(browser: Browser, server: harness.Server, address: str) -> Feel | None:
    """With the first slider that changes the picture. One with few stops comes last, as it has few pictures to show."""
    with laptop(browser) as page:
        page.goto(f"{server.url}/{address}")
        harness.settle(page)
        sliders = page.locator(".bl-stage [type=range]:visible")
        stops = [int(slider.get_attribute("max") or 0) for slider in sliders.all()]
        for index in sorted(range(len(stops)), key=lambda index: stops[index] < _FEW_STOPS):
            if feel := feel_of_ours(page, sliders.nth(index), moves=4, drag_seconds=1.5):
                return feel
            page.goto(f"{server.url}/{address}")
            harness.settle(page)
        path, _, query = address.partition("?")
        if path in _BUTTONS and "table=" not in query:  # A preset would replace the costliest table.
            return feel_of_clicks(page, _BUTTONS[path], moves=6)
    return None
