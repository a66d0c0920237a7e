from dataclasses import replace
from itertools import permutations

import pytest

from scoring.cubes import Kind, Notice, Table
from scoring.dungeon_drop.advice import survey
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.house_rules import HouseRules
from scoring.dungeon_drop.kinds import piece
from scoring.dungeon_drop.outlook import Outlook, Rival
from scoring.dungeon_drop.quest import Quest, SetBonus
from scoring.text import text
from tests.support.tables import corner_room, cube, scattered

GEM_SET = Quest(sets=(SetBonus((Kind.RED_GEM, Kind.BLUE_GEM), 6),))


def holding(names, **details):
    return Hero(stash=tuple(piece(Kind(name)) for name in names.split()), **details)


def room_of(names):
    return corner_room(*(cube(name, 150 + 50 * at, 150) for at, name in enumerate(names.split())))


def option(names, hero=None, outlook=None):
    (only,) = survey(room_of(names), hero or Hero(), outlook=outlook).options
    return only


@pytest.mark.parametrize(
    ("names", "hero", "summary", "reason"),
    [
        (
            "goblin red_gem gold red_gem",
            Hero(quest=Quest.for_gems(red=3)),
            "2 red gems, 1 gold, 1 goblin: 7 points for 1 heart",
            "It scores 7 points and leaves you 7 hearts.",
        ),
        ("gold unknown", Hero(), "1 gold: 1 point", "It scores 1 point and costs no hearts."),
        ("", Hero(), "nothing: 0 points", "There is nothing in this room to take."),
        ("dragon", Hero(9), "1 dragon: not allowed", "It takes a shield to face the dragon."),
        (
            "dragon",
            holding("shield"),
            "1 dragon: 8 points for 7 hearts, 1 shield",
            "It scores 8 points if you discard 1 shield.",
        ),
        (
            "troll",
            holding("potion", health=4, wounds=(Wound(Kind.TROLL, 2),)),
            "1 troll: 2 points for 2 hearts, 1 potion",
            "It scores 2 points if you discard 1 potion.",
        ),
        (
            "chest",
            holding("key"),
            "1 chest: 0 points",
            "It scores 0 points and opens 1 chest, worth 3.5 more on average.",
        ),
        (
            "blue_gem",
            holding("red_gem", quest=GEM_SET),
            "1 blue gem: 6 points",
            "It completes a set for your quest and scores 6 points.",
        ),
    ],
)
def test_a_room_in_words(names, hero, summary, reason):
    found = option(names, hero)
    assert (str(found), str(found.reason)) == (summary, reason)


@pytest.mark.parametrize("seed", range(6))
def test_the_ranking_keeps_its_promises(seed):
    hero = holding(["", "key key shield", "chest potion shield"][seed % 3], quest=GEM_SET, health=6)
    rules = HouseRules(shield_stops_monster=seed > 2)
    options = survey(scattered(seed, others=40), hero, rules).options
    order = [(not each.allowed, -each.value, each.room.pillars) for each in options]
    assert order == sorted(order)

    def extras(each):
        kinds = [kind for kind, _ in each.haul]
        return [-each.damage, *map(kinds.count, (Kind.KEY, Kind.CHEST, Kind.POTION, Kind.SHIELD))]

    outdone = [
        (better, worse)
        for better, worse in permutations(options, 2)
        if better.points > worse.points
        and all(a >= b for a, b in zip(extras(better), extras(worse), strict=True))
    ]
    assert outdone
    assert all(better.value > worse.value for better, worse in outdone)


def test_the_best_three_are_allowed_and_differ():
    square = corner_room(cube("pillar", 700, 700), cube("gold", 400, 200), cube("dragon", 400, 600))
    advice = survey(square, Hero())
    assert len(advice.options) == 4
    assert [str(each) for each in advice.best()] == ["1 gold: 1 point"]
    assert len(survey(scattered(0), Hero()).best()) == 3


def test_a_near_room_is_kept_apart():
    advice = survey(corner_room(cube("pillar", 400, 70)), Hero())
    assert (0, 1, 2) in [each.room.pillars for each in advice.near_options]
    assert (0, 1, 2) not in [each.room.pillars for each in advice.options]


@pytest.mark.parametrize("names", ["key", "chest", "potion", "shield", "red_gem"])
def test_what_helps_only_later_is_worthless_on_the_last_turn(names):
    hero = Hero(health=3, quest=GEM_SET)
    assert option(names, hero, Outlook(turns_left=0)).value == 0
    assert option(names, hero, Outlook(turns_left=2)).value > 0


def test_hearts_cost_more_the_fewer_there_are_and_nothing_at_the_end():
    hale, hurt = (option("troll", Hero(health), Outlook(2)).value for health in (9, 3))
    assert hurt < hale < option("troll", Hero(3), Outlook(0)).value == 2


def test_weight_that_loses_first_turn_counts_against_a_room():
    def against(weight):
        return option(
            "gold gold", outlook=Outlook(1, 5, (Rival(weight, 9, has_played=True),))
        ).value

    assert against(1) < against(2) == 2


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (corner_room(), {}),
        (Table(()), {"no_cubes": ()}),
        (Table((cube("gold", 0, 0), cube("pillar", 99, 0))), {"too_few_pillars": (1,)}),
        (corner_room(cube("gold", 0, 0, cut=True)), {"cut_by_frame": (3,)}),
        (corner_room(cube("unknown", 0, 0)), {"unknown_cubes": (3,)}),
        (replace(corner_room(), flaws=(Notice("blurred", text("Hold still.")),)), {"blurred": ()}),
    ],
)
def test_warnings(table, expected):
    assert {each.code: each.cubes for each in survey(table, Hero()).warnings} == expected


def test_a_dismissed_cube_brings_no_warning():
    assert not survey(corner_room(cube("unknown", 0, 0, cut=True)), Hero(), left_out={3}).warnings


@pytest.mark.parametrize(
    ("names", "outlook", "extras"),
    [
        ("gold goblin", None, []),
        ("key chest chest", None, ["1 chest roll", "a locked chest"]),
        ("key shield", None, ["a spare key", "protection"]),
        ("key shield", Outlook(turns_left=0), []),
    ],
)
def test_a_room_names_what_it_brings_besides_points(names, outlook, extras):
    assert list(map(str, option(names, outlook=outlook).extras)) == extras
