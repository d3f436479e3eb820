"""The lie of the land: the path, the river, the castle's hill and the mountains."""

import math
import random
from functools import cache
from itertools import pairwise

from battlefield.mesh import Mesh, Vec, Vertex, fan, join, unit

CASTLE = (6.0, -235.0)
CASTLE_FLOOR = 27.0
RIVER_LEVEL = -0.7
BRIDGE_Z = -128.0


@cache
def lattice(x: int, y: int) -> float:
    return random.Random(x * 7919 + y * 104729).random()


def noise(x: float, y: float) -> float:
    """Smooth hills from 0 to 1, about one unit across."""
    ix, iy = math.floor(x), math.floor(y)
    u, v = ease(0, 1, x - ix), ease(0, 1, y - iy)
    low, high = (
        lattice(ix, j) * (1 - u) + lattice(ix + 1, j) * u for j in (iy, iy + 1)
    )
    return low * (1 - v) + high * v


def ease(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def blend(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def path_x(z: float) -> float:
    winding = -2.6 * math.sin(z / 9) * ease(-125, -95, z) + 2 * ease(-10, -60, z)
    climb = 2.2 * math.sin((z + 140) / 7.5) * ease(-140, -150, z) * ease(-205, -190, z)
    return winding + climb + (CASTLE[0] - 2) * ease(-135, -190, z)


def river_z(x: float) -> float:
    return BRIDGE_Z + 9 * math.sin((x - 2) / 31)


def height(x: float, z: float) -> float:
    aside = abs(x - path_x(z))
    rolling = (noise(x / 17, z / 17) - 0.4) * 3 * ease(2, 22, aside)
    flanks = ease(25, 190, aside) * (10 + 34 * noise(x / 90 + 7, z / 90))
    from_castle = math.hypot((x - CASTLE[0]) * 0.9, z - CASTLE[1])
    hill = CASTLE_FLOOR * ease(100, 22, from_castle)
    dry = 1.5 * ease(-60, 5, z) + max(rolling, -0.8) + max(flanks, hill)
    from_river = abs(z - river_z(x))
    return dry * ease(4, 40, from_river) - 2.2 * ease(10, 5, from_river)


def grass_color(x: float, z: float) -> str:
    color = blend("#5d9a3c", "#a8bb45", ease(0.3, 0.75, noise(x / 11 + 3, z / 7)))
    in_wood = ease(-22, -40, z) * ease(-112, -95, z)
    return blend(color, "#4c8440", 0.7 * in_wood)


def sheet(rows: list[list[Vertex]]) -> Mesh:
    """Rows run to +X, and follow one another to -Z."""
    quads = [
        fan([near[i], near[i + 1], far[i + 1], far[i]])
        for near, far in pairwise(rows)
        for i in range(len(near) - 1)
    ]
    return join(quads)


def ground() -> list[Mesh]:
    """In strips, so that a view draws only those that it sees. A vertex's u is its way off the path."""

    def vertex(aside: float, z: float) -> Vertex:
        x = path_x(z) + aside
        slope = (
            height(x - 1, z) - height(x + 1, z),
            2,
            height(x, z - 1) - height(x, z + 1),
        )
        return Vertex((x, height(x, z), z), unit(slope), grass_color(x, z), (aside, z))

    columns = [math.sinh(i / 4.2) * 6.2 for i in range(-20, 21)]
    depths = [
        400.0,
        250,
        150,
        90,
        55,
        32,
        18,
        *range(9, -141, -3),
        *range(-141, -290, -6),
    ]
    rows = [
        [vertex(aside, z) for aside in columns]
        for z in [*depths, -310, -350, -420, -600]
    ]
    return [sheet(rows[start : start + 13]) for start in range(0, len(rows) - 1, 12)]


def mountain(seed: int, radius: float, tall: float, snow_line: float) -> Mesh:
    """A peak with ridges that run down from it."""
    dice = random.Random(seed)
    spokes, levels = 18, 7
    ridges = [
        dice.uniform(0.9, 1.25) if i % 2 else dice.uniform(0.6, 0.85)
        for i in range(spokes)
    ]

    def point(level: int, spoke: int) -> Vec:
        down = level / levels
        angle = math.tau * (spoke + dice.uniform(-0.4, 0.4)) / spokes
        reach = radius * down * ridges[spoke] * dice.uniform(0.88, 1.12)
        rise = tall * (
            (1 - down) ** 1.25 + dice.uniform(-0.06, 0.06) * (0 < level < levels)
        )
        return (reach * math.cos(angle), rise, reach * math.sin(angle))

    def vertex(at: Vec) -> Vertex:
        rock = blend("#3c6470", "#62709c", ease(0.1, 0.4, at[1] / tall))
        is_snow = at[1] > snow_line * dice.uniform(0.85, 1.2)
        return Vertex(at, (0, 1, 0), "#c9cde6" if is_snow else rock)

    rings = [
        [vertex(point(level, i)) for i in range(spokes)] for level in range(levels + 1)
    ]
    return sheet([ring[::-1] + ring[-1:] for ring in rings[::-1]]).faceted()
