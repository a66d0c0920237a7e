from dataclasses import replace
from itertools import count

import cv2
import numpy as np
import pytest

from lootlens.watching.films import lines
from scoring.cubes import Table
from scoring.dungeon_drop.house_rules import Walls
from tests.support.films import EDGE, HEIGHT, PILLARS, WIDTH, arm, frames, in_room, laid
from tests.support.tables import corner_room, cube
from training.films.footage import Footage, Shadow, Shot, Take
from vision.photo import Photo
from vision.pipeline import read_table
from vision.video.aiming import aiming_advice
from vision.video.follower import PATIENCE, Follower
from vision.video.watcher import Frame, Watcher, rests

HAUL = in_room(0, "key", "goblin", "red_gem")
OTHERS = [*PILLARS, *in_room(3, "troll", "key"), *in_room(4, "goblin")]
BEFORE, LOOTED, FLICKED = range(3)


@pytest.fixture(scope="module")
def stills():
    return [laid(OTHERS + HAUL), laid(OTHERS), laid([*OTHERS, *HAUL[1:], ("key", 660, 420)])]


def plain_reading(photo, known):
    return read_table(photo, None, known)


def watched(stills, take, read=plain_reading):
    return list(lines(rests(frames(Footage(stills, take)), read), Walls.THICK))


def places(table, ids):
    """Where each of these cubes was laid."""
    laid_at = np.array([(x, y) for _, x, y in (*OTHERS, *HAUL, ("key", 660, 420))])
    gaps = [np.hypot(*(laid_at - (table.cubes[at].x, table.cubes[at].y)).T) for at in ids]
    return {tuple(laid_at[each.argmin()].tolist()) for each in gaps if each.min() < 25}


def test_a_looted_room_is_told_once_with_its_pillars_within_a_second(stills):
    take = Take(5).hold(1).reach(arm(150, 160), LOOTED, linger=1)
    rest = take.time
    first, second = watched(stills, take.hold(1))

    assert len(first.added) == len(OTHERS + HAUL)
    assert places(first.table, second.removed) == {(x, y) for _, x, y in HAUL}
    assert second.added == ()
    assert second.room.cubes == second.removed
    assert places(first.table, second.room.pillars) > {(70, 60), (290, 60)}
    assert rest <= second.time < rest + 1


def test_cubes_that_land_on_a_table_with_no_grain_or_noise_are_new(stills):
    photos = [Photo(stills[at], WIDTH, HEIGHT) for at in (LOOTED, LOOTED, BEFORE, BEFORE)]
    film = (Frame(at / 2, photo.pixels, photo) for at, photo in enumerate(photos))
    _, second = lines(rests(film, plain_reading), Walls.THICK)

    assert places(second.table, second.added) == {(x, y) for _, x, y in HAUL}


def grey_table(spots, patch=None):
    """A frame with keys at `spots` and a dark `patch`, and its reading."""
    pixels = np.full((HEIGHT, WIDTH, 3), 150, np.uint8)
    if patch:
        pixels[patch] = 70
    for x, y in spots:
        pixels[y - 13 : y + 14, x - 13 : x + 14] = (230, 120, 40)
        pixels[y - 4 : y + 5, x - 4 : x + 5] = 20
    table = Table(tuple(cube("key", x, y, edge=EDGE) for x, y in spots), WIDTH, HEIGHT)
    return Photo(pixels, WIDTH, HEIGHT), table


def followed(*shots):
    """The lines for rests a second apart, each a frame and its reading."""
    follower = Follower()
    found = (follower.follow(time, *shot) for time, shot in enumerate(shots))
    return list(lines(filter(None, found), Walls.THICK))


def test_what_lies_still_over_a_cube_does_not_hold_up_the_moves_beside_it():
    others = [(x, y) for x in (640, 720) for y in range(100, 501, 80)]
    hidden, taken, card = (300, 300), (460, 300), np.s_[200:400, 150:350]
    shots = [([*others, hidden, taken],), ([*others, taken], card), (others, card)]
    _, line = followed(*(grey_table(*shot) for shot in shots))

    assert len(line.removed) == 1
    assert len(line.table.cubes) == len(others) + 1


def test_a_drop_whose_long_shadows_run_together_is_no_hand():
    spots = [(x, y) for x in range(200, 601, 100) for y in range(180, 421, 80)]
    table = Table(tuple(cube("key", x, y, edge=EDGE) for x, y in spots), WIDTH, HEIGHT)
    bare = np.full((HEIGHT, WIDTH, 3), 150, np.uint8)
    dropped = bare.copy()
    for x, y in spots:
        dropped[y - 13 : y + 14, x : x + 100] = 60
    for x, y in spots:
        dropped[y - 13 : y + 14, x - 13 : x + 14] = (230, 120, 40)
    empty = Photo(bare, WIDTH, HEIGHT), Table((), WIDTH, HEIGHT)
    (line,) = followed(empty, (Photo(dropped, WIDTH, HEIGHT), table))

    assert len(line.added) == len(spots)


def test_a_flicked_cube_is_removed_and_added(stills):
    first, second = watched(stills, Take(5).hold(1).reach(arm(150, 160), FLICKED).hold(1))

    assert places(first.table, second.removed) == {HAUL[0][1:]}
    assert places(second.table, second.added) == {(660, 420)}
    assert second.room is None


