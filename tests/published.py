"""Problems with published answers. Each names its source; `published` is as printed, and `exact` is unrounded."""

import json
from pathlib import Path

CASES = {case["id"]: case for case in json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))}


def of_kind(kind):
    return [case for case in CASES.values() if case["kind"] == kind]
