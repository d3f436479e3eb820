"""Textures that tile: the ground, walls and roofs."""

import math
import random

from .canvas import Canvas, Point, Ramp, area, noise, pick, ramp

PAVING = ramp("3b3638 524a48 6a5f58 82756a 998b7a b0a28c c6b9a0")
MASONRY = ramp("2f2f3a 474753 5f5e66 79757a 938d8b ada59c c4bcae")
ROCK = ramp("25232d 3a353c 514848 695d55 837463 9d8c74")
MOSS = ramp("27351f 3a4d25 52672c 6e8236")
GRASS = ramp("1f3524 2a472a 395c2e 4c7133 64863a 839c45 a5b055")
PLASTER = ramp("9a8a78 b3a38b c9ba9e d9ccb0 e5dabf")
TIMBER = ramp("24181a 35231f 483026 5c3e2d 714f37")
PLANKS = ramp("2e201d 4f3627 6b4a30 85603a 9e7848 b58f5a")
RED_TILES = ramp("2c171e 512226 76302a 974230 b35a39 cb7848 dd9a60")
SLATES = ramp("161b2a 222d43 2f425b 3f5872 527089 6c8ca0 8fabb6")
FOAM = ramp("2f6a8a 4a8fae 78b8cc b4dfe4 eefaf6")


