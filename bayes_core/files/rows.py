r"""A text file or a sheet as rows of tidy cells.

The work is done a block at a time and by Arrow, which leaves the interpreter free for the server's other visitors.
"""

import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import Any

import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bayes_core.checks import BayesError
from bayes_core.files import workbook
from bayes_core.files.text import Source, TextStream, open_text, read_bytes

Progress = Callable[[float], object]
Whole = NDArray[np.integer[Any]]
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

_BLOCK = 2**19  # characters, and also the longest line
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 4000
_MOST_LINES_IN_A_CELL = 200
_END_OF_CELL, _BREAK_IN_CELL = "\x1f", "\v"
_DECORATION = r"^\s*(```\w*|[\s|:+]*[-=_]{3}[-=_\s|:+]*|\"?sep=.\"?\W*)\s*$"  # fences, rules and Excel's hint
_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x{ad}\x{200b}\x{200e}\x{200f}\x{feff}]"


@dataclass(frozen=True)
class Block:
    """Some rows, none of them empty. Each distinct text is kept, and later interpreted, once."""

    texts: pa.StringArray  # the first is ""
    cells: Whole  # positions in `texts`, row after row
    lengths: Whole  # of the rows, in cells
    lines: Whole  # where the rows are in the file

    @property
    def starts(self) -> Whole:
        return np.cumsum(self.lengths) - self.lengths

    def rows(self, first: int, last: int) -> list[list[str]]:
        spans = zip(self.starts[first:last], self.lengths[first:last], strict=True)
        return [self.texts.take(self.cells[start : start + length]).to_pylist() for start, length in spans]

    def only(self, kept: NDArray[np.bool]) -> "Block":
        return Block(self.texts, self.cells[np.repeat(kept, self.lengths)], self.lengths[kept], self.lines[kept])

    def places(self) -> Whole:
        """How far along its row each cell is."""
        return np.arange(len(self.cells)) - np.repeat(self.starts, self.lengths)

    def extents(self) -> Whole:
        """The length of each row without the empty cells that end it."""
        return np.maximum.reduceat((self.places() + 1) * (self.cells > 0), self.starts)

    def grid(self, width: int) -> Whole:
        """The rows cut or padded to one width."""
        if (self.lengths == width).all():
            return self.cells.reshape(-1, width)
        grid = np.zeros((len(self.lengths), width), self.cells.dtype)
        grid[np.arange(width) < self.lengths[:, None]] = self.cells[self.places() < width]
        return grid


@dataclass(frozen=True)
class Rows:
    blocks: Iterator[Block]
    separator: str
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    notes: tuple[str, ...] = ()


def read_rows(source: Source, sheet: str | None, separator: str | None, progress: Progress | None) -> Rows:
    if separator is not None and separator not in SEPARATORS:
        raise BayesError(f"separator must be one of {list(SEPARATORS)}, not {separator!r}.")
    data = read_bytes(source)
    sheets: tuple[str, ...] = ()
    if workbook.is_workbook(data):
        sheets, sheet, data = workbook.sheet_as_csv(data, sheet)
        stream, separator = io.TextIOWrapper(io.BytesIO(data), "utf-8"), ","
    else:
        stream, sheet = open_text(data), ""
    head = stream.read(_BLOCK).split("\n")
    if re.match(r'\s*(\[\s*[{\[]|\{\s*"|<[?!a-z][^,;\t]*>\s*<)', "".join(head[:3])):
        raise BayesError("This looks like JSON, XML or HTML, not rows of cells. Save it as CSV or as a workbook.")
    sample = _sample(head[:_SAMPLE_LINES])
    separator = separator or _find_separator(sample)
    usual = mode([line.count(separator) for line in sample] or [0])
    stream.seek(0)

    def blocks() -> Iterator[Block]:
        line = 1
        for text in _pieces(stream):
            if len((block := _block(text, line, separator, usual)).lengths):
                yield block
            line += text.count("\n")
            if progress:
                progress(stream.buffer.tell() / len(data))

    # A few accents or £ signs are too little to go on, so the user is told of any old code page.
    is_certain = re.match(r"(?i)utf|ascii", stream.encoding)
    doubt = f"The text was read as {stream.encoding}. If letters or signs look wrong, save the file as CSV UTF-8."
    return Rows(blocks(), separator, sheets, sheet, () if is_certain else (doubt,))


def release_memory() -> None:
    """Hand freed memory back to the system, which an allocator is slow to do by itself."""
    pa.default_memory_pool().release_unused()


def matches(texts: pa.Array, pattern: str) -> NDArray[np.bool]:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def _sample(lines: list[str]) -> list[str]:
    """The last few of the opening lines, since titles and comments come first."""
    texts = pa.array(lines, pa.string())
    lines = texts.filter(~matches(texts, rf"{_DECORATION}|^\s*$")).to_pylist()
    lines = [line for line in lines if line[0] not in "#%@"] or lines
    fitting = np.searchsorted(np.cumsum([len(line) for line in reversed(lines)]), _SAMPLE_CHARACTERS)
    return [line.strip(" ")[:_SAMPLE_CHARACTERS] for line in lines[-max(int(fitting), 3) :]]


