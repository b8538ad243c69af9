import io
import random

import pytest

from bayes_core import association
from bayes_core.checks import BayesError
from bayes_core.files import baskets, read_baskets, rows

BASKETS = [{"whole milk", "tea"}, {"tea"}, {"tea", "whole milk", "jam"}, {"jam", "tea"}]
LINES = "whole milk,tea\ntea\ntea,whole milk,jam\njam,tea\n"
SALES = [(number, item) for number, basket in enumerate(BASKETS, 1) for item in sorted(basket)]


def read(text, **options):
    return read_baskets(io.BytesIO(text.encode()), **options)


def each(pattern, lines=LINES):
    return "".join(pattern.format(n=number, line=line) + "\n" for number, line in enumerate(lines.splitlines(), 1))


def sales(pattern):
    return "".join(pattern.format(n=number, item=item) + "\n" for number, item in SALES)


def marks(yes, no):
    return "".join(
        ",".join(yes if i in basket else no for i in ("jam", "tea", "whole milk")) + "\n" for basket in BASKETS
    )


SAVED = {
    "lines": [
        LINES,
        LINES.replace(",", " ; ").replace("\n", "\r\n\r\n"),
        LINES.replace("jam,tea", "jam,TEA,tea,,"),
        "# our shop\n" + LINES,
        "Item 1,Item 2,Item 3\nwhole milk,tea,\ntea,,\ntea,whole milk,jam\njam,tea,\n",
        "0,1,2\n" + LINES,
        "Transactions,,\n" + LINES,
        each("T{n},{line}"),
        each('"{line}"'),
        each("T{n}: {line}"),
        each("{n}. {{{line}}}"),
        "TID Items\n" + each("{n} {line}"),
        "".join(f"{sorted(basket)},\n" for basket in BASKETS),
        "Customer,Item 1,Item 2,Item 3\n" + each("Ann,{line}"),
        "TID,Items\n" + each("T{n},{line}"),
    ],
    "rows": [
        "TID,Items\n" + each('{n},"{line}"'),
        "Date,Transaction,Items\n" + each('2024-01-31,{n},"{line}"'),
        "Order,Products\n" + "".join(f'{n},"{sorted(basket)}"\n' for n, basket in enumerate(BASKETS)),
        "TID\tList of item_IDs\n" + each("T{n}00\t{line}"),
        "Transaction ID\tItems bought\n" + each("{n}0\t{line}"),
        sales("{n},{item}"),
        "Order,Item\n" + sales("{n},{item}").replace("1", "１", 1),
        "Date,Time,Transaction,Item\n" + sales("2016-10-30,09:58:11,{n},{item}") + "2016-10-30,09:58:11,4,jam\n",
        "Product;Order ID\n" + sales("{item};A-{n}"),
        "Bon,Ware\n" + sales("{n},{item}"),
        "Member_number,Date,itemDescription\n" + sales("1808,0{n}-07-2015,{item}"),
        "InvoiceNo,StockCode,Description,Quantity\n" + sales("{n},7{n},{item},2") + "C9,71,tea,-1\n",
    ],
    "columns": [
        "jam,tea,whole milk\n" + marks("1", "0"),
        "jam,tea,whole milk\n" + marks("True", "False"),
        "jam,tea,whole milk\n" + marks("t", "?"),
        "jam,tea,whole milk\n" + marks("x", ""),
        "jam,tea,whole milk\n-,-,-\n" + marks("1", "0"),
        "jam,tea,whole milk\npcs,kg,l\n" + marks("1", "0"),
        "Transaction,jam,tea,whole milk\n" + each("{n},{line}", marks("2", "0")),
        ",jam,tea,whole milk\n" + each("{n},{line}", marks("yes", "no")),
    ],
}


@pytest.mark.parametrize(("layout", "text"), [(layout, text) for layout, texts in SAVED.items() for text in texts])
def test_baskets_read_the_same_however_they_were_saved(layout, text):
    found = read(text)
    assert (found.layout, found.baskets, found.items) == (layout, BASKETS, ("jam", "tea", "whole milk"))


def test_the_first_line_is_a_basket_and_a_repeat_counts_once():
    found = read("a,b\na\na,b,c\nb,b\n")
    assert (len(found), len(found.items)) == (4, 3)
    rules = association.mine(found.baskets, min_support=0.5, min_confidence=0.1, max_items=2)
    rule = rules[rules["antecedent"] == frozenset("a")].iloc[0]
    assert (rule["support"], rule["confidence"], rule["lift"]) == pytest.approx((1 / 2, 2 / 3, 8 / 9))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 5\n2 4\n2 3\n1 2 4\n",
        "1,2,5\n2,4,1\n2,3,5\n1,2,4\n",
        "I1,I2,I5\nI2,I4\nI2,I3\nI1,I2,I4\n",
        "tea,milk\ntea,jam\nmilk,jam\ntea,milk\n",
        "x,y\nx\ny,t\nx,y\n",
        "1,2\n3,4\n5,2\n",
    ],
)
def test_items_that_could_pass_for_something_else(text):
    assert read(text).baskets == [set(line.replace(" ", ",").split(",")) for line in text.splitlines()]


