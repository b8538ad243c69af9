"""Work done in the background when the server starts, so that visitors do not wait for it."""

import gc
import time

from pages.shared import assets, catalog, layout
from pages.shared.lesson import Lesson

_HEAD_START = 3  # Seconds in which the first visitor's page does not compete with scikit-learn's import.


def run() -> None:
    assets.compress_the_largest()
    time.sleep(_HEAD_START)
    for entry in catalog.LESSONS:
        page = entry.load()()
        if isinstance(page, Lesson):
            list(layout.until_refused(layout.stage(page)))
            list(layout.until_refused(layout.sections(page)))
    # The libraries' objects are here for good; left in, they make every full collection a pause for the whole class.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # A move makes thousands of objects, nearly all freed without a collection.
