"""`bayes_core` beside its best Python peers. Each module here has `comparisons()`, and may have `notes()`."""

import importlib
import pkgutil
from collections.abc import Sequence

from benchmarks.timing import print_table


def main(topics: Sequence[str] = ()) -> None:
    names = topics or [module.name for module in pkgutil.iter_modules(__path__)]
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    rows = (comparison.row() for module in modules for comparison in module.comparisons())
    print_table(["task", "peer", "ours", "peer's", "ratio"], rows)
    print()
    for module in modules:
        for note in getattr(module, "notes", tuple)():
            print(f"- {note}")
