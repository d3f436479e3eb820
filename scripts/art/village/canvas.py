"""A small picture with colour, glow and relief, which saves as PNG files."""

import math
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from png_file import write_png

Point = tuple[int, int]
Color = tuple[int, int, int, int]
Vector = tuple[float, float, float]
Ramp = list[Color]

CLEAR: Color = (0, 0, 0, 0)
BLACK: Color = (0, 0, 0, 255)


def ramp(codes: str) -> Ramp:
    """Colours from hex codes, darkest first."""
    channels = [bytes.fromhex(code.ljust(8, "f")) for code in codes.split()]
    return [(red, green, blue, alpha) for red, green, blue, alpha in channels]


def pick(colors: Ramp, level: float) -> Color:
    """The colour of a ramp at a level from 0 to 1."""
    return colors[max(0, min(len(colors) - 1, int(level * len(colors))))]


def area(left: int, top: int, width: int, height: int) -> Iterator[Point]:
    return ((x, y) for y in range(top, top + height) for x in range(left, left + width))


def noise(seed: int, size: int, cells: int) -> Callable[[float, float], float]:
    """Smooth hills from -0.5 to 0.5, which repeat every `size` texels."""
    chance = random.Random(seed)
    grid = {cell: chance.random() - 0.5 for cell in area(0, 0, cells, cells)}

    def height(x: float, y: float) -> float:
        (column, across), (row, down) = (
            divmod(x * cells / size, 1),
            divmod(y * cells / size, 1),
        )
        return sum(
            grid[int(column + i) % cells, int(row + j) % cells]
            * abs(1 - i - across)
            * abs(1 - j - down)
            for i, j in area(0, 0, 2, 2)
        )

    return height


class Canvas:
    def __init__(self, width: int, height: int, *, tiles: bool = False) -> None:
        self.width, self.height, self.tiles = width, height, tiles
        self.color: dict[Point, Color] = {}
        self.glow: dict[Point, Color] = {}
        self.normal: dict[Point, Vector] = {}

    def points(self) -> Iterator[Point]:
        return area(0, 0, self.width, self.height)

    def wrapped(self, x: int, y: int) -> Point:
        return (x % self.width, y % self.height) if self.tiles else (x, y)

    def put(self, x: int, y: int, color: Color, normal: Vector | None = None) -> None:
        self.color[self.wrapped(x, y)] = color
        if normal:
            self.normal[self.wrapped(x, y)] = normal

    def fill(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for x, y in area(left, top, width, height):
            self.put(x, y, color)

    def light(self, x: int, y: int, color: Color) -> None:
        """A texel that glows, and reflects little."""
        self.color[x, y] = (color[0] // 3, color[1] // 3, color[2] // 3, 255)
        self.glow[x, y] = color

    def stamp(
        self, left: int, top: int, drawing: str, legend: dict[str, Color]
    ) -> None:
        """Paints rows of letters, leaving out the dots."""
        for y, row in enumerate(drawing.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.put(left + x, top + y, legend[letter])

    def paste(
        self, other: "Canvas", left: int, top: int, *, mirror: bool = False
    ) -> None:
        for x, y in other.points():
            source = (other.width - 1 - x if mirror else x, y)
            if source in other.color:
                self.put(
                    left + x, top + y, other.color[source], other.normal.get(source)
                )
            if source in other.glow:
                self.glow[left + x, top + y] = other.glow[source]

    def outline(self) -> None:
        """Rims the drawing in a dark, cool shade of whatever the rim touches."""
        for (x, y), (red, green, blue, _) in list(self.color.items()):
            for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                self.color.setdefault(
                    beside, (16 + red // 5, 12 + green // 6, 22 + blue // 5, 255)
                )

    def emboss(self, heights: dict[Point, float]) -> None:
        """Sets the normals from heights in texels."""
        for x, y in self.points():
            left, right, above, below = (
                heights.get(self.wrapped(x + i, y + j), 0.0)
                for i, j in ((-1, 0), (1, 0), (0, -1), (0, 1))
            )
            self.normal[x, y] = (left - right, below - above, 2.0)

    def save(self, folder: Path, name: str) -> None:
        self._write(folder / f"{name}.png", self.color, CLEAR)
        if self.glow:
            self._write(folder / f"{name}_glow.png", self.glow, BLACK)
        if self.normal:
            encoded = {point: _encode(normal) for point, normal in self.normal.items()}
            self._write(folder / f"{name}_normal.png", encoded, _encode((0, 0, 1)))

    def _write(self, path: Path, texels: dict[Point, Color], blank: Color) -> None:
        write_png(
            path,
            [
                [texels.get((x, y), blank) for x in range(self.width)]
                for y in range(self.height)
            ],
        )


def strip(frames: list[Canvas]) -> Canvas:
    """Frames of one size, side by side."""
    sheet = Canvas(frames[0].width * len(frames), frames[0].height)
    for index, frame in enumerate(frames):
        sheet.paste(frame, index * frame.width, 0)
    return sheet


def _encode(normal: Vector) -> Color:
    # Coarse steps look the same and compress far better.
    red, green, blue = (
        min(255, 128 + 8 * round(16 * axis / math.hypot(*normal))) for axis in normal
    )
    return (red, green, blue, 255)
