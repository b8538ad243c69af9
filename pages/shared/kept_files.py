"""Visitors' files while they are here: read once, limited in total, and freed on leaving."""

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from inspect import signature
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bayes_core.checks import BayesError
from bayes_core.files.rows import release_memory
from bayes_core.files.text import MEGABYTE

T = TypeVar("T")
R = TypeVar("R")

MOST_MEGABYTES_KEPT = 300
_LARGE = 5 * MEGABYTE
_SECONDS_BETWEEN_LOOKS = 2

# Arrow's own allocator keeps what a finished thread has used, and every move runs in a new thread.
pa.set_memory_pool(pa.system_memory_pool())

_files: "WeakSet[File[Any]]" = WeakSet()
_counting = threading.Lock()
_one_at_a_time = threading.RLock()


@dataclass(frozen=True)
class _Refusal:
    """Kept in place of a `BayesError`, whose traceback would keep the reader's variables alive."""

    message: str


class File(Generic[T]):
    """A visitor's file, with what has been worked out from it. `options` are their corrections to how it is read."""

    def __init__(self, name: str, data: bytes, reader: Callable[..., T]) -> None:
        self.name, self.reader, self.in_use = name, reader, True
        self.options: dict[str, str] = {}
        self._results: dict[str, tuple[object, Any]] = {}
        with _counting:
            self._turned_away = sum(len(file.data) for file in _files) + len(data) > MOST_MEGABYTES_KEPT * MEGABYTE
            self.data: bytes = b"" if self._turned_away else data
            _files.add(self)

    def read(self, progress: Callable[[float], object] | None = None, **options: Any) -> T:
        """The reader's result, worked out again only when `options` change. None means unset."""
        options = {name: value for name, value in options.items() if value is not None}

        def parse() -> T:
            if self._turned_away:
                raise BayesError(
                    f"This server keeps {MOST_MEGABYTES_KEPT} MB of visitors' files at most, and has no room for yours "
                    "now. Upload a smaller one, or upload it again later."
                )
            self._results.clear()
            watched = {"progress": progress} if progress and "progress" in signature(self.reader).parameters else {}
            return self.reader(io.BytesIO(self.data), **options, **watched)

        return self.remember("read", options, parse)

    def remember(self, slot: str, key: object, work: Callable[[], R]) -> R:
        """The result of `work`, or its `BayesError`, kept until this `slot` is asked for with another `key`."""
        if slot not in self._results or self._results[slot][0] != key:
            self._results.pop(slot, None)  # Free the old result before making the new one.
            with _large_work() if len(self.data) > _LARGE else nullcontext():
                try:
                    self._results[slot] = key, work()
                except BayesError as error:
                    self._results[slot] = key, _Refusal(str(error))
        result: R | _Refusal = self._results[slot][1]
        if isinstance(result, _Refusal):
            raise BayesError(result.message)
        return result

    def forget(self) -> None:
        """Free its contents now, whoever still refers to it."""
        self.data = b""
        self._results.clear()


@contextmanager
def _large_work() -> Iterator[None]:
    """Work on a large file takes several times its size for a moment, so it waits its turn and tidies up."""
    with _one_at_a_time:
        release_memory()
        yield
        release_memory()


def release_upload(file_id: str) -> None:
    """Streamlit keeps its own reference to every upload for as long as it keeps the session."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def free_on_leaving(memory: dict[str, Any]) -> None:
    """Empty a page's `memory` once its visitor has been gone too long to reconnect.

    Streamlit drops such a session only when another visitor leaves, and frees it at the next full collection.
    """
    context = get_script_run_ctx(suppress_warning=True)
    if context and runtime.exists() and id(memory) not in (watched := st.session_state.setdefault("watched", set())):
        watched.add(id(memory))
        threading.Thread(target=_watch, args=(context.session_id, memory), daemon=True).start()


def _watch(session_id: str, memory: dict[str, Any]) -> None:
    server, last_seen = runtime.get_instance(), time.monotonic()
    while time.monotonic() - last_seen <= st.get_option("server.disconnectedSessionTTL") + _SECONDS_BETWEEN_LOOKS:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if server.is_active_session(session_id):
            last_seen = time.monotonic()
    for kept in list(memory.values()):
        if isinstance(kept, File):
            kept.forget()
    memory.clear()
    server.uploaded_file_mgr.remove_session_files(session_id)
    server.media_file_mgr.clear_session_refs(session_id)  # downloads
    server.media_file_mgr.remove_orphaned_files()
    release_memory()
