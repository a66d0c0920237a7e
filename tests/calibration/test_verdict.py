from calibration.lineup import ORDER
from calibration.verdict import Trial, judge
from scoring.cubes import Kind, Table
from tests.support.tables import cube
from vision.stages.quality import TOO_DARK


def row(*kinds):
    return tuple(cube(kind, 100 * at, 0) for at, kind in enumerate(kinds))


NAMED = row("key", "potion", "gold", "troll")


def test_a_lesson_that_took_says_what_it_overruled():
    before = Table(row("potion", "unknown", "gold"))
    verdict = judge([Trial(NAMED, before, Table(NAMED))], ORDER[:-1], ())
    assert (verdict.named, verdict.right_before, verdict.right_after) == (4, 1, 4)
    assert not verdict.warnings
    assert list(map(str, verdict.remarks))[1:] == [
        "Check that you meant these: key (was read as potion).",
        "Not taught, so they keep their standard look: dragon.",
    ]


def test_every_trouble_is_told_with_what_would_help():
    table = Table(row("key", "key", "gold"), flaws=(TOO_DARK,))
    verdict = judge([Trial(NAMED, table, table)] * 2, ORDER, [(Kind.KEY, Kind.POTION)])
    alike, misread, dark = verdict.warnings
    assert "key and potion" in str(alike.message)
    assert "brighter light" in str(alike.message)
    assert "2 potions, 2 trolls" in str(misread.message)
    assert (dark, verdict.right_after) == (TOO_DARK, 4)
