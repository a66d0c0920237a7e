"""What a new photo is for: a retake, more stashes, or rolled chests. In doubt, the players say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.notices import table_notices
from scoring.dungeon_drop.scorecard.card import Scorecard
from scoring.dungeon_drop.scorecard.layout import StashPhoto
from scoring.dungeon_drop.scorecard.recognition import recognise
from scoring.dungeon_drop.scorecard.retakes import retaken
from scoring.dungeon_drop.stashes import group_stashes, looks_like_a_stash
from scoring.text import LootlensError, Text, joined, ntext, text

_STALE = text("The photo has changed, so that did nothing. Have another look.")


class Shows(StrEnum):
    STASHES = "stashes"
    CHESTS = "chests"
    NEW_GAME = "new-game"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Answer:
    """What a waiting photo may show, and whose. Stashes of no `seats` are other players'."""

    label: Text
    shows: Shows
    seats: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        return "-".join([self.shows, *map(str, sorted(self.seats))])


@dataclass(frozen=True, slots=True)
class Inquiry:
    """What is wrong with a waiting photo, and what may be done with it."""

    faults: list[Text]
    question: Text
    uses: list[Answer]
    way_back: Answer


def received(card: Scorecard, photo: StashPhoto, *, rolled: bool = False) -> Scorecard:
    """Use a photo if it is plain what it shows. `rolled` says that its chests have been rolled."""
    waiting, table = replace(card, waiting=photo), photo.reading
    if not card.layout.photos:
        return retaken(card, photo, _unfilled(card)) if table.cubes else waiting
    if _is_worse(card, table):
        return waiting
    if faces := _faces(table.cubes):
        takers = _chest_openers(card, len(faces))
        takers = [seat for seat in takers if not any(card.player(seat).rolls)] or takers
        if not rolled or len(takers) != 1 or card.player(takers[0]).tapped:
            return waiting
        return replace(card, waiting=None).with_rolls(takers[0], faces, tapped=False)
    seats, plain = _recognised(card, table)
    if not plain:
        return waiting
    card = retaken(card, photo, seats)
    return _with_faces_read(card, seats) if rolled else card


def inquiry(card: Scorecard, photo: StashPhoto) -> Inquiry:
    table = photo.reading
    way_back = text("Keep the photo before") if card.layout.photos else text("Discard this photo")
    return Inquiry(
        faults=list(_faults(card, table)),
        question=_question(card, table),
        uses=list(_uses(card, table)) if table.cubes else [],
        way_back=Answer(way_back, Shows.NOTHING),
    )


def answered(card: Scorecard, photo_id: int, key: str) -> Scorecard:
    photo = card.waiting
    if photo is None or photo.id != photo_id:
        raise LootlensError(_STALE)
    asked = inquiry(card, photo)
    answer = next((each for each in (*asked.uses, asked.way_back) if each.key == key), None)
    if answer is None:
        raise LootlensError(_STALE)
    card = replace(card, waiting=None)
    match answer.shows:
        case Shows.STASHES:
            return retaken(card, photo, answer.seats)
        case Shows.CHESTS:
            return card.with_rolls(min(answer.seats), _faces(photo.reading.cubes), tapped=False)
        case Shows.NEW_GAME:
            return retaken(Scorecard(), photo, frozenset())
        case Shows.NOTHING:
            return card


def taken_back(card: Scorecard, photo_id: int, *, ask: bool = False) -> Scorecard:
    """The stashes as they were before the last photo, which is dropped unless we are to `ask`."""
    if card.earlier is None or card.layout.photos[-1].id != photo_id:
        raise LootlensError(_STALE)
    waiting = card.layout.photos[-1] if ask else None
    return replace(card, layout=card.earlier, earlier=None, waiting=waiting)


def _question(card: Scorecard, table: Table) -> Text:
    faces = _faces(table.cubes)
    if _chest_openers(card, len(faces)):
        return text("The chests show %(faces)s. Whose are they?", faces=joined(map(str, faces)))
    return text("What does this photo show?")


