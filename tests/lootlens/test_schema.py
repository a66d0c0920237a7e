import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lootlens.store import schema
from lootlens.store.database import Database
from tests.support.databases import sample_database


@pytest.fixture
def upgrades(tmp_path, monkeypatch):
    """An empty folder that stands in for upgrades/2."""
    folder = tmp_path / "store"
    (folder / "upgrades" / "2").mkdir(parents=True)
    shutil.copy(schema.FOLDER / "schema.sql", folder)
    monkeypatch.setattr(schema, "FOLDER", folder)
    return folder / "upgrades" / "2"


def rows(path, query):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute(query).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return schema.version_of(sql), list(sql.iterdump())


@pytest.mark.parametrize("make", [sample_database, lambda folder: folder / "new.sqlite3"])
def test_upgrades_run_once_and_in_name_order(tmp_path, upgrades, make):
    (upgrades / "b.sql").write_text("INSERT INTO notes VALUES ('b; c'); -- the second; and last")
    (upgrades / "a.sql").write_text("CREATE TABLE notes (x);\nINSERT INTO notes VALUES ('a');\n")
    path = make(tmp_path)
    for _ in range(2):
        Database(path).close()
    assert rows(path, "SELECT * FROM notes") == [("a",), ("b; c",)]
    assert rows(path, "PRAGMA user_version") == [(schema.VERSION,)]


def test_an_upgrade_that_fails_changes_nothing(tmp_path, upgrades):
    (upgrades / "a.sql").write_text("DELETE FROM events; CREATE TABLE notes (x);")
    (upgrades / "b.sql").write_text("DELETE FROM nowhere;")
    path = sample_database(tmp_path)
    before = dump(path)
    with pytest.raises(sqlite3.Error, match="nowhere"):
        Database(path)
    assert dump(path) == before


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(tmp_path, upgrades):
    (upgrades / "a.sql").write_text(
        "CREATE TABLE rebuilt AS SELECT * FROM games; DROP TABLE games;"
        "ALTER TABLE rebuilt RENAME TO games;"
    )
    path = sample_database(tmp_path)
    Database(path).close()
    assert rows(path, "SELECT count(*) FROM events") == [(3,)]


def test_several_starts_at_once_upgrade_once(tmp_path, upgrades):
    (upgrades / "a.sql").write_text("UPDATE games SET changes = changes + 1;")
    path = sample_database(tmp_path, then="UPDATE games SET changes = 0; PRAGMA journal_mode = WAL")
    with ThreadPoolExecutor(6) as starts:
        list(starts.map(lambda _: Database(path).close(), range(6)))
    assert rows(path, "SELECT changes FROM games") == [(1,)]
