"""Numbers as text. A probability that is not 0 or 1 is never printed as one."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from bayes_core.checks import Number

_SMALLEST_SHOWN = 1e-300
_MOST_NINES = 8
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(probability: Number) -> str:
    """
    >>> [percent(p) for p in (11 / 122, 0.001, 0.5, 0.999963, 1e-9, 1 - 1e-12, 1)]
    ['9.02%', '0.1%', '50%', '99.9963%', '1e-7%', '>99.999999%', '100%']
    """
    return _probability(probability, scale=100, digits=3) + "%"


def decimal(probability: Number) -> str:
    """
    >>> [decimal(p) for p in (0.01098, 0.91304, 0.9999626, 3.7412e-5, 0.25, 0)]
    ['0.01098', '0.9130', '0.999963', '3.74e-5', '0.25', '0']
    """
    return _probability(probability, scale=1, digits=4)


def number(value: Number, digits: int = 4) -> str:
    """Any quantity, to `digits` significant digits; whole numbers keep all of theirs.

    >>> [number(x) for x in (5.17737, 123456.7, -0.5, 2.5e-7, 1e21)]
    ['5.177', '123,457', '-0.5', '2.5e-7', '1e21']
    """
    if value == 0:
        return "0"
    size = abs(float(value)) if -(10**15) < value < 10**15 else math.inf
    if not 1e-4 <= size < 1e15:
        return _scientific(value)
    return _fixed(float(value), max(0, digits - 1 - math.floor(math.log10(size))))


def count(whole: int) -> str:
    """
    >>> count(98_901), count(10**12), count(123 * 10**19)
    ('98,901', '10¹²', '1.23×10²¹')
    >>> count(10**26 - 10**20)
    '≈10²⁶'
    """
    if whole < 10**10:
        return f"{whole:,}"
    mantissa, exponent = _scientific(whole).split("e")
    about = "" if Fraction(mantissa) * 10 ** int(exponent) == whole else "≈"
    return about + ("" if mantissa == "1" else f"{mantissa}×") + "10" + exponent.translate(_SUPERSCRIPTS)


def counted(whole: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "person", "people"), counted(2000, "game")
    ('1 person', '2,000 games')
    """
    return f"{count(whole)} {one if whole == 1 else many or one + 's'}"


def in_words(names: Sequence[str]) -> str:
    """
    >>> in_words(["a"]), in_words(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def ratio(value: Number, longest: int = 6) -> str:
    """A fraction if it has at most `longest` digits above and below the line, or else a decimal.

    >>> ratio(Fraction(11, 122)), ratio(Fraction(1, 3**20))
    ('11/122', '2.87e-10')
    """
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**longest:
        return str(value)
    return decimal(value) if 0 <= value <= 1 else number(value)


def both_ways(probability: Number, longest: int = 6) -> str:
    """The fraction, if it is short enough, and the percentage.

    >>> both_ways(Fraction(2, 3)), both_ways(Fraction(1))
    ('2/3 = 66.67%', '100%')
    """
    fraction = ratio(probability, longest)
    return f"{fraction} = {percent(probability)}" if "/" in fraction else percent(probability)


def tex(text: str) -> str:
    r"""What any formatter here printed, as LaTeX.

    >>> print(tex("11/122"), tex("9.02%"), tex("3.74e-5"), tex("1,098"))
    \frac{11}{122} 9.02\% 3.74 \times 10^{-5} 1{,}098
    """
    if " = " in text:
        return " = ".join(map(tex, text.split(" = ")))
    if "/" in text:
        return r"\frac{{{}}}{{{}}}".format(*text.split("/"))
    digits, sign, _ = text.replace(",", "{,}").partition("%")
    if "e" in digits:
        digits = r"{} \times 10^{{{}}}".format(*digits.split("e"))
    return digits + (r"\%" if sign else "")


def aligned(*lines: str) -> str:
    """Lines of LaTeX, one below another, lined up at each `&`."""
    return "\\begin{aligned}\n" + " \\\\[0.9em]\n".join(lines) + "\n\\end{aligned}"


def _probability(probability: Number, scale: int, digits: int) -> str:
    value, share, rest = float(probability * scale), float(probability), float(1 - probability)
    if probability in (0, 1):
        return f"{value:.0f}"
    if share < _SMALLEST_SHOWN:
        return "<" + _scientific(_SMALLEST_SHOWN * scale)
    if value < 1e-4:
        return _scientific(value)
    shift = round(math.log10(scale))
    if rest < 10**-_MOST_NINES:
        return f">{scale * (1 - 10**-_MOST_NINES):.{_MOST_NINES - shift}f}"
    places_near_0 = digits - 1 - math.floor(math.log10(share))
    places_near_1 = 1 - math.floor(math.log10(rest))
    return _fixed(value, max(4, places_near_0, places_near_1) - shift)


def _fixed(value: float, places: int) -> str:
    """Trailing zeros are dropped only when nothing was rounded away: 0.25, but 0.9130."""
    text = f"{value:,.{places}f}"
    unrounded = math.isclose(round(value, places), value, rel_tol=1e-12)
    return text.rstrip("0").rstrip(".") if places and unrounded else text


def _scientific(value: Number) -> str:
    # Decimal, because an exact fraction can lie beyond the range of a float.
    top, bottom = value.as_integer_ratio()
    mantissa, exponent = f"{Decimal(top) / bottom:.2e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