def _faults(card: Scorecard, table: Table) -> Iterator[Text]:
    yield from (notice.message for notice in table_notices(table) if not notice.cubes)
    chests = len(_faces(table.cubes))
    if chests and not (card.records or _chest_openers(card, chests)):
        yield ntext(
            "This photo shows %(num)d chest, and nobody opens that many. Photograph one player’s"
            " rolled chests at a time, or tap their faces.",
            "This photo shows %(num)d chests, and nobody opens that many. Photograph one player’s"
            " rolled chests at a time, or tap their faces.",
            chests,
        )


def _uses(card: Scorecard, table: Table) -> Iterator[Answer]:
    for seat in _chest_openers(card, len(_faces(table.cubes))):
        label = text("%(name)s’s rolled chests", name=card.player(seat).title)
        yield Answer(label, Shows.CHESTS, frozenset({seat}))
    stashes = sum(
        looks_like_a_stash(table.cubes[at] for at in each) for each in group_stashes(table)
    )
    everyone = frozenset(player.seat for player in card.players)
    if stashes > 1:
        yield Answer(text("Everyone’s stashes, as they are now"), Shows.STASHES, everyone)
        seats, _ = _recognised(card, table)
        if seats and seats != everyone:
            names = joined(card.player(seat).title for seat in sorted(seats))
            yield Answer(text("Only the stashes of %(names)s", names=names), Shows.STASHES, seats)
    if card.free_seats and (stashes > 1 or not card.records):
        label = text("More players’ stashes") if stashes > 1 else text("Another player’s stash")
        yield Answer(label, Shows.STASHES)
    for player in card.players if stashes <= 1 else ():
        label = text("%(name)s’s stash", name=player.title)
        yield Answer(label, Shows.STASHES, frozenset({player.seat}))
    if not card.records:
        yield Answer(text("A new game: forget the players"), Shows.NEW_GAME)


def _is_worse(card: Scorecard, table: Table) -> bool:
    """Whether a photo is empty, or has a flaw that those in use do not."""
    known = {flaw.code for photo in card.layout.photos for flaw in photo.reading.flaws}
    return not table.cubes or any(flaw.code not in known for flaw in table.flaws)


def _recognised(card: Scorecard, table: Table) -> tuple[frozenset[int], bool]:
    """Whose stashes a photo surely shows, and whether it is plainly a retake and no more."""
    layout = card.layout
    found, others = recognise(layout, layout.stashes, table)
    owned = [each for each in found if each.stash.owner is not None]
    seats = frozenset(
        seat for each in found if each.sure and (seat := each.stash.owner) is not None
    )
    photos = {each.stash.photo for each in owned}
    expected = {
        stash
        for stash in layout.stashes
        if stash.owner in seats or (stash.photo in photos and stash.owner is not None)
    }
    plain = (
        {each.stash for each in owned if each.sure} == expected
        # Two players may hold much the same cubes, but will not lay them out alike.
        and (len(owned) > 1 or any(each.unmoved for each in owned))
        and not any(looks_like_a_stash(table.cubes[at] for at in group) for group in others)
    )
    return seats, plain


def _unfilled(card: Scorecard) -> frozenset[int]:
    return frozenset() if card.records else frozenset(player.seat for player in card.players)


def _faces(cubes: Iterable[Cube]) -> list[int]:
    """From left to right, if the cubes are all chests."""
    sure = sorted((cube for cube in cubes if not cube.maybe), key=lambda cube: cube.x)
    faces = [cube.face for cube in sure if cube.face]
    return faces if len(faces) == len(sure) else []


def _chest_openers(card: Scorecard, chests: int) -> list[int]:
    """A game takes its rolls on its own page."""
    seats = [] if card.records or not chests else [player.seat for player in card.players]
    return [seat for seat in seats if card.hero(seat).chests_to_roll == chests]


def _with_faces_read(card: Scorecard, seats: Iterable[int]) -> Scorecard:
    """Of a player with spare chests, a photo cannot tell which were rolled."""
    for seat in seats:
        faces = _faces(cube for cube in card.layout.cubes_of(seat) if cube.kind is Kind.CHEST)
        if seat in _chest_openers(card, len(faces)) and not card.player(seat).tapped:
            card = card.with_rolls(seat, faces, tapped=False)
    return card
