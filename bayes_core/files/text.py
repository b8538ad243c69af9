"""A file's bytes, and the text in them."""

import io
import os
import unicodedata
from pathlib import Path
from typing import BinaryIO, TypeAlias

import chardet

from bayes_core.checks import BayesError

Source = str | os.PathLike[str] | BinaryIO
TextStream: TypeAlias = "io.TextIOWrapper[io.BytesIO]"
MEGABYTE = 2**20
MOST_MEGABYTES = 50
MOST_TEXT_MEGABYTES = 5


def read_text(source: Source) -> str:
    r"""The text of a file in any common encoding, with `\n` for every line end.

    >>> read_text(io.BytesIO("Ça va\r\nbien".encode("utf-16")))
    'Ça va\nbien'
    """
    return unicodedata.normalize("NFC", open_text(read_bytes(source, MOST_TEXT_MEGABYTES)).read())


def read_bytes(source: Source, megabytes: int = MOST_MEGABYTES) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return read_bytes(file, megabytes)
        except OSError as error:
            raise BayesError(f"source cannot be opened: {error}.") from error
    data = source.read(megabytes * MEGABYTE + 1) if hasattr(source, "read") else None
    if not isinstance(data, bytes):
        raise BayesError(f"source must be a path or a file opened in binary mode, not {type(source).__name__}.")
    if len(data) > megabytes * MEGABYTE:
        raise BayesError(f"The file is larger than {megabytes} MB, which is the limit.")
    if not data or data.isspace():
        raise BayesError("The file is empty.")
    return data


def open_text(data: bytes) -> TextStream:
    """A stream, because 50 MB of UTF-8 can take 200 MB as one `str`."""
    found = chardet.detect(
        data,
        max_bytes=len(data),  # The first accent may come in the last line.
        prefer_superset=False,  # Needless when the whole file is examined, and ASCII decodes far faster.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # Western files with only a few accents or £ signs are often taken for Central European or Baltic ones.
        exclude_encodings=["cp1250", "cp1257"],
    )
    if found["encoding"] is None:
        raise BayesError(f"This file is not plain text; it looks like {found['mime_type']}. Save it as text or CSV.")
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"], errors="replace")
