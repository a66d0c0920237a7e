"""A QR code for the terminal, dark on white whatever the terminal's own colours."""

from itertools import zip_longest

import click
import segno

BLACK, WHITE = 16, 231  # of the 256 colours; themes change only the first sixteen
BORDER = 2
_HALVES = " ▄▀█"  # by whether the upper and the lower module are dark


def drawn_qr_code(link: str, encoding: str) -> str:
    """Two rows to a line if `encoding` has half blocks, or else in ASCII."""
    rows = list(segno.make(link, micro=False).matrix_iter(border=BORDER))
    if _HALVES.encode(encoding, "replace").decode(encoding) == _HALVES:
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = [
            "".join(_HALVES[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
            for pair in pairs
        ]
    else:
        lines = ["".join("##" if dark else "  " for dark in row) for row in rows]
    return "\n".join(click.style(line, fg=BLACK, bg=WHITE) for line in lines)
