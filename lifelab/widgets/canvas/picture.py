"""A frame as a PNG, for a saved notebook. Pillow would do it, but has no wheel for the browser."""

import struct
import zlib

import numpy as np

from lifelab.game.view.shapes import Frame, Rects

GAP = 16  # white pixels between frames


def pixels_of(frame: Frame, width: int, height: int) -> np.ndarray:
    """Rows of (red, green, blue). Texts are left out."""
    pixels = np.zeros((height, width, 3), np.uint8)
    for colour, *box in (part for part in frame if isinstance(part, Rects)):
        x, y, across, down = np.broadcast_arrays(*map(np.atleast_1d, box))
        sides = np.clip([y, y + down, x, x + across], 0, max(width, height)).astype(int).T.tolist()
        colours = np.broadcast_to(np.asarray(colour, np.uint8), (len(sides), 3))
        for (top, bottom, left, right), each in zip(sides, colours, strict=True):
            pixels[top:bottom, left:right] = each
    return pixels


def png_of(pictures: list[np.ndarray]) -> bytes:
    """Pictures of one height, side by side."""
    spaced = [np.pad(each, [(0, 0), (GAP, 0), (0, 0)], constant_values=255) for each in pictures]
    pixels = np.hstack(spaced)[:, GAP:]
    height, width, _channels = pixels.shape
    lines = np.pad(pixels.reshape(height, -1), [(0, 0), (1, 0)])  # each begins with "no filter"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        [
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),  # 8-bit RGB
            _chunk(b"IDAT", zlib.compress(lines.tobytes())),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
