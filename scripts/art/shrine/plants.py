"""Trees, bushes, ivy and mushrooms."""

import math
import random

from .canvas import Canvas, chance, ellipse, noise
from .colors import GRASS, LEAVES, SPORE, STONE, WOOD, Ramp, pick

# The middle and the two radii of a mass of leaves.
Bough = tuple[int, int, int, int]


def foliage(canvas: Canvas, bough: Bough, colors: Ramp, luck: random.Random) -> None:
    """Overlapping clumps of leaves, the upper ones in front. Each leans as the whole does."""
    middle_x, middle_y, across, down = bough
    for x, y, u, v in ellipse(middle_x, middle_y, across - 2, down - 2):
        canvas.put(x, y, pick(colors, 2 + 1.5 * v), (u, v))
    places = list(ellipse(middle_x, middle_y, across - 3, down - 3))
    clumps = luck.sample(places, across * down // 7)
    for left, top, out, up in sorted(clumps, key=lambda clump: clump[3]):
        radius = luck.uniform(3.5, 5.5)
        for x, y, u, v in ellipse(left, top, radius + 1, radius * 0.75 + 1):
            leaf = chance((x + y % 2) // 2, y, left)
            if math.hypot(u, v) > 0.62 + 0.38 * leaf:
                continue
            tone = 2.7 + 1.3 * up + 1.3 * v + 0.7 * (leaf > 0.8)
            canvas.put(
                x, y, pick(colors, tone), (0.8 * out + 0.7 * u, 0.7 * up + 0.7 * v)
            )


def limb(
    canvas: Canvas, start: tuple[int, int], end: tuple[int, int], width: float
) -> None:
    """Wood that rises from `start`, where it flares, and tapers to `end`."""
    for y in range(end[1], start[1]):
        along = (start[1] - y) / (start[1] - end[1])
        middle = start[0] + (end[0] - start[0]) * along**1.6 + math.sin(y / 5)
        half = width * (1 - 0.55 * along + 0.7 * (1 - along) ** 10)
        for x in range(round(middle - half), round(middle + half)):
            u = (x + 0.5 - middle) / half
            bark = noise((x - middle) / 1.5, y / 7, 13)
            tone = 1.2 + 1.8 * bark - (abs(u) > 0.8)
            canvas.put(x, y, pick(WOOD, tone), (1.3 * u + bark - 0.5, 0))


def tree(colors: Ramp, seed: int) -> Canvas:
    canvas = Canvas(96, 96)
    luck = random.Random(seed)
    foliage(canvas, (52, 38, 30, 18), colors[:1] + colors[:3], luck)
    limb(canvas, (47, 78), (24, 46), 2.6)
    limb(canvas, (49, 74), (72, 44), 2.6)
    limb(canvas, (48, 96), (44, 36), 5)
    boughs = [(20, 48, 18, 11), (75, 46, 19, 12), (32, 31, 22, 14), (64, 27, 22, 14)]
    for bough in [*boughs, (47, 18, 20, 14)]:
        foliage(canvas, bough, colors, luck)
    return canvas


def pine() -> Canvas:
    canvas = Canvas(48, 80)
    limb(canvas, (24, 80), (24, 50), 2.5)
    for tier in range(7, -1, -1):
        top, half = tier * 7.5, 4 + tier * 2.6
        for x in range(48):
            u = (x + 0.5 - 24) / half
            hem = top + 13 + 4 * chance(x // 2, tier) + 2 * abs(u)
            start = top + 14 * abs(u) ** 0.85
            for y in range(round(start), round(hem) if abs(u) < 1 else 0):
                tone = 1 + 2.6 * (y - top) / 16 + chance(x, y // 3) - 2 * (y > hem - 2)
                canvas.put(x, y, pick(LEAVES, tone), (1.2 * u, 0.6 - (y > hem - 3)))
    return canvas


def bush(seed: int) -> Canvas:
    canvas = Canvas(40, 24)
    luck = random.Random(seed)
    for bough in [(21, 12, 13, 9), (12, 17, 10, 7), (28, 17, 10, 7)]:
        foliage(canvas, bough, LEAVES, luck)
    return canvas


def ivy(canvas: Canvas, x: int, top: int, length: int) -> None:
    for y in range(top, top + length, 2):
        left = x + round(3 * noise(x, y / 6, 14) + 2 * chance(x, y) - 2.5)
        tone = 3 + round(chance(x, y, 1))
        canvas.put(left, y, LEAVES[tone + 1], (-0.6, 0.6))
        canvas.put(left + 1, y, LEAVES[tone], (0.6, 0.6))
        canvas.put(left, y + 1, LEAVES[tone - 1], (-0.3, -0.6))
        canvas.put(left + 1, y + 1, LEAVES[1], (0.3, -0.6))


def mushrooms(caps: list[tuple[int, int, float]]) -> Canvas:
    """Each cap has a column, a height and a radius."""
    canvas = Canvas(16, 16)
    for column, height, radius in caps:
        for y in range(16 - height, 16):
            canvas.put(column, y, STONE[5], (0, -0.5))
        for x, y, u, v in ellipse(column + 0.5, 17 - height, radius, radius):
            if v > 0:
                glow = pick(SPORE, 0.7 + 1.6 * v + (chance(x, y, height) > 0.8))
                canvas.put(x, y, SPORE[0], (u, v), glow)
    return canvas


def reeds(frame: int) -> Canvas:
    canvas = Canvas(16, 24)
    sway = [0, 0.6, 1.2, 0.6][frame]
    for root, height, lean in [
        (4, 13, -3),
        (6, 20, -1),
        (8, 16, 1),
        (9, 22, 2),
        (11, 11, 3),
    ]:
        for up in range(height):
            x = root + round((lean + sway) * (up / height) ** 2)
            is_head = height > 15 and height - 6 < up < height - 1
            shade = WOOD[3] if is_head else pick(GRASS, 2 + 3 * up / height)
            canvas.put(x, 23 - up, shade, (lean / 3, 0.4))
    return canvas
