"""Arches, walls, pillars and vaults. A wall stands on the origin, and runs along X."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from battlefield.mesh import Mesh, Point, Vec, box, face, join, lathe, prism, tube

STONE, PALE, DARK = "#9a969c", "#bcb2a4", "#6c6a7c"
WHITE = "#ffffff"
# A pointed arch's rise, over half its span.
RISE = 1.323


class Slice(NamedTuple):
    """An opening is a row of these, from left to right."""

    x: float
    low: float
    high: float


def pointed(across: float) -> float:
    """The height of an arch that spans -1 to 1, as a share of its rise."""
    return math.sqrt(max(1.375**2 - (abs(across) + 0.375) ** 2, 0)) / RISE


def spread(steps: int) -> list[float]:
    """From -1 to 1, closer together where an arch is steep."""
    return [math.sin(math.pi / 2 * i / steps) for i in range(-steps, steps + 1)]


def lancet(half: float, sill: float, spring: float, x: float = 0) -> list[Slice]:
    return [
        Slice(x + half * u, sill, spring + half * RISE * pointed(u)) for u in spread(5)
    ]


def roundel(radius: float, y: float) -> list[Slice]:
    reaches = [(radius * u, radius * math.sqrt(1 - u * u)) for u in spread(8)]
    return [Slice(x, y - reach, y + reach) for x, reach in reaches]


def wall(width: float, height: float, depth: float, *openings: Sequence[Slice]) -> Mesh:
    def piece(outline: Sequence[Point]) -> Mesh:
        return prism(outline, depth, STONE)

    ends = [-width / 2, *(s.x for o in openings for s in (o[0], o[-1])), width / 2]
    parts = [
        box(right - left, height, depth, STONE).at((left + right) / 2, 0, 0)
        for left, right in zip(ends[::2], ends[1::2])
    ]
    for opening in openings:
        for a, b in itertools.pairwise(opening):
            parts.append(
                piece([(a.x, a.high), (b.x, b.high), (b.x, height), (a.x, height)])
            )
            if a.low != b.low:
                parts.append(piece([(a.x, 0), (b.x, 0), (b.x, b.low), (a.x, a.low)]))
        a, b = opening[0], opening[-1]
        if a.low > 0 and a.low == opening[1].low:
            parts.append(piece([(a.x, 0), (b.x, 0), (b.x, b.low), (a.x, a.low)]))
    return join(parts)


def voussoirs(
    inner: Sequence[Point], outer: Sequence[Point], depth: float, color: str = PALE
) -> Mesh:
    """Wedges between two clockwise curves, every other one a little proud."""
    return join(
        [
            prism([inner[i], inner[i + 1], outer[i + 1], outer[i]], thick, shade)
            for i, (thick, shade) in zip(
                range(len(inner) - 1),
                itertools.cycle([(depth, color), (depth - 0.04, STONE)]),
            )
        ]
    )


def arch(half: float, sill: float, spring: float, width: float, depth: float) -> Mesh:
    """The stones round a lancet, which stand a little way into it."""

    def curve(reach: float) -> list[Point]:
        top = [(s.x, s.high) for s in lancet(reach, sill, spring)]
        courses = round((spring - sill) / 0.55)
        jamb = [sill + (spring - sill) * i / courses for i in range(courses)]
        return [*((-reach, y) for y in jamb), *top, *((reach, y) for y in jamb[::-1])]

    return voussoirs(curve(half - 0.04), curve(half + width), depth)


def ring(radius: float, width: float, depth: float, stones: int) -> Mesh:
    def circle(reach: float) -> list[Point]:
        angles = (math.tau * i / stones for i in range(stones + 1))
        return [(reach * math.sin(a), reach * math.cos(a)) for a in angles]

    return voussoirs(circle(radius), circle(radius + width), depth)


def octagonal(profile: Sequence[Point], color: str) -> Mesh:
    return lathe(profile, color, 8).faceted()


def pillar(height: float) -> Mesh:
    """A core with four shafts about it."""
    shaft = lathe([(0.13, 0), (0.13, height)], PALE, 6).at(0, 0, 0.43)
    shafts = [shaft.turned(0, degrees, 0) for degrees in range(0, 360, 90)]
    return join([octagonal([(0.45, 0), (0.45, height)], STONE), *shafts])


def plinth() -> Mesh:
    foot = octagonal([(0.74, 0), (0.74, 0.36), (0.64, 0.46)], DARK)
    return foot + octagonal([(0.64, 0.46), (0.64, 0.62), (0.45, 0.76)], PALE)


def capital() -> Mesh:
    """It hangs from the origin."""
    collar = octagonal([(0.45, -0.66), (0.63, -0.62), (0.55, -0.52)], DARK)
    bell = [(0.55, -0.52), (0.6, -0.34), (0.76, -0.18), (0.76, 0), (0, 0)]
    return collar + octagonal(bell, PALE)


def vault(half_x: float, half_z: float, rise: float) -> Mesh:
    """Four webs that spring from the height of the origin, and face down."""
    steps = [u for u in spread(5) if u >= 0]
    webs = []
    for (a, b), side, quarter in itertools.product(
        itertools.pairwise(steps), (-1, 1), range(4)
    ):
        plan = [(a, a), (b, b), (b, 1), (a, 1)]
        corners = [(side * u, rise * pointed(u), v) for u, v in plan]
        webs.append(face(corners[::side], WHITE).turned(0, 90 * quarter, 0))
    return join(webs).scaled(half_x, 1, half_z)


def ribs(half_x: float, half_z: float, rise: float, radius: float) -> Mesh:
    """A vault's two diagonals, the arch at its far end, and its boss."""

    def rib(slant: float, z: float, thick: float) -> Mesh:
        path: list[Vec] = [
            (half_x * u, rise * pointed(u), z + slant * half_z * u) for u in spread(5)
        ]
        return tube(path, [thick] * len(path), PALE, 5)

    boss = lathe([(0, -2.2 * radius), (2.6 * radius, -radius), (radius, 0)], "#e0b048")
    crossed = rib(1, 0, radius) + rib(-1, 0, radius)
    return crossed + rib(0, -half_z, 1.5 * radius) + boss.at(0, rise, 0)


def stair(width: float, steps: int, rise: float, run: float) -> Mesh:
    """It climbs toward -Z, and arrives over the origin."""
    parts = []
    for step in range(steps):
        top, z = rise * (step + 1), run * (steps - step - 0.5)
        parts.append(box(width, top - 0.06, run, DARK).at(0, 0, z))
        parts.append(box(width, 0.06, run + 0.04, PALE).at(0, top - 0.06, z + 0.02))
    return join(parts)


def balustrade(length: float) -> Mesh:
    baluster = lathe([(0.05, 0.1), (0.1, 0.3), (0.045, 0.6), (0.07, 0.82)], PALE, 6)
    count = round(length / 0.36)
    row = [baluster.at(length * ((i + 0.5) / count - 0.5), 0, 0) for i in range(count)]
    rail = box(length, 0.12, 0.26, PALE)
    return join([rail, rail.at(0, 0.82, 0), *row])
