"""Turns a division of pixels into stones, with joints, bevels and wear."""

from .canvas import Canvas, Point, Tilt, chance, noise
from .colors import GRASS, STONE, pick

Stones = dict[Point, int]


def lay(canvas: Canvas, stones: Stones, tone: float, moss: float = 0.0) -> None:
    """Pixels with the same number are one stone. Its right and lower edges are the joints."""
    faces = {
        (x, y): stone
        for (x, y), stone in stones.items()
        if stones.get((x + 1, y), stone) == stone == stones.get((x, y + 1), stone)
    }
    for (x, y), stone in stones.items():
        growth = noise(x / 9, y / 6, 3) + 0.25 * chance(x, y // 2)
        if (x, y) not in faces:
            is_mossy = growth > 1 - 1.6 * moss
            canvas.put(x, y, GRASS[1] if is_mossy else pick(STONE, tone - 2))
            continue
        right, up = bevel(faces, x, y)
        worn = noise(x / 3, y / 2, stone) > 0.8
        step = tone + round(1.5 * chance(stone) - 0.75) + (up > 0) - worn
        if right and up:
            step = tone - 1
        tilt = right + 0.5 * chance(stone, 1) - 0.25, up + 0.4 * chance(stone, 2) - 0.2
        is_mossy = growth > 1.2 - moss
        canvas.put(
            x, y, pick(GRASS, step - 0.6) if is_mossy else pick(STONE, step), tilt
        )


def bevel(faces: Stones, x: int, y: int) -> Tilt:
    def is_edge(right: int, down: int) -> int:
        return faces.get((x + right, y + down)) != faces[x, y]

    return 0.7 * (is_edge(1, 0) - is_edge(-1, 0)), 0.7 * (
        is_edge(0, -1) - is_edge(0, 1)
    )


def course(x: int, y: int, width: int, height: int) -> int:
    """The number of the block at a pixel, in rows of blocks of uneven length."""
    row = y // height
    along = x + int(chance(row, width) * 4) + row % 2 * width // 2
    column = along // width
    if along % width < int(chance(row, column) * width / 3):
        column -= 1
    return 1000 * (row + width) + column
