import pytest

from calibration.lineup import ORDER
from calibration.verdict import Trial, judge
from scoring.cubes import Table
from tests.support.features import called, seen, standard, taught
from tests.support.tables import cube
from vision.stages.quality import TOO_DARK


def row(*kinds):
    return tuple(cube(kind, 100 * at, 0) for at, kind in enumerate(kinds))


def box_read_as(**changes):
    after = row(*(changes.get(kind, kind) for kind in ORDER))
    return Trial(row(*ORDER), Table(row(*ORDER)), Table(after))


NAMED = row("key", "potion", "gold", "troll")
ALL_BUT_DRAGON = taught(*((kind, standard(kind)) for kind in ORDER[:-1]))


def verdict_on(*before):
    return judge([Trial(NAMED, Table(row(*before)), Table(NAMED))], ALL_BUT_DRAGON, box_read_as())


def test_a_lesson_that_took_says_what_it_overruled():
    verdict = verdict_on("potion", "unknown", "gold")
    assert (verdict.named, verdict.right_before, verdict.right_after) == (4, 1, 4)
    assert not verdict.warnings
    assert list(map(str, verdict.remarks))[1:] == [
        "Check that you meant these: key (was read as potion).",
        "Not taught, so they keep their standard look: dragon.",
    ]


@pytest.mark.parametrize(
    ("before", "swapped"),
    [
        (("potion", "key", "gold", "key"), ["key", "potion"]),
        (("potion", "gold", "key", "troll"), ["key", "potion", "gold"]),
        (("potion", "gold", "troll", "dragon"), []),
    ],
)
def test_kinds_that_trade_looks_are_called_swapped(before, swapped):
    verdict = verdict_on(*before)
    assert [kind for kind, _ in verdict.swapped] == swapped
    assert [warning.code for warning in verdict.warnings] == ["swapped"] * bool(swapped)


def test_no_standard_look_is_promised_that_a_sample_takes_or_the_reader_loses():
    namer = taught(("key", seen(20, called("goblin"))))
    trial = Trial(NAMED, Table(NAMED), Table(NAMED))
    verdict = judge([trial], namer, box_read_as(dragon="key"))
    assert verdict.mixes_up
    assert "goblin as key, dragon as key" in str(verdict.warnings[0].message)
    assert str(list(verdict.remarks)[-1]).endswith("shield, troll.")


def test_every_trouble_is_told_with_what_would_help():
    table = Table(row("key", "key", "gold"), flaws=(TOO_DARK,))
    namer = taught(("key", standard("key")), ("potion", standard("key")))
    verdict = judge([Trial(NAMED, table, table)] * 2, namer, box_read_as())
    alike, misread, dark = verdict.warnings
    assert "key and potion" in str(alike.message)
    assert "brighter light" in str(alike.message)
    assert "2 potions, 2 trolls" in str(misread.message)
    assert (dark, verdict.right_after) == (TOO_DARK, 4)
