import csv
import io
import random

import numpy as np
import pandas as pd
import pytest

from bayes_core.checks import BayesError
from bayes_core.files import grid, read_table, read_text, rows, to_csv

CLEAN = "height,income,kind\n1.5,1250.5,Tall\n2,950,Short\n-0.25,12000,Tall\n3,70,Short\n4.5,80,Tall\n"
EXPECTED = [[1.5, 1250.5, "Tall"], [2, 950, "Short"], [-0.25, 12000, "Tall"], [3, 70, "Short"], [4.5, 80, "Tall"]]
HEADER, *LINES = CLEAN.splitlines(keepends=True)
BODY = "".join(LINES)


def read(text, encoding="utf-8", **options):
    return read_table(io.BytesIO(text.encode(encoding)), **options)


def values(table):
    return table.frame.astype(object).where(table.frame.notna(), None).to_numpy().tolist()


def column(*cells, **options):
    lines = "".join(f"{cell}\t{'AB'[place % 2]}\n" for place, cell in enumerate(cells))
    return read("x\tkind\n" + lines, **options)


SAVED = {
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": CLEAN.replace(",", "    "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "thousands": CLEAN.replace("1250.5", '"1,250.5"').replace("12000", '"12,000"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250").replace("12000", "12.000"),
    "thousands spaces": CLEAN.replace("12000", "12\u00a0000"),
    "money": CLEAN.replace(",950", ",$950").replace("-0.25", "(0.25)"),
    "quotes after spaces": CLEAN.replace(",Tall", ', "Tall" '),
    "letter case": CLEAN.replace("80,Tall", "80, TALL."),
    "title": "Survey, second wave\n\n" + CLEAN,
    "title and spaces": "Our survey of the second wave\n" + CLEAN.replace(",", " "),
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "comments": "# made by a script, v2, final\n# more\n" + HEADER + LINES[0] + "# aside\n" + "".join(LINES[1:]),
    "commented header": "# " + CLEAN,
    "export details": "Exported,2024-01-31\nRows,5\n\n" + CLEAN,
    "group names": "Body,Money,\n" + CLEAN,
    "units": HEADER + "m,EUR,\n" + BODY,
    "no units": HEADER + "-,-,-\n" + BODY,
    "thousands as K": CLEAN.replace("12000", "12K").replace("1250.5", "1.2505k"),
    "totals": CLEAN + "Total,14350.5,\n",
    "footnote": CLEAN + "\nSource: our survey\n",
    "empty rows": CLEAN.replace("Short\n", "Short\n\n,,\n  \n"),
    "margins": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "header ends with a separator": HEADER.replace("\n", ",\n") + BODY,
    "rows end with a separator": HEADER + BODY.replace("\n", ",\n"),
    "joined files": HEADER + "".join(LINES[:3]) + HEADER + "".join(LINES[3:]),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": "```\n|height|income|kind|\n|---|--:|:-:|\n"
    + "".join(f"| {line.strip().replace(',', ' | ')} |\n" for line in LINES),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    table = read(SAVED[way])
    assert list(table.frame) == ["height", "income", "kind"]
    assert values(table) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    table = read("Größe;Käse\n1;süß\n2;würzig\n3;süß\n", encoding)
    assert list(table.frame) == ["Größe", "Käse"]
    assert list(table.frame["Käse"]) == ["süß", "würzig", "süß"]
    text = "Où est le café? “Ici”, répondit-elle.\n"
    assert read_text(io.BytesIO(text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize("label", ["£5", "Price (£)", "12 €", "crème", "jalapeño", "“good”", "Ben’s", "20°C", "m²"])
@pytest.mark.parametrize("height", [3, 30, 300])
def test_one_western_sign_is_not_taken_for_another_code_page(label, height):
    table = read("x,kind\n" + "1,tea\n" * height + f"2,{label}\n3,milk\n", "cp1252")
    assert table.frame["kind"].iloc[-2] == label


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-32", "Où est le café?"),
        ("cp1251", "Мы купили молоко, хлеб и чай с лимоном."),
        ("cp1253", "Αγοράσαμε γάλα, ψωμί και τσάι με λεμόνι."),
        ("cp932", "私たちは牛乳とパンとレモンティーを買いました。"),
        ("gbk", "我们今天在商店里买了牛奶、面包和柠檬茶。"),
    ],
)
def test_other_scripts(encoding, text):
    assert read_text(io.BytesIO(text.encode(encoding))) == text


def test_an_unusual_encoding_is_named():
    table = read("возраст;напиток\n1;молоко\n2;чай с лимоном\n3;молоко\n", "cp1251")
    assert list(table.frame) == ["возраст", "напиток"]
    assert "read as Windows-1251" in table.notes[0]
    assert "read as Windows-1252" in read("drink,price\ncafé,£2\ntea,£1\n", "cp1252").notes[0]
    assert read(CLEAN).notes == read(CLEAN, "utf-16").notes == ()


def test_noughts_and_ones_are_categories_even_in_a_short_table():
    assert column(0, 1, 1, 0, 1).columns[0].kind == "category"
    assert column(0, 1, 2, 0, 1).columns[0].kind == "number"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("last", ["café\n", "crème\n", "cafés"])
def test_an_accent_in_the_last_line_of_a_long_file(last, encoding):
    assert read("x,kind\n" + "1,tea\n" * 50_000 + f"2,{last}", encoding).frame["kind"].iloc[-1] == last.strip()


@pytest.mark.parametrize("header", ["body height net income kind", "body height income kind", "height income"])
def test_spaces_cannot_both_separate_and_join_names(header):
    with pytest.raises(BayesError, match=r"separated by spaces, and line 1 has \d words above rows of 3 cells"):
        read(f"{header}\n{BODY.replace(',', ' ')}")


def test_quoted_names_between_spaces():
    table = read('"body height" "net income" kind\n' + BODY.replace(",", " "))
    assert (list(table.frame), values(table)) == (["body height", "net income", "kind"], EXPECTED)


@pytest.mark.parametrize(
    ("text", "names", "height"),
    [
        (BODY, ["Column 1", "Column 2", "Column 3"], 5),
        ("5,1;3,5;A\n4,9;3,0;B\n4,7;3,2;A\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("red,small,A\nred,small,A\nblue,big,B\nblue,big,B\n", ["Column 1", "Column 2", "Column 3"], 4),
        ("?,?,A\n" + BODY, ["Column 1", "Column 2", "Column 3"], 6),
        ("about 5,7,Tall\n" + BODY, ["Column 1", "Column 2", "Column 3"], 6),
        ("colour,size,class\nred,small,A\nred,small,A\nblue,big,B\n", ["colour", "size", "class"], 3),
        ("0,1,2\n" + BODY * 2, ["0", "1", "2"], 10),
        ("2019,2020,kind\n" + BODY * 2, ["2019", "2020", "kind"], 10),
        ("petal length\n1.5\n2.5\n3.1\n", ["petal length"], 3),
        ("x,x,class\n1,1,A\n5,5,B\n", ["x", "x (2)", "class"], 2),
        ("#,x,class\n1,7,A\n2,5,B\n", ["#", "x", "class"], 2),
        ('"x" "class"\n"1" 7.5 "A a"\n"2" 5 "B"\n"3" 6 "B"\n', ["Column 1", "x", "class"], 3),
        (",x,class\n0,7,A\n1,5,B\n", ["Column 1", "x", "class"], 2),
        ("a,b,c,class\n1,2\n3,4,5,A\n6,7\n8,9\n", ["a", "b", "c", "class"], 4),
        ("1,,,A\n3,4,5,A\n6,7,8,B\n8,9,1,B\n", ["Column 1", "Column 2", "Column 3", "Column 4"], 4),
        ("colour,class\n#ff0000,A\n#00ff00,B\n#ff0000,A\n", ["colour", "class"], 3),
        ("rooms,class\n3+,A\n1,B\n2,A\n1,B\n3+,A\n0,B\n2,A\n", ["rooms", "class"], 7),
        ("x,class\nabout 5,A\n1,B\n2,A\n7,B\n3,A\n0,B\n", ["x", "class"], 6),
        ("@relation r\n@attribute a real\n@attribute k {A,B}\n@data\n1,A\n2,B\n4,A\n", ["Column 1", "Column 2"], 3),
    ],
)
def test_the_header_is_found_and_no_row_is_lost(text, names, height):
    table = read(text)
    assert (list(table.frame), len(table.frame)) == (names, height)


def test_the_reading_can_be_corrected():
    assert len(read(CLEAN, header=False).frame) == 6
    assert list(read(BODY, header=True).frame) == ["1.5", "1250.5", "Tall"]
    assert read("a;b,c\n1;2,3\n", separator=",").frame.columns[0] == "a;b"
    assert list(column("AA", "Aa", "aa", keep_case=True).frame["x"]) == ["AA", "Aa", "aa"]


@pytest.mark.parametrize(
    "cells", [('5" nail', "a", '3" nail', "b"), ('"big', "a", '"small', "b"), ('"big', "a", 'small"', "b")]
)
def test_stray_quotes_swallow_no_rows(cells):
    assert list(column(*cells).frame["x"]) == list(cells)


def test_none_is_a_category_but_na_is_a_gap():
    assert values(column("None", "None", "Car", "NA", "?", "")) == [
        [cell, kind] for cell, kind in zip(["None", "None", "Car", None, None, None], "ABABAB", strict=True)
    ]
    assert column("1", "None", "-", "#DIV/0!", "inf", "2").columns[0].gaps == 4


def test_doubtful_numbers_are_named():
    table = column("1,250", "950", "2,000")
    assert list(table.frame["x"]) == [1250, 950, 2000]
    assert "“1,250” was read as 1250" in table.notes[0]
    assert list(column("1,250", "950", decimal=",").frame["x"]) == [1.25, 950]
    assert list(column("1,250", "0,5").frame["x"]) == [1.25, 0.5]
    assert column("1.250", "3.125").notes == ()
    for slip in "about 5", "50 mm":
        table = column("1 cm", "2 cm", "3 cm", "4", slip)
        assert table.columns[0].gaps == 1
        assert slip in table.notes[0]


@pytest.mark.parametrize("cells", [("0", "1", "2", "3+"), ("007", "12"), ("1st", "2nd"), ("12345678901234567", "5")])
def test_labels_that_look_like_numbers_keep_their_text(cells):
    assert list(column(*cells).frame["x"]) == list(cells)


def test_rows_that_do_not_fit_are_named():
    table = read(CLEAN + "1,2,Tall, thin\n7,8\n")
    assert values(table) == [*EXPECTED, [7, 8, None]]
    assert "line 7" in table.notes[0]
    assert "line 8" in table.notes[1]
    with pytest.raises(BayesError, match="line 7 and 2 more"):
        read(CLEAN + "1,2,Tall, thin\n" * 3)


def test_what_is_left_out_and_why():
    chance = random.Random(0)
    made = {
        "": (range(60), "row numbers"),
        "PassengerId": (chance.sample(range(1000), 60), "an ID"),
        "Sample Number": ([n % 40 + 1 for n in range(60)], "an ID"),
        "ticket": ([f"T{n}x" for n in range(60)], "an ID"),
        "name": ([f"Plant number {n}" for n in range(60)], "free text"),
        "Comments": (["", "wet", "dry"] * 20, "free text"),
        "site": (["North"] * 60, "constant"),
        "unused": ([""] * 60, "empty"),
        "laid": ([f"{n % 9 + 1}/11/2007" for n in range(60)], "dates or times"),
        "day": ([45306 + n % 9 for n in range(60)], "dates or times"),
        "income": (chance.sample(range(1000, 9000), 60), ""),
        "number of rooms": ([n % 9 for n in range(60)], ""),
        "job": ([n % 4 for n in range(60)], ""),
    }
    table = read(pd.DataFrame({name: cells for name, (cells, _) in made.items()}).to_csv(index=False))
    assert [found.left_out for found in table.columns] == [reason for _, reason in made.values()]
    assert [found.kind for found in table.columns[-3:]] == ["number", "number", "category"]


def test_long_columns_of_different_values():
    size = 60_000
    table = read("x,name,kind\n" + "".join(f"{n / 8},n{n},{'AB'[n % 2]}\n" for n in range(size)) + ",,A\n")
    assert np.array_equal(table.frame["x"], [*np.arange(size) / 8, np.nan], equal_nan=True)
    assert [(found.distinct, found.gaps) for found in table.columns] == [(size, 1), (size, 1), (2, 0)]
    assert table.columns[1].left_out == "an ID"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b",,\n,,\n", "no rows"),
        (b"a,b\n", "no rows"),
        (b"%PDF-1.4 ...", "pdf"),
        (b'[{"a": 1}]', "JSON"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"1," * 500 + b"1\n", "501 columns"),
        (b"1," * 2**20, "line of more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(BayesError, match=cause):
        read_table(io.BytesIO(data))


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(BayesError, match="50 MB"):
        read_table(io.BytesIO(bytes(50 * 2**20 + 1)))
    with pytest.raises(BayesError, match="5 MB"):
        read_text(io.BytesIO(b"a" * (5 * 2**20 + 1)))
    with pytest.raises(BayesError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(BayesError, match="binary"):
        read_table(io.StringIO(CLEAN))
    monkeypatch.setattr(grid, "MOST_ROWS", 5)
    assert len(read(CLEAN).frame) == 5
    with pytest.raises(BayesError, match="more than 5 rows"):
        read(CLEAN + LINES[0])


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_csv_module_writes_is_read_back(seed, monkeypatch):
    monkeypatch.setattr(rows, "_BLOCK", 400)  # so that quoted line breaks meet the ends of blocks
    chance = random.Random(seed)
    labels = ["plain", "a, b", "c;d", 'said "hi"', "two\nlines", "é|ü", "it's", '"', "x\\"]
    made = [[chance.randint(-999, 999) / 4, chance.choice(labels), chance.choice(labels)] for _ in range(40)]
    file = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    csv.writer(file, delimiter=chance.choice(",;\t|"), quoting=quoting).writerows([["x", "y", "z"], *made])
    expected = [[number, *(label.replace("\n", " ") for label in rest)] for number, *rest in made]
    assert values(read(file.getvalue())) == expected


@pytest.mark.parametrize("seed", range(10))
def test_numbers_in_any_style_are_read_back(seed):
    chance = random.Random(seed)
    numbers = [round(chance.uniform(-1, 1) * 10 ** chance.randint(0, 8), 2) for _ in range(20)]
    grouper, mark = chance.choice([",.", ".,", " ,", "'."])
    dress = chance.choice(["{}", "€{}", "{} kg", "{}%"])
    cells = (dress.format(f"{n:,.2f}".translate(str.maketrans(",.", grouper + mark))) for n in numbers)
    assert list(column(*cells).frame["x"]) == numbers


def test_any_jumble_is_read_or_refused():
    chance = random.Random(0)
    pieces = [*',,,;\t "\n\n\n#.-%', "1", "2.5", "a", "b", "NA", "é", "Total", "1e999", "\r", "---", "\x1f", "٣"]
    for _ in range(150):
        try:
            table = read("".join(chance.choices(pieces, k=chance.randint(1, 40))))
        except BayesError:
            continue
        assert table.frame.size
        assert list(table.frame) == [found.name for found in table.columns]


def test_exported_text_cannot_be_a_formula():
    texts = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "a;=1", "＝1"]
    frame = pd.DataFrame({"=name": texts, "kind": pd.Categorical(texts), "number": -1.5, "signed": "-3"})
    header, *written = csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig")))
    assert header[0] == "'=name"
    for text, row in zip(texts, written, strict=True):
        assert row[0] == row[1] != text
        assert row[0].replace("'", "") == text
        assert not any(part.strip()[:1] in tuple("=+-@＝") for part in row[0].replace("\t", ";").split(";"))
        assert row[2:] == ["-1.5", "-3"]
