import mimetypes
import tempfile
from io import BytesIO

import pytest
from flask import request

from webui import services
from webui.app import create_app


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("js/frame.js", "text/javascript"),
        ("css/theme.css", "text/css"),
        ("logo.svg", "image/svg+xml"),
    ],
)
def test_a_wrong_registry_does_not_stop_scripts_and_styles(home, monkeypatch, file, kind):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, file[file.index(".") :], "text/plain")
    assert mimetypes.guess_type(file)[0] == "text/plain"
    app = create_app(home, "token")
    with app.test_client().get(
        f"/static/{file}", headers={"Authorization": "Bearer token"}
    ) as answer:
        assert answer.mimetype == kind
    services.close(app)


def test_an_upload_needs_no_disk(app, client, monkeypatch, tmp_path):
    app.add_url_rule("/size", "size", lambda: [len(request.files["a"].read())], methods=["POST"])
    head = b'--x\r\nContent-Disposition: form-data; name="a"; filename="a.jpg"\r\n\r\n'
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    body = BytesIO(head + bytes(900_000) + b"\r\n--x--\r\n")
    answer = client.post("/size", data=body, content_type="multipart/form-data; boundary=x")
    assert answer.json == [900_000]
