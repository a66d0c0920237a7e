"""Where games and profiles are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`LOOTLENS_HOME`, or this system's usual place for an application's data."""
    chosen = os.environ.get("LOOTLENS_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("lootlens", appauthor=False)
