"""The temple's front, its pillars and fallen stones."""

import math
import random

from .canvas import Canvas, box, chance, ellipse, noise
from .colors import FIRE, GRASS, ICE, IRON, LEAVES, STONE, color, pick, ramp
from .masonry import Stones, course, lay
from .plants import foliage, ivy

# The gate's middle column, in the temple's picture.
GATE = 80
BASE = 80


def wall(canvas: Canvas) -> None:
    """It falls away in steps to the right."""
    stones = {(x, y): course(x, y, 12, 6) for x, y in box(0, 18, 160, BASE - 18)}
    fallen = {
        stone
        for (x, y), stone in stones.items()
        if y < 18 + max(0, x - 120) * 1.5 or x > 155
    }
    lay(canvas, {at: it for at, it in stones.items() if it not in fallen}, 2.6, 0.28)
    ledge(canvas, 0, 18, 112)
    ledge(canvas, 0, 71, 146)


def ledge(canvas: Canvas, left: int, top: int, width: int) -> None:
    for x in range(left, left + width):
        is_joint = (x + top) % 15 == 0
        for down, (tone, up) in enumerate([(5, 1.0), (4, 0.3), (3, -0.4), (1, -0.9)]):
            canvas.put(x, top + down, pick(STONE, tone - 2 * is_joint), (0, up))


def porch(canvas: Canvas) -> None:
    front = box(GATE - 33, 0, 66, BASE)
    under_roof = ((x, y) for x, y in front if y > 4 + abs(x + 0.5 - GATE) * 0.5)
    lay(canvas, {(x, y): course(x, y + 4, 10, 6) for x, y in under_roof}, 3.2, 0.1)
    for x in range(GATE - 38, GATE + 38):
        side = math.copysign(0.5, x + 0.5 - GATE)
        top = int(1 + abs(x + 0.5 - GATE) * 0.5)
        for down, (tone, up) in enumerate([(6, 1), (5, 0.6), (4, 0), (2, -1), (0, -1)]):
            shade = pick(STONE, tone - 2 * (x % 9 == 0 and down < 3))
            canvas.put(x, top + down, shade, (side * up, up))
    for left in (GATE - 33, GATE + 23):
        shaft(canvas, left + 5, 28, BASE - 5, 4)
        ledge(canvas, left - 1, 25, 12)
        ledge(canvas, left - 1, BASE - 6, 12)
    for y in range(24, BASE):
        canvas.put(GATE - 34, y, STONE[0])
        canvas.put(GATE + 33, y, STONE[0])


def gate(canvas: Canvas) -> None:
    """An arch, whose bars stand against the glow inside."""
    embers = ramp("0c0408 1c070e 340c12 581612 882a14 b84c18")
    arch: Stones = {}
    for x, y in box(GATE - 18, 34, 36, BASE - 34):
        right, up = x + 0.5 - GATE, 54 - y
        radius = math.hypot(right, max(up, 0))
        if radius < 12:
            heat = 6.2 - math.hypot(right * 1.5, BASE - 3 - y) / 6 + 0.4 * ((x + y) % 2)
            canvas.put(x, y, IRON[0], glow=pick(embers, heat))
            if (x - GATE + 1) % 6 < 2 and abs(right) < 9 or y in (52, 64):
                canvas.put(x, y, IRON[1 + x % 2], (0.7 - 1.4 * (x % 2), 0))
        elif radius < 18:
            wedge = int(math.atan2(up, right) / math.pi * 9)
            arch[x, y] = wedge if up > 0 else 20 + y // 6
    lay(canvas, arch, 4.4)


def window(canvas: Canvas) -> None:
    panes = [FIRE[2], color("b02858"), FIRE[1], color("6a3cc0")]
    for x, y, u, v in ellipse(GATE, 24, 9, 9):
        radius, petal = math.hypot(u, v), (math.atan2(v, u) / math.tau + 1) * 8 + 0.5
        if radius > 0.78:
            canvas.put(x, y, STONE[5 if v > 0 else 3], (u, v))
        elif radius < 0.2:
            canvas.put(x, y, IRON[0], glow=FIRE[3])
        elif radius < 0.33 or radius > 0.68 or petal % 1 < 0.2:
            canvas.put(x, y, IRON[0])
        else:
            canvas.put(x, y, IRON[0], glow=panes[int(petal) % 2 * 2 + (radius > 0.52)])


