"""Writes PNG files."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path


def encode_png(rows: Sequence[Sequence[Sequence[int]]]) -> bytes:
    """Rows of pixels, from the top. A pixel is red, green, blue and alpha, from 0 to 255."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    data = b"".join(b"\0" + b"".join(bytes(pixel) for pixel in row) for row in rows)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data, 9))
    return b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b"")


def write_png(path: Path, rows: Sequence[Sequence[Sequence[int]]]) -> None:
    path.write_bytes(encode_png(rows))
