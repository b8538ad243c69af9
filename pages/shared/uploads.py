"""The one way in for a visitor's file, uploaded or pasted. It is kept in their page's `memory` and nowhere else."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from starlette.formparsers import MultiPartParser

from bayes_core.checks import BayesError
from bayes_core.files.rows import Progress
from bayes_core.files.text import MEGABYTE, MOST_MEGABYTES
from bayes_core.typed import quoted
from pages.shared import kept_files
from pages.shared.controls import Control
from pages.shared.kept_files import File
from pages.shared.lesson import Lesson
from pages.shared.markup import Markup, button, join, tag
from pages.shared.page import Block, Page, Settings, action

T = TypeVar("T")
TakeIn = Callable[[Any, Progress], object]
PASTED = "Pasted text"
_STEPS = 20

# Starlette moves an upload to a temporary file once it passes this size, and 0 means never.
# Streamlit refuses one above server.maxUploadSize as it arrives.
MultiPartParser.spool_max_size = 0


@dataclass(eq=False)
class Upload(Control[File[T] | None]):
    """On a page, its value is the visitor's `File`, or None. Yield `blocks(page)` to show it.

    `reader` takes a binary file, and `progress` if it can report any.
    """

    default: File[T] | None = field(default=None, init=False)
    reader: Callable[..., T]
    _: KW_ONLY
    in_link: bool = False
    megabytes: int = MOST_MEGABYTES
    example: str = ""

    def constrain(self, value: File[T] | None, page: Any) -> File[T] | None:
        file: File[T] | None = page.memory.get(self.name)
        return file if file and file.in_use else None

    def read(self, text: str, page: Any) -> File[T] | None:
        """Pasted text."""
        if not text.strip():
            raise BayesError("Paste something first.")
        if len(data := text.encode(errors="replace")) > self.megabytes * MEGABYTE:
            raise BayesError(f"That is more than {self.megabytes} MB, which is the limit.")
        # The mark leaves no doubt about the encoding.
        return self.keep(page, PASTED, "\ufeff".encode() + data)

    def write(self, value: File[T] | None) -> str:
        return ""

    def edit(self, value: File[T] | None, part: str, text: str, page: Any) -> File[T] | None:
        if part == "remove":
            self._discard(page)
        elif part == "use" and self.name in page.memory:
            page.memory[self.name].in_use = True
        else:
            self.read(text, page)
        return None  # `constrain` finds it in memory.

    def keep(self, page: Page, name: str, data: bytes) -> File[T]:
        self._discard(page)
        file = page.memory[self.name] = File(name, data, self.reader)
        kept_files.free_on_leaving(page.memory)
        return file

    def blocks(self, page: Page, take_in: TakeIn | None = None) -> Iterator[Block]:
        """Streamlit's uploader, and ours for pasting and removing.

        `take_in(page, progress)` is the slow work on a new file, if that is more than reading it with no options.
        """
        yield partial(self._uploader, page, take_in)
        yield tag("div", page.show(self.name), class_="bl-upload")

    def widget(self, value: File[T] | None, page: Any) -> Markup:
        file: File[T] | None = page.memory.get(self.name)
        box = tag(
            "textarea", name=self.name, rows=6, placeholder=self.example, aria_label=f"{self.label}, as pasted text"
        )
        form = tag("form", box, tag("button", "Use this", class_="bl-button bl-primary"))
        # A new key for each file makes a new element, which is closed and empty.
        paste = tag("details", tag("summary", "or paste"), form, data_key=f"paste-{file and id(file)}")
        if file is None:
            return join(paste, self.hint and tag("small", self.hint))
        use = not file.in_use and button("Use it again", [(self.name, "use", "")])
        return join(paste, tag("span", quoted(file.name, 40)), use, button("Remove", [(self.name, "remove", "")]))

    def extremes(self, page: Any) -> Sequence[File[T] | None]:
        return [None]

    def _discard(self, page: Page) -> None:
        if file := page.memory.pop(self.name, None):
            file.forget()

    def _uploader(self, page: Page, take_in: TakeIn | None) -> None:
        # A new key after each file empties the widget, so that only `memory` holds the file and Reset can clear it.
        turn = st.session_state.setdefault("uploads", 0)
        key = f"upload-{self.name}-{turn}"
        uploaded = st.file_uploader(self.label, key=key, max_upload_size=self.megabytes, label_visibility="collapsed")
        if uploaded is None:
            return
        st.session_state["uploads"] += 1
        kept_files.release_upload(uploaded.file_id)
        uploaded.close()  # It is a copy, and Streamlit holds on to the original until this run ends.
        file = self.keep(page, uploaded.name, st.session_state[key].getvalue())
        bar = st.progress(0.0, "Reading…")

        @cache  # Each step is sent once, however often the reader reports.
        def show(step: int) -> None:
            bar.progress(0.9 * step / _STEPS, "Reading…" if step < _STEPS else "Working…")

        def progress(share: float) -> None:
            show(int(share * _STEPS))

        with suppress(BayesError):  # The page meets it again, and shows it.
            if take_in:
                take_in(type(page)(page.memory, page.visitor, **page.settings), progress)
            else:
                file.read(progress)
        st.rerun()


class FileLesson(Lesson):
    """A lesson with an `Upload`. Its experiments are about the built-in data, so they set the visitor's files aside."""

    @action
    def try_experiment(self, text: str) -> Settings:
        for kept in self.memory.values():
            if isinstance(kept, File):
                kept.in_use = False
        return super().try_experiment(text)
