"""Numbers as people type them: 5.8, 5,8, 0.15%, 1/1000, 1 in 11, 100,000."""

import re
from fractions import Fraction

from bayes_core.checks import BayesError, Number

_LONGEST = 60
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
_GROUPED_BY_DOTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?", re.ASCII)
_WHOLE = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}((,\d{3})+|(\.000)+))", re.ASCII)
_DIVIDED_BY = re.compile(r"/| in | out of ")
_GROUPING_SPACE = re.compile(r"(?<=\d)[ _'’](?=\d{3}(?!\d))")


def read_number(text: str, *, whole: bool = False) -> Fraction:
    """The exact value of `text`.

    "1,250" could be 1250 or 1.25. It is refused, unless a whole number is expected or it is part of a fraction.

    >>> [str(read_number(text)) for text in ("5,8", "0.15%", "1/1,000", "1 in 11", "1,000,000", "1e-3")]
    ['29/5', '3/2000', '1/1000', '1/11', '1000000', '1/1000']
    """
    if len(text) > _LONGEST:
        raise BayesError(f"{quoted(text)} is too long to be a number.")
    plain = _GROUPING_SPACE.sub("", " ".join(text.lower().replace("−", "-").split()))
    if plain.endswith("%"):
        return _read_decimal(plain[:-1], text, grouped=False) / 100
    match _DIVIDED_BY.split(plain):
        case [top, bottom]:
            counts = all(_WHOLE.fullmatch(part.strip()) for part in (top, bottom))
            divisor = _read_decimal(bottom, text, grouped=counts)
            if divisor == 0:
                raise BayesError(f"{quoted(text)} divides by zero.")
            return _read_decimal(top, text, grouped=counts) / divisor
        case _:
            return _read_decimal(plain, text, grouped=whole or None)


def exact(value: Number) -> Fraction:
    """The fraction that a float stands for.

    >>> exact(0.99), exact(1 / 3)
    (Fraction(99, 100), Fraction(1, 3))
    """
    if isinstance(value, Fraction):
        return value
    simple = Fraction(value).limit_denominator(10**7)
    return simple if float(simple) == value else Fraction(str(value))


def quoted(text: str, longest: int = 30) -> str:
    """The user's text in quotation marks, cut short enough for a message."""
    return f"“{text[:longest]}{'…' * (len(text) > longest)}”"


def _read_decimal(part: str, text: str, grouped: bool | None) -> Fraction:
    """`grouped` says whether a lone separator before three digits groups thousands; None if that is unknown."""
    part = part.strip()
    lone_separator = part.count(",") + part.count(".") == 1
    if _GROUPED.fullmatch(part) and lone_separator and grouped is None:
        as_decimal = part.replace(",", ".").rstrip("0").rstrip(".")
        raise BayesError(f"{quoted(text)} could mean {part.replace(',', '')} or {as_decimal}. Type one of those.")
    if _GROUPED.fullmatch(part) and (grouped or not lone_separator):
        part = part.replace(",", "")
    elif _GROUPED_BY_DOTS.fullmatch(part) and (grouped or not lone_separator):
        part = part.replace(".", "")
    part = part.replace(",", ".")
    if not _DECIMAL.fullmatch(part):
        raise BayesError(f"{quoted(text)} is not a number.")
    value = Fraction(part)
    if value and not 1e-100 <= abs(value) <= 1e100:
        raise BayesError(f"{quoted(text)} is too {'small' if abs(value) < 1 else 'large'} to work with.")
    return value
