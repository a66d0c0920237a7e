"""Kept profiles. Every change is one transaction, so none is ever half written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from sqlite3 import Connection

from calibration.profile import Profile, Sample
from lootlens.forms.complaints import shortened
from lootlens.forms.profiles import MAX_NAME_LENGTH, png, profile_name, sample_of, tidied
from lootlens.store.database import Database, NotFoundError
from scoring.cubes import Kind
from scoring.text import LootlensError, text


@dataclass(frozen=True, slots=True)
class KeptProfile:
    """A profile's entry in the list, with how many samples it was `taught` and has `learnt`."""

    id: int
    name: str
    chosen: bool
    taught: int
    learnt: int


@dataclass(frozen=True, slots=True)
class KeptSample:
    id: int
    kind: Kind
    in_play: bool
    png: bytes


class NoSuchProfileError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(text("There is no such profile. It may have been deleted."))


class Profiles:
    """Keep one of these: it gives the same Profile until that changes, which saves vision work."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: dict[int, tuple[list[int], Profile]] = {}

    def all(self) -> list[KeptProfile]:
        return self._where("TRUE")

    def get(self, profile_id: int) -> KeptProfile:
        if not (found := self._where("profiles.id = ?", _within_sqlite(profile_id))):
            raise NoSuchProfileError
        return found[0]

    def find(self, name: str | None) -> KeptProfile | None:
        """The profile of this name, in any case."""
        return next(iter(self._where("folded = ?", _folded(name or ""))), None)

    def chosen(self) -> KeptProfile | None:
        return next(iter(self._where("chosen")), None)

    def chosen_name(self) -> str | None:
        return kept.name if (kept := self.chosen()) else None

    def named(self, name: str) -> Profile:
        if kept := self.find(name):
            return self.load(kept)
        raise LootlensError(text("There is no profile called “%(name)s”.", name=shortened(name)))

    def load(self, kept: KeptProfile) -> Profile:
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT id FROM samples WHERE profile_id = ? ORDER BY id", (kept.id,)
            )
            ids = [row["id"] for row in rows]
            if not ids:
                raise NoSuchProfileError
            if (loaded := self._loaded.get(kept.id)) and loaded[0] == ids:
                return loaded[1]
            stored = self.samples(kept)
        profile = Profile(tuple(sample_of(each.kind, each.png, each.in_play) for each in stored))
        self._loaded[kept.id] = ids, profile
        return profile

    def samples(self, kept: KeptProfile) -> list[KeptSample]:
        """The oldest first."""
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT id, kind, in_play, png FROM samples WHERE profile_id = ? ORDER BY id",
                (kept.id,),
            ).fetchall()
        return [KeptSample(at, Kind(kind), bool(in_play), data) for at, kind, in_play, data in rows]

    def add(self, name: str, profile: Profile) -> KeptProfile:
        """Keep a new profile, under a name that no other has."""
        with self._database.writing() as sql:
            name = self._unclaimed(name)
            added = sql.execute(
                "INSERT INTO profiles (name, folded) VALUES (?, ?)", (name, _folded(name))
            ).lastrowid
            assert added is not None
            add_samples(sql, added, profile.samples)
            return self.get(added)

    def free_name(self, wanted: str) -> str:
        """That name, cut to length, and with a number after it if it is taken."""
        stem = tidied(wanted)
        endings = (f" ({number})" if number > 1 else "" for number in count(1))
        names = (stem[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
        return next(name for name in names if not self.find(name))

    def put(self, name: str, profile: Profile) -> KeptProfile:
        """Keep a profile, in place of any that has this name."""
        with self._database.writing() as sql:
            if not (kept := self.find(name)):
                return self.add(name, profile)
            sql.execute("DELETE FROM samples WHERE profile_id = ?", (kept.id,))
            add_samples(sql, kept.id, profile.samples)
            return self.get(kept.id)

    def revise(self, kept: KeptProfile, change: Callable[[Profile], Profile]) -> None:
        """Add or drop samples. Those that stay keep their rows, and so their corrections."""
        with self._database.writing() as sql:
            old = self.load(kept)
            new = change(old)
            rows = zip(self.samples(kept), old.samples, strict=True)
            dropped = [(row.id,) for row, sample in rows if sample not in new.samples]
            sql.executemany("DELETE FROM samples WHERE id = ?", dropped)
            add_samples(sql, kept.id, (each for each in new.samples if each not in old.samples))

    def choose(self, kept: KeptProfile | None) -> None:
        with self._database.writing() as sql:
            sql.execute("UPDATE profiles SET chosen = id IS ?", (kept and kept.id,))

    def rename(self, kept: KeptProfile, name: str) -> None:
        with self._database.writing() as sql:
            kept, name = self.get(kept.id), self._unclaimed(name, but=kept.id)
            sql.execute(
                "UPDATE profiles SET name = ?, folded = ? WHERE id = ?",
                (name, _folded(name), kept.id),
            )
            _follow_in_games(sql, kept.name, name)

    def delete(self, kept: KeptProfile) -> None:
        """Its games go back to the standard cubes."""
        with self._database.writing() as sql:
            _follow_in_games(sql, self.get(kept.id).name, None)
            sql.execute("DELETE FROM profiles WHERE id = ?", (kept.id,))
        self._loaded.pop(kept.id, None)

    def unlearn(self, kept: KeptProfile, sample_id: int | None = None) -> None:
        """Forget one sample that was learnt in play, or all of them."""
        with self._database.writing() as sql:
            sql.execute(
                "DELETE FROM samples WHERE profile_id = ? AND in_play AND id = coalesce(?, id)",
                (kept.id, sample_id and _within_sqlite(sample_id)),
            )

    def _unclaimed(self, typed: str, but: int | None = None) -> str:
        name = profile_name(typed)
        if (other := self.find(name)) and other.id != but:
            raise LootlensError(
                text("A profile is already called “%(name)s”. Choose another name.", name=name)
            )
        return name

    def _where(self, condition: str, *values: object) -> list[KeptProfile]:
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT profiles.id, name, chosen, total(NOT in_play), total(in_play)"
                " FROM profiles LEFT JOIN samples ON profile_id = profiles.id"
                f" WHERE {condition} GROUP BY profiles.id ORDER BY folded",
                values,
            ).fetchall()
        return [
            KeptProfile(at, name, bool(chosen), int(taught), int(learnt))
            for at, name, chosen, taught, learnt in rows
        ]


def add_samples(sql: Connection, profile_id: int, samples: Iterable[Sample]) -> None:
    sql.executemany(
        "INSERT INTO samples (profile_id, kind, in_play, png) VALUES (?, ?, ?, ?)",
        ((profile_id, sample.kind, sample.in_play, png(sample)) for sample in samples),
    )


def _within_sqlite(row_id: int) -> int:
    """An id from an address may be too large for SQLite. No row has the id 0."""
    return row_id if row_id.bit_length() < 64 else 0


def _folded(name: str) -> str:
    return tidied(name).casefold()


def _follow_in_games(sql: Connection, old: str, new: str | None) -> None:
    games = sql.execute("SELECT id, profile FROM games WHERE profile IS NOT NULL").fetchall()
    sql.executemany(
        "UPDATE games SET profile = ?, changes = changes + 1 WHERE id = ?",
        [(new, game_id) for game_id, name in games if _folded(name) == _folded(old)],
    )
