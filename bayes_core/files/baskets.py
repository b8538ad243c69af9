"""Shopping baskets in the three usual layouts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bayes_core.checks import BayesError
from bayes_core.files import cells, layouts
from bayes_core.files.grid import MOST_ROWS, Grid, Hints, first_block, opening_rows, read_grid, skipped
from bayes_core.files.layouts import LAYOUTS
from bayes_core.files.rows import Block, Progress, Whole, matches, read_rows
from bayes_core.files.text import Source
from bayes_core.formats import counted
from bayes_core.typed import quoted

MOST_ITEMS = 100_000

# Names, and for each thing sold, the number of its basket and the position of its name.
Sales = tuple[pa.StringArray, Whole, Whole]


@dataclass(frozen=True, eq=False)
class BasketFile:
    """What was read. Basket `n` holds the `items` at positions `sold[bounds[n] : bounds[n + 1]]`, once each."""

    items: tuple[str, ...]
    sold: Whole
    bounds: Whole
    layout: str
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def baskets(self) -> list[frozenset[str]]:
        """Sets of names. They take fifty times the memory of `sold`, so they are made on request."""
        names = [self.items[position] for position in self.sold.tolist()]
        return [frozenset(names[start:stop]) for start, stop in pairwise(self.bounds.tolist())]


def read_baskets(
    source: Source,
    *,
    layout: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    progress: Progress | None = None,
) -> BasketFile:
    r"""`layout` is one of `LAYOUTS`. Whatever is left as None is worked out from the file.

    >>> import io
    >>> for text in b"tea,milk\ntea", b"Order,Item\n7,tea\n7,milk\n8,tea", b"tea,milk\n1,1\n1,0":
    ...     print([sorted(basket) for basket in read_baskets(io.BytesIO(text)).baskets])
    [['milk', 'tea'], ['tea']]
    [['milk', 'tea'], ['tea']]
    [['milk', 'tea'], ['tea']]
    """
    if layout is not None and layout not in LAYOUTS:
        raise BayesError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}.")
    rows = read_rows(source, sheet, separator, progress)
    first, blocks = first_block(rows.blocks)
    layout = layout or layouts.guess_layout(first)
    hints = Hints(spaced=rows.separator == " ")
    notes = ["No other separator was found, so the file was split at its spaces."] * hints.spaced
    notes += rows.notes
    if layout == "lines":
        sales = _from_lines(first, blocks, notes)
    elif layout == "columns":
        sales = _from_columns(read_grid(blocks, header=True, hints=hints), notes)
    else:
        sales = _from_rows(read_grid(blocks, layouts.names_its_columns(first) or None, hints), notes)
    items, sold, bounds = _gather(sales, notes)
    if layout != "columns":  # Only there is a basket with nothing in it written down on purpose.
        bounds = np.unique(bounds)
    # A title that nothing marks as one cannot be told from a basket of rare items, so it is kept, and pointed out.
    if layout == "lines" and len(bounds) > 4 and not np.isin(sold[bounds[1] :], sold[: bounds[1]]).any():
        notes.append(
            f"The first basket, with {quoted(items[sold[0]])}, shares no item with any other. "
            "If it is a heading, delete that line."
        )
    return BasketFile(items, sold, bounds, layout, tuple(notes), rows.sheets, rows.sheet)


def _from_lines(first: Block, blocks: Iterable[Block], notes: list[str]) -> Iterator[Sales]:
    opening = opening_rows(first)
    headed = layouts.header_end(opening)
    start = headed or layouts.title_end(opening, first)
    labels = layouts.label_columns(opening[headed - 1] if headed else [], opening[start:])
    numbered = not labels and layouts.are_numbered(opening[start:])
    bracketed = all("".join(row).endswith(("]", "}")) for row in opening[start:])
    notes += skipped(opening[:start], "above the baskets")
    if labels or numbered:
        example = quoted(
            " ".join(opening[start][:labels]) if labels else re.split(r"(?<=[\d.:)]) ", opening[start][0])[0]
        )
        notes.append(f"Each line begins with a number or label, such as {example}, which was not taken as an item.")
    listed = layouts.list_separator([text for row in opening[start:] for text in row[labels:]], len(opening) - start)
    done = 0
    for block in blocks:
        wanted = ~matches(block.texts, "^# ")[block.cells[block.starts]]
        wanted[: start if block is first else 0] = False
        block = block.only(wanted)
        is_item = block.places() >= labels
        basket = np.repeat(np.arange(done, done + len(block.lengths)), block.lengths)
        done += len(block.lengths)
        if done > MOST_ROWS:
            raise BayesError(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")
        texts, cell = block.texts, block.cells
        if numbered:
            cell = cell + len(texts) * (block.places() == 0)
            texts = pa.concat_arrays([texts, pc.replace_substring_regex(texts, layouts.NUMBERING, "")])
        if bracketed:
            texts = pc.utf8_trim(texts, "[]{} '\"")
        yield _unlisted((texts, basket[is_item], cell[is_item]), listed)


def _from_rows(grid: Grid, notes: list[str]) -> Iterator[Sales]:
    names, opening = grid.outline.names, grid.opening_rows()
    keys, item, quantity = layouts.sale_columns(names, opening)
    titles = [quoted(name) if name else f"column {place + 1}" for place, name in enumerate(names)]
    notes += [*grid.notes, f"Items are from {titles[item]}, grouped by {' and '.join(titles[key] for key in keys)}."]
    basket, wanted = np.zeros(grid.height, np.int64), np.ones(grid.height, bool)
    for key in map(grid.column, keys):
        same = np.asarray(pc.utf8_normalize(key.distinct, "NFKC").dictionary_encode().indices)  # full-width digits
        basket = np.asarray(pa.array(basket * len(same) + same[key.codes]).dictionary_encode().indices, np.int64)
        wanted &= ~matches(key.distinct, cells.GAP)[key.codes]
    if not wanted.all():
        notes.append(f"Left out {counted(int((~wanted).sum()), 'row')} that no basket is named for.")
    if quantity is not None:
        amounts = grid.column(quantity)
        returned = (cells.read_numbers(amounts.distinct).values(".") <= 0)[amounts.codes]
        wanted &= ~returned
        if returned.any():
            notes.append(f"Left out {counted(int(returned.sum()), 'row')} whose {titles[quantity]} is 0 or less.")
    sold = grid.column(item)
    one_row_each = len({row[keys[0]] for row in opening}) == len(opening)
    listed = layouts.list_separator([row[item] for row in opening], len(opening)) if one_row_each else None
    yield _unlisted((sold.distinct, basket[wanted], sold.codes[wanted]), listed)


def _from_columns(grid: Grid, notes: list[str]) -> Iterator[Sales]:
    names, opening = grid.outline.names, grid.opening_rows()
    places = layouts.item_columns(names, opening)
    notes += grid.notes
    if others := [quoted(name) for place, name in enumerate(names) if name and place not in places]:
        notes.append(f"Not taken as items: {', '.join(others[:5])}{', …' * (len(others) > 5)}.")
    items, done = pa.array([names[place] for place in places], pa.string()), 0
    for texts, codes in grid.parts:
        present, absent = layouts.marks(texts, items)
        codes = codes[:, places]
        if len(unclear := np.argwhere(~(present | absent)[codes])):
            row, column = unclear[0]
            raise BayesError(
                f"Basket {done + row + 1:,} has {quoted(texts[int(codes[row, column])].as_py())} under "
                f"{quoted(items[int(column)].as_py())}. With a column per item, a cell is a count, or yes or no."
            )
        basket, item = np.nonzero(present[codes])
        yield items, done + basket, item
        done += len(codes)
    yield pa.array([""]), np.array([done - 1]), np.zeros(1, int)  # so that empty baskets at the end count too


def _unlisted(sales: Sales, separator: str | None) -> Sales:
    """Each cell is itself a list, such as "tea, milk" or ['tea', 'milk']."""
    if separator is None:
        return sales
    texts, basket, cell = sales
    lists = pc.split_pattern(pc.utf8_trim(texts, "[]{}"), separator).take(cell)
    names = pc.utf8_trim(lists.flatten(), " '\"").dictionary_encode()
    return names.dictionary, np.repeat(basket, lists.value_lengths()), np.asarray(names.indices)


def _gather(sales: Iterable[Sales], notes: list[str]) -> tuple[tuple[str, ...], Whole, Whole]:
    """One list of names for the whole file, each in its commonest spelling, and no item twice in a basket."""
    known = pa.array([], pa.string())
    parts: list[tuple[Whole, Whole]] = []
    counts, baskets = np.zeros(MOST_ITEMS, int), 0
    for texts, basket, cell in sales:
        baskets = max(baskets, int(basket.max(initial=-1)) + 1)
        used = np.flatnonzero((np.bincount(cell, minlength=len(texts)) > 0) & ~matches(texts, cells.GAP))
        merged = pa.concat_arrays([known, texts.take(used)]).dictionary_encode()
        if len(merged.dictionary) > MOST_ITEMS:
            raise BayesError(f"The file has more than {MOST_ITEMS:,} different items, which is the limit.")
        position = np.full(len(texts), -1, np.int32)
        position[used] = merged.indices[len(known) :]
        known, item = merged.dictionary, position[cell]
        parts.append((basket[item >= 0].astype(np.int32), item[item >= 0]))
        counts += np.bincount(parts[-1][1], minlength=MOST_ITEMS)
    if not len(known):
        raise BayesError("The file has no items in it.")
    usual = cells.usual_spellings(known, counts[: len(known)])
    notes += [f"{sentence}." for sentence in cells.respellings(known, usual)]
    spelt = known.take(usual)
    items = pc.unique(spelt).sort()
    place, sizes, sold = np.asarray(pc.index_in(spelt, items)), np.zeros(baskets, int), []
    while parts:  # No basket spans two parts, and each is freed as it is done.
        basket, spelling = parts.pop(0)
        pairs = np.sort(basket.astype(np.int64) * len(items) + place[spelling])
        basket, item = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(items))
        sizes += np.bincount(basket, minlength=baskets)
        sold.append(item.astype(np.int32))
    return tuple(items.to_pylist()), np.concatenate(sold), np.concatenate([[0], np.cumsum(sizes)])
