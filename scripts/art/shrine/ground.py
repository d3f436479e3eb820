"""The clifftop: grass, paths, a round court and a pond. Places are pixels of the map."""

import math
import random
from itertools import pairwise

from .canvas import Canvas, Point, box, chance, ellipse, noise
from .colors import BLACK, GRASS, ICE, SOIL, SPORE, STONE, WATER, color, pick
from .masonry import Stones, course, lay

SIZE = 384, 224
COURT = 248, 128
COURT_RADIUS = 60
# Circles on the ground are seen this much flattened.
FLATTENING = 0.58
CAMP = 104, 172
POND = 258, 193
PATHS = [
    [(104, 110), (108, 128), (140, 138), (196, 132)],
    [(150, 140), (166, 165), (160, 195), (172, 230)],
]


def brink(x: int) -> int:
    """The row at which the ground ends against the sky."""
    return round(80 + 9 * noise(x / 34, 0, 5) + 2 * noise(x / 5, 0, 6))


def from_path(x: float, y: float) -> float:
    def from_stretch(start: Point, end: Point) -> float:
        run, rise = end[0] - start[0], end[1] - start[1]
        along = ((x - start[0]) * run + (y - start[1]) * rise) / (run**2 + rise**2)
        along = max(0, min(1, along))
        return math.hypot(
            x - start[0] - along * run, 1.4 * (y - start[1] - along * rise)
        )

    return min(from_stretch(*ends) for path in PATHS for ends in pairwise(path))


def from_pond(x: int, y: int) -> float:
    """Under 1 in the water."""
    shore = 0.35 * noise(x / 16, y / 10, 8) - 0.17
    return math.hypot((x - POND[0]) / 62, (y - POND[1]) / 22) + shore


