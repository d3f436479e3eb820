"""Trees, bushes, ivy and flowers."""

import math
import random

from .canvas import Canvas, Ramp, Vector, noise, pick, ramp, strip
from .walls import GRASS, TIMBER, grass

GREEN = ramp("12231f 1b3526 284b2b 3b6430 567f36 7a9a3f a6b852")
AMBER = ramp("35191c 5c2620 8a3b21 b35a24 d3802c e8a93c f5cf62")
NEEDLES = ramp("0d1c1f 132b28 1c3d30 295138 3c6840 5a824a")
PETALS = [
    ramp("b8b4c8 f4f0e6"),
    ramp("b0344c ee6a78"),
    ramp("d08c28 f8d858"),
    ramp("5450b0 9490ec"),
]
LEAVES = (".xx xxx xx.", "xx. xxx .x.", ".x. xxx", "xxx .xx", "xx xx")


def leaf(
    canvas: Canvas,
    chance: random.Random,
    at: tuple[float, float],
    colors: Ramp,
    level: float,
    normal: Vector,
) -> None:
    rows = chance.choice(LEAVES).split()
    for j, row in enumerate(rows):
        color = pick(colors, level - 0.12 * (j == len(rows) - 1))
        for i in (i for i, letter in enumerate(row) if letter == "x"):
            canvas.put(round(at[0]) + i - 1, round(at[1]) + j - 1, color, normal)


def crown(
    canvas: Canvas, seed: int, colors: Ramp, height: int, clumps: int, radius: int
) -> None:
    """Balls of leaves on a dome that fills the top of the canvas, painted from the rim inward."""
    chance = random.Random(seed)
    for index in reversed(range(clumps)):
        outward, angle = (
            math.sqrt((index + 0.5) / clumps) * chance.uniform(0.85, 1),
            index * 2.4 + seed,
        )
        right, up = outward * math.cos(angle), outward * math.sin(angle)
        x = canvas.width / 2 + right * (canvas.width / 2 - radius - 3) * (
            0.88 - 0.2 * up
        )
        y = height / 2 - up * (height / 2 - radius * 0.8 - 2)
        size = radius * chance.uniform(0.75, 1.05)
        spots = [
            (chance.uniform(-1, 1), chance.uniform(-1, 1))
            for _ in range(int(size * size * 1.5))
        ]
        for rise, across in sorted(spot for spot in spots if math.hypot(*spot) < 1):
            level = 0.46 + 0.33 * rise + 0.2 * up + chance.uniform(-0.09, 0.09)
            normal = (0.7 * right + 0.6 * across, 0.5 * up + 0.7 * rise + 0.3, 0.7)
            leaf(
                canvas,
                chance,
                (x + across * size, y - rise * size * 0.75),
                colors,
                level,
                normal,
            )


def limb(
    canvas: Canvas, foot: tuple[int, int], length: int, lean: float, girth: float
) -> None:
    bark = noise(1, 40, 8)
    for step in range(length):
        half = girth * (1 - 0.5 * step / length) + girth * math.exp(-step / 3) * (
            lean == 0
        )
        middle = foot[0] + lean * step + 1.5 * math.sin(step / 9)
        for x in range(round(middle - half), round(middle + half) + 1):
            across = (x - middle) / half
            level = 0.7 - 0.35 * abs(across) + 0.7 * bark(x * 4, step)
            canvas.put(x, foot[1] - step, pick(TIMBER, level), (across, 0, 0.7))


def tree(colors: Ramp, seed: int) -> Canvas:
    canvas = Canvas(104, 120)
    limb(canvas, (52, 119), 60, 0, 4.5)
    limb(canvas, (51, 96), 36, -0.7, 2.4)
    limb(canvas, (54, 90), 30, 0.8, 2.2)
    crown(canvas, seed, colors, 92, 44, 11)
    return canvas


