"""The sample databases, as families will have them."""

import sqlite3
from contextlib import closing
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "formats"


def sample_database(folder, version=1, then=""):
    """Write the sample into a home folder, run the SQL `then` on it, and give its path."""
    path = folder / "lootlens.sqlite3"
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript((FORMATS / f"database-v{version}.sql").read_text(encoding="utf-8"))
        sql.executescript(then)
    return path
