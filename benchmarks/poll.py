"""Three hundred votes within ten seconds, while the lecturer moves a slider."""

import asyncio
import http.client
import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import harness
from benchmarks.timing import duration, print_table
from benchmarks.visitor import visit

_VOTES, _SECONDS = 300, 8


def main() -> None:
    with harness.serve() as server:
        server.wait_until_idle()
        asyncio.run(_hold_poll(server))


async def _hold_poll(server: harness.Server) -> None:
    async with visit(server, "medical-test?lecture=1") as lecturer:
        await lecturer.edit("open_poll")
        ballot = re.findall(r"/vote/\w+", lecturer.stage)[0]
        chance, waits, start = random.Random(0), [], time.perf_counter()
        with ThreadPoolExecutor(_VOTES) as phones:
            votes = [phones.submit(_vote, server, ballot, chance.uniform(0, _SECONDS)) for _ in range(_VOTES)]
            while not all(vote.done() for vote in votes):
                waits.append(await lecturer.move(chance))
                await asyncio.sleep(0.1)
        elapsed = time.perf_counter() - start
        await lecturer.move(chance)
        counted = re.findall(r"<strong>(\d+)</strong> guessed", lecturer.stage)[0]
    times = elapsed, max(vote.result() for vote in votes), statistics.median(waits), max(waits)
    header = ["votes sent", "counted", "within", "slowest vote", "lecturer's move, median", "slowest"]
    print_table(header, [[_VOTES, counted, *map(duration, times)]])


def _vote(server: harness.Server, ballot: str, delay: float) -> float:
    """Open the ballot, vote, and load the receipt, as a phone does."""
    time.sleep(delay)
    start, phone = time.perf_counter(), http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {"Accept": "text/html"}
    for method, body in ("GET", None), ("POST", f"guess={round(delay * 10)}%25"), ("GET", None):
        phone.request(method, ballot, body, headers)
        response = phone.getresponse()
        response.read()
        headers.setdefault("Cookie", response.getheader("Set-Cookie", "").partition(";")[0])
    phone.close()
    return time.perf_counter() - start
