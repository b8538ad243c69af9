"""The one way in for a visitor's file, uploaded or pasted. It is kept in their page's `memory` and nowhere else."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from inspect import signature
from typing import Any, Generic, TypeVar

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bayes_core.checks import BayesError
from bayes_core.files.text import MEGABYTE, MOST_MEGABYTES
from bayes_core.typed import quoted
from pages.shared.controls import Control
from pages.shared.lesson import Lesson
from pages.shared.markup import Markup, button, join, tag
from pages.shared.page import Block, Page, Settings, action

T = TypeVar("T")
PASTED = "Pasted text"

# Starlette moves an upload to a temporary file once it passes this size, and 0 means never.
# Streamlit refuses one above server.maxUploadSize as it arrives.
MultiPartParser.spool_max_size = 0


@dataclass(eq=False)
class File(Generic[T]):
    """A visitor's file, with what was last read from it."""

    name: str
    data: bytes = field(repr=False)
    reader: Callable[..., T]
    in_use: bool = True
    _last: tuple[dict[str, Any], "T | _Refusal"] | None = field(default=None, repr=False)

    def read(self, progress: Callable[[float], object] | None = None, **options: Any) -> T:
        """The reader's result or its `BayesError`, worked out again only when `options` change. None means unset."""
        options = {name: value for name, value in options.items() if value is not None}
        if self._last is None or self._last[0] != options:
            self._last = None  # Free the old result before making the new one.
            watched = {"progress": progress} if progress and "progress" in signature(self.reader).parameters else {}
            try:
                self._last = options, self.reader(io.BytesIO(self.data), **options, **watched)
            except BayesError as error:
                self._last = options, _Refusal(str(error))  # The error itself would keep the reader's variables alive.
        result = self._last[1]
        if isinstance(result, _Refusal):
            raise BayesError(result.message)
        return result


@dataclass(frozen=True)
class _Refusal:
    message: str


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
            page.memory.pop(self.name, None)
        elif part == "use" and self.name in page.memory:
            page.memory[self.name].in_use = True
        else:
            self.read(text, page)
        return None  # `constrain` finds it in memory.

    def keep(self, page: Page, name: str, data: bytes) -> File[T]:
        file = page.memory[self.name] = File(name, data, self.reader)
        return file

    def blocks(self, page: Page, then: Callable[[Any], object] | None = None) -> Iterator[Block]:
        """Streamlit's uploader, and ours for pasting and removing. `then(page)` is more slow work on a new file."""
        yield partial(self._uploader, page, then)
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

    def _uploader(self, page: Page, then: Callable[[Any], object] | None) -> None:
        # A new key after each file empties the widget, so that only `memory` holds the file and Reset can clear it.
        turn = st.session_state.setdefault("uploads", 0)
        key = f"upload-{self.name}-{turn}"
        uploaded = st.file_uploader(self.label, key=key, max_upload_size=self.megabytes, label_visibility="collapsed")
        if uploaded is None:
            return
        st.session_state["uploads"] += 1
        file = self.keep(page, uploaded.name, uploaded.getvalue())
        _release(uploaded.file_id)
        bar = st.progress(0.0, "Reading…")
        try:
            file.read(lambda share: bar.progress(round(share * 90), "Reading…"))
            if then:
                bar.progress(90, "Working…")
                then(type(page)(page.memory, **page.settings))
        except BayesError:
            pass  # The page meets it again, and shows it.
        st.rerun()


class FileLesson(Lesson):
    """A lesson with an `Upload`. Its experiments are about the built-in data, so they set the visitor's files aside."""

    @action
    def try_experiment(self, text: str) -> Settings:
        for kept in self.memory.values():
            if isinstance(kept, File):
                kept.in_use = False
        return super().try_experiment(text)


def _release(file_id: str) -> None:
    """Streamlit keeps its own reference to an upload, and never drops it if the visitor just closes the tab."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
