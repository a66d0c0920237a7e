from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.cubes import Kind, Size
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import DAMAGE, LOOT, listed, piece
from scoring.dungeon_drop.loot import Spend, cheapest_spend, refusal, take, why_not_allowed
from scoring.dungeon_drop.quest import Quest, Reward, SetBonus
from scoring.text import LootlensError

STOPS_MONSTER = HouseRules(shield_stops_monster=True)
TWO_TROLLS = (Wound(Kind.TROLL, 2),) * 2


def pieces(names):
    return tuple(piece(Kind(name)) for name in names.split())


@pytest.mark.parametrize(
    ("health", "wounds", "stash", "haul", "rules", "spend", "hearts_left"),
    [
        (7, TWO_TROLLS, "", "troll goblin", STANDARD, None, None),
        (7, TWO_TROLLS, "shield", "troll goblin", STANDARD, Spend(shields=1), 1),
        (7, TWO_TROLLS, "potion", "troll goblin", STANDARD, Spend(potions=1), 2),
        (9, (), "", "dragon", STANDARD, None, None),
        (9, (), "shield", "dragon", STANDARD, Spend(shields=1), 2),
        (8, (), "shield", "dragon", STANDARD, Spend(shields=1), 1),
        (7, (), "shield", "dragon", STANDARD, None, None),
        (7, (), "shield", "dragon", STOPS_MONSTER, Spend(shields=1), 7),
        (9, (), "", "dragon shield", STANDARD, None, None),
        (7, TWO_TROLLS, "", "troll goblin potion", STANDARD, None, None),
        (8, (), "shield potion", "troll gold", STANDARD, Spend(), 6),
    ],
)
def test_worked_examples(health, wounds, stash, haul, rules, spend, hearts_left):
    hero = Hero(health, stash=pieces(stash), wounds=wounds)
    assert cheapest_spend(hero, pieces(haul), rules) == spend
    assert (why_not_allowed(hero, pieces(haul), rules) is None) == (spend is not None)
    if spend:
        assert take(hero, pieces(haul), spend, rules).hearts == hearts_left


def test_a_lifted_monster_still_scores():
    hero = Hero(7, stash=pieces("potion"), wounds=(Wound(Kind.TROLL, 2), Wound(Kind.GOBLIN, 1)))
    after = take(hero, pieces("troll goblin"), Spend(potions=1))
    assert (after.beside, after.potions, after.points) == ((Kind.TROLL,), 0, 4)


def test_a_monster_that_covers_no_heart_goes_beside_the_card():
    after = take(Hero(stash=pieces("shield")), pieces("troll goblin"), Spend(shields=1))
    assert (after.wounds, after.beside) == ((Wound(Kind.TROLL, 2),), (Kind.GOBLIN,))


def test_the_worked_example_of_weight_and_points():
    haul = "gold " * 4 + "red_gem red_gem blue_gem troll goblin goblin potion key key"
    hero = Hero(quest=Quest.for_gems(red=3, blue=1))
    hero = take(hero, pieces(haul + " chest" * 3), Spend())
    assert (hero.weight, hero.chests_to_roll, hero.points + 5 + 2) == (13, 2, 20)


def test_a_quest_pays_by_size_and_by_complete_set():
    quest = Quest(
        rewards=(Reward(Kind.RED_GEM, 5, Size.LARGE), Reward(Kind.RED_GEM, 2)),
        sets=(SetBonus((Kind.RED_GEM, Kind.GOBLIN, Kind.GOBLIN), 10),),
    )
    held = (piece(Kind.RED_GEM, Size.LARGE), *pieces("red_gem blue_gem goblin goblin goblin"))
    assert quest.points(held) == 5 + 2 + 10


@pytest.mark.parametrize(
    ("stash", "haul", "spend", "words"),
    [
        ("", "goblin shield", Spend(shields=1), "held before"),
        ("potion", "goblin", Spend(potions=1), "needs a monster"),
        ("shield", "gold", Spend(shields=1), "more shields"),
        ("shield", "dragon", Spend(), "takes a shield"),
        ("", "troll " * 4, Spend(), "8 damage would take your last heart"),
    ],
)
def test_a_refusal_names_its_cause(stash, haul, spend, words):
    assert words in str(refusal(Hero(stash=pieces(stash)), pieces(haul), spend))


@pytest.mark.parametrize(
    "hero",
    [
        Hero(health=0),
        Hero(health=4, wounds=TWO_TROLLS),
        Hero(stash=pieces("troll")),
        Hero(beside=(Kind.GOLD,)),
        Hero(wounds=(Wound(Kind.GOBLIN, 2),)),
    ],
)
def test_an_impossible_hero_is_refused(hero):
    with pytest.raises(LootlensError):
        hero.check()


def test_pieces_are_listed_treasure_first():
    assert str(listed(pieces("goblin red_gem gold red_gem"))) == "2 red gems, 1 gold, 1 goblin"
    assert str(listed(())) == "nothing"


@given(
    hearts=st.integers(1, 9),
    monsters=st.lists(st.sampled_from(list(DAMAGE)), max_size=3),
    shields=st.integers(0, 4),
    potions=st.integers(0, 3),
    haul=st.lists(st.sampled_from([*LOOT, *DAMAGE, *DAMAGE]).map(piece), max_size=7),
    rules=st.sampled_from([STANDARD, STOPS_MONSTER]),
)
def test_no_allowed_spend_is_cheaper_and_no_cube_is_lost(
    hearts, monsters, shields, potions, haul, rules
):
    wounds = tuple(Wound(monster, DAMAGE[monster]) for monster in monsters)
    health = hearts + sum(wound.hearts for wound in wounds)
    hero = Hero(health, stash=pieces("shield " * shields + "potion " * potions), wounds=wounds)
    spends = [Spend(*counts) for counts in product(range(shields + 1), range(potions + 1))]
    allowed = [spend for spend in spends if refusal(hero, haul, spend, rules) is None]

    best = cheapest_spend(hero, haul, rules)

    if not allowed:
        assert best is None
        return
    assert best in allowed
    cost = best.shields + best.potions
    assert cost == min(spend.shields + spend.potions for spend in allowed)
    after = take(hero, haul, best, rules)
    after.check()
    assert len(after.pieces) == len(hero.pieces) + len(haul) - cost
