"""One sheet of a workbook as CSV, so that it is then read like any other file."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.files.text import MEGABYTE, MOST_MEGABYTES

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 60
_TOO_LARGE = f"The workbook unpacks to more than {MOST_MEGABYTES} MB, which is the limit. Save the sheet as CSV."
_PROBLEMS = {
    "large": _TOO_LARGE,
    "scattered": "The workbook needs too much memory. Delete any stray cells far from the table, or save it as CSV.",
    "locked": "The workbook has a password. Save a copy without one.",
    "unreadable": "This file is not a workbook that can be read. If it is a zip archive, unpack it first.",
    "sheet": "sheet must be one of the workbook's sheets: {sheets}.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """Empty if the file is not a workbook."""
    return tuple(_unpack(data, "")[0].get("sheets", ())) if is_workbook(data) else ()


def sheet_as_csv(data: bytes, sheet: str | None) -> tuple[tuple[str, ...], str, bytes]:
    """The names of all sheets, the one that was read, and its cells."""
    report, cells = _unpack(data, sheet)
    if "problem" in report:
        raise BayesError(_PROBLEMS[report["problem"]].format(sheets=", ".join(report.get("sheets", ()))))
    return tuple(report["sheets"]), report["sheet"], cells


def _unpack(data: bytes, sheet: str | None) -> tuple[dict[str, Any], bytes]:
    """What `unpack.py` reports, and the cells.

    It is unpacked in a process of its own. calamine sets memory aside for every cell between a sheet's corners, and
    ends its process if there is not enough, which a workbook of a few kilobytes can bring about.
    """
    if data.startswith(_ZIP) and _unpacked_size(data) > MOST_MEGABYTES * MEGABYTE:
        raise BayesError(_TOO_LARGE)
    request = json.dumps({"sheet": sheet, "most_bytes": MOST_MEGABYTES * MEGABYTE}).encode()
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py"))]
    try:
        done = subprocess.run(command, input=request + b"\n" + data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise BayesError(f"The workbook took more than {_MOST_SECONDS} s to unpack. Save the sheet as CSV.") from None
    if done.returncode:
        raise BayesError(_PROBLEMS["scattered"])
    cells, _, last_line = done.stdout.rpartition(b"\n")
    return json.loads(last_line), cells


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BayesError("The workbook is damaged or incomplete. Save it again.") from None
