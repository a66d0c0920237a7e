"""Small image files, saved in the ways that cameras and editors save them."""

import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageCms

# Display P3's primaries, adapted to D50 as ICC profiles state them.
P3_COLORANTS = {
    b"rXYZ": (0.5151, 0.2412, -0.0011),
    b"gXYZ": (0.2920, 0.6922, 0.0419),
    b"bXYZ": (0.1571, 0.0666, 0.7841),
}


def saved(image, file_format, **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def display_p3_profile():
    """LittleCMS's sRGB profile, which has the same tone curve, with P3's primaries put in."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in P3_COLORANTS.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


def in_display_p3(image):
    p3 = ImageCms.ImageCmsProfile(io.BytesIO(display_p3_profile()))
    return ImageCms.profileToProfile(image, ImageCms.createProfile("sRGB"), p3)


def patches(width=96, height=64):
    """Six strong colours, laid out so that no turn or flip looks the same."""
    colours = [
        [(200, 40, 50), (40, 170, 60), (40, 60, 200)],
        [(230, 140, 30), (30,) * 3, (220,) * 3],
    ]
    image = Image.fromarray(np.array(colours, np.uint8))
    return image.resize((width, height), Image.Resampling.NEAREST)


def png_claiming(width, height):
    """A few dozen bytes whose header promises this many pixels."""
    data = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    struct.pack_into(">II", data, 16, width, height)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)
