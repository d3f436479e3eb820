"""Turns raw RGB frames of at most 256 colours in all into a small APNG.

Usage: animate.py WIDTH HEIGHT FPS < frames.rgb > animation.png
"""

import struct
import sys
import zlib


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = struct.pack(">I", zlib.crc32(kind + data))
    return struct.pack(">I", len(data)) + kind + data + checksum


def split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def animation(pixels: list[bytes], width: int, height: int, fps: int) -> bytes:
    palette = {color: index for index, color in enumerate(sorted(set(pixels)))}
    frames = split(bytes(palette[pixel] for pixel in pixels), width * height)
    chunks = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
        chunk(b"PLTE", b"".join(palette)),
        chunk(b"acTL", struct.pack(">II", len(frames), 0)),
    ]
    for index, frame in enumerate(frames):
        data = zlib.compress(b"".join(b"\0" + row for row in split(frame, width)), 9)
        # Controls and data share one count, in which the first frame's data has no place.
        number = max(2 * index - 1, 0)
        control = struct.pack(">5I2H2B", number, width, height, 0, 0, 1, fps, 0, 0)
        chunks.append(chunk(b"fcTL", control))
        if index == 0:
            chunks.append(chunk(b"IDAT", data))
        else:
            chunks.append(chunk(b"fdAT", struct.pack(">I", number + 1) + data))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks) + chunk(b"IEND", b"")


def main() -> None:
    width, height, fps = map(int, sys.argv[1:])
    pixels = split(sys.stdin.buffer.read(), 3)
    sys.stdout.buffer.write(animation(pixels, width, height, fps))


main()
