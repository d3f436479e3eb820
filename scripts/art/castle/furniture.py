"""What stands in the hall and hangs on its walls. Each faces +Z."""

import itertools
import math
from collections.abc import Sequence
from random import Random

from battlefield.mesh import Mesh, Vec, Vertex, ball, box, fan, join, lathe, prism, tube

from .gothic import DARK, PALE, STONE, WHITE, Slice, octagonal

IRON, GOLD, WOOD, OAK = "#3c3a48", "#e8b448", "#7c4c2c", "#a06c3c"
CRIMSON, WAX, STEEL = "#a81c30", "#f4e8c8", "#b4bccc"
CANDLES = 10


def rod(start: Vec, end: Vec, radius: float, color: str) -> Mesh:
    return tube([start, end], [radius, radius], color, 4)


def around(mesh: Mesh, count: int) -> Mesh:
    return join([mesh.turned(0, 360 * i / count, 0) for i in range(count)])


def pane(opening: Sequence[Slice]) -> Mesh:
    """It fills the opening, and a whole picture fills its bounds."""
    left, right = opening[0].x, opening[-1].x
    low, high = min(s.low for s in opening), max(s.high for s in opening)

    def vertex(x: float, y: float) -> Vertex:
        uv = ((x - left) / (right - left), (high - y) / (high - low))
        return Vertex((x, y, 0), (0, 0, 1), WHITE, uv)

    below = [vertex(s.x, s.low) for s in opening]
    return fan(below + [vertex(s.x, s.high) for s in reversed(opening)])


def flame() -> Mesh:
    slices = [Slice(-0.35, 0, 1.2), Slice(0.35, 0, 1.2)]
    return around(pane(slices), 3)


def banner() -> Mesh:
    """One metre wide and three long, in folds. It hangs from the origin."""

    def vertex(u: float, v: float) -> Vertex:
        wave = u * math.tau * 1.5
        normal = (-0.55 * math.cos(wave), 0, 0.84)
        depth = 0.06 * v * math.sin(wave)
        return Vertex((u - 0.5, -3 * v, depth), normal, WHITE, (u, v))

    strips = itertools.pairwise(i / 9 for i in range(10))
    return join(
        [
            fan([vertex(a, 1), vertex(b, 1), vertex(b, 0), vertex(a, 0)])
            for a, b in strips
        ]
    )


def banner_pole() -> Mesh:
    knobs = [ball(0.06, 0.06, 0.06, GOLD, 5).at(x, 0, 0) for x in (-0.62, 0.62)]
    return join([rod((-0.6, 0, 0), (0.6, 0, 0), 0.035, GOLD), *knobs])


def runner(width: float, profile: list[tuple[float, float]]) -> Mesh:
    """A carpet over heights and depths, which lead toward -Z. Its picture is square."""
    strips, along = [], 0.0
    for (y0, z0), (y1, z1) in itertools.pairwise(profile):
        length = math.hypot(y1 - y0, z1 - z0)
        normal = (0, (z0 - z1) / length, (y1 - y0) / length)
        v0, v1 = along / width, (along + length) / width
        corners = ((0, y0, z0, v0), (1, y0, z0, v0), (1, y1, z1, v1), (0, y1, z1, v1))
        strips.append(
            fan(
                [
                    Vertex((width * (u - 0.5), y, z), normal, WHITE, (u, v))
                    for u, y, z, v in corners
                ]
            )
        )
        along += length
    return join(strips)


def brazier() -> Mesh:
    """Its coals lie 1.05 metres up."""
    path = [(0, 0, 0.4), (0, 0.25, 0.24), (0, 0.55, 0.12), (0, 0.85, 0.3)]
    leg = tube(path, [0.05, 0.035, 0.04, 0.035], IRON, 4)
    bowl = octagonal([(0, 0.74), (0.3, 0.82), (0.46, 1.02)], "#8c5c34")
    rim = octagonal([(0.46, 1.0), (0.5, 1.08), (0.42, 1.08), (0, 1.0)], IRON)
    spike = tube([(0, 1.05, 0.44), (0, 1.26, 0.5)], [0.035, 0.008], IRON, 4)
    return around(leg, 4) + bowl + rim + around(spike, 8)


def sconce() -> Mesh:
    """The wall is 0.45 metres behind its flame, which starts at the origin."""
    plate = prism([(0, -0.8), (0.09, -0.6), (0, -0.3), (-0.09, -0.6)], 0.05, IRON)
    stick = tube([(0, -0.62, -0.3), (0, -0.06, -0.02)], [0.025, 0.045], WOOD, 5)
    cup = lathe([(0.04, -0.14), (0.11, 0.04), (0, 0.02)], IRON, 6)
    arm = rod((0, -0.45, -0.45), (0, -0.3, -0.14), 0.025, IRON)
    return plate.at(0, 0, -0.44) + stick + cup + arm


def candle() -> Mesh:
    return lathe([(0.04, 0), (0.04, 0.24), (0, 0.24)], WAX, 5)


def chandelier(drop: float) -> Mesh:
    hoop = [(0.94, 0), (1.04, 0), (1.04, 0.1), (0.94, 0.1), (0.94, 0)]
    stay = rod((0, 0.05, 0.97), (0, 1.3, 0), 0.022, IRON)
    chain = rod((0, 1.3, 0), (0, drop, 0), 0.03, IRON)
    candles = around(candle().at(0, 0.1, 0.98), CANDLES)
    return lathe(hoop, IRON, CANDLES) + around(stay, 3) + chain + candles


