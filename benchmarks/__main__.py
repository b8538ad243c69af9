"""`python -m benchmarks` runs everything; `python -m benchmarks core medical` runs one part of one suite."""

import argparse
import importlib

SUITES = ("core", "sliders", "views", "arrival", "poll", "classroom", "soak")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suite", nargs="?", choices=SUITES)
parser.add_argument("parts", nargs="*", help="topics for core, or paths for views")
options = parser.parse_args()
for suite in [options.suite] if options.suite else SUITES:
    print(f"\n## {suite}")
    importlib.import_module(f"benchmarks.{suite}").main(*([options.parts] if options.parts else []))