def stones(size: int, columns: int, rows: int, colors: Ramp, seed: int) -> Canvas:
    """Rounded stones, each the ground nearest to one point of a shaken grid."""
    chance, damp, grain = (
        random.Random(seed),
        noise(seed, size, 5),
        noise(seed + 1, size, size // 3),
    )
    seeds = {
        cell: [chance.uniform(-0.27, 0.27) for _ in range(3)]
        for cell in area(0, 0, columns, rows)
    }
    canvas = Canvas(size, size, tiles=True)
    heights: dict[Point, float] = {}
    for x, y in canvas.points():
        u, v = x * columns / size, y * rows / size
        nearby = []
        for column, row in area(int(u) - 2, int(v) - 1, 4, 3):
            right, down, tone = seeds[column % columns, row % rows]
            across, along = (
                u - column - 0.5 - right - row % 2 / 2,
                v - row - 0.5 - down * 0.7,
            )
            nearby.append(
                (
                    (abs(across) ** 3 + abs(along) ** 3) ** (1 / 3),
                    across + 2 * along,
                    tone,
                )
            )
        (nearest, lowness, tone), (second, _, _) = sorted(nearby)[:2]
        inset = (second - nearest) * size / rows
        heights[x, y] = min(inset, 3.0) * 0.33
        if inset >= 1.0:
            level = (
                0.58
                + 0.6 * tone
                - 0.16 * lowness
                + 0.14 * grain(x, y)
                - 0.22 * damp(x, y)
            )
            canvas.put(x, y, pick(colors, level))
        elif damp(x, y) + 0.5 * grain(x, y) > 0.1:
            canvas.put(x, y, pick(MOSS, 0.4 + grain(x, y)))
        else:
            canvas.put(x, y, pick(colors, 0.17 + 0.2 * grain(x, y)))
    canvas.emboss(heights)
    return canvas


def masonry() -> Canvas:
    chance, damp, grain = random.Random(2), noise(3, 96, 4), noise(4, 96, 32)
    canvas = Canvas(96, 96, tiles=True)
    heights: dict[Point, float] = {}
    for top in range(0, 96, 6):
        widths = [8, 9, 10, 11, 12, 14, 15, 17]
        chance.shuffle(widths)
        left = chance.randrange(96)
        for width in widths:
            tone, proud = chance.uniform(0.4, 0.72), chance.uniform(0.6, 1.2)
            for i, j in area(0, 0, width, 6):
                x, y = canvas.wrapped(left + i, top + j)
                joint = (
                    i == 0
                    or j == 5
                    or (i in (1, width - 1) and j in (0, 4) and grain(x, y) > 0)
                )
                level = (
                    0.14
                    if joint
                    else tone + 0.13 * (j == 0) - 0.1 * (j == 4) + 0.2 * grain(x, y)
                )
                mossy = damp(x, y) + 0.45 * grain(x, y) + 0.1 * joint > 0.34
                canvas.put(x, y, pick(MOSS if mossy else MASONRY, level))
                heights[x, y] = 0 if joint else proud + 0.4 * grain(x, y)
            left += width
    canvas.emboss(heights)
    return canvas


def shingles(colors: Ramp) -> Canvas:
    chance, weather = random.Random(5), noise(6, 72, 4)
    canvas = Canvas(72, 72, tiles=True)
    heights: dict[Point, float] = {}
    for column, row in area(0, 0, 12, 12):
        left, top = column * 6 + row % 2 * 3, row * 6
        tone = 0.5 + chance.uniform(-0.13, 0.13) + 0.3 * weather(left, top)
        for i, j in area(0, 0, 6, 6):
            gap = (i == 0 and j > 0) or (j == 5 and i in (1, 5))
            level = tone + (-0.36, -0.12, 0, 0.04, 0.12, 0.2)[j] + 0.08 * (i == 2)
            canvas.put(left + i, top + j, pick(colors, tone - 0.3 if gap else level))
            heights[canvas.wrapped(left + i, top + j)] = 0.14 * j + 0.7 * math.sin(
                math.pi * i / 6
            )
    canvas.emboss(heights)
    return canvas


def plaster() -> Canvas:
    chance, stains, grain = random.Random(7), noise(8, 80, 6), noise(9, 80, 30)
    canvas = Canvas(80, 80, tiles=True)
    for x, y in canvas.points():
        canvas.put(x, y, pick(PLASTER, 0.62 + 0.45 * stains(x, y) + 0.3 * grain(x, y)))
    for _ in range(9):
        x, y = chance.randrange(80), chance.randrange(80)
        for fall in range(chance.randint(3, 8)):
            x += chance.choice((-1, 0, 0, 1))
            canvas.put(x, y + fall, PLASTER[0])
    return canvas


def wood(colors: Ramp, *, boards: bool) -> Canvas:
    chance, grain = random.Random(10), noise(11, 40, 5)
    canvas = Canvas(40, 40, tiles=True)
    for left in range(0, 40, 5):
        tone, end = chance.uniform(0.45, 0.72), chance.randrange(40)
        for x, y in area(left, 0, 5, 40):
            joint = boards and (x == left or y == end)
            canvas.put(
                x, y, pick(colors, 0.1 if joint else tone + 0.5 * grain(x * 7, y))
            )
    return canvas


def grass() -> Canvas:
    chance, patches, grain = random.Random(12), noise(13, 128, 6), noise(14, 128, 40)
    canvas = Canvas(128, 128, tiles=True)
    for x, y in canvas.points():
        canvas.put(x, y, pick(GRASS, 0.45 + 0.4 * patches(x, y) + 0.25 * grain(x, y)))
    for _ in range(620):
        x, y = chance.randrange(128), chance.randrange(128)
        tone = 0.45 + 0.4 * patches(x, y)
        shades = {
            "H": pick(GRASS, tone + 0.3),
            "m": pick(GRASS, tone + 0.15),
            "d": pick(GRASS, tone - 0.2),
        }
        canvas.stamp(
            x, y, chance.choice(("H.H m.m .md", ".H Hm mm dd", "H.. m.H mdm")), shades
        )
    return canvas


def awning() -> Canvas:
    canvas, creases = Canvas(24, 24, tiles=True), noise(15, 24, 6)
    for x, y in canvas.points():
        colors = ramp("7c2428 9e3230 b94638") if x % 12 < 6 else PLASTER[2:]
        canvas.put(
            x, y, pick(colors, 0.6 + 0.7 * creases(x * 2, y) - 0.35 * (x % 6 == 0))
        )
    return canvas


def waterfall() -> Canvas:
    canvas, streaks, spray = (
        Canvas(64, 64, tiles=True),
        noise(16, 64, 4),
        noise(17, 64, 12),
    )
    for x, y in canvas.points():
        canvas.put(
            x,
            y,
            pick(FOAM, 0.5 + 0.8 * streaks(x * 7, y + x * 5) + 0.4 * spray(x * 3, y)),
        )
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "cobbles": stones(128, 14, 16, PAVING, 1),
        "rock": stones(120, 5, 8, ROCK, 20),
        "masonry": masonry(),
        "red_tiles": shingles(RED_TILES),
        "slates": shingles(SLATES),
        "plaster": plaster(),
        "timber": wood(TIMBER, boards=False),
        "planks": wood(PLANKS, boards=True),
        "grass": grass(),
        "awning": awning(),
        "waterfall": waterfall(),
    }