def turf(canvas: Canvas) -> None:
    for x, y in canvas.points():
        if y < brink(x) - 2 * (chance(x, 7) > 0.6):
            continue
        blades = chance(x, (y + x % 2) // 2)
        trodden = min(
            from_path(x, y), math.hypot(x - CAMP[0], 1.6 * (y - CAMP[1])) - 17
        )
        if trodden + 9 * noise(x / 7, y / 5) + 4 * blades < 20:
            tone = 1.8 + 1.5 * noise(x / 8, y / 3, 1)
            lean = noise(x / 3, y / 2, 2) - 0.5, noise(x / 3, y / 2, 4) - 0.5
            canvas.put(x, y, pick(SOIL, tone), (0.6 * lean[0], 0.6 * lean[1]))
        else:
            tone = 1.0 + 2.0 * noise(x / 24, y / 12, 2) + 0.5 * blades
            canvas.put(x, y, pick(GRASS, tone))


def tuft(canvas: Canvas, x: int, y: int, tone: int, height: int) -> None:
    for lean in (-1, 0, 1):
        length = height - abs(lean)
        for up in range(length):
            across = lean * (1 + up // 2)
            step = tone + (up == length - 1)
            canvas.put(
                x + across, y - up, pick(GRASS, step), (0.6 * lean, 0.3 * up - 0.3)
            )
        canvas.put(x + lean, y + 1, pick(GRASS, tone - 2))


def meadow(canvas: Canvas, luck: random.Random) -> None:
    for _ in range(1500):
        x, y = luck.randrange(SIZE[0]), luck.randrange(SIZE[1])
        under = canvas.pixels.get((x, y))
        if under is None:
            continue
        if under.color in SOIL and luck.random() < 0.4:
            canvas.put(x, y, STONE[3], (-0.7, 0.5))
            canvas.put(x + 1, y, STONE[2], (0.7, 0.5))
            canvas.put(x, y + 1, SOIL[1])
        elif under.color in GRASS and noise(x / 20, y / 12, 9) > 0.35:
            tuft(canvas, x, y, min(GRASS.index(under.color) + 1, 4), luck.randint(2, 4))
            if noise(x / 26, y / 16, 11) > 0.68:
                canvas.put(x, y - 4, color(luck.choice(["e8e0f0", "c8b0f0", "f0d890"])))


def flagstones(canvas: Canvas) -> None:
    def seed(column: int, row: int) -> tuple[float, float]:
        x = column + row % 2 / 2 + 0.6 * chance(column, row, 1)
        return 10 * x, 6.5 * (row + 0.6 * chance(column, row, 2))

    stones: Stones = {}
    for x, y in box(80, 104, 130, 120):
        near = box(x // 10 - 2, int(y / 6.5) - 1, 4, 3)
        cell = min(
            near, key=lambda at: math.hypot(seed(*at)[0] - x, 1.5 * (seed(*at)[1] - y))
        )
        if from_path(*seed(*cell)) < 8 + 7 * chance(*cell) and chance(*cell, 5) > 0.1:
            stones[x, y] = 100 * cell[1] + cell[0]
    lay(canvas, stones, 3, moss=0.15)
    for x, y in stones.keys() - {(x, y - 1) for x, y in stones}:
        canvas.put(x, y + 1, STONE[1], (0, -0.7))


def platform(canvas: Canvas, radius: int, lift: int, rings: int, tone: float) -> None:
    """A round step of the court, paved in rings."""
    shape = list(ellipse(COURT[0], COURT[1] - lift, radius, radius * FLATTENING))
    for drop, step in ((4, 0), (3, 1), (2, 2), (1, 2)):
        for x, y, u, _ in shape:
            is_joint = int(math.asin(u) * 6 + 20) != int(math.asin(u * 0.975) * 6 + 20)
            canvas.put(x, y + drop, pick(STONE, step - is_joint), (u, -0.9))
    stones: Stones = {}
    for x, y, u, v in shape:
        ring = int(math.hypot(u, v) * rings)
        turn = math.atan2(v, u) / math.tau + 1 + 0.13 * ring
        stones[x, y] = 100 * ring + int(turn % 1 * (2 + 5 * ring)) + radius
    lay(canvas, stones, tone, moss=0.2 if lift == 0 else 0.0)


def runes(canvas: Canvas) -> None:
    """A ring of glowing marks between two grooves."""
    for x, y, u, v in ellipse(*COURT, 40, 40 * FLATTENING):
        if math.hypot(u, v) > 0.76:
            is_groove = not 0.8 < math.hypot(u, v) < 0.96
            canvas.put(x, y, STONE[1], glow=color("0a3058") if is_groove else BLACK)
    for index in range(22):
        angle = index / 22 * math.tau
        left = round(COURT[0] + 35.2 * math.cos(angle) - 1.5)
        top = round(COURT[1] + 35.2 * FLATTENING * math.sin(angle) - 1.5)
        marks = [0o727, 0o252, 0o656, 0o471, 0o562, 0o313, 0o274][index % 7]
        for x, y in box(0, 0, 3, 3):
            if marks >> (3 * y + x) & 1:
                canvas.put(left + x, top + y, STONE[1], glow=ICE[3])


def pond(canvas: Canvas, luck: random.Random) -> None:
    """Cuts the hole through which the water shows, and floats leaves in it."""
    for x, y in box(POND[0] - 80, POND[1] - 30, 160, 58):
        if from_pond(x, y) >= 1:
            continue
        bank = next((up for up in (1, 2, 3, 4) if from_pond(x, y - up) >= 1), 0)
        if bank:
            hanging = bank <= 2 * chance(x, 12)
            shade = GRASS[2] if hanging else [*SOIL[2::-1], WATER[3]][bank - 1]
            canvas.put(x, y, shade, (0, -0.8))
        else:
            canvas.pixels.pop((x, y), None)
    for left, top in [
        (-40, -3),
        (-31, 3),
        (-45, 6),
        (22, -8),
        (33, -3),
        (41, -9),
        (14, 4),
    ]:
        radius = luck.uniform(3, 4.6)
        for x, y, u, v in ellipse(POND[0] + left, POND[1] + top, radius, radius * 0.55):
            if not (u > 0.1 and abs(v + 0.2) < 0.25):
                canvas.put(x, y, GRASS[4 if v > -0.4 else 2], (0.5 * u, 0.5 * v))
        if left % 2 == 0 and top < 0:
            for right, up, tone in [
                (0, 1, 3),
                (-1, 1, 2),
                (1, 1, 2),
                (0, 2, 2),
                (-2, 2, 1),
                (2, 2, 1),
            ]:
                x, y = POND[0] + left + right, POND[1] + top - up
                canvas.put(x, y, SPORE[0], glow=SPORE[tone])


def steps(canvas: Canvas) -> None:
    for index, (half, top) in enumerate([(32, 112), (28, 107), (24, 102)]):
        left = 104 - half
        tread = box(left, top, 2 * half, 4)
        lay(canvas, {(x, y): course(x, 20 * index, 14, 5) for x, y in tread}, 4, 0.1)
        for x, y in box(left, top + 4, 2 * half, 2):
            canvas.put(x, y, STONE[2 - (y - top - 4)], (0, -0.8))


def ground() -> Canvas:
    canvas = Canvas(*SIZE)
    luck = random.Random(4)
    turf(canvas)
    meadow(canvas, luck)
    flagstones(canvas)
    platform(canvas, COURT_RADIUS, 0, 6, 3)
    runes(canvas)
    platform(canvas, 21, 3, 2, 4)
    steps(canvas)
    pond(canvas, luck)
    for _ in range(46):
        angle = luck.uniform(0, math.tau)
        x = COURT[0] + (COURT_RADIUS + 1) * math.cos(angle)
        y = COURT[1] + 3 + (COURT_RADIUS + 3) * FLATTENING * math.sin(angle)
        if from_path(x, y) > 14:
            tuft(canvas, round(x), round(y), 3, luck.randint(3, 5))
    return canvas


def water(frame: int) -> Canvas:
    """One of four tiles, in which ripples swell and fade."""
    canvas = Canvas(16, 16)
    for x, y in canvas.points():
        canvas.put(x, y, WATER[1])
    for phase, (left, y) in enumerate([(3, 2), (11, 6), (5, 10), (12, 14)]):
        half = [0, 1, 2, 1][(frame + phase) % 4]
        for x in range(left - half, left + half):
            canvas.put(x, y, WATER[2], (0, 0.8))
    return canvas
