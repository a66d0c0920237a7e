"""The token in the joining link. It is kept, so that phones stay joined between starts."""

import re
import secrets
from pathlib import Path

from scoring.text import LootlensError, text

TOKEN_BYTES = 16
_WELL_FORMED = re.compile(r"[!-~]+")


def kept_token(home: Path) -> str:
    """The token kept in `home`. A missing or spoilt one is replaced by a new one."""
    file = home / "token"
    try:
        home.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        token = file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not _WELL_FORMED.fullmatch(token):
            token = secrets.token_urlsafe(TOKEN_BYTES)
            file.write_text(token, encoding="utf-8")
    except OSError as error:
        raise LootlensError(
            text(
                "Cannot write to %(folder)s (%(cause)s). Set LOOTLENS_HOME to another folder.",
                folder=str(home),
                cause=error.strerror,
            )
        ) from error
    return token


def checked_token(token: str) -> str:
    """A token that someone chose, if it can travel in a header."""
    if not _WELL_FORMED.fullmatch(token):
        raise LootlensError(
            text("A token needs at least one character, and no spaces or accented letters.")
        )
    return token