@pytest.mark.parametrize(
    "shot",
    [
        Shot(BEFORE, arm=arm(150, 160)),
        Shot(BEFORE, arm=arm(120, -40, sleeve=(25, 25, 28))),
        Shot(BEFORE, shadow=Shadow((150, 160), 200, softness=4, kept=0.4)),
        Shot(BEFORE, gains=(1.35, 1.25, 1.1)),
        Shot(BEFORE, nudge=(24, -15, 2)),
        Shot(BEFORE, gains=(0.02, 0.02, 0.02)),
    ],
    ids=["hand", "dark sleeve", "shadow", "exposure", "nudge", "lights out"],
)
def test_what_is_no_move_is_not_told(stills, shot):
    take = Take(5).hold(0.8).hold(PATIENCE + 1, shot).hold(0.8, Shot(BEFORE))

    assert len(watched(stills, take)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("blur", "before", "lasts"), [(3, 1, 1.2), (14, 1, 1.2), (8, 0, 1.2), (8, 1, PATIENCE + 2)]
)
def test_a_camera_that_refocuses_tells_nothing(stills, blur, before, lasts):
    pictures = [stills[BEFORE], cv2.GaussianBlur(stills[BEFORE], (0, 0), blur), stills[LOOTED]]
    take = Take(5).hold(before).hold(lasts, Shot(1)).hold(1, Shot(0)).hold(1, Shot(2))
    first, second = watched(pictures, take)

    assert len(first.added) == len(OTHERS + HAUL)
    assert (len(second.removed), second.added) == (len(HAUL), ())


@pytest.mark.slow
def test_frames_of_any_size_are_followed():
    sizes = np.random.default_rng(0).integers(200, 2400, (8, 2)).tolist()
    for width, height in [(1620, 1080), (2340, 1080), *sizes]:
        pixels = np.zeros((height, width, 3), np.uint8)
        pixels[87:114, 87:114] = 200
        table = Table((cube("key", 100, 100, edge=EDGE),), width, height)

        assert len(followed(*[(Photo(pixels, width, height), table)] * 2)) == 1


def test_cubes_are_followed_through_a_nudge_and_a_change_of_light(stills):
    take = Take(5).hold(1).hold(1, Shot(LOOTED, nudge=(-18, 12, -1.5), gains=(0.8, 0.8, 0.9)))
    first, second = watched(stills, take)

    assert places(first.table, second.removed) == {(x, y) for _, x, y in HAUL}
    assert second.added == ()


def test_the_reader_is_told_of_the_cubes_that_lay_still_and_were_sure_twice(stills):
    told = []

    def read(photo, known):
        told.append(known)
        cubes = plain_reading(photo, known).cubes
        sure = (replace(each, unsure=each.kind == "troll" and len(told) == 1) for each in cubes)
        return Table(tuple(sure), photo.width, photo.height)

    take = Take(5).hold(1).reach(arm(150, 160), LOOTED).hold(1).reach(arm(400, 300)).hold(1)
    watched(stills, take, read)

    assert told[:2] == [[], []]
    assert sorted(each.kind for each in told[2]) == sorted(k for k, *_ in OTHERS if k != "troll")


@pytest.mark.parametrize("blind_at", [0, 1], ids=["at first", "later"])
def test_a_cube_that_is_overlooked_has_neither_come_nor_gone(stills, blind_at):
    readings = count()

    def read(photo, known):
        table = plain_reading(photo, known)
        return replace(table, cubes=table.cubes[:-1]) if next(readings) == blind_at else table

    take = Take(5).hold(1).reach(arm(400, 300)).hold(1).reach(arm(150, 160), LOOTED).hold(1)
    _, second = watched(stills, take, read)

    assert (len(second.removed), second.added) == (len(HAUL), ())
    assert len(second.table.cubes) == len(OTHERS)


def test_a_still_table_is_read_once(stills):
    assert len(list(rests(frames(Footage(stills, Take(5).hold(3))), lambda *_: Table(())))) == 1


def test_a_hand_that_fidgets_beside_the_dungeon_does_not_hold_it_up(stills):
    take = Take(5)
    for step in range(6):
        take.hold(0.2, Shot(BEFORE, arm=replace(arm(400 + 30 * (step % 2), 725), angle=1.57)))

    assert len(watched(stills, take)) == 1


def test_a_camera_that_sends_full_frames_only_when_asked_is_read_as_soon(stills):
    watcher, sent, seen = Watcher(lambda *_: Table(())), 0, []
    for frame in frames(Footage(stills, Take(5).reach(arm(400, 300)).hold(3))):
        full = frame.full if watcher.wants_full_frame else None
        sent += full is not None
        seen += [frame.time] if watcher.see(replace(frame, full=full)) else []

    assert seen == [pytest.approx(1.0)]
    assert sent <= 2


def test_aiming_advice_speaks_of_the_camera(stills):
    cut_off = read_table(Photo(np.ascontiguousarray(stills[0][:, 62:]), WIDTH - 62, HEIGHT))

    assert "Move the camera back" in str(aiming_advice(cut_off)[-1])
    assert aiming_advice(read_table(Photo(stills[0], WIDTH, HEIGHT))) == ()


def test_a_stash_may_be_cut_off():
    at_the_edge = cube("gold", 990, 800, cut=True)

    assert len(aiming_advice(corner_room(at_the_edge))) == 1
    assert aiming_advice(corner_room(at_the_edge, cube("key", 950, 800))) == ()
