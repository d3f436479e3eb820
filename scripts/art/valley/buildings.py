"""The castle, the bridge, the windmill and the fence."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from battlefield.mesh import Mesh, Point, Vec, box, face, join, lathe, prism, tube

STONE, TRIM, SHADOW = "#e3d6c3", "#b9a9a4", "#2c2a48"
SLATE, TILE, TIMBER = "#3f5fae", "#c2503c", "#77543a"


@dataclass
class Building:
    """Its parts, by material."""

    masonry: Mesh = field(default_factory=Mesh)
    solid: Mesh = field(default_factory=Mesh)
    glow: Mesh = field(default_factory=Mesh)

    def add(self, other: "Building", at: Vec, degrees: float = 0) -> None:
        self.masonry += other.masonry.turned(0, degrees, 0).at(*at)
        self.solid += other.solid.turned(0, degrees, 0).at(*at)
        self.glow += other.glow.turned(0, degrees, 0).at(*at)


def arch(width: float, tall: float, color: str) -> Mesh:
    half = width / 2
    outline = [
        (-half, 0),
        (half, 0),
        (half, tall - width * 0.7),
        (0, tall),
        (-half, tall - width * 0.7),
    ]
    return face([(x, y, 0) for x, y in outline], color)


def window(is_lit: bool) -> Building:
    pane = arch(1.3, 2.9, "#ffffff" if is_lit else SHADOW)
    return Building(glow=pane) if is_lit else Building(solid=pane)


def rings(profile: list[Point], color: str, sides: int) -> Mesh:
    """Round, but creased at each point of the profile."""
    return join([lathe([low, high], color, sides) for low, high in pairwise(profile)])


def tower(radius: float, tall: float, roof: str) -> Building:
    wide, spire = radius + 0.7, radius * 3.3
    gallery = [(radius, tall - 5), (wide, tall - 3.6), (wide, tall)]
    cone = [
        (0, tall),
        (wide + 0.7, tall),
        (wide * 0.62, tall + spire * 0.3),
        (0, tall + spire),
    ]
    pennant = face([(0, 0, 0), (4.2, 0.5, 0.4), (0, 1.7, 0)], "#e8453c")
    flag = (pennant + pennant.scaled(1, -1, 1).at(0, 1.7, 0)).at(0, 1.8, 0) + box(
        0.25, 3.6, 0.25, SHADOW
    )
    result = Building(
        masonry=rings([(radius * 1.2, -10), (radius, 5), (radius, tall - 5)], STONE, 10)
        + rings(gallery[:2], TRIM, 10)
        + rings(gallery[1:], STONE, 10),
        solid=rings(cone, roof, 10) + flag.at(0, tall + spire - 0.5, 0),
    )
    for storey, y in enumerate(range(round(tall) - 10, 6, -8)):
        for side in range(5):
            pane = Building()
            pane.add(
                window((storey + side + round(tall)) % 3 == 0),
                (0, y, radius * 0.951 + 0.08),
            )
            result.add(pane, (0, 0, 0), side * 72 + storey % 2 * 36)
    return result


def hall(width: float, tall: float, depth: float, roof: str) -> Building:
    """Its gable faces +Z."""
    half, peak = width / 2, tall + width * 0.75
    walls = prism(
        [(-half, -8), (half, -8), (half, tall), (0, peak), (-half, tall)], depth, STONE
    )
    slope = prism(
        [(0, peak), (half + 0.7, tall - 1), (half + 0.7, tall - 0.1), (0, peak + 0.9)],
        depth + 1,
        roof,
    )
    result = Building(masonry=walls, solid=slope + slope.turned(0, 180, 0))
    for degrees, length, out in (
        (0, width, depth),
        (90, depth, width),
        (-90, depth, width),
    ):
        side, count = Building(), int(length / 3.2)
        for y in range(round(tall) - 4, 0, -7):
            for index in range(count):
                at = ((index - (count - 1) / 2) * 2.9, y, out / 2 + 0.06)
                side.add(window((index + y) % 3 == 0), at)
        result.add(side, (0, 0, 0), degrees)
    return result


def wall(length: float, tall: float) -> Mesh:
    count = int(length / 2.8)
    merlons = [
        box(1.5, 1.5, 0.8, STONE).at((i - (count - 1) / 2) * 2.8, tall, 1.2)
        for i in range(count)
    ]
    ledge = box(length, 1, 3.2, TRIM).at(0, tall - 1, 0)
    return join([box(length, tall + 11, 2.4, STONE).at(0, -12, 0), ledge, *merlons])


def banner() -> Mesh:
    """It hangs from the origin."""
    cloth = face(
        [(0, -6, 0), (0.9, -5, 0), (0.9, 0, 0), (-0.9, 0, 0), (-0.9, -5, 0)], "#d03a3c"
    )
    badge = face(
        [(0, -3.2, 0), (0.55, -2.2, 0), (0, -1.2, 0), (-0.55, -2.2, 0)], "#ffd050"
    )
    return cloth + badge.at(0, 0, 0.05)


def castle() -> Building:
    result = Building()
    corners = [(-6, 24), (6, 24), (27, 13), (25, -16), (-25, -16), (-28, 12)]
    for index, (x, z) in enumerate(corners):
        next_x, next_z = corners[(index + 1) % len(corners)]
        curtain = Building(
            wall(math.hypot(next_x - x, next_z - z), 13 if index == 0 else 10)
        )
        heading = -math.degrees(math.atan2(next_z - z, next_x - x))
        result.add(curtain, ((x + next_x) / 2, 0, (z + next_z) / 2), heading)
        result.add(
            tower(2.9, 16, SLATE) if index < 2 else tower(3.8, 19 + index, SLATE),
            (x, 0, z),
        )
    result.masonry += arch(6.4, 12, TRIM).at(0, -2, 25.25)
    result.solid += arch(5, 10.8, SHADOW).at(0, -2, 25.3) + arch(4, 9.8, TIMBER).at(
        0, -2, 25.35
    )
    result.solid += join([box(4, 0.3, 0.1, SHADOW).at(0, y, 25.4) for y in (1, 4)])
    for x in (-6, 6):
        result.solid += banner().at(x, 11, 27.1)
    result.add(hall(15, 31, 18, SLATE), (0, 0, 2))
    result.add(hall(11, 21, 40, TILE), (0, 0, 0), 90)
    spires = (
        (2, -8, 5.2, 60),
        (-9, 10, 2.6, 41),
        (9.5, 9, 2.3, 36),
        (-16, -4, 3.6, 45),
        (16, -5, 3.2, 39),
        (9, -5, 2.1, 53),
    )
    for east, south, radius, tall in spires:
        result.add(tower(radius, tall, SLATE), (east, 0, south))
    return result


def cottage() -> Building:
    result = Building()
    small = hall(9, 6, 13, TILE)
    small.solid += arch(2.4, 4.6, TIMBER).at(0, 0, 6.65)
    small.masonry += box(1.6, 15, 1.6, TRIM).at(2, 0, -3)
    result.add(
        Building(
            *(
                part.scaled(0.55, 0.55, 0.55)
                for part in (small.masonry, small.solid, small.glow)
            )
        ),
        (0, 0, 0),
    )
    return result


def windmill() -> Building:
    result = Building(
        rings([(4.2, -4), (2.6, 12)], STONE, 10),
        rings([(0, 12), (3.3, 12), (0, 16.5)], TILE, 10),
    )
    result.solid += tube([(0, 12, 0), (0, 12, 4.4)], [0.3, 0.3], TIMBER, 4)
    return result


def sails() -> Mesh:
    """They turn around Y."""
    sail = box(0.4, 9, 0.3, TIMBER) + box(2, 6.6, 0.12, "#f2e8d2").at(1.2, 2.4, 0)
    return join([sail.turned(0, 0, 90 * index) for index in range(4)]).turned(90, 0, 0)


def bridge_deck(along: float) -> float:
    """Its height at a distance from its middle."""
    return 1.0 - (along / 10) ** 2 * 1.15


def bridge() -> Mesh:
    parts = []
    for z in range(-10, 10):
        tops = [bridge_deck(z), bridge_deck(z + 1)]
        under = [-3 + 3.4 * math.sqrt(max(1 - (at / 6) ** 2, 0)) for at in (z, z + 1)]
        deck = [(z, under[0]), (z + 1, under[1]), (z + 1, tops[1]), (z, tops[0])]
        rail = [
            (z, tops[0]),
            (z + 1, tops[1]),
            (z + 1, tops[1] + 0.7),
            (z, tops[0] + 0.7),
        ]
        parts += [
            prism(deck, 4.2, TRIM),
            *(prism(rail, 0.4, STONE).at(0, 0, x) for x in (-1.9, 1.9)),
        ]
    return join(parts).turned(0, 90, 0)


def fence(posts: list[Vec]) -> Mesh:
    parts = [
        box(0.16, 1.35, 0.16, TIMBER).turned(i % 3 * 3 - 3, i * 25, 0).at(x, y - 0.2, z)
        for i, (x, y, z) in enumerate(posts)
    ]
    for start, end in pairwise(posts):
        parts += [
            tube([start, end], [0.06, 0.06], "#96704a", 4).at(0, y, 0)
            for y in (0.45, 0.9)
        ]
    return join(parts)
