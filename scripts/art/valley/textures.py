"""The leaves and the meadow's plants, as cut-outs."""

import math
import random

Color = tuple[int, int, int]
Rows = list[list[tuple[int, int, int, int]]]


def blank(width: int, height: int, color: Color) -> Rows:
    """Clear texels have a colour too, since smaller mips mix it in."""
    return [[(*color, 0)] * width for _ in range(height)]


def oval(
    rows: Rows,
    x: float,
    y: float,
    radii: tuple[float, float],
    angle: float,
    color: Color,
) -> None:
    reach = math.ceil(max(radii))
    for row in range(max(int(y) - reach, 0), min(int(y) + reach + 1, len(rows))):
        for column in range(
            max(int(x) - reach, 0), min(int(x) + reach + 1, len(rows[0]))
        ):
            dx, dy = column + 0.5 - x, row + 0.5 - y
            along = dx * math.cos(angle) + dy * math.sin(angle)
            across = dy * math.cos(angle) - dx * math.sin(angle)
            if math.hypot(along / radii[0], across / radii[1]) <= 1:
                rows[row][column] = (*color, 255)


def spray() -> Rows:
    dice, rows = random.Random(3), blank(128, 128, (225, 225, 225))
    for index in range(120):
        angle = dice.uniform(0, math.tau)
        lobes = 0.8 + 0.2 * math.sin(angle * 5)
        reach = 54 * lobes * math.sqrt(1 - index / 120)
        grey = dice.choice((165, 205, 230, 255))
        x, y = 64 + reach * math.cos(angle), 64 + reach * math.sin(angle)
        oval(rows, x, y, (9, 4.6), angle + dice.uniform(-0.8, 0.8), (grey, grey, grey))
    return rows


def bough() -> Rows:
    """It hangs from the top, and its twigs sweep down and out."""
    dice, rows = random.Random(4), blank(128, 128, (215, 215, 215))
    for y in range(104, 4, -9):
        width = 54 * math.sin(math.pi * (y / 122) ** 1.3)
        for twig in range(-3, 4):
            grey = dice.choice((170, 205, 230, 255))
            x, angle = 64 + width * twig / 3.3, math.pi / 2 - twig * 0.22
            oval(rows, x, y + dice.uniform(-4, 4), (19, 4.2), angle, (grey, grey, grey))
    return rows


def leaves() -> Rows:
    """In greys, which each tree tints."""
    return [left + right for left, right in zip(spray(), bough())]


def blade(
    rows: Rows, foot: float, lean: float, tall: int, colors: tuple[Color, Color]
) -> float:
    """Returns where its tip is."""
    for step in range(tall):
        share = step / tall
        width = 3.0 * (1 - share) + 0.8
        oval(
            rows,
            foot + lean * share * share,
            63 - step,
            (width, 1),
            0,
            colors[share > 0.55],
        )
    return foot + lean


def meadow() -> Rows:
    """Grass in greys, then daisies, poppies and lupins."""
    dice = random.Random(5)
    cells = [blank(64, 64, (225, 225, 225))] + [
        blank(64, 64, (130, 160, 80)) for _ in range(3)
    ]
    for index in range(9):
        spread = (index * 4 % 9 - 4) / 4
        low, high = (190, 235) if index < 4 else (220, 255)
        tall = round(dice.uniform(42, 62) - 18 * abs(spread))
        blade(cells[0], 32 + 15 * spread, 14 * spread, tall, ((low,) * 3, (high,) * 3))
    for kind, rows in enumerate(cells[1:]):
        for foot, tall in ((20, 36), (32, 52), (44, 42)):
            x = blade(
                rows, foot, (foot - 32) * 0.7, tall, ((70, 125, 55), (100, 155, 60))
            )
            y = 64 - tall
            if kind == 0:
                oval(rows, x, y, (7, 5), 0, (255, 250, 235))
                oval(rows, x, y, (2.6, 2.2), 0, (250, 195, 50))
            elif kind == 1:
                oval(rows, x, y, (7, 5.5), 0, (205, 45, 45))
                oval(rows, x - 1, y - 2, (5, 3.2), 0, (255, 90, 55))
            else:
                for step in range(7):
                    color = (175, 140, 245) if step % 2 == 0 else (120, 90, 215)
                    oval(
                        rows, x, y + 14 - step * 3.6, (5.6 - step * 0.6, 2.4), 0, color
                    )
    return [[texel for cell in cells for texel in cell[row]] for row in range(64)]
