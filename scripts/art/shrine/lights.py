"""What shines: flames and what holds them, the crystal, and the pattern that it throws."""

import math

from .canvas import Canvas, box, ellipse
from .colors import FIRE, ICE, IRON, STONE, WOOD, pick

FRAMES = 8


def flame(frame: int, half: float, height: int) -> Canvas:
    """Waves climb it, and it ends in a spark. The last frame leads back to the first."""
    canvas = Canvas(16, 24)
    phase = frame / FRAMES * math.tau
    for x, y in canvas.points():
        up = (23.5 - y) / height
        right = (x - 7.5) / half + 0.45 * up * math.sin(5 * up - phase)
        body = min(1, 0.55 + 2.2 * up) * (1 - up * up)
        tongues = 0.26 * up * math.sin(4.5 * right + 7 * up - 2 * phase)
        heat = body - abs(right) + tongues
        if heat > 0:
            canvas.put(x, y, pick(FIRE, 0.6 + 4.6 * heat - 1.2 * up))
    canvas.put(8 + round(2 * math.sin(phase)), 22 - height - frame // 2, FIRE[2])
    return canvas


def brazier() -> Canvas:
    canvas = Canvas(12, 22)
    for x, y in box(5, 4, 2, 16):
        canvas.put(x, y, IRON[2], (2 * x - 11, 0))
    for y, half in [
        (0, 5),
        (1, 5),
        (2, 4),
        (3, 3),
        (4, 2),
        (11, 2),
        (19, 2),
        (20, 3),
        (21, 4),
    ]:
        for x in range(6 - half, 6 + half):
            canvas.put(x, y, IRON[3 if y in (0, 19) else 1], ((x - 5.5) / half, 0))
    return canvas


def hearth() -> Canvas:
    canvas = Canvas(24, 14)
    for x, y, u, v in ellipse(12, 7, 8, 4):
        is_ember = math.hypot(u, v) < 0.75 and (x + 2 * y) % 3 == 0
        canvas.put(x, y, IRON[0], glow=FIRE[1] if is_ember else (40, 6, 4))
    for along in range(-5, 6):
        for side in (-1, 1):
            canvas.put(12 + along, 7 + side * along // 3, WOOD[1], (0, 0.7))
    for index in range(11):
        angle = index / 11 * math.tau
        for x, y, u, v in ellipse(
            12 + 9.5 * math.cos(angle), 7 + 5 * math.sin(angle), 2.3, 1.8
        ):
            canvas.put(x, y, pick(STONE, 1.6 + 1.4 * v), (1.2 * u, 1.2 * v))
    return canvas


def crystal(frame: int) -> Canvas:
    """A six-sided gem with pointed ends, which turns by one face in all its frames."""
    canvas = Canvas(20, 36)
    for x, y in canvas.points():
        half = 8.5 * min(1, (y + 0.5) / 11, (35.5 - y) / 15)
        u = (x + 0.5 - 10) / half
        if abs(u) > 1:
            continue
        turn = math.asin(u) / (math.pi / 3) - frame / FRAMES
        facing = (math.floor(turn) + 0.5 + frame / FRAMES) * math.pi / 3
        tier = 1 if y < 11 else -1 if y > 20 else 0
        tone = (
            2.1
            + 0.9 * tier
            - 1.2 * math.sin(facing)
            + 0.9 * (abs(u) + abs(y - 16) / 12 < 0.6)
        )
        is_edge = turn % 1 < 1 / half or y in (11, 20)
        canvas.put(
            x, y, ICE[0], (math.sin(facing), tier), pick(ICE, tone + 1.2 * is_edge)
        )
    return canvas


def glimmer(frame: int) -> Canvas:
    """A light's reflection on rippling water, in white for the scene to tint."""
    canvas = Canvas(32, 30)
    phase = frame / FRAMES * math.tau
    for y in range(0, 30, 2):
        swell = math.sin(math.pi * (y + 3) / 34)
        half = swell * (6.5 + 4 * math.sin(1.15 * y + phase))
        middle = 16 + 2.5 * math.sin(0.7 * y - phase)
        for x in range(round(middle - half - 3), round(middle + half + 3)):
            beyond = abs(x + 0.5 - middle) - half
            if not 0 < beyond < 1.5:
                grey = 255 if beyond < -4 else 170 if beyond <= 0 else 105
                canvas.put(x, y, (grey, grey, grey))
    return canvas


def spark() -> Canvas:
    canvas = Canvas(1, 1)
    canvas.put(0, 0, (255, 255, 255))
    return canvas


def rays() -> Canvas:
    """A light's texture: spokes that split into colours at their edges."""
    canvas = Canvas(128, 128)
    for x, y in canvas.points():
        angle = math.atan2(y - 63.5, x - 63.5)

        def spoke(shift: float, angle: float = angle) -> int:
            wave = math.cos(7 * angle + shift) + 0.6 * math.cos(12 * angle + shift)
            return round(255 * max(0, min(1, 1.4 * wave - 0.5)))

        canvas.put(x, y, (spoke(0.6), spoke(0), spoke(-0.3)))
    return canvas