def _find_separator(sample: list[str]) -> str:
    below = sample[1:]
    if sum(" " in line for line in below) > 2 and all(re.fullmatch(r"[-\d. ]+", line) for line in below):
        return " "  # A comma in a title above rows of numbers separates nothing.
    unquoted = re.sub(r'"[^"\n]*"', '""', "\n".join(sample))
    present = [separator for separator in SEPARATORS if separator in unquoted]
    # A space is far more often part of a name than a separator, unless the only commas are decimal ones.
    if not re.search(r"[\t;|]|\D,|,\D", unquoted) and " " in present:
        return " " if "," not in present or re.search(r"\d +\S", unquoted) else ","
    candidates = [separator for separator in present if separator != " "] or [","]
    if len(candidates) > 1:
        # Its search for an escape character is slow, and other punctuation says nothing about the separator.
        dialect = clevercsv.Detector().detect(re.sub(r'[^\w\s;|,."-]', "", unquoted), delimiters=candidates)
        if dialect and dialect.delimiter in candidates:
            return str(dialect.delimiter)
    return candidates[0]


def _pieces(stream: TextStream) -> Iterator[str]:
    """Whole lines, about a block at a time, and not ending inside quotes."""
    while text := stream.read(_BLOCK):
        rest = stream.readline(_BLOCK)
        if len(rest) == _BLOCK:
            raise BayesError(f"The file has a line of more than {_BLOCK:,} characters, so it is not rows of cells.")
        text += rest
        if text.count('"') % 2:
            for line in islice(iter(lambda: stream.readline(_BLOCK), ""), _MOST_LINES_IN_A_CELL):
                text += line
                if line.count('"') % 2 or len(text) > 3 * _BLOCK:
                    break
        yield unicodedata.normalize("NFC", text)


def _block(text: str, first_line: int, separator: str, usual: int) -> Block:
    lines = _lines(text.replace(_BREAK_IN_CELL, " ").replace(_END_OF_CELL, " "), separator, usual)
    heights = 1 + np.asarray(pc.count_substring(lines, _BREAK_IN_CELL))
    wanted = ~matches(lines, _DECORATION)
    split = _split(lines.filter(wanted), separator)
    raw = split.flatten().dictionary_encode()
    tidy = pa.concat_arrays([pa.array([""]), _tidy(raw.dictionary)]).dictionary_encode()
    cells = np.asarray(tidy.indices)[1:].astype(np.min_scalar_type(len(tidy)))[np.asarray(raw.indices)]
    numbers = first_line + np.cumsum(heights) - heights
    block = Block(tidy.dictionary, cells, np.asarray(split.value_lengths()), numbers[wanted])
    return block.only(np.maximum.reduceat(cells, block.starts) > 0)


def _lines(text: str, separator: str, usual: int) -> pa.StringArray:
    """A line break inside quotes belongs to the cell, unless both lines are full rows: then the quotes are strays."""
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    if '"' not in text or not (np.asarray(pc.count_substring(lines, '"')) % 2).any():
        return lines

    def mend(cell: re.Match[str]) -> str:
        if "\n" not in cell[0]:
            return cell[0]
        start, end = text.rfind("\n", 0, cell.start()) + 1, text.find("\n", cell.end())
        spanned = text[start : end if end >= 0 else None].split("\n")
        strays = separator in cell[0] and min(spanned[0].count(separator), spanned[-1].count(separator)) >= usual
        return cell[0] if strays else cell[0].replace("\n", _BREAK_IN_CELL)

    edge = f"[^{separator}\n]"
    mended = re.sub(rf'(?<!{edge}) {{0,9}}"(?:[^"]++|"")*+" *(?!{edge})', mend, text)
    return pc.split_pattern(pa.array([mended]), "\n").flatten()


def _split(lines: pa.StringArray, separator: str) -> pa.ListArray:
    """Rows of any length. Quotes count only around a whole cell, so a stray one cannot swallow its neighbours."""
    if separator == " ":
        lines = pc.utf8_trim_whitespace(pc.replace_substring_regex(lines, r"[ \t]{2,}|\t", " "))
    mark, padding = f"[{separator}]", "" if separator == " " else " *"
    harmless = f'[^"{separator}]*("[^"{separator}]*"[^"{separator}]*)*'
    guarded = ~matches(lines, f"^({harmless}{mark})*{harmless}$")
    if not guarded.any():
        return pc.split_pattern(lines, separator)
    cell = f'({padding}"(?:[^"]|"")*"{padding}|[^{separator}]*){mark}'
    closed = pc.binary_join_element_wise(lines.filter(guarded), "", separator)
    marked = pc.utf8_slice_codeunits(pc.replace_substring_regex(closed, cell, rf"\1{_END_OF_CELL}"), 0, -1)
    plain = pc.replace_substring(lines, separator, _END_OF_CELL)
    return pc.split_pattern(pc.replace_with_mask(plain, pa.array(guarded), marked), _END_OF_CELL)


def _tidy(texts: pa.StringArray) -> pa.StringArray:
    """Without enclosing quotes, invisible characters or spare spaces."""
    untidy = matches(texts, rf'^ | $|  |"|[\t\v\f\x{{a0}}\x{{2000}}-\x{{202f}}\x{{3000}}]|{_INVISIBLE}')
    some = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts.filter(untidy), _INVISIBLE, ""))
    unquoted = pc.replace_substring(pc.utf8_slice_codeunits(some, 1, -1), '""', '"')
    some = pc.if_else(matches(some, r'^"([^"]|"")*"$'), unquoted, some)
    some = pc.binary_join(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(some)), " ")
    return pc.replace_with_mask(texts, pa.array(untidy), some)
