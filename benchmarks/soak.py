"""Fifteen minutes of a full class, with visitors coming and going: does memory level off?"""

import asyncio

import numpy as np

from benchmarks import harness
from benchmarks.classroom import HEADER, hold_class
from benchmarks.timing import print_table

_MINUTES = 15


def main() -> None:
    with harness.serve() as server:
        server.wait_until_idle()
        record = asyncio.run(hold_class(server, 150, _MINUTES * 60, stay=60))
    print_table(["class", *HEADER], [["150 seats, a new visitor in each about every minute", *record.cells()]])
    peaks = [f"{minute.max():.0f}" for minute in np.array_split(record.megabytes, _MINUTES)]
    print_table(["minute", *map(str, range(1, _MINUTES + 1))], [["peak MB", *peaks]])
