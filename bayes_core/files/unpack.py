"""The process that `workbook` starts. It reads a line of JSON and a workbook, and writes CSV and a line of JSON."""

import csv
import io
import json
import sys
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 400 * 2**20


def unpack(data: bytes, sheet: str | None, most_bytes: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [found for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
    names = [found.name for found in worksheets]
    if sheet is None and names:
        visible = [found.name for found in worksheets if found.visible == SheetVisibleEnum.Visible]
        sheet = main_sheet(book, visible or names)
    if sheet is None or sheet not in names:
        return {"problem": "sheet" if names else "unreadable", "sheets": names}
    cells, writer, written = book.get_sheet_by_name(sheet, load_merged_cells=False), csv.writer(sys.stdout), 0
    for row in cells.iter_rows() if cells.height else ():
        written += writer.writerow([written_out(cell) if type(cell) is float else cell for cell in row])
        if written > most_bytes:
            return {"problem": "large"}
    return {"sheets": names, "sheet": sheet}


def written_out(number: float) -> str:
    """To the 15 digits that a spreadsheet shows, and never as 1.234, which could pass for a thousand."""
    text = f"{number:.15g}"
    return text + "0" * (text[-4:-3] == ".")


def main_sheet(book: CalamineWorkbook, names: list[str]) -> str:
    """The first that is not much smaller than the largest, which passes over a cover or a sheet of notes."""
    if len(names) == 1:
        return names[0]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sizes = [sheet.height * sheet.width for sheet in sheets]
    return next(name for name, size in zip(names, sizes, strict=True) if 2 * size >= max(sizes))


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put the visitor's data on disk.
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    request = json.loads(sys.stdin.buffer.readline())
    try:
        report = unpack(sys.stdin.buffer.read(), **request)
    except CalamineError as error:
        problem = "scattered" if "Cell limit" in str(error) else "unreadable"
        report = {"problem": "locked" if isinstance(error, PasswordError) else problem}
    sys.stdout.write("\n" + json.dumps(report))


if __name__ == "__main__":
    main()
