"""The few threads that read photos, so that the rest of the server keeps answering."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from scoring.text import LootlensError, text

READ_AT_ONCE = 2  # photos; a read takes a core and some hundreds of megabytes
PLACES = 10  # photos being read or waiting: one from each of eight phones, and two to spare

T = TypeVar("T")


class BusyError(LootlensError):
    """Too many photos are waiting already."""


class Readers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(READ_AT_ONCE, thread_name_prefix="reader")
        self._places = BoundedSemaphore(PLACES)

    def run(self, read: Callable[[], T]) -> T:
        """Wait for a free reader and return what `read` gives. It runs outside the request."""
        if not self._places.acquire(blocking=False):
            raise BusyError(text("Many photos are being read just now. Send yours again shortly."))
        try:
            return self._threads.submit(read).result()
        finally:
            self._places.release()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
