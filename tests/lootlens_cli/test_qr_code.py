import re

import cv2
import numpy as np
import pytest

from lootlens_cli.qr_code import drawn_qr_code

LINK = "http://192.168.1.20:8765/?token=Zm9yIHRoZSBmYW1pbHkncw"
INK = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1), "#": (1, 1)}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "cp932", "ascii"])
def test_a_camera_reads_it_in_any_encoding_and_on_any_background(encoding):
    printed = drawn_qr_code(LINK, encoding).encode(encoding).decode(encoding)
    black_on_white = re.escape("\x1b[38;5;16m\x1b[48;5;231m") + "(.*)" + re.escape("\x1b[0m")
    lines = [re.fullmatch(black_on_white, line)[1] for line in printed.splitlines()]
    ink = [[INK[mark][half] for mark in line] for line in lines for half in (0, 1)]
    screen = np.kron(255 - 255 * np.array(ink), np.ones((6, 6))).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(screen)[0] == LINK
