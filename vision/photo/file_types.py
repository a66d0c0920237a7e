"""What a file is that will not open as a photo, and what to do about it."""

import re

from scoring.text import Text, text

DAMAGED = text("This photo is cut off or damaged. Copy or send it again, or take a new one.")
RAW = text("This is a camera's RAW file. Export it as a JPEG, or take the photo without RAW.")

# The first signature to match names the file.
_SIGNATURES = (
    (
        rb"(\xef\xbb\xbf|\xff\xfe)?[\s\0]*+\Z",  # Notepad saves a byte-order mark before nothing.
        text("The file is empty. Take or choose the photo again."),
    ),
    (rb".{4}ftypcrx |FUJIFILM|IIRO|IIU\0", RAW),
    (
        rb"\xff\xd8|\x89PNG|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|GIF8|.{4}ftyp(hei|hev|m[is]f1|avi)",
        DAMAGED,
    ),
    (
        rb".{4}(ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3|RIFF.{4}AVI |\0\0\x01[\xb3\xba]|FLV\x01",
        text("This is a video. Take a still photo of the table instead."),
    ),
    (rb"%PDF", text("This is a PDF document. Choose the photo itself.")),
    (rb"PK\x03\x04|\x1f\x8b", text("This is an archive. Unpack it and choose the photo inside.")),
    (
        rb"(\xef\xbb\xbf)?\s*+<[!?a-zA-Z]",
        text("This is a web page or a drawing, not a photo. Save the photo itself and choose it."),
    ),
)
_NOT_A_PHOTO = text(
    "This is not an image that can be read. Choose a JPEG, HEIC, AVIF, WebP, TIFF or PNG photo."
)


def why_unreadable(data: bytes) -> Text:
    """Why these bytes gave no photo, going by how they start."""
    return next(
        (cause for start, cause in _SIGNATURES if re.match(start, data, re.DOTALL)),
        _NOT_A_PHOTO,
    )
