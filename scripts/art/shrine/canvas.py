"""A picture whose pixels also have a slope and a glow, and the files that it becomes."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from png_file import write_png

from .colors import BLACK, Color

Point = tuple[int, int]
Tilt = tuple[float, float]


@dataclass(frozen=True)
class Pixel:
    color: Color
    # Which way its surface leans: to the right, and up.
    tilt: Tilt = (0.0, 0.0)
    glow: Color = BLACK


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels: dict[Point, Pixel] = {}

    def put(
        self, x: int, y: int, color: Color, tilt: Tilt = (0, 0), glow: Color = BLACK
    ) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = Pixel(color, tilt, glow)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        for (x, y), pixel in other.pixels.items():
            self.put(left + x, top + y, pixel.color, pixel.tilt, pixel.glow)

    def points(self) -> Iterator[Point]:
        return box(0, 0, self.width, self.height)

    def save(self, folder: Path, name: str, normals: bool = True) -> None:
        """Writes NAME.png, NAME_normal.png, and if anything glows, NAME_emissive.png."""
        self.write(folder / f"{name}.png", lambda pixel: pixel.color, (0, 0, 0, 0))
        if normals:
            self.write(
                folder / f"{name}_normal.png", encode_normal, (128, 128, 255, 255)
            )
        if any(pixel.glow != BLACK for pixel in self.pixels.values()):
            path = folder / f"{name}_emissive.png"
            self.write(path, lambda pixel: pixel.glow, (0, 0, 0, 255))

    def write(
        self, path: Path, part: Callable[[Pixel], Color], empty: tuple[int, ...]
    ) -> None:
        rows = [[empty] * self.width for _ in range(self.height)]
        for (x, y), pixel in self.pixels.items():
            rows[y][x] = (*part(pixel), 255)
        write_png(path, rows)


def encode_normal(pixel: Pixel) -> Color:
    # A few slopes only, as a pixel artist would paint them.
    x, y = (round(lean * 4) / 4 for lean in pixel.tilt)
    scale = 127 / math.hypot(x, y, 1)
    return 128 + round(x * scale), 128 + round(y * scale), 128 + round(scale)


def sheet(frames: list[Canvas], columns: int = 0) -> Canvas:
    columns = columns or len(frames)
    width, height = frames[0].width, frames[0].height
    whole = Canvas(width * columns, height * math.ceil(len(frames) / columns))
    for index, frame in enumerate(frames):
        whole.paste(frame, index % columns * width, index // columns * height)
    return whole


def box(left: int, top: int, width: int, height: int) -> Iterator[Point]:
    for y in range(top, top + height):
        for x in range(left, left + width):
            yield x, y


def ellipse(
    middle_x: float, middle_y: float, across: float, down: float
) -> Iterator[tuple[int, int, float, float]]:
    """Each pixel inside, with its place from -1 to 1, to the right and up."""
    left, top = math.floor(middle_x - across), math.floor(middle_y - down)
    for x, y in box(left, top, int(2 * across) + 2, int(2 * down) + 2):
        u, v = (x + 0.5 - middle_x) / across, (middle_y - y - 0.5) / down
        if u * u + v * v <= 1:
            yield x, y, u, v


@cache
def chance(*key: int) -> float:
    """A repeatable number from 0 to 1."""
    return random.Random(str(key)).random()


def noise(x: float, y: float, seed: int = 0) -> float:
    """Smooth hills from 0 to 1, about one unit across."""
    left, top = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - left, y - top))
    upper = chance(left, top, seed) * (1 - u) + chance(left + 1, top, seed) * u
    lower = chance(left, top + 1, seed) * (1 - u) + chance(left + 1, top + 1, seed) * u
    return upper * (1 - v) + lower * v
