"""Learning in play: a photo's corrections teach the profile that it was read with."""

from lootlens.albums import Album, Albums, KeptPhoto
from lootlens.store import lessons
from lootlens.store.database import Database
from lootlens.store.lessons import Place
from lootlens.store.profiles import Profiles
from scoring.corrections import Dungeon
from scoring.cubes import Kind
from vision.photo.samples import take_samples

# Of each kind. The oldest makes way, so a profile follows the light and a slip fades out.
MOST_LEARNT = 6


class Tutor:
    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._albums = Albums(database)
        self._profiles = profiles

    def read(self, album: Album, data: bytes, profile_name: str | None) -> KeptPhoto:
        """Add a photo to an album. An imported game may name a profile that is not kept here."""
        pupil = self._profiles.find(profile_name)
        kept = self._albums.add(album, data, self._profiles.load(pupil) if pupil else None)
        if pupil:
            with self._database.writing() as sql:
                lessons.enrol(sql, kept.id, pupil.id)
        return kept

    def correct(self, album: Album, kept: KeptPhoto, corrected: Dungeon) -> KeptPhoto:
        """Store a correction and what it teaches, both or neither."""
        before = kept.dungeon
        with self._database.writing() as sql:
            amended = self._albums.amend(kept, corrected)
            pupil = lessons.pupil(sql, kept.id)
            for at in _reconsidered(before, corrected):
                place = Place(album.name, kept.id, at)
                was, now = before.table.cubes[at], corrected.table.cubes[at]
                read_as = lessons.withdraw(sql, place)
                if read_as is None and at in before.named and was.kind is not now.kind:
                    # The mistaken name may have come from an earlier photo. Which of that photo's
                    # cubes this was is not kept, and losing a good sample is the lesser harm.
                    lessons.withdraw_earlier(sql, place, was.kind)
                if pupil and now.kind is not read_as and _is_example(corrected, at):
                    (sample,) = take_samples(self._albums.photo(kept), [now], in_play=True)
                    lessons.add(sql, pupil, sample, place, read_as or was.kind)
                    lessons.prune(sql, pupil, now.kind, MOST_LEARNT)
        return amended


def _reconsidered(before: Dungeon, after: Dungeon) -> list[int]:
    """The cubes that got another kind, were freed from doubt, or were thrown out."""
    thrown_out = after.dismissed - before.dismissed
    # An added cube has no `before`, and its tapped place would make a poor sample.
    pairs = zip(before.table.cubes, after.table.cubes, strict=False)
    return [
        at
        for at, (was, now) in enumerate(pairs)
        if was.kind is not now.kind or (was.unsure and not now.unsure) or at in thrown_out
    ]


def _is_example(dungeon: Dungeon, at: int) -> bool:
    cube = dungeon.table.cubes[at]
    return not (cube.kind is Kind.UNKNOWN or cube.cut or at in dungeon.added | dungeon.dismissed)
