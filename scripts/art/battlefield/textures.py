"""The pictures on the ground and the walls, in which a texel is a pixel of the finished scene."""

from __future__ import annotations

import itertools
import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from random import Random

from png_file import write_png

from .island import MIDDLE, block_at
from .mesh import Point

CLEAR = "#00000000"
GRASS = ("#4c9440", "#64ac44", "#7cbe4a", "#a2d45a")
DIRT = ("#a87c4c", "#c89c60", "#dcb878", "#ecd49a")
STONE = ("#7c7888", "#a8a4a4", "#bcb6ae", "#cbc5b8", "#e0dac8")
ROCK = ("#63443e", "#8c6248", "#a47650", "#b98a5c", "#d2a670")
FLOWERS = ("#ffffff", "#ffe066", "#ff9cb4", "#ffffff")
ROADS = (
    ((0, 0), (0.7, -0.2), (1.1, -1), (3.2, -1), (4.2, -1.8), (6.6, -2.7)),
    ((0.6, 0), (0.5, 1.5), (-0.2, 3.6)),
)
CLEARINGS = (((-0.5, 4.0), 0.9), ((5.0, -2.0), 0.6))


class Canvas:
    """A picture that repeats in both directions."""

    def __init__(
        self, width: int, height: int, paint: Callable[[int, int], str]
    ) -> None:
        self.width, self.height = width, height
        self.rows = [[paint(x, y) for x in range(width)] for y in range(height)]

    def __getitem__(self, at: tuple[int, int]) -> str:
        return self.rows[at[1] % self.height][at[0] % self.width]

    def stamp(self, x: int, y: int, pattern: str, *colors: str) -> None:
        """A digit picks one of the colours, and a slash starts a row."""
        for down, row in enumerate(pattern.split("/")):
            for across, mark in enumerate(row):
                if mark.isdigit():
                    self.rows[(y + down) % self.height][(x + across) % self.width] = (
                        colors[int(mark)]
                    )

    def save(self, path: Path) -> None:
        write_png(
            path, [[bytes.fromhex(c[1:] + "ff")[:4] for c in row] for row in self.rows]
        )


def chance(*key: int) -> float:
    bits = zlib.crc32(struct.pack(f"<{len(key)}i", *key))
    return (bits ^ bits >> 15) * 0x2C1B3C6D % 2**32 / 2**32


def noise(x: float, y: float, seed: int) -> float:
    left, top = math.floor(x), math.floor(y)
    across, down = (t * t * (3 - 2 * t) for t in (x - left, y - top))
    rows = [
        chance(left, row, seed) * (1 - across) + chance(left + 1, row, seed) * across
        for row in (top, top + 1)
    ]
    return rows[0] * (1 - down) + rows[1] * down


def from_segment(point: Point, start: Point, end: Point) -> float:
    along, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(offset - along * min(max((offset / along).real, 0), 1))


def from_bare_earth(x: float, z: float) -> float:
    roads = [
        from_segment((x, z), a, b) - 0.33
        for road in ROADS
        for a, b in itertools.pairwise(road)
    ]
    clearings = [math.dist((x, z), center) - radius for center, radius in CLEARINGS]
    return min(roads + clearings) + 0.3 * (noise(x * 2.2, z * 2.2, 1) - 0.5)


def flagstone(x: float, z: float) -> str:
    row = math.floor(z * 2)
    along = x * 2 + row % 2 / 2
    across, down = along % 1, z * 2 % 1
    if min(across, down) < 1 / 12:
        return GRASS[0] if noise(x * 1.7, z * 1.7, 2) > 0.62 else "#949098"
    return (
        STONE[4]
        if min(across, down) < 1 / 6
        else STONE[2 + (chance(math.floor(along), row) < 0.55)]
    )


