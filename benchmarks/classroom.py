"""A class on one server, over real websockets: each visitor moves a control every three seconds."""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import harness
from benchmarks.timing import duration, print_table
from benchmarks.visitor import visit
from pages.shared import catalog

_BETWEEN_MOVES = 3
_GOOD_P95 = 0.25
# On /baskets only the search for rules has sliders. It is also the costliest move in any lesson.
_ADDRESSES = [entry.path + "?picture=scatter" * (entry.path == "baskets") for entry in catalog.LESSONS]
_COSTLIEST = "exam-tickets?tickets=500&easy=250&trials=1000000"


@dataclass
class Record:
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    megabytes: list[float] = field(default_factory=list)

    @property
    def p95(self) -> float:
        return float(np.percentile(self.waits, 95))

    def cells(self) -> list[object]:
        times = map(duration, (float(np.median(self.waits)), self.p95, max(self.waits)))
        return [f"{len(self.waits):,}", *times, self.errors, f"{max(self.megabytes):.0f} MB"]


HEADER = ["moves", "median", "p95", "slowest", "errors", "peak memory"]


async def hold_class(
    server: harness.Server, size: int, seconds: float, *meanwhile: Callable[[], Awaitable[object]], stay: float = 1e9
) -> Record:
    """Visitors are spread over the lessons. Each leaves after about `stay` seconds, and a new one takes the seat."""
    record, end = Record(), time.monotonic() + seconds

    async def seat(number: int) -> None:
        chance = random.Random(number)
        await asyncio.sleep(chance.uniform(0, 2 * _BETWEEN_MOVES))
        while time.monotonic() < end:
            leave = min(end, time.monotonic() + stay * chance.uniform(0.5, 1.5))
            async with visit(server, _ADDRESSES[number % len(_ADDRESSES)]) as visitor:
                while time.monotonic() < leave:
                    record.waits.append(wait := await visitor.move(chance))
                    await asyncio.sleep(max(0, _BETWEEN_MOVES - wait))
                record.errors += visitor.errors
            number += 1

    async def weigh() -> None:
        while time.monotonic() < end:
            record.megabytes.append(server.megabytes())
            await asyncio.sleep(0.2)

    await asyncio.gather(weigh(), *map(seat, range(size)), *(job() for job in meanwhile))
    return record


def main() -> None:
    rows = []
    for size in range(150, 1000, 50):
        with harness.serve() as server:
            server.wait_until_idle()
            record = asyncio.run(hold_class(server, size, 40))
        rows.append([f"{size} visitors", *record.cells()])
        if record.p95 > _GOOD_P95 or record.errors:
            break
    with harness.serve() as server:
        record, took = under_strain(server)
    rows.append(["150, with the costliest simulation and the largest upload", *record.cells()])
    print_table(["class", *HEADER], rows)
    print(f"\nThat upload took {duration(took)} to show its results.")


def under_strain(server: harness.Server) -> tuple[Record, float]:
    """A class, while one visitor keeps running the costliest simulation and another uploads the largest file."""
    with TemporaryDirectory() as folder, harness.chromium() as browser, ThreadPoolExecutor(1) as other_thread:
        upload, page = _largest_file(Path(folder)), browser.new_page(reduced_motion="reduce")
        page.goto(f"{server.url}/your-data")
        harness.settle(page)
        server.wait_until_idle()
        record = other_thread.submit(asyncio.run, hold_class(server, 150, 40, partial(_simulate, server, 40)))
        page.wait_for_timeout(4000 * _BETWEEN_MOVES)
        start = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(upload)
        page.get_by_text("1,000,000").first.wait_for(timeout=120_000)
        took = time.perf_counter() - start
        return record.result(), took


async def _simulate(server: harness.Server, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds), visit(server, _COSTLIEST) as visitor:
            while True:
                await visitor.edit("new_seed")


def _largest_file(folder: Path) -> Path:
    """A million rows in just under 50 MB."""
    generator, path = np.random.default_rng(0), folder / "largest.csv"
    kinds = generator.integers(3, size=1_000_000)
    values = np.column_stack([generator.normal(kinds[:, None] + 5, 0.7, (len(kinds), 7)), kinds])
    np.savetxt(path, values, "%.3f," * 7 + "kind%d", header="a,b,c,d,e,f,g,class", comments="")
    return path
