"""Timing one computation beside its peer."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """Seconds for the same work, by us and by a peer."""

    task: str
    peer: str
    ours: float
    theirs: float

    def row(self) -> list[str]:
        return [self.task, self.peer, duration(self.ours), duration(self.theirs), f"{self.theirs / self.ours:,.1f}×"]


def seconds(work: Callable[[], object], budget: float = 0.7) -> float:
    """The median over at least three runs, after one to warm up."""
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def compare(task: str, peer: str, ours: Callable[[], object], theirs: Callable[[], object]) -> Comparison:
    return Comparison(task, peer, seconds(ours), seconds(theirs))


def duration(elapsed: float) -> str:
    unit, scale = ("s", 1) if elapsed >= 0.9995 else ("ms", 1e3) if elapsed >= 0.9995e-3 else ("µs", 1e6)
    return f"{float(f'{elapsed * scale:.3g}'):g} {unit}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, a row at a time as each is measured."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
