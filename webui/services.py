"""What one running app holds, and how a view gets at it."""

from dataclasses import dataclass
from pathlib import Path

from flask import Flask, current_app

from lootlens.albums import Albums
from lootlens.store.database import Database
from webui.readers import Readers


@dataclass(frozen=True, slots=True)
class _Services:
    home: Path
    database: Database
    readers: Readers


def install(app: Flask, folder: Path) -> None:
    app.extensions["lootlens"] = _Services(folder, Database.at_home(folder), Readers())


def close(app: Flask) -> None:
    """Let go of the app's threads and files."""
    _of(app).readers.close()
    _of(app).database.close()


def home() -> Path:
    return _of(current_app).home


def database() -> Database:
    return _of(current_app).database


def albums() -> Albums:
    return Albums(database())


def readers() -> Readers:
    return _of(current_app).readers


def _of(app: Flask) -> _Services:
    held: _Services = app.extensions["lootlens"]
    return held
