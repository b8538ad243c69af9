"""What the text of a cell means: a gap, a number or a label."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bayes_core.files.rows import Whole, matches
from bayes_core.formats import counted
from bayes_core.typed import quoted

# "None" and "-" can be categories, so they are gaps only among numbers.
GAP = r"^(|\?+|NA|na|<NA>|\\N|(?i:n/a|n\.a\.|null)|NaN|nan|NAN|NaT|#(N/A|NV|NAME\?|[A-Z/0]+!))$"
GAP_AMONG_NUMBERS = rf"{GAP}|^(?i:[-–—.*]+|na|none|nil|missing|unknown|[-+]?inf(inity)?)$"
_DAY = (
    r"\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d{4}[-/.]\d\d?[-/.]\d\d?"
    r"|\d\d?[- ][A-Za-zÀ-ž]{3,9}[- ,]+\d{2,4}|[A-Za-zÀ-ž]{3,9} \d\d?, \d{4}"
)
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)? ?([AaPp][Mm])? ?(Z|UTC|[-+]\d\d:?\d\d)?"
DATE = rf"^(({_DAY})([T ]{_TIME})?|{_TIME})$"

# A unit needs a space before it unless it is a common one, since "2A" and "1st" are labels.
_UNIT = r" ?(?:[%$€£¥₹]|°[CF]?|[cmk]?m|[mk]?g|m?[lL]|lbs?|ft|m?s|min|h)|[kK]| [A-Za-zµμ/²³][A-Za-z/²³23]{0,7}\.?"
_DRESSED = (
    r"^(?P<before>[-+−–(]?)(?P<currency>[$€£¥₹]? ?)(?P<sign>[-−]?)(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?\.?"
    rf"(?:[eE][-+]?\d+)?)(?P<after>[-)]?)(?P<unit>{_UNIT}|)$"
)
_PLAIN = r"^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_THOUSANDS_OR_DECIMALS = r"^[1-9]\d{0,2}[.,]\d{3}$"
_LARGEST = 1e100


@dataclass(frozen=True)
class Numbers:
    """Texts read as numbers under either decimal mark, with NaN where that reading fails."""

    with_point: NDArray[np.float64]
    with_comma: NDArray[np.float64]

    @property
    def readable(self) -> NDArray[np.bool]:
        return ~(np.isnan(self.with_point) & np.isnan(self.with_comma))

    @property
    def ambiguous(self) -> NDArray[np.bool]:
        return np.abs(self.with_point - self.with_comma) > 0

    def mark(self, margin: int = 1) -> str | None:
        """The decimal mark that is needed by more than `margin` times as many texts as the other."""
        points, commas = ((self.readable & np.isnan(other)).sum() for other in (self.with_comma, self.with_point))
        return "." if points > margin * commas else "," if commas > margin * points else None

    def values(self, mark: str) -> NDArray[np.float64]:
        """A text that can be read only with the other mark is read so: 5,1 typed among 4.9 and 4.7."""
        first, second = (self.with_point, self.with_comma) if mark == "." else (self.with_comma, self.with_point)
        return np.where(np.isnan(first), second, first)


def read_numbers(texts: pa.StringArray, *, one_unit: bool = True) -> Numbers:
    """With `one_unit`, a number in another unit than the commonest is not read.

    >>> read_numbers(pa.array(["1.234,5", "(7)", "12 kg", "3 kg", "5 g", "many"])).values(",").tolist()
    [1234.5, -7.0, 12.0, 3.0, nan, nan]
    """
    plain = matches(texts, _PLAIN) & ~matches(texts, _THOUSANDS_OR_DECIMALS)
    with_point = _floats(texts, plain)
    with_comma = np.where(np.asarray(pc.match_substring(texts, ".")), np.nan, with_point)
    others = ~plain
    if others.any():
        others[others] = matches(texts.filter(others), r"^[-+−–(.,$€£¥₹ －]*[\d０-９]")
    if others.any():
        with_point[others], with_comma[others] = _read_dressed(texts.filter(others), one_unit)
    return Numbers(with_point, with_comma)


def spelling_keys(texts: pa.StringArray) -> pa.StringArray:
    """Equal for texts that differ only in letter case, width, style of apostrophe or a closing full stop."""
    keys = pc.utf8_lower(texts)
    if not pc.all(pc.string_is_ascii(keys), min_count=0).as_py():
        keys = pc.replace_substring(pc.utf8_normalize(keys, "NFKD"), "’", "'")
        keys = pc.replace_substring_regex(keys, "[‐–—−]", "-")
    return pc.utf8_rtrim(keys, ".")


def usual_spellings(texts: pa.StringArray, counts: Whole) -> Whole:
    """For each text, the position of its commonest spelling.

    >>> usual_spellings(pa.array(["YES", "no", "yes"]), np.array([1, 4, 3])).tolist()
    [2, 1, 2]
    """
    keys = spelling_keys(texts).dictionary_encode()
    if len(keys.dictionary) == len(texts):
        return np.arange(len(texts))
    groups = np.asarray(keys.indices)
    commonest_first = np.argsort(-counts, kind="stable")
    _, first = np.unique(groups[commonest_first], return_index=True)
    return np.asarray(commonest_first[first][groups])


def respellings(texts: pa.StringArray, usual: Whole) -> list[str]:
    """A clause on the texts that `usual_spellings` changed, if there are any."""
    changed = np.flatnonzero(usual != np.arange(len(usual)))
    if not len(changed):
        return []
    old, new = (quoted(texts[int(place)].as_py()) for place in (changed[0], usual[changed[0]]))
    return [f"{old} was read as {new}" + f", and likewise {counted(len(changed) - 1, 'other')}" * (len(changed) > 1)]


def words(name: str) -> list[str]:
    """
    >>> words("PassengerId"), words("sepal_length (cm)")
    (['passenger', 'id'], ['sepal', 'length', 'cm'])
    """
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def name_key(name: str) -> str:
    """Equal for "Sepal.Length", "sepal length" and "SepalLength"."""
    return re.sub(r"[\s_.()\[\]]|(?<=\w)-(?=[^\W\d])", "", unicodedata.normalize("NFKC", name).casefold()) or name


def _read_dressed(texts: pa.StringArray, one_unit: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Numbers with grouped thousands, a decimal comma, a unit or an accountant's minus."""
    signs: NDArray[np.float64] | float = 1.0
    if not matches(texts, r"^-?\d[\d.,]*$").all():
        parts = pc.extract_regex(pc.utf8_normalize(texts, "NFKC"), _DRESSED)
        before, currency, sign, digits, after, unit = (part.fill_null("") for part in parts.flatten())
        around = pc.binary_join_element_wise(before, sign, after, "")
        signs = np.select([matches(around, r"^\+?$"), matches(around, r"^([-−–]|\(\))$")], [1.0, -1.0], np.nan)
        signs[matches(unit, "^[kK]$")] *= 1000
        unit = pc.replace_substring_regex(unit, "^[kK]$", "")
        units = pc.utf8_lower(pc.replace_substring(pc.binary_join_element_wise(currency, unit, ""), " ", ""))
        if one_unit and len(named := units.filter(pc.not_equal(units, "")).value_counts()):
            commonest = named.field("values")[int(np.argmax(named.field("counts")))].as_py()
            signs[~np.asarray(pc.is_in(units, pa.array(["", commonest])))] = np.nan
        texts = pc.replace_substring_regex(digits, "['’ ]", "_")
    return signs * _with_mark(texts, ".", ","), signs * _with_mark(texts, ",", ".")


def _with_mark(digits: pa.StringArray, mark: str, grouper: str) -> NDArray[np.float64]:
    grouped = rf"[1-9]\d{{0,2}}([{grouper}_]\d{{2,3}})*[{grouper}_]\d{{3}}"
    valid = matches(digits, rf"^-?(({grouped}|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?$")
    for old, new in (grouper, ""), ("_", ""), (mark, "."):
        digits = pc.replace_substring(digits, old, new) if valid.any() else digits
    return _floats(digits, valid)


def _floats(texts: pa.StringArray, valid: NDArray[np.bool]) -> NDArray[np.float64]:
    values = np.full(len(texts), np.nan)
    values[valid] = texts.filter(valid).cast(pa.float64())
    values[np.abs(values) > _LARGEST] = np.nan
    return values
