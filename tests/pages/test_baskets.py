import csv
import io
import re

import openpyxl
import pytest

from pages.baskets import Baskets
from pages.baskets.rule_table import as_csv
from tests.pages.screen import Screen

LAYOUTS = {
    "lines": "a,b\na\na,b,c\nb,b",
    "rows": "Order,Item\n1,a\n1,b\n2,a\n3,a\n3,b\n3,c\n4,b\n4,b",
    "columns": "a,b,c\n1,1,0\n1,0,0\n1,1,1\n0,1,0",
}


def pasted(text, **link):
    return Screen("baskets", source="own", **link).edit("file", text)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["164 of the 350 baskets", "164 of all 5,288", "Y is in **296**", "lift is 8.37", "84.51°", "rarely"]),
        ({"x": "broccoli", "y": "soft drinks"}, ["29.63%", "28.48%", "lift is 1.04", "Chance could explain"]),
        ({"x": "cigarettes", "y": "fluid milk"}, ["lift is 0.712", "as low as"]),
        ({"x": "Dry noodles/pasta, lunchmeat", "y": "pasta sauce"}, ["62.22%", "lift is 11.1"]),
        ({"x": "pasta"}, ["“pasta” could be “dry noodles/pasta” or"]),
        ({"x": "pasta sauce"}, ["in both X and Y"]),
        ({"y": ""}, ["Y must hold at least one item"]),
        ({"picture": "table"}, ["1 to 10 of 1,671"]),
        ({"picture": "scatter"}, ["1,671 rules found"]),
        ({"picture": "table", "support": 0.9}, ["Lower either minimum"]),
        ({"picture": "table", "support": 0.001, "size": 8}, ["too large", "Raise the minimum support"]),
        ({"source": "own"}, ["Upload or paste your baskets"]),
    ],
)
def test_shows(link, expected):
    text = Screen("baskets", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_the_thumb_for_support_goes_lower_with_a_file_than_with_the_groceries():
    assert Screen("baskets").edit("support", 0, "thumb").page.support == 0.005
    assert Screen("baskets").edit("support", "0.1%").page.support == 0.001
    assert pasted(LAYOUTS["lines"]).edit("support", 0, "thumb").page.support == 0.001


def test_items_can_be_added_and_removed():
    screen = Screen("baskets").edit("x", "lunchm", "add").edit("x", "unicorn", "add")
    assert screen.page.x == ("dry noodles/pasta", "lunchmeat")
    assert "No basket holds “unicorn”" in screen.text
    assert screen.edit("x", "dry noodles/pasta", "remove").visit.link()["x"] == "lunchmeat"


def test_the_table_sorts_and_turns_pages():
    screen = pasted(LAYOUTS["lines"], picture="table", confidence=0)
    assert re.search(r"Lift ↓ (a \+ b → c 25% 50%|c → a \+ b 25% 100%) 2 ", screen.text)
    assert re.search(r"Support ↓ Confidence Lift [ab] → [ab] 50%", screen.edit("order", "support").text)
    assert re.search(r"Confidence ↑ Lift [^%]+% 33.33%", screen.edit("order", "-confidence").text)
    assert "11 to 12 of 12" in screen.edit("skipped", 400).text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_in_each_layout(layout):
    screen = pasted(LAYOUTS[layout]).edit("own_y", "b").edit("own_x", "a")
    assert screen.page.own.layout == layout
    for phrase in "Read 4 baskets and 3 items", "66.67%", "lift is 0.889", "P(X, Y) is 50%":
        assert phrase in screen.text


def test_a_correction_lasts_for_its_own_file_only():
    screen = pasted(LAYOUTS["rows"]).edit("layout", "lines")
    assert screen.page.own.layout == "lines"
    assert screen.edit("layout", "columns").page.own is None
    assert "bl-problem" in screen.html
    assert screen.edit("layout", "lines").page.own.layout == "lines"
    assert screen.edit("file", LAYOUTS["rows"]).page.own.layout == "rows"


def test_another_sheet_can_be_chosen():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, basket in (book.active, ["tea", "milk"]), (book.create_sheet("Later"), ["jam", "scone"]):
        sheet.append(basket)
    book.save(file)
    screen = Screen("baskets", source="own")
    Baskets.file.keep(screen.page, "shop.xlsx", file.getvalue())
    assert set(screen.edit("sheet", "Later").page.sides) == {("jam",), ("scone",)}


def test_another_sheet_is_offered_when_the_first_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    book.create_sheet("Later").append(["jam", "scone"])
    book.save(file)
    screen = Screen("baskets", source="own")
    Baskets.file.keep(screen.page, "shop.xlsx", file.getvalue())
    screen.edit("layout", "lines")
    assert screen.page.own is None
    assert '<option value="Later"' in screen.html
    assert set(screen.edit("sheet", "Later").page.sides) == {("jam",), ("scone",)}


def test_a_files_names_stay_literal_and_out_of_the_link():
    screen = pasted('<i>secret</i>,=1+1,"![a](b), c"\n' * 3 + "<i>secret</i>")
    for view in screen.views():
        assert "<i>secret" not in view.html + str(view.charts)
        assert "![a]" not in view.markdown
        assert "secret" not in str(view.visit.link())
    for name, _, text in Baskets.edits(screen.page.choosing(("![a](b), c", "=1+1"), ("<i>secret</i>",))):
        screen.edit(name, text)
    assert screen.page.rule.with_x == 3
    header, *rows = csv.reader(io.StringIO(as_csv(screen.page.rules, "lift").decode("utf-8-sig")))
    assert header == ["antecedent", "consequent", "support", "confidence", "lift"]
    assert len(rows) == 12
    assert "'=1+1" in {row[0] for row in rows}


def test_a_file_with_no_rule_in_it_says_so():
    assert "needs two different items" in pasted("tea\ntea").text
    assert "Nothing else is ever" in pasted("tea\nmilk\njam", picture="companions").text
