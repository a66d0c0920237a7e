import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the player's own games and profiles."""
    folder = tmp_path / "home"
    monkeypatch.setenv("LOOTLENS_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_photos():
    """Photos that other people took, which may be measured against but not shipped."""
    folder = os.environ.get("LOOTLENS_PHOTOS")
    if not folder:
        pytest.skip("set LOOTLENS_PHOTOS to the folder of real photos")
    return Path(folder)
