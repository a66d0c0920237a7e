"""New photos: who gets each stash, what a retake keeps, and when the players are asked."""

from collections import Counter
from dataclasses import replace

import pytest

from scoring.cubes import Kind, Table
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.scorecard.card import Player, Scorecard
from scoring.dungeon_drop.scorecard.intake import answered, inquiry, received, taken_back
from scoring.dungeon_drop.scorecard.layout import Guess
from scoring.text import LootlensError
from tests.support.dungeon_games import pieces
from tests.support.stashes import (
    ANN,
    BLURRED,
    BOB,
    CY,
    SIDE,
    chests,
    heap,
    photo_of,
    seen_from,
    table_of,
)
from tests.support.tables import cube


def shown(card, table, answer=None, **options):
    number = len(card.photos) and max(photo.id for photo in card.photos) + 1
    card = received(card, photo_of(table, number), **options)
    return answered(card, number, answer) if answer else card


def dealt(*stashes):
    return shown(Scorecard(), table_of(*stashes))


def fixed(card, fix):
    *others, photo = card.layout.photos
    layout = replace(card.layout, photos=(*others, replace(photo, dungeon=fix(photo.dungeon))))
    return replace(card, layout=layout.with_added_cubes())


def assert_holds(card, *stashes, nobody=""):
    assert card.waiting is None
    held = [Counter(card.layout.pieces_of(player.seat)) for player in card.players]
    assert held == [Counter(pieces(stash)) for stash in stashes]
    assert card.layout.pieces_of(None) == pieces(nobody)


def offered(card):
    return [str(use.label) for use in inquiry(card, card.waiting).uses]


def guesses(card):
    return [set(stash.guesses) for stash in card.layout.stashes]


def with_cubes(table, *cubes):
    return replace(table, cubes=(*table.cubes, *cubes))


def test_each_stash_gets_a_player_and_a_stray_cube_is_nobodys():
    card = shown(Scorecard(), with_cubes(table_of(ANN, BOB, CY), cube("gold", 1000, 1000)))
    assert_holds(card, ANN, BOB, CY, nobody="gold")


def test_a_cube_alone_is_a_stash():
    assert_holds(dealt("gold"), "gold")


def test_the_dungeon_in_the_frame_is_nobodys():
    pillars = [cube("pillar", x, y) for x in (1000, 1400, 1800) for y in (900, 1400, 1900)]
    loose = [cube("gold", 1200, 1150), cube("key", 1250, 1150), cube("goblin", 1600, 1650)]
    card = shown(Scorecard(), with_cubes(table_of(ANN, BOB), *pillars, *loose))
    assert_holds(card, ANN, BOB, nobody="gold key goblin")


# Ann's first gold is removed, her second becomes a potion, and Bob gets a shield.
def three_fixes(dungeon):
    return dungeon.dismiss([0]).rename(1, Kind.POTION).add(Kind.SHIELD, 780, 1450)


FIXED = "potion red_gem red_gem:large troll chest key", f"{BOB} shield"


@pytest.mark.parametrize("degrees", [0, 90, 180, 250])
def test_a_retake_from_any_side_keeps_owners_and_fixes(degrees):
    card = fixed(dealt(ANN, BOB), three_fixes)
    card = card.swapped(card.layout.stashes[0].key, 1)
    card = shown(card, seen_from(table_of(ANN, BOB), degrees, zoom=0.9, tilt=0.15))
    assert_holds(card, *reversed(FIXED))
    assert Guess.OWNER not in set.union(*guesses(card))


def test_stashes_that_were_moved_and_jumbled_are_known_by_their_cubes():
    jumbled = (" ".join(reversed(stash.split())) for stash in (BOB, ANN))
    card = shown(fixed(dealt(ANN, BOB), three_fixes), table_of(*jumbled))
    assert_holds(card, *FIXED)
    assert guesses(card) == [{Guess.FIXES}, {Guess.FIXES}]


def test_an_added_cube_that_the_next_photo_finds_counts_once():
    card = fixed(dealt(ANN, BOB), three_fixes)
    assert_holds(shown(card, with_cubes(table_of(ANN, BOB), cube("shield", 770, 1490))), *FIXED)


def test_stashes_that_the_players_parted_stay_apart():
    table = Table((*heap(ANN, 500 + 500j), *heap(BOB, 790 + 500j)), SIDE, SIDE)
    card = shown(Scorecard(), table)
    (both,) = card.layout.stashes
    assert_holds(shown(card.split(both.key), seen_from(table, 180)), BOB, ANN)


