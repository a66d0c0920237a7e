import pytest

from tests.support.tables import cube
from webui.dungeon.sketch import Sketch

PHOTO = Sketch("photo.jpg", 1000, 800, None)


@pytest.mark.parametrize(
    ("x", "y", "align"),
    [(500, 400, "xMidYMid"), (20, 20, "xMinYMin"), (980, 400, "xMaxYMid"), (500, 780, "xMidYMax")],
)
def test_a_close_up_shows_its_cube_and_nothing_beyond_the_photo(x, y, align):
    frame = PHOTO.round_call(cube("gold", x, y))
    left, top, width, height = frame.box
    assert 0 <= left <= x - 16 < x + 16 <= left + width <= 1000
    assert 0 <= top <= y - 16 < y + 16 <= top + height <= 800
    assert frame.align == align
