"""Windows, doors, signs, goods, fire and magic."""

import math
import random

from .canvas import Canvas, area, noise, pick, ramp, strip
from .walls import FOAM, MASONRY, PLANKS, TIMBER

LAMPLIGHT = ramp("b4481a e07424 f8a038 ffc45c ffe49c")
FLAME = ramp("a02410 e85018 ff9028 ffd060 fff4c0")
IRON = ramp("1c1c26 343644 565a6a")
SHUTTER = ramp("1c3038 2a4c50 3c6a66")
MAGIC = ramp("2850e090 3c94ffc0 8ce0ffe8 f0ffffff")
FRUITS = [
    ramp("7c1c20 c43428 f07850"),
    ramp("a85414 e8902c ffd060"),
    ramp("3c6024 74a034 c0d860"),
]

TANKARD = """
.wwwww...
wwwwwww..
.wgwggGG.
.ggGgg..G
.ggGgg..G
.ggGggGG.
.ggGgg...
.GGGGG...
"""


def window() -> Canvas:
    canvas = Canvas(26, 22)
    canvas.fill(5, 0, 16, 22, TIMBER[1])
    for x, y in area(7, 2, 12, 17):
        if x not in (12, 13) and y not in (7, 13):
            curtain = abs(x - 12.5) > 2.5 + y / 4
            level = (
                0.1 + 0.2 * (x % 2)
                if curtain
                else 1.05 - math.hypot(x - 12.5, y - 14) / 16
            )
            canvas.light(x, y, pick(LAMPLIGHT, level))
    for left in (0, 21):
        for x, y in area(left, 1, 5, 19):
            framed = x in (left, left + 4) or y in (1, 10, 19)
            canvas.put(x, y, SHUTTER[2 if framed else y % 2])
    canvas.fill(4, 20, 18, 1, PLANKS[4])
    canvas.fill(4, 21, 18, 1, PLANKS[1])
    return canvas


def door() -> Canvas:
    canvas, grain = Canvas(30, 40), noise(1, 40, 5)
    for x, y in canvas.points():
        outward = math.hypot(x - 14.5, min(y - 14.5, 0))
        if outward < 10:
            level = 0.1 if x % 4 == 0 or outward > 9 else 0.5 + 0.4 * grain(x * 7, y)
            canvas.put(x, y, IRON[1] if y in (20, 33) else pick(PLANKS, level))
            if outward < 7 and y < 15 and x not in (12, 17):
                canvas.light(x, y, pick(LAMPLIGHT, 1 - outward / 11))
        elif outward < 15:
            block, within = divmod(
                y if y > 14 else 13 * math.atan2(14.5 - y, x - 14.5), 5
            )
            canvas.put(
                x, y, MASONRY[1 if within < 1 or outward > 14 else 4 + int(block) % 2]
            )
    canvas.fill(20, 26, 2, 2, LAMPLIGHT[3])
    return canvas


def lantern() -> Canvas:
    canvas = Canvas(11, 16)
    cage = """
    .....i..... ....iIi.... ..iiIIIii.. iiIIIiiiiii .i...i...i. .i...i...i. .i...i...i. .i...i...i.
    ..i..i..i.. ..i..i..i.. ..i..i..i.. ..iiIIiii.. ...iIiii... ....iIi.... .....i..... .....i.....
    """
    canvas.stamp(0, 0, cage, {"i": IRON[0], "I": IRON[2]})
    for x, y in area(2, 4, 7, 7):
        if (x, y) not in canvas.color or x == 5:
            canvas.light(x, y, pick(LAMPLIGHT, 1.1 - math.hypot(x - 5, y - 7) / 5))
    return canvas


def sign() -> Canvas:
    canvas = Canvas(24, 22)
    canvas.fill(0, 0, 24, 1, IRON[1])
    for x in (8, 19):
        canvas.fill(x, 1, 1, 4, IRON[2])
    canvas.fill(5, 5, 18, 15, PLANKS[4])
    canvas.fill(6, 6, 16, 13, SHUTTER[0])
    canvas.stamp(10, 8, TANKARD, {"w": FOAM[4], "g": LAMPLIGHT[3], "G": LAMPLIGHT[1]})
    return canvas


