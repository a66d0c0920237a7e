"""How to prop a camera better. A photo's warnings say to take it again, which is no help here."""

from scoring.cubes import Table
from scoring.dungeon_drop.watching.stashes import beyond_the_pillars, heaps
from scoring.text import Text, ntext, text

_BY_FLAW = {
    "too_steep": text("The view is too slanted. Raise the camera, and point it down."),
    "too_far": text("The cubes are tiny. Bring the camera closer."),
    "too_dark": text("The table is dark. Turn on a lamp."),
    "blurred": text("The picture is blurred. Wipe the lens, or move the camera a little farther."),
    "glare": text("A lamp glares off the table. Move the lamp or the camera."),
}


def aiming_advice(table: Table) -> tuple[Text, ...]:
    advice = [_BY_FLAW[flaw.code] for flaw in table.flaws if flaw.code in _BY_FLAW]
    if not table.cubes:
        advice.append(text("No cubes are in view yet."))
    if cut := _cut_off(table):
        advice.append(
            ntext(
                "%(num)d cube is cut off by the edge of the picture. Move the camera back.",
                "%(num)d cubes are cut off by the edge of the picture. Move the camera back.",
                cut,
            )
        )
    return tuple(advice)


def _cut_off(table: Table) -> int:
    """A stash may lie half out of view."""
    cubes = dict(enumerate(table.cubes))
    cut = {at for at, cube in cubes.items() if cube.cut}
    outside = heaps(cubes, beyond_the_pillars(cubes, set())) if cut else []
    return len(cut.difference(*(heap for heap in outside if len(heap) > 1)))