def ground() -> Canvas:
    """The whole island from above, as the camera first sees it, with every block at one height."""
    width, height = 48 * (2 * MIDDLE + 1), 24 * (2 * MIDDLE + 1)

    def place(column: float, row: float) -> Point:
        across, down = (column + 0.5 - width / 2) / 48, (row + 0.5 - height / 2) / 24
        return (down + across, down - across)

    def paint(column: int, row: int) -> str:
        x, z = place(column, row)
        block = block_at(round(x), round(z))
        if block is None:
            return GRASS[1]
        if block.cover == "p":
            return flagstone(x, z)
        if block.cover in "ws":
            return DIRT[1 + (noise(x * 2.5, z * 2.5, 3) > 0.45)]
        # Each column of pixels looks a little up or down, which makes blades of every border.
        x, z = place(
            column, row + (0, 1, 3, 1)[column % 4] * chance(column // 4, row // 6)
        )
        earth = from_bare_earth(x, z)
        if earth < 0:
            return DIRT[1] if earth > -0.09 else DIRT[2]
        lush = noise(x * 0.9, z * 0.9, 4) * 0.7 + noise(x * 2.6, z * 2.6, 5) * 0.3
        lush += 0.07 * ((block.x + block.z) % 2)
        return GRASS[1] if earth < 0.07 or lush < 0.5 else GRASS[2]

    canvas = Canvas(width, height, paint)
    random = Random(1)
    for top in range(0, height, 6):
        for left in range(0, width, 11):
            column, row = left + random.randrange(7), top + random.randrange(4)
            under, roll = canvas[column, row], random.random()
            if under != canvas[column + 4, row + 2]:
                continue
            if under in GRASS[1:3]:
                tone = GRASS.index(under)
                if roll < 0.2 and noise(column / 40, row / 20, 6) > 0.56:
                    canvas.stamp(
                        column,
                        row,
                        ".0./010/.2.",
                        random.choice(FLOWERS),
                        "#f4a83c",
                        GRASS[0],
                    )
                elif roll < 0.55:
                    tuft = random.choice(
                        ("0.0/.0.", "..0../0.0.0/.0.0.", "0..0/.00.", "0/0.0")
                    )
                    canvas.stamp(
                        column, row, tuft, GRASS[tone + random.choice((-1, 1))]
                    )
            elif under in DIRT and roll < 0.55:
                pebble = random.choice((".00./1111", "00/11", "22", "222", "0"))
                canvas.stamp(column, row, pebble, DIRT[3], DIRT[0], DIRT[1])
    return canvas


def cliff() -> Canvas:
    """Rounded stones in earth, each lit from above."""
    width, height = 96, 72

    def stone_at(x: int, y: int) -> tuple[int, int]:
        def distance(cell: tuple[int, int]) -> float:
            key = (cell[0] % 8, cell[1] % 8)
            across = (cell[0] + chance(*key, 1) - (x + 0.5) / 12) * 0.8
            return math.hypot(
                across, cell[1] + 0.2 + 0.6 * chance(*key, 2) - (y + 0.5) / 9
            )

        near = ((x // 12 + i, y // 9 + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        column, row = min(near, key=distance)
        return (column % 8, row % 8)

    def paint(x: int, y: int) -> str:
        own = stone_at(x, y)
        if own != stone_at(x, y + 1):
            return ROCK[0]
        if own != stone_at(x + 1, y) or own != stone_at(x, y + 2):
            return ROCK[1]
        return ROCK[2 + (chance(*own, 3) < 0.5) + (own != stone_at(x, y - 1))]

    return Canvas(width, height, paint)


def fringe() -> Canvas:
    """Grass that hangs over a block's edge, the shadow under it, and a few vines."""

    def paint(x: int, y: int) -> str:
        length = (
            2
            + (0, 1, 2, 1)[x % 4] * (0.5 + chance(x // 4) * 1.2)
            + chance(x // 8, 1) * 1.5
        )
        vine = 70 * chance(x // 12, 2) - 38
        if length <= y < vine and 0 <= (across := x % 12 - 4 - y // 5 % 2) < 1 + 2 * (
            y % 4 < 2
        ):
            return GRASS[0] if across == 0 or y % 4 else GRASS[2]
        if y < length:
            return GRASS[1] if y < length - 2 else GRASS[0]
        return ROCK[0] if y < length + 1 else CLEAR

    return Canvas(192, 36, paint)


def masonry() -> Canvas:
    def paint(x: int, y: int) -> str:
        course = y // 6
        along = (x + course % 2 * 6) % 96
        if y % 6 == 5 or along % 12 == 11:
            return "#6a8858" if noise(x / 9, y / 7, 7) > 0.74 else STONE[0]
        tone = 1 + int(chance(along // 12, course) ** 0.6 * 3)
        return STONE[tone + (y % 6 == 0) - (chance(x // 2, y, 8) < 0.05 and tone > 1)]

    return Canvas(96, 72, paint)


def polish() -> Canvas:
    """A MatCap of metal: a glint, the sky along its rim, and a dark horizon in alpha."""

    def paint(column: int, row: int) -> str:
        x, y = (column - 15.5) / 16, (15.5 - row) / 16
        if math.hypot(x + 0.4, (y - 0.3) * 0.55) < 0.24:
            return "#e8e8dcff"
        if math.hypot(x + 0.4, (y - 0.3) * 0.55) < 0.4:
            return "#787470ff"
        if math.hypot(x, y) > 0.82 and x + y > 0.3:
            return "#6888b0ff"
        return "#00000040" if 0.1 < x - 0.5 * y < 0.55 else "#000000ff"

    return Canvas(32, 32, paint)


PICTURES = (ground, cliff, fringe, masonry, polish)
