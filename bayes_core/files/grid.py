"""Finds the table among a file's rows: below any title, under its header, and without totals or footnotes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bayes_core.checks import BayesError
from bayes_core.files import cells
from bayes_core.files.rows import Block, Whole, matches
from bayes_core.formats import counted
from bayes_core.typed import quoted

MOST_ROWS = 1_000_000
MOST_COLUMNS = 500
_OPENING_ROWS, _OPENING_CELLS = 200, 20_000
_LONG, _PROBED = 50_000, 10_000
_MOST_CELLS = 30_000_000  # more than 50 MB can hold, unless nearly every row stops short
_COMMENT = r"^(#|%|//|@(?i:relation|attribute|data))"
_SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average|summe|gesamt|totaal)\W*", re.IGNORECASE)
_UNIT = re.compile(r"[(\[].*[)\]]|\W*|\S{1,3}|units?|years|\S+/\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Hints:
    """What is known of a table beyond its cells."""

    spaced: bool = False  # split at spaces, which may also be inside a name
    names: Collection[str] = ()  # the `name_key` of columns that the header is likely to name
    labels: Collection[str] = ()  # values that the rows are likely to have, case-folded


_NO_HINTS = Hints()


@dataclass(frozen=True)
class Outline:
    """Where the table begins. `names` has "" for a column without one."""

    names: list[str]
    has_header: bool
    first_row: int
    notes: list[str]


@dataclass(frozen=True)
class Texts:
    """A column: its distinct texts, and which of them each row has."""

    distinct: pa.StringArray
    codes: Whole

    def counts(self) -> Whole:
        return np.bincount(self.codes, minlength=len(self.distinct))


@dataclass
class Grid:
    outline: Outline
    parts: list[tuple[pa.StringArray, Whole]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def height(self) -> int:
        return sum(len(codes) for _, codes in self.parts)

    def opening_rows(self) -> list[list[str]]:
        texts, codes = self.parts[0]
        return [texts.take(row).to_pylist() for row in codes[: min(_OPENING_ROWS, _OPENING_CELLS // codes.shape[1])]]

    def column(self, index: int, *, may_repeat: bool = False) -> Texts:
        """With `may_repeat`, a long column of mostly different texts is left as it is, which saves much memory."""
        texts = pa.concat_arrays([texts.take(codes[:, index]) for texts, codes in self.parts])
        if may_repeat and len(texts) > _LONG and len(texts[:: len(texts) // _PROBED].unique()) > 0.9 * _PROBED:
            return Texts(texts, np.arange(len(texts), dtype=np.int32))
        encoded = texts.dictionary_encode()
        return Texts(encoded.dictionary, np.asarray(encoded.indices))


def first_block(blocks: Iterable[Block]) -> tuple[Block, Iterable[Block]]:
    """The first, and all of them still."""
    blocks = iter(blocks)
    if (first := next(blocks, None)) is None:
        raise BayesError("The file has no rows with anything in them.")
    return first, chain([first], blocks)


def opening_rows(block: Block) -> list[list[str]]:
    fitting = int(np.searchsorted(np.cumsum(block.lengths), _OPENING_CELLS))
    return block.rows(0, min(max(fitting, 5), _OPENING_ROWS))


def find_outline(block: Block, header: bool | None = None, hints: Hints = _NO_HINTS) -> Outline:
    rows = opening_rows(block)
    start = _table_start(rows)
    if hints.spaced:
        start += _spaced_titles(rows[start:])
    width = max(median_high(map(len, rows[start:])), len(rows[start]))
    body = [(row + [""] * width)[:width] for row in rows[start:]]
    above = _rows_above_the_data(body)
    if header is None:
        header = above > 0 or _is_header(body, hints)
    if not header:
        return Outline([""] * width, False, start, skipped(rows[:start], "above the table"))
    heading = body[: max(above, 1)]
    below = [set(row) - {""} for row in body[len(heading) :]]
    if below[:1] == [{"-"}] and not any("-" in row for row in below[1:]):
        heading.append(body[len(heading)])  # a row of units, for columns that have none
    # Of several heading rows, the names are the one that tells most columns apart; others are groups or units.
    best = max(range(len(heading)), key=lambda row: _distinction(heading[row], block.lines[start + row :][:2]))
    names = rows[start + best]
    if len(names) == width - 1 and _have_row_names(body[len(heading) :]):
        names = ["", *names]  # R writes no name above its row names.
    if hints.spaced:
        names = _spaced_names(names, rows[start + len(heading) :], block.lines[start + best])
    names = [re.sub(r"^#+ ?(?=\S)", "", names[0]), *names[1:], *[""] * width][:width]
    notes = skipped(rows[: start + best], "above the header") + skipped(heading[best + 1 :], "below the header")
    return Outline(names, True, start + len(heading), notes)


def read_grid(blocks: Iterable[Block], header: bool | None = None, hints: Hints = _NO_HINTS) -> Grid:
    first, blocks = first_block(blocks)
    outline = find_outline(first, header, hints)
    grid, width = Grid(outline, notes=list(outline.notes)), len(outline.names)
    if (filled := max(map(_extent, opening_rows(first)))) > MOST_COLUMNS and width > MOST_COLUMNS:
        raise BayesError(f"The table has {filled:,} columns; the limit is {MOST_COLUMNS}.")
    width = min(width, MOST_COLUMNS)
    del outline.names[width:]
    needed = _extent(outline.names) or width
    odd: dict[str, list[Whole]] = {"comment": [], "long": [], "short": [], "header": []}
    for block in blocks:
        if block is first:
            block = block.only(np.arange(len(block.lengths)) >= outline.first_row)
        if (grid.height + len(block.lengths)) * width > _MOST_CELLS:
            raise BayesError(f"The table has more than {_MOST_CELLS:,} cells, gaps included, which is the limit.")
        codes, extents = block.grid(width), block.extents()
        comment = matches(block.texts, _COMMENT)[codes[:, 0]] & ((block.lengths < needed) | (extents < min(width, 2)))
        found = {
            "comment": comment,
            "long": extents > width,
            "header": _repeats(outline, block.texts, codes),
            "short": (block.lengths < needed) & ~comment,
        }
        for kind, rows in found.items():
            odd[kind].append(block.lines[rows])
        grid.parts.append((block.texts, codes[~(comment | found["long"] | found["header"])]))
        if grid.height > MOST_ROWS:
            raise BayesError(f"The table has more than {MOST_ROWS:,} rows, which is the limit.")
    lines = {kind: np.concatenate(parts) for kind, parts in odd.items()}
    footer = _cut_footer(grid)
    lines["short"] = lines["short"][lines["short"] < block.lines[-len(footer) :][0]] if footer else lines["short"]
    grid.notes += _describe(lines, width, grid.height) + skipped(footer, "below the table")
    if not grid.height:
        raise BayesError("The file has a header but no rows below it.")
    return grid


def _extent(row: Sequence[str]) -> int:
    return max((place + 1 for place, text in enumerate(row) if text), default=0)


def _table_start(rows: list[list[str]]) -> int:
    """The first row that is about as full as those further down."""
    later = [row for row in rows if not re.match(_COMMENT, row[0])] or rows
    later = later[len(later) // 3 :]
    length, filled = median_high(map(_extent, later)), median_high(sum(map(bool, row)) for row in later)
    for index, row in enumerate(rows):
        if re.match(_COMMENT, row[0]):
            is_part = _extent(row) == length > 1 and not re.match(_COMMENT, rows[min(index + 1, len(rows) - 1)][0])
        else:
            reaches_the_end = _extent(row) == length and (length == 2 or any(text[:1].isdigit() for text in row))
            is_part = reaches_the_end or (len(row) >= length - 1 and 2 * sum(map(bool, row)) > filled)
        if is_part:
            return index
    return 0


def _spaced_titles(rows: list[list[str]]) -> int:
    """How many lines come above the header. Split at its spaces, a title can be as full as any row."""
    width = median_high(map(len, rows))
    first = next(index for index, row in enumerate(rows) if len(row) == width)
    full = [row for row in rows if len(row) == width]
    return first if first and _rows_above_the_data(full) and not all(map(_UNIT.fullmatch, full[0])) else 0


def _spaced_names(names: list[str], rows: list[list[str]], line: int) -> list[str]:
    """Several columns need one word each, since nothing says which words would belong together."""
    width = median_high(map(len, rows)) if rows else len(names)
    if width == 1:
        return [" ".join(names)]
    if len(names) != width:
        raise BayesError(
            f"The file is separated by spaces, and line {line:,} has {counted(len(names), 'word')} above rows of "
            f"{counted(width, 'cell')}. Put quotes around any name or value that has a space in it, or separate the "
            "columns with commas. If that line is a title, delete it."
        )
    return names


def _have_row_names(body: list[list[str]]) -> bool:
    """Whether the first cells all differ and are not measurements, in rows that are filled to the end."""
    firsts = {row[0] for row in body}
    measured = all(re.fullmatch(r"-?[\d.,]+", text) for text in firsts) and not all(map(str.isdigit, firsts))
    return len(firsts) == len(body) and not measured and any(row[-1] for row in body)


def _rows_above_the_data(body: list[list[str]]) -> int:
    """How many opening rows come up to the last that has words where the rest have numbers or dates."""
    flat = pa.array([text for row in body for text in row], pa.string())
    valued = (cells.read_numbers(flat, one_unit=False).readable | matches(flat, cells.DATE)).reshape(len(body), -1)
    worded = ~valued & ~matches(flat, cells.GAP_AMONG_NUMBERS).reshape(valued.shape)
    later = slice(min(max(len(body) // 3, 1), 10), None)
    numeric = valued[later].sum(axis=0) > 2 * worded[later].sum(axis=0)
    words, values = worded[:10, numeric].sum(axis=1), valued[:10, numeric].sum(axis=1)
    headings = [int(row) for row in np.flatnonzero(words > values)]
    if not headings or (values[: headings[0]] > words[: headings[0]]).sum() > (0 if len(body[0]) > 3 else 3):
        return 0
    above = headings[0] + 1
    while above in headings and above < len(body) - 1 and _is_also_heading(body, above):
        above += 1
    return above


def _is_also_heading(body: list[list[str]], index: int) -> bool:
    """Whether a wordy row under another is units or the real names, and not the first of the data."""
    row, before, rest = body[index], body[index - 1], body[index + 1 :]
    if any(text == other[place] for other in rest for place, text in enumerate(row) if text not in ("", "-")):
        return False
    return len(row) <= 3 or all(map(_UNIT.fullmatch, row)) or len(set(row) - {""}) > len(set(before) - {""})


def _is_header(body: list[list[str]], hints: Hints) -> bool:
    """A first row is data if more of it is known as values than as names."""
    names = sum(cells.name_key(text) in hints.names for text in body[0])
    labels = sum(text.casefold() in hints.labels for text in body[0])
    if names or 2 * labels > len(body[0]):
        return names >= labels
    return _looks_like_names(body) and not (hints.names and len(body) == 1)


def _looks_like_names(body: list[list[str]]) -> bool:
    """For a first row that its types do not set apart: names do not come again in their columns, as values do."""
    first, *rest = body
    numbers = cells.read_numbers(pa.array(first, pa.string()), one_unit=False).values(".")
    numbered = numbers[~np.isnan(numbers)]
    recurs = []
    for name, number, *others in zip(first, numbers, *rest, strict=True):
        counts = Counter(text.casefold() for text in others if text)
        if name and np.isnan(number) and counts and max(counts.values()) > 1:
            recurs.append(name.casefold() in counts)
    if any(re.match(cells.GAP, name) for name in first if name):
        return False
    if len(numbered):  # Only a run, such as 0, 1, 2 or years, can be names.
        is_run = len(numbered) > (1 if numbered[0] > 1900 and recurs else 2) and (np.diff(numbered) == 1).all()
        return bool(is_run) and not any(recurs) and len(rest) > 5
    return 2 * sum(recurs) < len(recurs) or not recurs


def _distinction(row: list[str], lines: Whole) -> tuple[int, bool, bool]:
    """Ties go to a row that no empty line cuts off from the next, and then to one that is not units."""
    return len(set(row) - {""}), bool(np.ptp(lines) <= 1), not all(map(_UNIT.fullmatch, row))


def _repeats(outline: Outline, texts: pa.StringArray, codes: Whole) -> NDArray[np.bool]:
    """Rows that are the header again, as when files have been joined."""
    if not outline.has_header or len(outline.names) < 2:
        return np.zeros(len(codes), bool)
    names = pc.index_in(pa.array(outline.names), texts).fill_null(-1)
    return np.asarray((codes == np.asarray(names)).all(axis=1))


def _cut_footer(grid: Grid) -> list[list[str]]:
    """Remove, and return, the totals and footnotes that end the table."""
    texts, codes = grid.parts[-1]
    footer: list[list[str]] = []
    while len(codes) > 2 and len(footer) < 20:
        row = texts.take(codes[-1]).to_pylist()
        place = next(place for place, text in enumerate(row) if text)
        unique = (codes[:, place] == codes[-1, place]).sum() == 1
        footnote = len(row) > 2 and sum(map(bool, row)) == 1 and place == 0 and " " in row[0]
        if not (unique and (footnote or _SUMMARY.fullmatch(row[place]))):
            break
        footer.insert(0, row)
        codes = codes[:-1]
    grid.parts[-1] = texts, codes
    return footer


def _describe(lines: dict[str, Whole], width: int, height: int) -> list[str]:
    def where(kind: str) -> str:
        more = len(lines[kind]) - 1
        return f"line {lines[kind][0]:,}" + (f" and {more:,} more" if more else "")

    if len(lines["long"]) > max(1, height / 10):
        raise BayesError(
            f"The table has {counted(width, 'column')}, but there are more cells than that in {where('long')}. "
            "Check the separator, and put quotes around any cell that contains it."
        )
    sentences = {
        "comment": "Left out as comments: {}.",
        "header": "Left out for repeating the header: {}.",
        "long": "Left out for having more cells than the table has columns: {}. Is a separator missing its quotes?",
        "short": "Filled up with gaps for having too few cells: {}.",
    }
    return [sentence.format(where(kind)) for kind, sentence in sentences.items() if len(lines[kind])]


def skipped(rows: Sequence[Sequence[str]], place: str) -> list[str]:
    if not rows:
        return []
    return [f"Left out {counted(len(rows), 'line')} {place}: {quoted(' '.join(filter(None, rows[0])), 40)}."]