def crate() -> Canvas:
    canvas, grain = Canvas(16, 16), noise(2, 16, 4)
    for x, y in canvas.points():
        inset = min(x, y, 15 - x, 15 - y)
        level = (
            0.8
            if inset < 2 or abs(x - y) < 2
            else 0.15
            if inset == 2 or x % 4 == 0
            else 0.5
        )
        canvas.put(x, y, pick(PLANKS, level + 0.3 * grain(x * 3, y)))
    return canvas


def staves() -> Canvas:
    canvas, grain = Canvas(44, 18), noise(3, 44, 6)
    for x, y in canvas.points():
        level = 0.2 if x % 4 == 0 else 0.6 + 0.5 * grain(x * 5, y)
        canvas.put(
            x, y, IRON[2 - y % 2] if y in (2, 3, 14, 15) else pick(PLANKS, level)
        )
    return canvas


def basket(kind: int) -> Canvas:
    canvas = Canvas(18, 12)
    shades = dict(zip("dmH", FRUITS[kind]))
    for row, count in enumerate((2, 3, 4)):
        for index in range(count):
            canvas.stamp(
                7 - 2 * count + 4 * index + 2, 1 + 2 * row, ".Hm. Hmmd mmdd", shades
            )
    for x, y in area(1, 8, 16, 4):
        canvas.put(x, y, PLANKS[5 if y == 8 else 2 + (x // 2 + y) % 2 * 2])
    return canvas


def bunting() -> Canvas:
    canvas, colors = Canvas(120, 22), ramp("c43c34 e8c458 3c78b0 e8e0cc 4c9050")
    for x in range(120):
        sag = round(12 * (1 - (x / 60 - 1) ** 2))
        canvas.fill(x, sag + 1, 1, max(0, 8 - 2 * abs(x % 10 - 5)), colors[x // 10 % 5])
        canvas.put(x, sag, TIMBER[1])
    return canvas


def fire(frame: int) -> Canvas:
    canvas, tongues = Canvas(16, 22), noise(4, 24, 6)
    for x, y in canvas.points():
        rise = (21 - y) / 21
        heat = (
            1.15
            - rise
            - ((x - 7.5) / 6.5) ** 2
            + 1.3 * rise * tongues(x * 1.5, y + frame * 4)
        )
        if heat > 0.2:
            canvas.light(x, y, pick(FLAME, heat - 0.15))
    return canvas


def spell(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    for x, y in canvas.points():
        outward, angle = math.hypot(x - 15.5, y - 15.5), math.atan2(y - 15.5, x - 15.5)
        arm = math.cos(3 * angle + outward * 0.55 - frame * math.tau / 6)
        level = max(
            1.3 - outward / 4, 3 * (arm - 0.72) * (1.15 - outward / 14) * (outward < 14)
        )
        if level > 0.1:
            canvas.put(x, y, pick(MAGIC, level))
            canvas.glow[x, y] = (*pick(MAGIC, level)[:3], 255)
    return canvas


def splash(frame: int) -> Canvas:
    canvas, chance = Canvas(56, 16), random.Random(frame)
    for _ in range(34):
        x, radius = chance.uniform(5, 51), chance.uniform(1, 4.5)
        y = 16 - chance.uniform(0, 14 - 2.4 * radius) * math.sin(math.pi * x / 56)
        for i, j in area(int(x) - 5, int(y) - 5, 11, 11):
            if math.hypot(i - x, j - y) < radius:
                canvas.put(i, j, pick(FOAM, 0.8 + 0.3 * (y - j) / radius))
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "window": window(),
        "door": door(),
        "lantern": lantern(),
        "sign": sign(),
        "crate": crate(),
        "staves": staves(),
        "bunting": bunting(),
        "baskets": strip([basket(kind) for kind in range(3)]),
        "fire": strip([fire(frame) for frame in range(6)]),
        "spell": strip([spell(frame) for frame in range(6)]),
        "splash": strip([splash(frame) for frame in range(4)]),
    }