def temple() -> Canvas:
    canvas = Canvas(160, BASE)
    luck = random.Random(2)
    wall(canvas)
    porch(canvas)
    gate(canvas)
    window(canvas)
    for x in [*range(4, 44, 3), 47, 50, 116, 119, 122, 126]:
        ivy(canvas, x, 20 + max(0, x - 118), int(8 + 38 * chance(x, 15) ** 2))
    for bough in [(30, 17, 14, 7), (120, 23, 9, 6), (145, 74, 13, 7), (34, 75, 12, 6)]:
        foliage(canvas, bough, LEAVES, luck)
    return canvas


def shaft(canvas: Canvas, middle: int, top: int, bottom: int, half: int) -> None:
    """A fluted column, in drums."""
    for x, y in box(middle - half, top, 2 * half, bottom - top):
        u = (x + 0.5 - middle) / half
        is_flute = (x - middle) % 3 == 1
        is_joint = (bottom - y) % 11 == 0
        tone = 4.3 - is_flute - 1.6 * is_joint - (abs(u) > 0.8)
        tone -= noise(x / 2, y / 3, top) > 0.78
        canvas.put(x, y, pick(STONE, tone), (1.7 * u * abs(u) + 0.4 * u, 0))


def slab(canvas: Canvas, middle: int, top: int, half: int, height: int) -> None:
    """A block, whose upper face shows."""
    for x, y in box(middle - half, top, 2 * half, height + 3):
        side = (x == middle + half - 1) - (x == middle - half)
        tone = 5 if y < top + 3 else 1 if y == top + height + 2 else 3
        canvas.put(x, y, STONE[tone], (1.2 * side, 1.0 if y < top + 3 else -0.3))


def pillar(height: int, is_whole: bool) -> Canvas:
    canvas = Canvas(16, 56)
    top = 56 - height
    slab(canvas, 8, 49, 7, 4)
    shaft(canvas, 8, top + 4, 51, 5)
    if is_whole:
        slab(canvas, 8, top + 3, 6, 2)
        slab(canvas, 8, top, 7, 3)
    else:
        for x in range(3, 13):
            crest = top + round(4 * noise(x / 3, height, 16))
            for y in range(crest, crest + 3):
                canvas.put(x, y, STONE[5 - (y > crest + 1)], ((x - 7.5) / 5, 1.0))
            for y in range(crest + 3, top + 4):
                canvas.put(x, y, STONE[3], ((x - 7.5) / 4, 0))
    if height % 2:
        ivy(canvas, 5, top + 2, height // 2)
        ivy(canvas, 8, top + 1, height // 4)
    for x in range(1, 15):
        for up in range(int(4 * chance(x, height) ** 2)):
            canvas.put(x, 55 - up, GRASS[2 + up], (0, 0.4))
    return canvas


def boulder(across: int, down: int) -> Canvas:
    canvas = Canvas(24, 16)
    for x, y, u, v in ellipse(12, 18 - down, across, down):
        facet = round(1.4 * u + 0.5 * v) / 1.2, round(1.5 * v - 0.3 * u) / 1.2
        is_mossy = v + 0.7 * noise(x / 3, y / 2, across) > 1.05
        tone = 2.8 + 1.2 * facet[1] - 2 * (y == 15)
        canvas.put(x, y, pick(GRASS if is_mossy else STONE, tone), facet)
    return canvas


def altar() -> Canvas:
    canvas = Canvas(24, 16)
    slab(canvas, 12, 10, 9, 3)
    shaft(canvas, 12, 5, 12, 5)
    for drop, tone in ((2, 1), (1, 3), (0, 5)):
        for x, y, u, v in ellipse(12, 4 + drop, 9, 3.5):
            canvas.put(x, y, STONE[tone], (u, v if drop == 0 else -1))
    for x, y, _, v in ellipse(12, 4, 6, 2):
        canvas.put(x, y, STONE[1], glow=ICE[2 if v > 0 else 3])
    return canvas