def throne() -> Mesh:
    def back(
        half: float, shoulder: float, peak: float, depth: float, color: str
    ) -> Mesh:
        outline = [
            (-half, 0),
            (half, 0),
            (half, shoulder),
            (0, peak),
            (-half, shoulder),
        ]
        return prism(outline, depth, color).at(0, 0, -0.4)

    parts = [back(0.6, 2.0, 2.8, 0.14, GOLD), back(0.42, 1.85, 2.4, 0.2, CRIMSON)]
    parts += [
        box(1.1, 0.45, 0.8, GOLD),
        box(0.9, 0.12, 0.78, CRIMSON).at(0, 0.45, 0.04),
    ]
    for x in (-0.62, 0.62):
        post = octagonal([(0.09, 0), (0.09, 2.1), (0.14, 2.16), (0, 2.7)], GOLD)
        parts += [post.at(x, 0, -0.4), box(0.16, 0.85, 0.85, WOOD).at(x, 0, 0.02)]
        parts.append(ball(0.11, 0.11, 0.11, GOLD, 6).at(x, 0.92, 0.38))
    return join(parts)


def basin() -> Mesh:
    wall = octagonal([(1.9, 0), (1.9, 0.1), (1.76, 0.14), (1.76, 0.36)], STONE)
    lip = [(1.76, 0.36), (1.86, 0.4), (1.86, 0.5), (1.56, 0.5), (1.56, 0.08)]
    bed = octagonal([(1.56, 0.08), (0, 0.08)], "#4c8c94")
    stem = [(0.42, 0), (0.42, 0.5), (0.2, 0.62), (0.14, 0.85), (0.4, 1.05), (0, 1.0)]
    return wall + octagonal(lip, PALE) + bed + octagonal(stem, DARK)


def pool() -> Mesh:
    return octagonal([(1.58, 0.4), (0, 0.4)], WHITE)


def crystal() -> Mesh:
    """Each facet has its own colour, since it is not lit."""
    facets = lathe([(0, -0.32), (0.17, -0.08), (0.15, 0.2), (0, 0.46)], WHITE, 6)
    colors = itertools.cycle(("#38c8e0", "#c8fff8", "#1c88c0", "#70f0e8", "#2cb0d8"))
    corners = facets.faceted().corners
    return Mesh(
        tuple(
            v._replace(color=color)
            for i, color in zip(range(0, len(corners), 3), colors)
            for v in corners[i : i + 3]
        )
    )


def table() -> Mesh:
    """Laid for a feast, along X."""
    parts = [box(2.8, 0.08, 0.9, OAK).at(0, 0.72, 0)]
    parts.append(box(2.84, 0.1, 0.36, "#2c4c9c").at(0, 0.71, 0))
    parts.append(box(2.6, 0.06, 0.3, OAK).at(0, 0.4, 0.75))
    goblet = lathe([(0.05, 0), (0.012, 0.03), (0.012, 0.1), (0.06, 0.19)], GOLD, 5)
    plate = lathe([(0.1, 0), (0.16, 0.03), (0, 0.02)], STEEL, 7)
    for x in (-1.05, 1.05):
        parts += [box(0.12, 0.72, 0.7, WOOD).at(x, 0, 0), plate.at(x, 0.8, 0.24)]
        parts.append(box(0.08, 0.4, 0.26, WOOD).at(x, 0, 0.75))
        parts.append(goblet.at(x * 0.7, 0.8, 0.26))
        parts.append(ball(0.13, 0.07, 0.08, "#c8843c", 6).at(x, 0.87, 0.24))
    return join([*parts, candle().at(-0.2, 0.8, 0), candle().at(0.2, 0.8, 0)])


def barrel() -> Mesh:
    staves = [(0.3, 0), (0.38, 0.3), (0.38, 0.6), (0.3, 0.9), (0.27, 0.86), (0, 0.86)]
    hoops = [lathe([(0.385, y), (0.385, y + 0.06)], IRON) for y in (0.22, 0.62)]
    return join([lathe(staves, OAK).faceted(), *hoops])


def crate() -> Mesh:
    post = box(0.1, 0.8, 0.1, WOOD).at(0.36, 0, 0.36)
    rails = [box(0.8, 0.1, 0.8, WOOD).at(0, y, 0) for y in (0.01, 0.68)]
    return join([box(0.74, 0.79, 0.74, OAK), around(post, 4), *rails])


def door() -> Mesh:
    dice = Random(3)
    planks = [
        box(0.27, 4.6, 0.1, dice.choice((WOOD, OAK, "#8c5830"))).at(0.3 * i, 0, 0)
        for i in range(-5, 6)
    ]
    straps = [box(3.2, 0.14, 0.16, IRON).at(0, y, 0) for y in (0.6, 1.8, 3.0)]
    return join([box(3.3, 4.6, 0.04, IRON), *planks, *straps])


def trophy() -> Mesh:
    """A shield over crossed swords."""
    kite = [(0, -0.45), (0.27, -0.15), (0.3, 0.33), (-0.3, 0.33), (-0.27, -0.15)]
    field = prism([(x * 0.8, y * 0.82) for x, y in kite], 0.16, "#2c4c9c")
    blade = box(0.07, 1.5, 0.05, STEEL).at(0, -0.75, 0)
    sword = blade + box(0.3, 0.05, 0.07, GOLD).at(0, -0.55, 0)
    boss = ball(0.09, 0.09, 0.13, GOLD, 6)
    crossed = sword.turned(0, 0, 42) + sword.turned(0, 0, -42)
    return prism(kite, 0.12, GOLD) + field + boss + crossed
