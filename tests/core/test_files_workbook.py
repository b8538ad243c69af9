import datetime
import io
import sys
import zipfile

import openpyxl
import pytest

from bayes_core.checks import BayesError
from bayes_core.files import read_baskets, read_table


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(cells, dict):
            for place, value in cells.items():
                sheet[place] = value
        for row in cells if isinstance(cells, list) else ():
            sheet.append(row)
    book.save(file)
    return file.getvalue()


ROWS = [
    ["x", "seen", "when", "kind"],
    [1.234, True, datetime.date(2024, 1, 31), "a, b"],
    [950, False, datetime.date(2024, 2, 1), "c"],
    ["2,5", True, datetime.date(2024, 2, 2), "c"],
]


def test_the_main_sheet_is_read_and_another_can_be_chosen():
    data = workbook(Notes=[["Read me"]], Data=[["A title"], [], *ROWS], Other=ROWS[:2], Blank=[])
    table = read_table(io.BytesIO(data))
    assert (table.sheet, table.sheets) == ("Data", ("Notes", "Data", "Other", "Blank"))
    assert list(table.frame["x"]) == [1.234, 950, 2.5]
    assert list(table.frame["kind"]) == ["a, b", "c", "c"]
    assert table.columns[2].left_out == "dates or times"
    assert len(read_table(io.BytesIO(data), sheet="Other").frame) == 1
    for sheet, cause in ("Blank", "no rows"), ("Absent", "Notes, Data"):
        with pytest.raises(BayesError, match=cause):
            read_table(io.BytesIO(data), sheet=sheet)


def test_baskets_from_a_workbook():
    data = workbook(Sales=[["tea", "milk"], ["tea"], ["jam", "tea", "milk"]])
    assert read_baskets(io.BytesIO(data)).baskets == [{"tea", "milk"}, {"tea"}, {"jam", "tea", "milk"}]


@pytest.mark.parametrize(("size", "cause"), [(51 * 2**20, "unpacks to more than 50 MB"), (10, "not a workbook")])
def test_archives_that_are_refused(size, cause):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(size))
    with pytest.raises(BayesError, match=cause):
        read_table(io.BytesIO(file.getvalue()))


@pytest.mark.skipif(sys.platform != "linux", reason="the unpacker's memory is capped only on Linux")
@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000"])
def test_a_stray_cell_in_the_far_corner_is_refused(corner):
    with pytest.raises(BayesError, match="stray cells"):
        read_table(io.BytesIO(workbook(Data={"A1": "x", corner: 1})))
