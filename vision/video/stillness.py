"""Judges from small frames whether anything on the table is moving."""

import cv2
import numpy as np

from vision.photo import Pixels
from vision.video.pictures import Mask, logs, shrunk, strongest

SIDE = 400  # pixels along a small frame; the smallest cube that can be read has three
_LIGHT = 15  # pixels; shading broader than this is light and shadow, and may change freely
# What counts as a change, in log brightness: less than a glass cube's outline, and in dim light
# so many times the sensor's median noise.
_CONTRAST, _NOISES = (0.07, 0.2), 6
# So much of an edge's contrast may come or go near it, as a shadow passes or the picture sways.
_FADING, _NEAR = 0.25, np.ones((7, 7), np.uint8)
_INSIDE = np.s_[3:-3, 3:-3]  # a camera's stabiliser fills the rim with whatever it has
_LEAST_MOVED = 3  # pixels
_SHAKE = np.ones((3, 3), np.uint8)  # a propped phone trembles by up to a pixel


class Glimpse:
    """A frame of any size, made small and with its lighting taken off."""

    def __init__(self, frame: Pixels) -> None:
        picture = logs(shrunk(frame, SIDE), 0.6)
        self.shape = picture.shape[:2]
        self._detail = cv2.subtract(picture, cv2.blur(picture, (_LIGHT, _LIGHT)))
        self._least, self._most = cv2.erode(self._detail, _SHAKE), cv2.dilate(self._detail, _SHAKE)
        self._edges = cv2.dilate(strongest(self._most - self._least), _NEAR)

    def differs_from(self, other: "Glimpse") -> Mask:
        noise = float(np.median(np.abs(self._detail[::8, ::8] - other._detail[::8, ::8])))
        # Both ways, or a speck could vanish within its own bounds.
        excess = strongest(cv2.max(self._beyond(other), other._beyond(self)))
        excess -= _FADING * cv2.min(self._edges, other._edges)
        changed = np.zeros(self.shape, bool)
        changed[_INSIDE] = excess[_INSIDE] > np.clip(_NOISES * noise, *_CONTRAST)
        return changed

    def _beyond(self, other: "Glimpse") -> cv2.typing.MatLike:
        return cv2.max(self._detail - other._most, other._least - self._detail)


class Stillness:
    """Compares each frame with the first of its still spell, so that slow motion adds up."""

    def __init__(self) -> None:
        self.since = 0.0
        self._first: Glimpse | None = None

    def moved(self, time: float, frame: Glimpse, within: Mask | None = None) -> bool:
        """Whether this frame ends the spell and starts another. Only pixels `within` count."""
        if self._first and self._first.shape == frame.shape:
            changed = frame.differs_from(self._first)
            if np.count_nonzero(changed if within is None else changed & within) < _LEAST_MOVED:
                return False
        self.since, self._first = time, frame
        return True