def fir() -> Canvas:
    canvas, chance = Canvas(72, 144), random.Random(3)
    limb(canvas, (36, 143), 100, 0, 3)
    for tier in reversed(range(11)):
        span = 4 + tier * 2.8
        for _ in range(14 + tier * 9):
            turn, reach = chance.uniform(0, math.pi), chance.uniform(0.6, 1)
            for step in range(int(span * reach) + 3):
                along = step / (span + 3)
                x = 36 + math.cos(turn) * step
                y = (
                    2
                    + tier * 9.6
                    + along * (9 + tier * 0.5 + math.sin(turn) * span * 0.3)
                )
                level = 0.02 + 0.85 * along + 0.15 * math.sin(turn * 17) - tier * 0.01
                normal = (math.cos(turn) * along * 1.3, 0.6, 0.6)
                canvas.put(round(x), round(y), pick(NEEDLES, level), normal)
                canvas.put(round(x), round(y) + 1, pick(NEEDLES, level - 0.3), normal)
    return canvas


def bush(colors: Ramp, seed: int, petals: Ramp | None = None) -> Canvas:
    canvas, chance = Canvas(44, 26), random.Random(seed)
    crown(canvas, seed, colors, 31, 13, 7)
    for x, y in chance.sample(sorted(canvas.color), 22):
        if petals and y < 20:
            canvas.stamp(x, y, "Hm m.", {"H": petals[1], "m": petals[0]})
    return canvas


def tuft(seed: int, petals: Ramp | None = None) -> Canvas:
    canvas, chance = Canvas(20, 16), random.Random(seed)
    for blade in range(9):
        foot, height = chance.uniform(5, 14), chance.randint(4, 12)
        lean = (foot - 9.5) / 9 + chance.uniform(-0.2, 0.2)
        for step in range(height):
            x = round(foot + lean * step * step / height)
            canvas.put(x, 15 - step, pick(GRASS, 0.3 + step / 16), (lean, 0.9, 0.5))
        if petals and blade > 4:
            canvas.stamp(
                x - 1, 14 - height, ".H. HmH .m.", {"H": petals[1], "m": petals[0]}
            )
    return canvas


def ivy(seed: int) -> Canvas:
    canvas, chance = Canvas(48, 44), random.Random(seed)
    for x in range(3, 46, 3):
        length = int(chance.uniform(0.25, 1) * 41 * math.sin(math.pi * x / 48))
        for y in reversed(range(1, length + 2, 2)):
            normal = (chance.uniform(-0.6, 0.6), chance.uniform(0, 0.8), 0.7)
            level = chance.uniform(0.35, 0.85) - y / 160
            leaf(
                canvas, chance, (x + chance.uniform(-1.4, 1.4), y), GREEN, level, normal
            )
    return canvas


def turf() -> Canvas:
    """A ragged patch of grass, to lay over paving."""
    canvas, lawn, edge, fray = (
        Canvas(96, 64),
        grass(),
        noise(5, 96, 8),
        noise(6, 96, 40),
    )
    for x, y in canvas.points():
        if (
            math.hypot(x / 48 - 1, y / 32 - 1) + 0.4 * edge(x, y) + 0.3 * fray(x, y)
            < 0.76
        ):
            canvas.put(x, y, lawn.color[x, y])
    return canvas


def pictures() -> dict[str, Canvas]:
    return {
        "trees": strip([tree(GREEN, 1), tree(AMBER, 2)]),
        "fir": fir(),
        "bushes": strip(
            [
                bush(GREEN, 3),
                bush(GREEN, 4, PETALS[1]),
                bush(GREEN, 5, PETALS[0]),
                bush(AMBER, 6),
            ]
        ),
        "tufts": strip(
            [tuft(1), *(tuft(seed + 2, petals) for seed, petals in enumerate(PETALS))]
        ),
        "ivy": strip([ivy(1), ivy(2)]),
        "turf": turf(),
    }
