from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from benchmarks.splash_ponds import forked_pond
from scoring.splash_down.bots import any_choice, greedy
from scoring.splash_down.catch import Catch
from scoring.splash_down.game import Frog, Game, HouseRules, Phase
from scoring.splash_down.moves import Dunk, Flip, Hop, Roll, RollAgain, Stay
from scoring.splash_down.pond import HOME
from scoring.splash_down.simulation import play
from scoring.splash_down.story import tell
from scoring.text import LootlensError
from tests.support.splash import played, pond, position


class TestWorkedExamples:
    def test_the_last_life_lost_on_red_takes_nothing_and_gives_flies_back(self):
        game = position("d r3", Frog(at=1, lives=1, flies=Catch.of(1, 1)), Frog(at=2))
        game = played(game, Roll(1), Hop(2))
        assert game.frogs[0].out
        assert (game.turn, game.phase) == (1, Phase.ROLL)
        assert game.flies == (0, 2, 3)

    def test_a_backfired_dunk_gives_back_the_flies_just_taken(self):
        game = position("d r3", Frog(at=1, lives=2, flies=Catch.of(1)), Frog(at=2))
        game = played(game, Roll(1), Hop(2))
        assert game.frog == Frog(at=2, lives=1, flies=Catch.of(1, 2, 2, 2))
        game = played(game, Dunk(), Roll(1))
        assert game.frogs == (Frog(at=2, lives=0), Frog(at=2))
        assert game.flies == (0, 1, 3)

    def test_a_dunk_with_stealing_costs_each_victim_a_life_and_a_fly(self):
        victims = Frog(at=1, flies=Catch.of(3, 4)), Frog(at=1, flies=Catch.of(5))
        game = position("g g d d d g g", Frog(), *victims, stealing=True)
        game = played(game, Roll(1), Hop(1), Dunk(), Roll(4))
        assert [(frog.lives, frog.flies) for frog in game.frogs] == [
            (5, Catch.of(4, 5)),
            (4, Catch.of(3)),
            (4, Catch()),
        ]
        assert game.choices == [Hop(HOME), Hop(2), Hop(3), Hop(4), Hop(5), Stay()]

    def test_no_dunk_is_offered_on_dark_green(self):
        game = played(position("d", Frog(), Frog(at=1)), Roll(1), Hop(1))
        assert (game.turn, game.phase) == (1, Phase.ROLL)

    def test_a_frog_that_is_out_cannot_win(self):
        game = position("g r", Frog(at=1, lives=1, flies=Catch().plus(1, 9)), home_with(6))
        assert played(game, Roll(1), Hop(2)).winners == (1,)


def home_with(flies):
    return Frog(finished=True, flies=Catch().plus(1, flies))


def test_only_the_very_first_roll_may_be_rolled_again():
    game = played(Game.start(pond("g g"), 2), Roll(1))
    assert game.choices == [Hop(1), RollAgain()]
    assert played(game, RollAgain(), Roll(1)).choices == [Hop(1)]
    assert played(game, Hop(1), Roll(1)).choices == [Hop(1)]


def test_a_hop_goes_any_way_along_forks_but_not_back_to_where_it_began():
    ring = pond("g g g g g g", ("6", "1"))
    assert ring.within(2, 2) == [HOME, 1, 3, 4, 6]
    assert ring.route(3, 5) == [3, 4, 5]
    assert ring.route(HOME, 5) == [HOME, 1, 6, 5]


@pytest.mark.parametrize(
    ("pads", "flips", "lives"),
    [("r g2", [], 5), ("r d2", [], 5), ("g r2", [], 4), ("g y2", [False], 5), ("g y2", [True], 4)],
)
def test_only_the_pad_landed_on_takes_effect(pads, flips, lives):
    game = played(position(pads, Frog(), Frog()), Roll(2), Hop(2), *map(Flip, flips))
    assert game.frogs[0] == Frog(at=2, lives=lives, flies=Catch.of(2, 2))


@pytest.mark.parametrize(
    ("roll", "lives", "turn"),
    [
        (1, [4, 5], 1),
        (2, [5, 4], 0),
        (3, [5, 5], 1),
        (4, [5, 4], 0),
        (5, [5, 5], 1),
        (6, [5, 4], 0),
    ],
)
def test_each_roll_of_a_dunk(roll, lives, turn):
    game = position("g", Frog(), Frog(at=1, flies=Catch.of(1)))
    game = played(game, Roll(1), Hop(1), Dunk(), Roll(roll))
    assert ([frog.lives for frog in game.frogs], game.turn) == (lives, turn)
    assert game.frogs[1].flies == Catch.of(1)


