"""One photo gives the same cubes however it is saved."""

import math
from pathlib import Path

import pytest
from PIL import ExifTags, Image

import lootlens
from tests.support.photo_files import in_display_p3, saved

SAMPLE = Path(__file__).parents[2] / "sample_images" / "line-up.jpg"


def sideways(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", quality=95, exif=exif)


def display_p3(image):
    wide = in_display_p3(image)
    return saved(wide, "JPEG", quality=95, icc_profile=wide.info["icc_profile"])


WAYS = {
    "sideways": sideways,
    "display p3": display_p3,
    "cmyk": lambda image: saved(image.convert("CMYK"), "JPEG", quality=95),
    "heic": lambda image: saved(image, "HEIF", quality=90, enc_params={"preset": "ultrafast"}),
    "avif": lambda image: saved(image, "AVIF", quality=90, speed=10),
    "webp": lambda image: saved(image, "WEBP", quality=95),
    "alpha": lambda image: saved(image.convert("RGBA"), "PNG"),
    "palette": lambda image: saved(image.convert("P"), "PNG"),
    "tiff": lambda image: saved(image, "TIFF"),
    "progressive": lambda image: saved(image, "JPEG", quality=95, progressive=True),
    "two frames": lambda image: saved(
        image, "MPO", quality=95, save_all=True, append_images=[image.reduce(4)]
    ),
    "enlarged": lambda image: saved(image.resize((image.width * 6, image.height * 6)), "JPEG"),
}


@pytest.fixture(scope="module")
def original():
    return lootlens.scan(SAMPLE)


@pytest.mark.parametrize("way", WAYS)
def test_the_same_cubes_are_read(way, original, tmp_path):
    path = tmp_path / "soirée jeux"
    with Image.open(SAMPLE) as image:
        path.write_bytes(WAYS[way](image))

    table = lootlens.scan(path)

    scale = table.width / original.width
    assert len(table.cubes) == len(original.cubes) >= 12
    for cube in original.cubes:
        place = (cube.x * scale, cube.y * scale)
        (same,) = (each for each in table.cubes if math.dist((each.x, each.y), place) < 4 * scale)
        assert same.kind is cube.kind or cube.unsure
