import pytest

from scoring.cubes import Kind, Table
from scoring.dungeon_drop.game.recount import Difference, difference, likely_owners, recounted
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.stashes import group_stashes, heap_notices, pillar_notices
from tests.support.dungeon_games import pieces
from tests.support.tables import cube

TROLL = Wound(Kind.TROLL, 2)


def row(*places, edge=32):
    return Table(tuple(cube("gold", place * edge, 100, edge=edge) for place in places))


@pytest.mark.parametrize("edge", [20, 300])
@pytest.mark.parametrize(
    ("places", "count", "stashes"),
    [
        ((), None, []),
        ((5,), 3, [(0,)]),
        ((1, 2, 4, 7), None, [(0, 1, 2, 3)]),
        ((1, 2, 3, 8, 9), None, [(0, 1, 2, 3, 4)]),
        ((1, 2, 3, 8, 9, 10), None, [(0, 1, 2), (3, 4, 5)]),
        ((20, 1, 21, 2, 11), None, [(1, 3), (4,), (0, 2)]),
        ((20, 1, 21, 2, 10), 1, [(0, 1, 2, 3, 4)]),
        ((1, 2, 4, 7), 2, [(0, 1, 2), (3,)]),
    ],
)
def test_cubes_that_lie_together_are_one_stash(places, count, stashes, edge):
    assert group_stashes(row(*places, edge=edge), count=count) == stashes


def test_a_dismissed_cube_or_a_pillar_joins_no_stashes():
    table = Table((*row(1, 6, 11).cubes, cube("pillar", 192, 140)))
    assert group_stashes(table, left_out={1}) == [(0,), (2,)]


def test_a_heap_must_be_spread_out_but_cubes_may_touch():
    assert heap_notices(row(1, 2, 2.9)) == ()
    (notice,) = heap_notices(row(1, 2, 2.3))
    assert (notice.code, notice.cubes) == ("heap", (1, 2))
    assert heap_notices(row(1, 2, 2.3), left_out={2}) == ()


def test_a_pillar_is_not_left_out_of_a_stash_in_silence():
    table = Table((*row(1, 2).cubes, cube("pillar", 96, 100)))
    (notice,) = pillar_notices(table)
    assert notice.cubes == (2,)
    assert pillar_notices(table, left_out={2}) == pillar_notices(row(1, 2)) == ()


@pytest.mark.parametrize(
    ("seen", "extra", "missing"),
    [
        ("gold:large red_gem", "", ""),
        ("gold red_gem troll", "", ""),
        ("gold red_gem goblin", "goblin", "troll"),
        ("gold gold red_gem:large", "gold red_gem:large", "red_gem"),
    ],
)
def test_a_photo_is_compared_with_the_record(seen, extra, missing):
    hero = Hero(stash=pieces("gold red_gem"), wounds=(TROLL,))
    assert difference(hero, pieces(seen)) == Difference(pieces(extra), pieces(missing))
    assert not difference(recounted(hero, pieces(seen)), pieces(seen))


def test_a_recount_never_takes_the_last_heart():
    hero = recounted(Hero(wounds=(TROLL,), beside=(Kind.TROLL,)), pieces("troll goblin dragon"))
    assert (hero.wounds, hero.beside) == ((TROLL, Wound(Kind.GOBLIN, 1)), (Kind.DRAGON,))


def test_each_stash_goes_to_the_most_like_hero():
    heroes = [Hero(stash=pieces("key key")), Hero(), Hero(stash=pieces("gold gold gold"))]
    stashes = [pieces("gold gold"), pieces("key key chest")]
    assert likely_owners(stashes, heroes) == [2, 0]
    assert likely_owners(stashes, heroes[:1]) == [None, 0]
