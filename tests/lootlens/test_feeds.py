from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from lootlens.watching.feeds import SILENCE, Activity, Feed, SecondCameraError
from lootlens.watching.registry import MOST_WATCHED, Feeds
from scoring.cubes import Table
from scoring.text import LootlensError
from vision.photo import Photo
from vision.video.watcher import Frame

PIXELS = np.zeros((30, 40, 3), np.uint8)


class EmptyTable:
    def __init__(self):
        self.reading, self.may_finish, self.rests = Event(), Event(), 0

    def read(self, photo, known):
        self.reading.set()
        self.may_finish.wait()
        return Table(())

    def newest(self):
        return None

    def see(self, photo, reading, sight):
        self.rests += 1

    def announce(self):
        pass


def frame(time):
    return Frame(time, PIXELS, Photo(PIXELS, 40, 30))


def test_a_second_camera_is_refused_until_the_first_has_stopped():
    now = [0.0]
    feed = Feed(EmptyTable(), clock=lambda: now[0])
    feed.take("first", frame(0))
    with pytest.raises(SecondCameraError):
        feed.take("second", frame(0))
    feed.stop("second")
    now[0] += SILENCE + 1

    assert feed.status.activity is Activity.STOPPED
    assert feed.take("second", frame(0)).activity is Activity.MOVING


def test_frames_that_come_during_a_reading_are_dropped():
    table = EmptyTable()
    feed = Feed(table)
    feed.take("camera", frame(0))
    with ThreadPoolExecutor(1) as thread:
        slow = thread.submit(feed.take, "camera", frame(0.5))
        table.reading.wait()
        for time in (0.7, 0.9):
            assert feed.take("camera", frame(time)).activity is Activity.MOVING
        table.may_finish.set()

    assert (slow.result().activity, table.rests) == (Activity.AT_REST, 1)


def test_a_frame_that_fails_is_told_of_and_its_rest_is_read_again():
    table = EmptyTable()
    readings = iter([None, Table(())])
    table.read = lambda photo, known: next(readings)
    feed = Feed(table)
    _, failed, _, read = (feed.take("camera", frame(time)) for time in (0, 0.5, 1, 1.5))

    assert "Trying again" in str(failed.advice[0])
    assert read.activity is Activity.AT_REST


def test_only_a_table_without_a_camera_makes_way_for_another():
    feeds = Feeds()
    for name in range(MOST_WATCHED):
        feeds.open(str(name), EmptyTable).take("camera", frame(0))
    with pytest.raises(LootlensError, match="Stop a camera"):
        feeds.open("another", EmptyTable)
    feeds.find("1").stop("camera")
    feeds.open("another", EmptyTable)

    assert feeds.find("0")
    assert not feeds.find("1")
