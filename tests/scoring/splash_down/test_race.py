from collections import Counter
from functools import reduce
from random import Random

import pytest

from scoring.splash_down.moves import DIE, Dunk, Hop, Roll, RollAgain, Stay
from scoring.splash_down.race import SPLASH_DOWN, Player, Race, Setup
from scoring.text import LootlensError
from tests.support.splash import plan

PEOPLE = (Player("Ada"), Player("Bo"))


def chance(seed):
    return lambda *key: Random(repr((seed, *key)))


def race(*moves, pads="g g y y", players=PEOPLE):
    return reduce(Race.after, moves, SPLASH_DOWN.start(Setup(plan(pads), players)))


@pytest.mark.parametrize("seed", range(10))
def test_choosing_otherwise_after_an_undo_changes_no_roll_or_flip(seed):
    met = (Roll(1), Hop(1), Roll(1), Hop(1))
    stayed, dunked = race(*met, Stay()), race(*met, Dunk(), Roll(3))
    assert stayed.luck(chance(seed)) == dunked.luck(chance(seed))
    assert race(Roll(4), Hop(3)).luck(chance(seed)) == race(Roll(4), Hop(4)).luck(chance(seed))


def test_rolling_again_is_a_fair_new_roll():
    first, second = race(), race(Roll(1), RollAgain())
    pairs = Counter((first.luck(chance(n)), second.luck(chance(n))) for n in range(1000))
    assert len(pairs) == len(DIE) ** 2
    assert max(pairs.values()) < 50


def test_a_second_dunk_in_one_turn_has_its_own_roll():
    players = (*PEOPLE, Player("Cy"))
    first = race(Roll(1), Hop(1), Roll(2), Hop(2), Roll(1), Hop(1), Dunk(), players=players)
    second = reduce(Race.after, [Roll(2), Hop(2), Dunk()], first)
    assert any(first.luck(chance(n)) != second.luck(chance(n)) for n in range(5))


def test_a_bot_pauses_after_each_landing_and_never_moves_for_a_person():
    players = (Player("Ada"), Player("Bot", "greedy"))
    assert race(players=players).bot_moves(chance(0)) == []
    waiting = race(Roll(1), Hop(1), pads="g", players=players)
    roll, hop = waiting.bot_moves(chance(0))
    assert hop == Hop(1)
    assert waiting.after(roll).after(hop).bot_moves(chance(0))[0] == Dunk()


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (PEOPLE[:1], "two to six"),
        (tuple(map(Player, "abcdefg")), "two to six"),
        ((Player("Ada"), Player("ada")), "different names"),
        ((Player("Ada"), Player("Bo", "cheat")), "no bot called “cheat”"),
    ],
)
def test_an_impossible_set_up_is_refused(players, cause):
    with pytest.raises(LootlensError, match=cause):
        SPLASH_DOWN.check_setup(Setup(plan("g"), players))
