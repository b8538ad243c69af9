"""The random acts that games are made of: an event with a given chance, and a choice among equals."""

import numpy as np
from numpy.typing import NDArray

from bayes_core.checks import Number

Small = NDArray[np.int16]

# The most tickets, seats or doors that a puzzle may have. It keeps their numbers within 16 bits.
MOST_OPTIONS = 10_000


def happens(generator: np.random.Generator, chance: Number, size: int) -> NDArray[np.bool_]:
    """`size` independent events, each with the given chance.

    An event happens if a random number falls below its chance. The first byte of that number nearly always decides.
    """
    first_byte, rest = divmod(float(chance) * 256, 1)
    drawn = generator.bit_generator.random_raw((size + 7) // 8).view(np.uint8)[:size]
    happened: NDArray[np.bool_] = drawn < int(first_byte)
    ties = np.flatnonzero(drawn == int(first_byte))
    happened[ties] = generator.random(len(ties)) < rest
    return happened


def one_of(generator: np.random.Generator, options: int | Small, size: int) -> Small:
    """`size` choices from 0 to `options` - 1, each equally likely (to within 2⁻³²). `options` may vary by choice.

    >>> sorted(set(one_of(np.random.default_rng(1), 3, 100).tolist()))
    [0, 1, 2]
    """
    # A 32-bit fraction times `options`, rounded down. With an array of options, `generator.integers` is 6x slower.
    scaled = np.multiply(_fractions(generator, size), options, dtype=np.int64)
    scaled >>= 32
    return scaled.astype(np.int16)


def _fractions(generator: np.random.Generator, size: int) -> NDArray[np.uint32]:
    """Uniform numbers of 2⁻³²ths. Each raw 64-bit draw gives two, where `generator.random` gets one."""
    return generator.bit_generator.random_raw((size + 1) // 2).view(np.uint32)[:size]
