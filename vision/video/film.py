"""A video file to the frames that are worth a look."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from scoring.text import LootlensError, text
from vision.photo import Photo, Pixels
from vision.photo.decode import LONG_SIDE
from vision.video.pictures import shrunk
from vision.video.watcher import Frame

INTERVAL = 0.1  # seconds between the frames that are looked at
HEAD = 1024  # bytes that tell what a file is
_SLACK = 1.0  # seconds by which a whole film may fall short of its stated length, as sound runs on

# FFmpeg would also open text, and playlists that name other files and addresses.
_FILM = re.compile(
    rb".{4}(ftyp|moov|mdat|wide|free)|\x1a\x45\xdf\xa3|RIFF.{4}AVI |\0\0\x01[\xb3\xba]|FLV\x01"
    rb"|OggS|YUV4MPEG2|\x30\x26\xb2\x75|(G.{187}){3}|(.{4}G.{187}){3}",
    re.DOTALL,
)
_PHOTO = re.compile(
    rb"\xff\xd8|\x89PNG|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|GIF8|BM|.{4}ftyp(hei|mif1|avif)", re.DOTALL
)
_DAMAGED = text("This video is cut off or damaged. Copy or send it again.")

# FFmpeg's own complaints mean nothing to a player, and ours name the cause.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def frames(path: Path, head: bytes) -> Iterator[Frame]:
    """The frames of the file that starts with `head`, upright and about `INTERVAL` apart.

    A film that is cut off gives what there is of it before it raises.
    """
    _check_is_film(head)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    film = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        film.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        count, rate = film.get(cv2.CAP_PROP_FRAME_COUNT), film.get(cv2.CAP_PROP_FPS)
        grabbed, time, due = 0, 0.0, 0.0
        while film.grab():
            grabbed, time = grabbed + 1, max(time, film.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            if time >= due:
                due = time + 0.95 * INTERVAL
                yield _frame(time, film)
    finally:
        film.release()
    if not grabbed:
        raise LootlensError(_DAMAGED)
    if grabbed < count and rate > 0 and time < count / rate - _SLACK:
        raise LootlensError(
            text(
                "This video is cut off after %(seen).1f of its %(length).1f seconds. Copy or send"
                " it again.",
                seen=time,
                length=count / rate,
            )
        )


def _frame(time: float, film: cv2.VideoCapture) -> Frame:
    decoded, bgr = film.retrieve()
    if not decoded:
        raise LootlensError(_DAMAGED)
    pixels: Pixels = np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB, bgr), np.uint8)
    height, width = pixels.shape[:2]
    if (factor := max(width, height) // LONG_SIDE) > 1:
        pixels = shrunk(pixels, max(width, height) // factor)
    return Frame(time, pixels, Photo(pixels, width, height))


def _check_is_film(head: bytes) -> None:
    if not head:
        raise LootlensError(text("The file is empty. Copy or send the video again."))
    if _PHOTO.match(head):
        raise LootlensError(text("This is a photo, not a video. Read it with “lootlens scan”."))
    if not _FILM.match(head):
        raise LootlensError(
            text("This is not a video that can be read. Choose an MP4, MOV, WebM, MKV or AVI file.")
        )