def test_a_player_keeps_both_of_two_heaps():
    card = dealt(ANN, BOB, CY)
    card = shown(card.given(card.layout.stashes[2].key, 0), seen_from(table_of(ANN, BOB, CY), 90))
    assert_holds(card, f"{ANN} {CY}", BOB)


def test_a_retake_that_lacks_a_cube_says_so():
    table = table_of(ANN, BOB)
    card = shown(dealt(ANN, BOB), replace(table, cubes=table.cubes[1:]))
    assert guesses(card) == [{Guess.FEWER}, set()]
    assert guesses(card.given(card.layout.stashes[0].key, 0)) == [set(), set()]


def test_grown_stashes_go_to_their_owners_as_a_guess():
    grown = (
        f"red_gem gold gold key gold potion {BOB}",
        f"gold shield key goblin potion potion {ANN}",
    )
    card = shown(dealt(ANN, BOB), table_of(*grown))
    assert offered(card)[0] == "Everyone’s stashes, as they are now"
    card = answered(card, 1, "stashes-0-1")
    assert_holds(card, *reversed(grown))
    assert guesses(card) == [{Guess.OWNER}, {Guess.OWNER}]


def test_one_photo_each_even_of_like_stashes():
    card = shown(dealt("gold gold"), table_of("gold gold"))
    assert offered(card)[:2] == ["Another player’s stash", "Player 1’s stash"]
    card = shown(answered(card, 1, "stashes"), table_of(CY), "stashes")
    assert_holds(shown(card, table_of("key"), "stashes-1"), "gold gold", "key", CY)


def test_a_photo_of_some_stashes_leaves_the_others_alone():
    card = shown(dealt(ANN, BOB, CY), table_of(f"{BOB} gold", ANN))
    assert offered(card)[1] == "Only the stashes of Player 1, Player 2"
    card = answered(card, 1, "stashes-0-1")
    assert_holds(card, ANN, f"{BOB} gold", CY)
    assert len(card.layout.superseded(card.layout.photos[0])) == 15


@pytest.mark.parametrize(
    ("table", "fault"),
    [(table_of(), "No cubes"), (replace(table_of(ANN, BOB), flaws=(BLURRED,)), "blurred")],
)
def test_a_bad_shot_changes_nothing(table, fault):
    before = fixed(dealt(ANN, BOB), three_fixes)
    card = shown(before, table)
    assert fault in str(inquiry(card, card.waiting).faults[0])
    assert answered(card, 1, "nothing") == before
    assert_holds(shown(card, seen_from(table_of(ANN, BOB), 180)), *FIXED)


def test_a_retake_is_taken_back_with_its_guesses():
    before = fixed(dealt(ANN, BOB), three_fixes)
    card = shown(before, table_of(CY), "stashes-0")
    assert taken_back(card, 1) == before
    assert_holds(answered(taken_back(card, 1, ask=True), 1, "stashes"), *FIXED, CY)
    with pytest.raises(LootlensError, match="has changed"):
        taken_back(taken_back(card, 1), 1)


def test_rolled_chests_never_replace_a_stash():
    card = shown(dealt(ANN, CY), chests(5, 2), rolled=True)
    assert_holds(card, ANN, CY)
    assert [player.rolls for player in card.players] == [(), (5, 2)]


def test_the_players_say_whose_chests_they_are_if_two_could_be():
    card = shown(dealt(ANN, BOB), chests(6), rolled=True)
    assert offered(card)[:2] == ["Player 1’s rolled chests", "Player 2’s rolled chests"]
    card = shown(answered(card, 1, "chests-1"), chests(4), rolled=True)
    assert [player.rolls for player in card.players] == [(4,), (6,)]


def test_too_many_chests_are_explained():
    card = shown(dealt(ANN, BOB), chests(1, 2, 3), rolled=True)
    assert "nobody opens that many" in str(*inquiry(card, card.waiting).faults)


@pytest.mark.parametrize(("rolled", "rolls"), [(False, [(), (6,), ()]), (True, [(2,), (6,), ()])])
def test_faces_in_the_stashes_count_if_rolled_and_not_tapped_or_spare(rolled, rolls):
    card = dealt(ANN, BOB, CY).with_rolls(1, [6], tapped=True)
    card = shown(card, table_of(ANN, BOB, CY, face=2), rolled=rolled)
    assert [player.rolls for player in card.players] == rolls


def test_in_a_game_the_record_says_whose_stash_is_whose():
    records = tuple(
        Hero(stash=pieces(stash)) for stash in ("key", "gold gold gold", "shield potion")
    )
    card = Scorecard(entered=tuple(map(Player, range(3))), records=records)
    card = shown(card, table_of("gold gold", "goblin", "key"))
    assert_holds(card, "key", "gold gold", "", nobody="goblin")
