from io import BytesIO

import numpy as np
import pytest

from tests.support.films import jpeg

FRAME = jpeg(np.zeros((30, 40, 3), np.uint8))


def send(client, path="/watch/camera", small=FRAME, **fields):
    form = {"camera": "tab", "time": "1.5", "small": (BytesIO(small), "frame")}
    return client.post(path, data=form | fields)


def test_a_camera_is_on_from_its_first_frame_until_it_is_stopped(client):
    assert client.get("/watch/camera").json["activity"] == "off"
    assert send(client).json["activity"] == "moving"
    assert "already the camera" in send(client, camera="another").json["error"]
    assert client.delete("/watch/camera", json={"camera": "tab"}).json["activity"] == "off"


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"small": FRAME[:200]}, 400, "cut off or damaged"),
        ({"time": "nan"}, 400, "time"),
        ({"path": "/watch/0123456789ab/camera"}, 404, "game"),
    ],
)
def test_a_bad_frame_is_refused_with_its_cause(client, sent, status, cause):
    answer = send(client, **sent)

    assert answer.status_code == status
    assert cause in answer.json["error"]
    assert client.get("/watch/camera").json["activity"] == "off"


def test_a_frame_one_pixel_high_is_looked_at_like_any_other(client):
    thread = jpeg(np.zeros((1, 900, 3), np.uint8))
    answers = [send(client, small=thread, time=time).status_code for time in ("0", "1")]

    assert answers == [200, 200]
