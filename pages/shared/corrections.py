"""Menus for correcting how a visitor's file is read."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.files.workbook import sheet_names
from pages.shared.controls import Choice
from pages.shared.kept_files import File

AUTOMATIC = {"": "Work it out"}


def sheets(file: File[Any] | None, read: Callable[[], Any]) -> dict[str, str]:
    """A workbook's sheets, the one in use first. They are offered even if that one was refused."""
    if file is None:
        return {}
    try:
        return {name: name for name in (read().sheet, *read().sheets) if name}
    except BayesError:
        with suppress(BayesError):
            return {name: name for name in file.remember("sheets", None, partial(sheet_names, file.data))}
    return {}


@dataclass(eq=False)
class Correction(Choice):
    """How a file is to be read, or "" to work it out. It stays with that file, so that the next starts afresh."""

    upload: str = field(default="file", kw_only=True)
    in_link: bool = field(default=False, kw_only=True)
    menu: bool = field(default=True, kw_only=True)

    def constrain(self, value: str, page: Any) -> str:
        file = getattr(page, self.upload)
        return str(file.options.get(self.name, "")) if file else ""

    def edit(self, value: str, part: str, text: str, page: Any) -> str:
        if file := getattr(page, self.upload):
            file.options[self.name] = self.read(text, page)
        return text
