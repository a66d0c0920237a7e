from fractions import Fraction
from random import Random

import pytest

from scoring.splash_down import simulation
from scoring.splash_down.bots import any_choice, greedy
from scoring.splash_down.game import Frog, Game, HouseRules
from scoring.splash_down.moves import Dunk, Hop, Roll, RollAgain, Stay
from scoring.splash_down.pond import HOME
from tests.support.splash import played, pond, position


def picks(bot, game):
    return {bot(game, Random(seed)) for seed in range(40)}


@pytest.mark.parametrize(
    ("pads", "frog", "roll", "spaces"),
    [
        pytest.param("d1 r3 d2 d9", Frog(), 3, {2}, id="the most flies in reach"),
        pytest.param("g g r g d1", Frog(), 3, {3}, id="else as near to flies as it can"),
        pytest.param("d2 g d2", Frog(at=2), 1, {1, 3}, id="chance breaks a tie"),
        pytest.param("g r g g", Frog(at=4), 2, {2}, id="homeward when no flies are left"),
        pytest.param("g g d9", Frog(at=2, lives=1), 2, {HOME}, id="home on its last life"),
        pytest.param("g r y g g", Frog(at=4, lives=1), 2, {5}, id="then off red and yellow"),
        pytest.param("g r y g", Frog(at=4, lives=1), 2, {2}, id="unless it has no choice"),
    ],
)
def test_greedy_hops(pads, frog, roll, spaces):
    game = played(position(pads, frog, Frog()), Roll(roll))
    assert picks(greedy, game) == set(map(Hop, spaces))


@pytest.mark.parametrize(("lives", "choice"), [(1, Stay()), (2, Dunk())])
def test_greedy_dunks_unless_on_its_last_life(lives, choice):
    game = played(position("g", Frog(lives=lives), Frog(at=1)), Roll(1), Hop(1))
    assert picks(greedy, game) == {choice}


@pytest.mark.parametrize(("roll", "choice"), [(3, RollAgain()), (4, Hop(1))])
def test_greedy_rolls_again_under_four(roll, choice):
    assert picks(greedy, played(Game.start(pond("d1"), 2), Roll(roll))) == {choice}


def test_random_picks_any_legal_choice():
    game = played(Game.start(pond("g r g"), 2), Roll(2))
    assert picks(any_choice, game) == {Hop(1), Hop(2), RollAgain()}


def test_seats_rotate():
    # The first frog to move takes the only fly, and greedy always gets home with it.
    first_wins = pond("d1")
    results = simulation.simulate(first_wins, ["greedy", "advisor"], 4, 0, HouseRules(rounds=2))
    assert list(results) == [["greedy"], ["advisor"], ["greedy"], ["advisor"]]


def test_ties_are_split_and_seats_of_one_name_add_up():
    results = [["a"], [], ["a", "a", "b"]]
    assert simulation.tally("aabc", results) == {"a": Fraction(5, 3), "b": Fraction(1, 3), "c": 0}


def test_the_interval_is_wilsons():
    assert simulation.interval(80, 100) == pytest.approx((0.7112, 0.8666), abs=1e-4)
