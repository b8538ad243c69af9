"""The `bayes-lab` command."""

import argparse
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).parent


def streamlit_arguments(arguments: Sequence[str]) -> list[str]:
    """What to pass to `streamlit` for the given command line."""
    parser = argparse.ArgumentParser(
        prog="bayes-lab",
        allow_abbrev=False,
        description="Start Bayes Lab, interactive lessons on Bayes' formula, at http://127.0.0.1:8501.",
        epilog="Other options go to `streamlit run`, for example --server.port 8600 or --server.headless true.",
    )
    parser.add_argument("--share", action="store_true", help="let phones on the local network join, for class polls")
    options, passed_on = parser.parse_known_args(arguments)
    installed = _PACKAGE / "_app" / "app.py"
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    return ["run", str(app), *(["--server.address", "0.0.0.0"] if options.share else []), *passed_on]


def main() -> None:
    sys.argv[1:] = streamlit_arguments(sys.argv[1:])
    runpy.run_module("streamlit", run_name="__main__")
