"""Hair and hats for the joint `crown`, and things to hold, whose grips are at the origin."""

from __future__ import annotations

import math

from .folk import GOLD, LEATHER, STEEL
from .mesh import ORIGIN, Mesh, Vec, Vertex, ball, box, join, lathe, prism, tube, turn

WHITE, WOOD = "#ffffff", "#a9703c"


def on_scalp(down: float, around: float, radius: float) -> Vec:
    """Degrees from the crown, and from the face."""
    return turn((0, radius, 0), (down, around, 0))


def lock(around: float, start: float, end: float, lift: float, width: float) -> Mesh:
    """It lies along the scalp, and its tip stands off it."""
    middle = (start + end) / 2
    steps = ((start, 0.19), (middle, 0.23 + lift / 4), (end, 0.245 + lift))
    path = [on_scalp(down, around, radius) for down, radius in steps]
    return tube(path, [width, width, 0.008], WHITE, 5)


def combed(parts: list[Mesh]) -> Mesh:
    """Adds the scalp and the fringe, and runs V from the crown to the tips."""
    scalp = ball(0.255, 0.235, 0.245, WHITE, 12).at(0, 0.04, -0.045)
    fringe = [
        lock(a, 20, end, 0, 0.07)
        for a, end in ((-42, 84), (-12, 78), (16, 82), (45, 80))
    ]
    temples = [lock(around, 45, 125, 0.01, 0.06) for around in (-78, 78)]

    def comb(v: Vertex) -> Vertex:
        x, y, z = v.position
        down = math.atan2(math.hypot(x, z), y) / math.pi
        return v._replace(uv=(abs(math.atan2(x, z)) / math.pi, min(down * 1.4, 1)))

    return join([scalp, *fringe, *temples, *parts]).rounded(ORIGIN, 0.7).changed(comb)


def spiky_hair() -> Mesh:
    crest = [lock(around, 5, 48, 0.14, 0.08) for around in (-150, -85, -20, 60, 140)]
    return combed(
        crest + [lock(around, 50, 105, 0.1, 0.08) for around in range(105, 270, 38)]
    )


def long_hair() -> Mesh:
    falls = []
    for around in range(95, 270, 28):
        profile = ((0.05, 0.19), (-0.14, 0.21), (-0.3, 0.2), (-0.46, 0.24))
        path = [turn((0, y, radius), (0, around, 0)) for y, radius in profile]
        falls.append(tube(path, [0.08, 0.085, 0.075, 0.01], WHITE, 5))
    return combed(falls)


def ponytail() -> Mesh:
    path = [
        (0, 0.17, -0.2),
        (0, 0.26, -0.34),
        (0, 0.12, -0.46),
        (0, -0.1, -0.45),
        (0, -0.3, -0.52),
    ]
    return combed([tube(path, [0.05, 0.09, 0.11, 0.08, 0.01], WHITE)])


def wizard_hat() -> Mesh:
    straw = "#e8b24c"
    brim = lathe([(0, -0.01), (0.36, -0.02), (0.37, 0), (0.2, 0.05)], straw, 14)
    path = [(0, 0.04, 0), (0, 0.2, -0.01), (0, 0.34, -0.06), (0, 0.4, -0.22)]
    band = lathe([(0.225, 0.04), (0.195, 0.11)], "#b5372f")
    hat = brim + band + tube(path, [0.21, 0.135, 0.075, 0.01], straw, 8)
    return hat.at(0, 0.16, 0).turned(-16, 0, 0)


def horned_helmet() -> Mesh:
    dome = lathe([(0.285, 0.1), (0.25, 0.21), (0.15, 0.3), (0, 0.33)], "#8c93a8", 12)
    rim = lathe([(0.295, 0.05), (0.295, 0.115), (0.26, 0.12)], "#5a4658", 12)
    paths = [
        [(0.22 * s, 0.17, 0), (0.37 * s, 0.24, 0), (0.38 * s, 0.44, 0.02)]
        for s in (-1, 1)
    ]
    horns = [tube(path, [0.07, 0.055, 0.01], "#f6ecd0") for path in paths]
    return join([dome, rim, *horns]).turned(-12, 0, 0)


def shaft(below: float, above: float, color: str = WOOD) -> Mesh:
    return tube([(0, -below, 0), (0, above, 0)], [0.027, 0.027], color)


def sword() -> Mesh:
    blade = lathe([(0.062, 0.1), (0.062, 0.58), (0, 0.72)], "#eef4fb", 4).turned(
        0, 45, 0
    )
    guard = box(0.24, 0.05, 0.06, GOLD).at(0, 0.06, 0)
    return shaft(0.1, 0.08, LEATHER) + guard + blade.scaled(1, 1, 0.6).faceted()


def axe() -> Mesh:
    edge = [(0, 0.44), (0.2, 0.3), (0.28, 0.42), (0.28, 0.56), (0.2, 0.68), (0, 0.56)]
    return shaft(0.18, 0.64) + prism(edge, 0.05, STEEL).turned(0, -70, 0)


def spear() -> Mesh:
    tip = lathe([(0.02, 0.82), (0.07, 0.9), (0, 1.14)], "#eef4fb", 6)
    return shaft(0.45, 0.84) + tip + ball(0.06, 0.05, 0.06, "#d8423c", 6).at(0, 0.79, 0)


def staff() -> Mesh:
    cup = lathe([(0.02, 0.56), (0.08, 0.66), (0, 0.67)], GOLD, 6)
    return shaft(0.48, 0.6) + cup + ball(0.09, 0.1, 0.09, "#6ff0ff", 8).at(0, 0.75, 0)


def bow() -> Mesh:
    path = [(0, 0.14 * i, 0.03 - 0.021 * i * i) for i in range(-3, 4)]
    limbs = tube(path, [0.02, 0.028, 0.032, 0.036, 0.032, 0.028, 0.02], "#c98a44")
    return limbs.turned(0, 30, 0).at(0, 0.08, 0.02)


def shield() -> Mesh:
    kite = [(0, -0.29), (0.15, -0.14), (0.19, 0.2), (-0.19, 0.2), (-0.15, -0.14)]
    field = prism([(x * 0.7, y * 0.76) for x, y in kite], 0.07, "#3f6fd8")
    boss = ball(0.05, 0.06, 0.06, GOLD, 6).at(0, 0.02, 0.01)
    convex = (prism(kite, 0.05, STEEL) + field).rounded((0, 0, -0.2), 0.8)
    return (convex + boss).at(0, 0.04, 0.08).turned(0, 20, 0)


MODELS = (spiky_hair, long_hair, ponytail, wizard_hat, horned_helmet)
HELD = (sword, axe, spear, staff, bow, shield)
