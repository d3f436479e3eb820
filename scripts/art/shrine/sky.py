"""The view from the cliff: stars, the moon, clouds and mountains."""

import math
import random

from .canvas import Canvas, chance, ellipse, noise
from .colors import BLACK, Color, color, pick, ramp

NIGHT = ramp("161632 1a1b3c 1f2248 252a55 2c3361 353d6e 41487a 505586 646492 7d769e")
MOON = 304, 41


def shine(canvas: Canvas, x: int, y: int, glow: Color) -> None:
    """The sky is black paint that glows, so no lamp lights it."""
    canvas.put(x, y, BLACK, glow=glow)


def moonshine(x: int, y: int) -> float:
    return 4.2 * math.exp(-math.hypot(x - MOON[0], y - MOON[1]) / 26)


def clouds(canvas: Canvas, luck: random.Random) -> None:
    for left, base, length in [
        (262, 55, 62),
        (316, 47, 52),
        (176, 43, 54),
        (150, 58, 40),
    ]:
        inside: set[tuple[int, int]] = set()
        for along in range(0, length, 5):
            size = 1 + 4.5 * math.sin(math.pi * along / length) * luck.uniform(0.4, 1)
            puff = ellipse(left + along, base, 5 + size, size)
            inside |= {(x, y) for x, y, _, _ in puff if y <= base}
        for x, y in inside:
            rim = 2.2 * ((x, y - 1) not in inside) + 0.9 * ((x, y - 2) not in inside)
            shine(
                canvas,
                x,
                y,
                pick(NIGHT, 2.3 + (0.6 + 0.4 * rim) * moonshine(x, y) + rim),
            )


def mountains(canvas: Canvas) -> None:
    """Three ridges, each darker than the last, with mist at their feet."""
    for seed, (base, rise, tone) in enumerate(
        [(76, 22, 3.4), (83, 16, 1.4), (91, 13, -0.6)]
    ):

        def crest(
            x: float, seed: int = seed, base: int = base, rise: int = rise
        ) -> float:
            peak = 1 - abs(2 * noise(x / 38, 0, 24 + seed) - 1)
            return base - rise * (0.8 * peak**2 + 0.2 * noise(x / 6, 0, seed))

        for x in range(canvas.width):
            for y in range(round(crest(x)), canvas.height):
                below = y - crest(x)
                ridge = x + 0.5 * below + 5 * noise(x / 5, y / 3, seed)
                is_moonlit = crest(ridge + 2) > crest(ridge - 2) and below < 9
                mist = max(0, (y - base + 8) / 4 + 0.4 * ((x + y) % 2))
                shine(
                    canvas,
                    x,
                    y,
                    pick(NIGHT, tone + 1.4 * is_moonlit + min(mist, 3) - 0.3),
                )


def sky() -> Canvas:
    canvas = Canvas(384, 96)
    luck = random.Random(7)
    for x, y in canvas.points():
        tone = 7.5 * (y / 76) ** 2.4 + moonshine(x, y) + 0.3 * ((x + y) % 2)
        shine(canvas, x, y, pick(NIGHT, tone))
        if chance(x, y, 17) > 0.992 + tone * 0.002:
            shine(
                canvas,
                x,
                y,
                color(luck.choice(["50568a", "50568a", "7880b0", "c0c4e8"])),
            )
    for x, y in [(196, 29), (243, 38), (272, 27), (340, 30), (158, 33)]:
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            shine(canvas, x + right, y + down, color("50568a"))
        shine(canvas, x, y, color("ffffff"))
    for x, y, u, v in ellipse(*MOON, 10, 10):
        seas = noise(x / 3.5, y / 3.5, 21) + 0.35 * (math.hypot(u - 0.25, v - 0.2) > 1)
        shine(canvas, x, y, pick(ramp("fff8e8 fff8e8 c4c2d0 a2a4c0"), 3.4 * seas - 0.3))
    clouds(canvas, luck)
    mountains(canvas)
    return canvas
