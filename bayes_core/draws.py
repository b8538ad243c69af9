"""The one random act in all three puzzles: choosing among equally likely tickets, seats or doors."""

import numpy as np
from numpy.typing import NDArray

Small = NDArray[np.int16]

# The most tickets, seats or doors that a puzzle may have. It keeps their numbers within 16 bits.
MOST_OPTIONS = 10_000


def one_of(generator: np.random.Generator, options: int | Small, size: int) -> Small:
    """`size` choices from 0 to `options` - 1, each equally likely (to within 2⁻³²). `options` may vary by choice.

    >>> sorted(set(one_of(np.random.default_rng(1), 3, 100).tolist()))
    [0, 1, 2]
    """
    # A 32-bit fraction times `options`, rounded down. With an array of options, `generator.integers` is 6x slower.
    fractions = generator.bit_generator.random_raw((size + 1) // 2).view(np.uint32)[:size]
    scaled = np.multiply(fractions, options, dtype=np.int64)
    scaled >>= 32
    return scaled.astype(np.int16)
