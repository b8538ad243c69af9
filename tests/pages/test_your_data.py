import re

import pytest

from bayes_core import files
from pages.shared import kept_files
from pages.your_data import YourData
from tests.core.test_files_workbook import workbook
from tests.core.test_own_data import COLOURS, T
from tests.pages.screen import Screen
from tests.pages.test_every_page import HOSTILE, assert_sound


def pasted(text):
    return Screen("your-data").edit("file", text)


def test_a_pasted_table_is_read_tested_and_put_to_use():
    screen = pasted("Id;x;class\n" + "".join(f"{n};{line}\n" for n, line in enumerate(T.replace(",", ";").split()[1:])))
    assert "6 rows × 3 columns, no gaps. Left out: “Id” (row numbers)." in screen.text
    assert "6 of 6 rows" in screen.text
    assert "Most likely, at 95.26% A" in screen.edit("case", "3,5", "x").text
    assert "A tie" in screen.edit("case", "4", "x").text
    assert "“many” is not a number" in screen.edit("case", "many", "x").text
    assert "0.952574" in screen.edit("new_file", "x\n3.5").text
    assert "no column called “x”" in screen.edit("new_file", "X1\n3.5").text


def test_the_file_is_read_once_stays_out_of_the_link_and_goes_on_reset(monkeypatch):
    reads = []
    monkeypatch.setattr(YourData.file, "reader", lambda file: reads.append(1) or files.read_table(file))
    screen = pasted(COLOURS).edit("target", "size").edit("folds", 2).edit("uses", "out", "class")
    assert all("“size”" in view.text for view in screen.views())
    assert len(reads) == 1
    assert not re.search("size|class'|red", str(screen.visit.link()))
    assert "178 rows" in screen.edit("reset").text
    assert screen.visit.memory == {}


def test_an_experiment_sets_the_file_aside_without_losing_it():
    screen = pasted(T).edit("try_experiment", 0)
    assert "569 rows" in screen.text
    assert "6 rows" in screen.edit("file", part="use").text
    assert "569 rows" in screen.edit("file", part="remove").text


def test_a_correction_stays_with_its_file():
    screen = pasted(T).edit("inspect", 1).edit("separator", "tabs")
    assert "Only one column" in screen.text
    assert "7 rows × 2 columns, no header" in screen.edit("separator", "").edit("header", "no").text
    assert "4 rows × 3 columns" in screen.edit("file", COLOURS).text


def test_another_sheet_can_be_chosen_after_one_is_refused():
    screen = Screen("your-data")
    rows = [line.split(",") for line in COLOURS.split()]
    YourData.file.keep(screen.page, "book.xlsx", workbook(Data=rows, Blank=[]))
    assert "no rows" in screen.edit("sheet", "Blank").text
    assert "4 rows × 3 columns" in screen.edit("sheet", "Data").text


def test_a_tables_words_stay_words():
    lines = [f"{HOSTILE} {n % 2}\t{n * n}\t{HOSTILE} {n // 4}" for n in range(8)]
    text = "\n".join([f"{HOSTILE} a\t{HOSTILE} b\t{HOSTILE} c", *lines])
    screen = pasted(text).edit("inspect", 1).edit("new_file", text)
    for view, reasons in zip(screen.views(), ["beliefs", "curves", "tally"], strict=True):
        assert "8 rows × 3 columns" in view.edit("reasons", reasons).text
        assert "<i>x" not in view.html + str(view.charts)
        assert "![a](b)" not in view.markdown


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("text", ["a,b\n", "x\n1\n", "x,y\n1,A\n1,A\n2,B\n", "x,y\na,A\nb,A\n?,B\n", COLOURS])
def test_tiny_tables_get_an_answer_or_a_reason(text, alpha):
    screen = pasted(text).edit("alpha", alpha).edit("inspect", 1).edit("next_row").edit("new_file", text)
    for view in screen.views():
        assert_sound(view)
        assert "Cross-validated" in view.text or "bl-problem" in view.html


def test_a_full_server_turns_a_file_away(monkeypatch):
    monkeypatch.setattr(kept_files, "MOST_MEGABYTES_KEPT", 0)
    assert "no room" in pasted(T).text
