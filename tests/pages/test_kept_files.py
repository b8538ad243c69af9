from types import SimpleNamespace
from unittest.mock import Mock

from anyio.from_thread import start_blocking_portal
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from bayes_core.files import read_text
from pages.shared import kept_files, uploads


def test_a_large_upload_is_not_written_to_disk():
    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
        yield bytes(3 * uploads.MEGABYTE) + b"\r\n--b--\r\n"

    parser = MultiPartParser(Headers({"Content-Type": "multipart/form-data; boundary=b"}), body())
    with start_blocking_portal() as own_thread:  # Playwright may hold this thread's event loop.
        received = own_thread.call(parser.parse)["f"]
    assert received.size == 3 * uploads.MEGABYTE
    assert received.file.name is None


def test_a_file_outlasts_a_dropped_connection_and_is_freed_when_its_visitor_stays_away(monkeypatch):
    file = kept_files.File("mine.txt", b"words", read_text)
    memory, clock, held_at = {"file": file}, [0], []

    def is_active_session(_):
        held_at.extend(clock if file.data else [])
        return clock[0] < 10 or 100 <= clock[0] <= 110

    def sleep(seconds):
        clock[0] += seconds

    server = Mock(is_active_session=is_active_session)
    monkeypatch.setattr(kept_files.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(kept_files, "time", SimpleNamespace(monotonic=lambda: clock[0], sleep=sleep))
    kept_files._watch("session", memory)
    assert 110 + 120 <= held_at[-1] <= 110 + 125
    assert (memory, file.data) == ({}, b"")
    server.media_file_mgr.clear_session_refs.assert_called_once_with("session")
