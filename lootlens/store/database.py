"""One SQLite file, opened so that a confirmed write survives a crash or a power cut."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path, PurePath
from typing import Self
from urllib.parse import quote

from lootlens.home import home
from lootlens.store import reserve, schema
from scoring.text import LootlensError, Text, text

FILE_NAME = "lootlens.sqlite3"


class StoreError(LootlensError):
    """The disk or the database failed. Nothing was changed."""


class NotFoundError(LootlensError):
    """What was asked for is not kept, or no longer."""


class Database:
    """Made on first use, and safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining(), reserve.lent(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                self._inspect()
            self._sql = self._connect()

    @classmethod
    def at_home(cls, folder: Path | None = None) -> Self:
        return cls((folder or home()) / FILE_NAME)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that sees one moment."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends, or undone if it raises."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def erasing(self) -> Iterator[sqlite3.Connection]:
        """A `writing` that deletes. It works on a full disk, and leaves no trace of the rows."""
        with self._lock, reserve.lent(self.path.parent):
            with self.writing() as sql:
                yield sql
            with self._explaining():
                # Deleted rows would otherwise linger in the write-ahead log.
                self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._sql.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _inspect(self) -> None:
        # Read-only, because even closing a writable connection may write to the file.
        with closing(open_read_only(self.path)) as sql:
            if _is_blank(sql):
                return
            if sql.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
                raise StoreError(_damaged(self.path))
            if schema.version_of(sql) > schema.VERSION:
                raise StoreError(_newer(self.path))
            if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StoreError(_damaged(self.path))

    def _connect(self) -> sqlite3.Connection:
        sql = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        try:
            if _is_blank(sql):
                sql.execute("PRAGMA auto_vacuum = FULL")  # deleted photos give their space back
            sql.execute("PRAGMA journal_mode = WAL")
            sql.execute("PRAGMA synchronous = FULL")
            sql.execute("PRAGMA fullfsync = ON")  # macOS needs it to outlast a power cut
            sql.execute("PRAGMA secure_delete = FAST")
            schema.upgrade(sql)
            sql.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            sql.close()
            raise
        sql.row_factory = sqlite3.Row
        return sql

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._sql.in_transaction:
                yield self._sql
                return
            with self._explaining(), self._sql:
                self._sql.execute(begin)
                yield self._sql

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(_unwritable(self.path)) from error
        except sqlite3.Error as error:
            # An extended result code has the primary one in its low byte.
            explain = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if explain is None:
                raise
            raise StoreError(explain(self.path)) from error


def open_read_only(path: PurePath) -> sqlite3.Connection:
    # Quoted whole: `as_uri` would give a network share a host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode=ro", uri=True)


def _is_blank(sql: sqlite3.Connection) -> bool:
    return sql.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _full(path: Path) -> Text:
    return text(
        "The disk that holds %(path)s is full, so this was not saved. Nothing saved earlier is "
        "lost. Free some space and try again.",
        path=str(path),
    )


def _unwritable(path: Path) -> Text:
    return text(
        "The file %(path)s cannot be read or written, so nothing was changed. Check that its disk "
        "is not full and that you may write to its folder, then try again.",
        path=str(path),
    )


def _damaged(path: Path) -> Text:
    return text(
        "The file %(path)s is damaged, or is not a lootlens database. It was left as it is. Put "
        "back a copy of it, or move it elsewhere to start afresh.",
        path=str(path),
    )


def _newer(path: Path) -> Text:
    return text(
        "The file %(path)s was made by a newer lootlens. It was left as it is. Update lootlens to "
        "use it.",
        path=str(path),
    )


def _busy(path: Path) -> Text:
    return text(
        "Another program is using %(path)s, so nothing was changed. Close it and try again.",
        path=str(path),
    )


_CAUSES = {
    sqlite3.SQLITE_FULL: _full,
    sqlite3.SQLITE_IOERR: _unwritable,
    sqlite3.SQLITE_READONLY: _unwritable,
    sqlite3.SQLITE_CANTOPEN: _unwritable,
    sqlite3.SQLITE_PERM: _unwritable,
    sqlite3.SQLITE_CORRUPT: _damaged,
    sqlite3.SQLITE_NOTADB: _damaged,
    sqlite3.SQLITE_BUSY: _busy,
}
