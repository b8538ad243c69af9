"""One module per page. Each reads its controls, calls `bayes_core` and says what to show."""

import os

# Before NumPy loads: its matrix threads spin while they wait, which starves a class that shares two cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
