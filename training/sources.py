"""Fetches openly licensed pictures and fonts from Debian's packages. None is ever shipped."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from tqdm import tqdm

from training.library import Shelf


@dataclass(frozen=True)
class Source:
    package: str
    files: str  # a pattern that their paths end with
    shelf: Shelf


SOURCES = (
    Source("opencv-doc", r"\.jpg|examples/data/\w+\.png", Shelf.PHOTOS),
    Source("mate-backgrounds", r"nature/\w+\.jpg", Shelf.PHOTOS),
    Source("lomiri-wallpapers-16.04", r"\.jpg", Shelf.PHOTOS),
    # Names such as `_nm` mark maps of relief and glow, which show nothing real.
    Source("ufoai-textures", r"(?<!_[gnrs]m)\.(jpg|png)", Shelf.TEXTURES),
    Source("tuxpaint-stamps-default", r"\.png", Shelf.OBJECTS),
    Source("openclipart-png", r"games/cards/\w+/\w+\.png", Shelf.CARDS),
    Source("openclipart-png", r"png/(?!computer|recreation/games/cards).*\.png", Shelf.ART),
    Source("oxygen-icon-theme", r"128x128/.*\.png", Shelf.ART),
    Source("fonts-noto-color-emoji", r"\.ttf", Shelf.ART),
    Source("fonts-font-awesome", r"\.ttf", Shelf.SYMBOLS),
    Source("fonts-dejavu-core", r"\.ttf", Shelf.FONTS),
    Source("fonts-liberation2", r"\.ttf", Shelf.FONTS),
    Source("fonts-league-spartan", r"\.[ot]tf", Shelf.FONTS),
    Source("fonts-cabinsketch", r"\.ttf", Shelf.FONTS),
    Source("fonts-ebgaramond", r"12-\w+\.otf", Shelf.FONTS),
)
_SHOWS_CUBES = re.compile(r"dice|cube|block|rubik", re.IGNORECASE)
_EMOJI = range(0x1F300, 0x1F6C6)
_DIE_EMOJI, _EMOJI_SIZE = 0x1F3B2, 109  # the font has this one size
_SYMBOLS = range(0xF000, 0xF2E1)
SMALLEST, LARGEST = 64, 6000  # pixels a side, of a file worth opening


def fetch(folder: Path) -> None:
    """Fill `folder` with a shelf of each kind, unless that has been done."""
    if folder.exists():
        return
    unfinished, packages = folder.with_suffix(".part"), folder.with_name("packages")
    for source in tqdm(SOURCES, "pictures"):
        shelf = unfinished / source.shelf
        shelf.mkdir(parents=True, exist_ok=True)
        for number, file in enumerate(_files(source, packages)):
            _shelve(file, source.shelf, shelf / f"{source.package}-{number:04}".replace(".", ""))
    unfinished.replace(folder)
    shutil.rmtree(packages)


def _files(source: Source, packages: Path) -> list[Path]:
    root = packages / source.package
    if not root.exists():
        packages.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", source.package], cwd=packages, check=True)
        [archive] = packages.glob(f"{source.package}_*.deb")
        unfinished = packages / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        subprocess.run(["dpkg-deb", "--extract", archive, unfinished], check=True)
        for bundle in unfinished.rglob("*.pk3"):
            shutil.unpack_archive(bundle, unfinished, "zip")
        unfinished.replace(root)
    return [
        file
        for file in sorted(root.rglob("*"))
        if re.search(f"({source.files})$", file.relative_to(root).as_posix())
        and not (file.is_symlink() or _SHOWS_CUBES.search(file.name))
    ]


def _shelve(file: Path, shelf: Shelf, stem: Path) -> None:
    if shelf is Shelf.FONTS:
        shutil.copyfile(file, stem.with_suffix(file.suffix))
        return
    side = 800 if shelf is Shelf.PHOTOS else 384 if shelf is Shelf.TEXTURES else 256
    for number, picture in enumerate(_pictures(file, shelf)):
        picture.thumbnail((side, side), Image.Resampling.BILINEAR)
        np.save(f"{stem}-{number:03}.npy", np.asarray(picture))


def _pictures(file: Path, shelf: Shelf) -> Iterator[Image.Image]:
    """What a picture file shows, or each glyph of a font, as RGBA."""
    if file.suffix == ".ttf":
        font = ImageFont.truetype(file, _EMOJI_SIZE)
        for code in _SYMBOLS if shelf is Shelf.SYMBOLS else _EMOJI:
            glyph = Image.new("RGBA", (160, 160))
            ImageDraw.Draw(glyph).text((8, 8), chr(code), "white", font, embedded_color=True)
            if (box := glyph.getbbox()) and code != _DIE_EMOJI:
                yield glyph.crop(box)
        return
    Image.MAX_IMAGE_PIXELS = None  # some clip art is vast, and is passed over unread
    with Image.open(file) as picture:
        if min(picture.size) >= SMALLEST and max(picture.size) <= LARGEST:
            yield picture.convert("RGBA")
