from dataclasses import replace

import pytest

from scoring.cubes import Kind, Table
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.quest import Quest, Reward
from scoring.dungeon_drop.scorecard.card import Player, Scorecard
from scoring.dungeon_drop.scorecard.comparison import compare
from scoring.dungeon_drop.scorecard.intake import received
from scoring.dungeon_drop.scorecard.standings import final_order, totals, turn_order
from tests.support.boards import changed
from tests.support.dungeon_games import pieces
from tests.support.stashes import BLURRED, photo_of, table_of
from tests.support.tables import cube


def card_of(table, *players, records=()):
    return replace(received(Scorecard(records=records), photo_of(table, 1)), entered=players)


def with_initiatives(table, *initiatives):
    return totals(
        card_of(table, *(Player(seat, initiative=n) for seat, n in enumerate(initiatives)))
    )


def seats(players):
    return [total.player.seat for total in players]


def test_the_worked_example_of_the_rules():
    stash = (
        "gold " * 4
        + "red_gem red_gem blue_gem troll goblin goblin potion chest chest chest key key"
    )
    ann = Player(0, quest=Quest.for_gems(red=3), assumed=frozenset({Kind.BLUE_GEM, Kind.CLEAR_GEM}))
    (total,) = totals(card_of(table_of(stash), replace(ann, rolls=(5, 2, 6))))
    assert (total.hero.weight, total.points, total.unrolled) == (13, 20, 0)
    assert total.assumed == [Kind.BLUE_GEM]


def test_the_lightest_starts_and_initiative_parts_only_the_tied():
    table = table_of("gold " * 5, "gold key potion troll", "key " * 5)
    unknown = turn_order(with_initiatives(table))
    assert (unknown.first.player.seat, seats(unknown.tied)) == (1, [0, 2])
    assert seats(turn_order(with_initiatives(table, 12, 40, 7)).order) == [1, 2, 0]


@pytest.mark.parametrize(
    ("initiatives", "starter", "winner"),
    [((12, 40), 0, 1), ((0, 7), 0, 1), ((12, None), None, None), ((7, 7), None, None)],
)
def test_a_tie_for_first_is_not_guessed(initiatives, starter, winner):
    players = with_initiatives(table_of("gold gold", "gold gold"), *initiatives)
    firsts = (turn_order(players).first, final_order(players).first)
    assert [first and first.player.seat for first in firsts] == [starter, winner]


def test_a_tie_for_second_needs_no_initiative():
    result = final_order(with_initiatives(table_of("gold gold", "gold gold", "gold troll")))
    assert (result.first.player.seat, result.tied) == (2, [])


def test_nobody_wins_before_the_chests_are_rolled():
    card = card_of(table_of("gold gold", "key chest"))
    assert final_order(totals(card)).first is None
    assert final_order(totals(card.with_rolls(1, [3], tapped=True))).first.player.seat == 1


@pytest.mark.parametrize(
    ("doubt", "said"),
    [
        ({"unsure": True, "runner_up": Kind.KEY}, "not sure"),
        ({"unsure": True, "runner_up": Kind.RED_GEM}, ""),
        ({"unsure": True, "runner_up": Kind.RED_GEM, "maybe": True}, "not sure"),
        ({"kind": Kind.PILLAR}, "read as a pillar"),
        ({"kind": Kind.UNKNOWN}, "matches no kind"),
        ({"cut": True}, "cut off"),
    ],
)
def test_a_doubt_that_could_change_a_total_is_beside_that_total(doubt, said):
    ann, bob = totals(card_of(changed(table_of("gold gold gold", "key key"), 0, **doubt)))
    assert [said in str(words) for words in ann.doubts] == ([True] if said else [])
    assert bob.doubts == ()


def test_a_heap_and_a_blurred_photo_are_doubts():
    table = Table((cube("gold", 100, 100), cube("key", 108, 104)), 300, 200, (BLURRED,))
    (total,) = totals(card_of(table))
    assert ["heap" in str(total.doubts[0]), "blurred" in str(total.doubts[1])] == [True, True]


BY_SIZE = Quest((Reward(Kind.RED_GEM, 1), Reward(Kind.RED_GEM, 4, "large")))


@pytest.mark.parametrize(
    ("quest", "known", "named"),
    [(BY_SIZE, {0}, True), (Quest.for_gems(), {0}, False), (Quest.for_gems(), set(), True)],
)
def test_sizes_are_named_if_they_matter_or_if_to_say_would_betray_the_quest(quest, known, named):
    record = Hero(quest=quest, stash=pieces("gold red_gem"))
    card = card_of(table_of("gold:large red_gem:large"), Player(0), records=(record,))
    (found,) = compare(card, known)
    assert found.difference.resized == (pieces("red_gem:large") if named else ())


def test_a_recount_keeps_the_monsters_on_the_hearts_and_tells_of_a_missing_stash():
    ann = Hero(stash=pieces("gold"), wounds=(Wound(Kind.TROLL, 2),), beside=(Kind.GOBLIN,))
    records = (ann, Hero(stash=pieces("key key")))
    card = card_of(table_of("gold gold goblin"), Player(0), Player(1), records=records)
    found, lost = compare(card, known=set())
    assert found.recount == replace(ann, stash=pieces("gold gold"))
    assert lost.recount is None