def test_a_comma_in_a_name_is_not_a_list():
    assert len(read('Order,Item\n1,"Milk, whole"\n1,"Milk, skim"\n2,"Milk, whole"\n').items) == 2


def test_an_empty_basket_counts_where_it_is_written_down():
    assert read("a,b\n0,0\n1,1\n0,0\n").baskets == [set(), {"a", "b"}, set()]
    assert read("a,b\n-,-\nx,x\nx,-\n").baskets == [set(), {"a", "b"}, {"a"}]


@pytest.mark.parametrize("title", ["Groceries, week 12", "My shop's baskets", "Sales, March", "What we sold:"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("lines", [LINES, "tea,milk\ntea,jam\n", each("T{n},{line}"), "1 2 5\n2 12\n2 3\n1 2 4\n"])
def test_a_title_is_left_out(title, gap, lines):
    found = read(title + gap + lines)
    assert found.baskets == read(lines).baskets
    assert any("Left out 1 line above the baskets" in note for note in found.notes)


def test_the_only_empty_line_sets_off_any_title():
    assert read("Tuesday\n\n" + LINES).baskets == BASKETS
    assert read("Sales, March\n\ntea,jam\n1,0\n1,1\n0,1\n").items == ("jam", "tea")


@pytest.mark.parametrize("first", ["caviar", "gift baskets,bows", "In-Store Photos", "Groceries,Tea", "TEA\n"])
def test_a_first_basket_is_not_a_title(first):
    assert len(read(f"{first}\n{LINES}")) == 5


def test_short_baskets_below_a_long_one_are_not_marks():
    text = "pork,berries,milk,butter,yogurt,cheese\nsoda\nbeef,sugar,salt\ntea\njam\n"
    assert read(text).baskets == [set(line.split(",")) for line in text.splitlines()]


def test_a_first_basket_that_may_be_a_heading_is_pointed_out():
    assert "“Values”, shares no item" in read("Values,,\n" + LINES).notes[0]
    assert read(LINES).notes == ()


def test_a_number_in_an_items_name_stays():
    assert read("7 up,tea\n7 up\n").items == read("1: 7 up,tea\n2: tea,7 up\n").items == ("7 up", "tea")


def test_the_layout_can_be_given():
    assert read("ann,tea\nann,jam\nbob,tea\n", layout="rows").baskets[-1] == {"tea"}
    assert read("tea,jam\n1,0\n", layout="lines").baskets == [{"tea", "jam"}, {"0", "1"}]


def test_refusals_name_the_cause(monkeypatch):
    for text, options, cause in [
        ("a,b\n" + "1,0\n" * 5 + "maybe,1\n", {}, "Basket 6 has “maybe” under “a”"),
        ("tea\njam\n", {"layout": "rows"}, "a column for the basket"),
        (LINES, {"layout": "pivot"}, "layout must be"),
        ("Order,Item\n", {}, "header but no rows"),
        ("jam tea whole milk\n" + marks("1", "0").replace(",", " "), {}, "4 words above rows of 3 cells"),
        ("NA,NA\n", {}, "no items"),
    ]:
        with pytest.raises(BayesError, match=cause):
            read(text, **options)
    monkeypatch.setattr(baskets, "MOST_ROWS", 3)
    with pytest.raises(BayesError, match="more than 3 rows"):
        read(LINES)


@pytest.mark.parametrize("seed", range(10))
def test_random_baskets_survive_each_layout(seed, monkeypatch):
    monkeypatch.setattr(rows, "_BLOCK", 300)
    chance = random.Random(seed)
    items = ["tea", "whole milk", "rolls/buns", "crème", "7 up", "None", "jam"]
    made = [chance.sample(items, chance.randint(1, 5)) for _ in range(40)]
    sold = [[str(number), item] for number, basket in enumerate(made) for item in basket]
    table = [[str(int(item in basket)) for item in items] for basket in made]
    separator = chance.choice(",;\t")
    for lines in made, [["Basket", "Item"], *sold], [items, *table]:
        assert read("\n".join(map(separator.join, lines))).baskets == [set(basket) for basket in made]


def test_any_jumble_is_read_or_refused():
    chance = random.Random(0)
    pieces = [*',,,;\t "\n\n\n#', "1", "0", "2", "a", "b", "NA", "Item", "Order", "yes", "Date", "T1"]
    for _ in range(150):
        try:
            text = "".join(chance.choices(pieces, k=chance.randint(1, 30)))
            found = read(text, layout=chance.choice([None, None, "lines", "rows", "columns"]))
        except BayesError:
            continue
        assert set().union(*found.baskets) == set(found.items) != set()