def test_the_hop_after_a_dunk_is_a_landing_like_any_other():
    game = position("g r1", Frog(), Frog(at=1), Frog(at=2))
    game = played(game, Roll(1), Hop(1), Dunk(), Roll(2), Hop(2))
    assert (game.frog, game.phase) == (Frog(at=2, lives=4, flies=Catch.of(2)), Phase.DUNK)


def test_the_theft_comes_first_and_flies_sent_back_need_a_new_landing():
    game = position("g g", Frog(), Frog(at=1, lives=1, flies=Catch.of(1, 1, 2)), stealing=True)
    game = played(game, Roll(1), Hop(1), Dunk(), Roll(2), Stay())
    assert (game.frog.flies, game.flies) == (Catch.of(2), (0, 2, 0))
    assert played(game, Roll(1), Hop(2), Roll(1), Hop(1)).frog.flies == Catch.of(2, 1, 1)


def test_nobody_is_dunked_at_home():
    game = played(position("g", Frog(at=1), Frog()), Roll(1), Hop(HOME))
    assert game.frogs[0].finished
    assert (game.turn, game.phase) == (1, Phase.ROLL)


def test_a_tie_is_shared_and_nobody_wins_when_all_are_out():
    tie = position("g", Frog(at=1, flies=Catch.of(1, 1)), home_with(2), home_with(1))
    assert played(tie, Roll(1), Hop(HOME)).winners == (0, 1)
    end = played(position("r", Frog(lives=1), Frog(lives=0)), Roll(1), Hop(1))
    assert (end.over, end.winners) == (True, ())


def test_night_falls_after_the_last_round_on_frogs_that_are_not_home():
    game = position("g g9", Frog(at=1), Frog(at=1), rounds=1)
    game = played(game, Roll(1), Hop(2), Roll(1))
    assert not game.over
    assert played(game, Hop(HOME)).winners == (1,)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([Hop(1)], "Roll the die first"),
        ([Roll(7)], "1 to 6"),
        ([Roll(1), Hop(2)], "within reach"),
        ([Roll(1), Hop(99)], "within reach"),
        ([Roll(1), Stay()], "within reach"),
        ([Roll(1), Hop(1), Roll(3)], "Flip the coin"),
    ],
)
def test_an_illegal_move_is_refused_in_words(moves, cause):
    with pytest.raises(LootlensError, match=cause):
        played(position("y g", Frog(), Frog()), *moves)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_end_conserve_flies_and_leave_finished_frogs_alone(seed):
    random = Random(seed)
    rules = HouseRules(stealing=seed % 2 == 0, rounds=random.choice([5, 50]))
    start = Game.start(forked_pond(seed), 2 + seed % 5, rules)
    bots = [random.choice([any_choice, greedy]) for _ in start.frogs]
    for before, after in pairwise(play(start, bots, random, random)):
        carried = sum((frog.flies.by_pad() for frog in after.frogs), Counter())
        assert tuple(n + carried[pad] for pad, n in enumerate(after.flies)) == start.flies
        assert before.frog.racing
        for was, now in zip(before.frogs, after.frogs, strict=True):
            assert was.racing or was == now
            assert was.lives >= now.lives >= 0
    assert after.over
    assert after.round == rules.rounds or not any(frog.racing for frog in after.frogs)


def test_the_story_of_a_fatal_dunk():
    game = position(
        "y2 g", Frog(), Frog(at=1, lives=1, flies=Catch.of(2, 2, 2)), stealing=True, rounds=1
    )
    lines = []
    for move in (Roll(1), Hop(1), Flip(tails=True), Dunk(), Roll(6), Stay()):
        lines.append(str(tell(game, move, ["Ada", "100%"])))
        game = played(game, move)
    assert lines == [
        "Ada rolled a 1.",
        "Ada hopped to pad 1 (yellow).",
        "Tails! Ada lost a life. Ada caught 2 flies.",
        "Ada tried a dunk.",
        "A 6: splash! 100% lost their last life and is out. Ada stole 1 fly."
        " 2 flies went back to their pads.",
        "Ada stayed put. Night has fallen.",
    ]
