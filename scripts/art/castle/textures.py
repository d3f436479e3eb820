"""The stained glass and the cloth."""

import math
from collections.abc import Sequence

from battlefield.textures import CLEAR, Canvas, chance

LEAD = "#141428"
BLUES = ("#2848c0", "#3468e0", "#4890f0", "#2c54d0")
ICES = ("#78c8f8", "#a8e4ff", "#5cb0f0")
REDS = ("#e03050", "#c02048", "#f85868")
AMBERS = ("#ffc848", "#ffe488", "#f8a030")
VIOLETS = ("#8848d8", "#a868f0", "#6838c0")
GREENS = ("#28b890", "#58dca8")
GOLD, DARK_GOLD = "#f0bc48", "#b88030"

# The left half of a crowned eagle.
EAGLE = (
    "......0..0/......00.0/......0000/........../........00/0......000/00......00/"
    "000.....00/0000...000/.000000000/0.00000000/.000000000/0.0000.000/.00.0..000/"
    "0..0..0000/.....00.00/....00..00/...0.0.000/......00.0/.....0..00/.........0"
)


def shard(colors: Sequence[str], *cell: float) -> str:
    """One of the colours, the same all over a cell."""
    return colors[int(chance(*map(math.floor, cell)) * len(colors))]


def lancet() -> Canvas:
    """Medallions in a field of diamonds."""

    def paint(x: int, y: int) -> str:
        across, down = abs(x - 19.5), (y + 4) % 32 - 15.5
        radius = math.hypot(across, down)
        petals = radius / (1 + 0.3 * math.cos(4 * math.atan2(across, down)))
        if across > 16:
            return LEAD if y % 6 == 0 else shard(AMBERS + ICES, y / 6, 0)
        if across > 15 or 12 < radius <= 13.2 or 7 < petals <= 8:
            return LEAD
        if radius <= 12:
            inner = REDS if (y + 4) // 32 % 2 else VIOLETS
            colors = AMBERS if radius < 3 else inner if petals <= 7 else ICES
            return shard(colors, x / 4, y / 4)
        if (x + y) % 8 == 0 or (x - y) % 8 == 7:
            return LEAD
        return shard(BLUES + ICES[2:], (x + y) / 8, (x - y + 1) / 8)

    return Canvas(40, 96, paint)


def rose() -> Canvas:
    """Twelve petals, each with a roundel at its tip."""

    def paint(x: int, y: int) -> str:
        radius = math.hypot(x - 63.5, y - 63.5)
        turn = math.atan2(x - 63.5, y - 63.5) / math.tau * 12 + 0.5
        off = (turn % 1 - 0.5) * math.tau / 12
        along, across = radius * math.cos(off), abs(radius * math.sin(off))
        odd = math.floor(turn) % 2
        roundel = math.hypot(along - 51, across)
        petal = math.hypot((along - 31) / 11, across / 4.4)
        colors: Sequence[str]
        if radius < 18:
            star = radius / (1 + 0.25 * math.cos(turn * math.pi))
            colors = AMBERS if star < 8 else (LEAD,) if star < 9.5 else REDS
        elif roundel < 9.6:
            ring = REDS if odd else GREENS
            colors = AMBERS if roundel < 3.6 else ring if roundel < 8 else (LEAD,)
        elif petal < 1.25:
            colors = (LEAD,) if petal > 1 else ICES if odd else AMBERS
        else:
            colors = VIOLETS if radius > 52 else BLUES
        return shard(colors, x / 3, y / 3)

    return Canvas(128, 128, paint)


def banner() -> Canvas:
    def paint(x: int, y: int) -> str:
        across = abs(x - 15.5)
        from_edge = min(16 - across, 82 + across * 0.85 - y)
        if from_edge < 0:
            return CLEAR
        if 1 < from_edge < 3 or y in (6, 7) or 62 < y - across * 0.85 < 66:
            return GOLD
        return "#b82034" if chance(x, y // 3) < 0.8 else "#a41c34"

    canvas = Canvas(32, 96, paint)
    rows = (row + row[::-1] for row in EAGLE.split("/"))
    canvas.stamp(6, 24, "/".join(rows), GOLD)
    return canvas


def carpet() -> Canvas:
    def paint(x: int, y: int) -> str:
        across, along = abs(x - 47.5), abs(y % 48 - 23.5)
        diamond = across + along
        if across > 46 or 35 < across < 37:
            return GOLD
        if across > 37:
            knot = abs(across - 41.5) + abs(y % 8 - 3.5) < 3
            return DARK_GOLD if knot else "#30244c"
        if diamond < 4 or 17 < diamond < 20:
            return DARK_GOLD
        if 8 < diamond < 13 or 26 < diamond < 29:
            return "#701830"
        return "#a42034" if chance(x, y) < 0.75 else "#941c34"

    return Canvas(96, 96, paint)


PICTURES = (lancet, rose, banner, carpet)
