"""What people have built. Each stands on its origin."""

from __future__ import annotations

import itertools
import math
from random import Random

from .glb import Clip, Joint
from .island import STEP
from .mesh import Mesh, Vec, add, box, face, join, lathe, prism, tube
from .nature import stone

PLANK, DARK_PLANK, IRON = "#c8955a", "#94643c", "#565a72"
TILES = ("#d4543c", "#e46a48", "#e46a48", "#f08454")


def campfire() -> Mesh:
    random = Random(7)
    ring = [stone(0.09, random).at(0, 0, 0.33).turned(0, i * 40, 0) for i in range(9)]
    log = tube([(0, 0.03, 0.24), (0, 0.2, 0)], [0.05, 0.04], "#5a3828")
    return join(ring + [log.turned(0, 20 + i * 72, 0) for i in range(5)])


def tent() -> Mesh:
    parts = []
    for i in range(6):
        color = "#f6ecd4" if i % 2 else "#4a78d8"
        parts.append(
            prism([(-0.62, 0), (0.62, 0), (0, 0.98)], 0.2, color).at(
                0, 0, i * 0.2 - 0.5
            )
        )
    door = face([(-0.27, 0, 0.61), (0.27, 0, 0.61), (0, 0.72, 0.61)], "#3a2c4c")
    poles = [
        tube([(0, 0.9, z), (0, 1.14, z)], [0.03, 0.03], DARK_PLANK)
        for z in (-0.58, 0.58)
    ]
    return join([*parts, door, *poles])


def supplies() -> Mesh:
    barrel = lathe([(0.17, 0), (0.21, 0.15), (0.21, 0.33), (0.17, 0.48)], DARK_PLANK)
    barrel += lathe([(0.17, 0.47), (0, 0.47)], PLANK)
    barrel += join([lathe([(0.215, y), (0.215, y + 0.045)], IRON) for y in (0.1, 0.33)])
    crate = box(0.36, 0.36, 0.36, DARK_PLANK) + box(0.38, 0.06, 0.38, PLANK)
    crate += box(0.38, 0.06, 0.38, PLANK).at(0, 0.31, 0)
    crate += join(
        [
            box(0.07, 0.36, 0.07, PLANK).at(0.16, 0, 0.16).turned(0, a, 0)
            for a in range(0, 360, 90)
        ]
    )
    return barrel.at(0.2, 0, -0.2) + crate.at(-0.17, 0, 0.17)


def bridge() -> Mesh:
    """It spans a block's width of water along X."""
    parts = []
    for i in range(-3, 4):
        color = PLANK if i % 2 else "#b07c48"
        parts.append(
            box(5 / 24, 0.07, 0.92, color).at(i * 5 / 24, 0.1 - 0.011 * i * i, 0)
        )
    for z in (-0.44, 0.44):
        parts += [box(0.09, 0.42, 0.09, DARK_PLANK).at(x, 0, z) for x in (-0.66, 0.66)]
        rail = [(-0.66, 0.33, z), (-0.25, 0.43, z), (0.25, 0.43, z), (0.66, 0.33, z)]
        parts.append(tube(rail, [0.033] * 4, PLANK, 4))
    return join(parts)


def fence() -> Mesh:
    posts = [box(0.085, 0.46, 0.085, DARK_PLANK).at(x, 0, 0) for x in (-0.75, 0, 0.75)]
    return join(
        posts + [box(1.75, 0.07, 0.04, PLANK).at(0, y, 0.05) for y in (0.13, 0.31)]
    )


def steps() -> Mesh:
    """They climb one step of the ground toward -X."""
    treads = [
        box(0.25, STEP * (3 - i) / 3, 1, "#ffffff").at(i * 0.25 - 0.375, 0, 0)
        for i in range(3)
    ]
    return join(treads)


def battlement() -> Mesh:
    """A block's length of wall, along X."""
    merlons = [
        box(0.25, STEP / 2, 0.25, "#ffffff").at(x, STEP, 0) for x in (-0.375, 0.125)
    ]
    return join([box(1, STEP, 0.25, "#ffffff"), *merlons])


def tower() -> Mesh:
    return box(1.5, STEP * 4.5, 1.5, "#ffffff") + box(1.75, STEP, 1.75, "#ffffff").at(
        0, STEP * 4.5, 0
    )


def arch(width: float, height: float, thickness: float, color: str) -> Mesh:
    radius = width / 2
    angles = (math.pi * i / 6 for i in range(7))
    top = [
        (radius * math.cos(a), height - radius + radius * math.sin(a)) for a in angles
    ]
    return prism([(-radius, 0), (radius, 0), *top], thickness, color)


def roof() -> Mesh:
    """A flared pyramid of overlapping tiles."""
    random = Random(9)
    parts = [box(2, 0.04, 2, DARK_PLANK)]
    for row in range(7):
        low, high = (1.06 * (1 - r / 7) ** 1.25 for r in (row, row + 1))
        bottom, top = row * 0.17, row * 0.17 + 0.17
        edges = [i * 0.25 + row % 2 * 0.125 for i in range(-5, 6)]
        for left, right in itertools.pairwise(edges):
            eave = [(min(max(x, -low), low), bottom, low) for x in (left, right)]
            ridge = [(min(max(x, -high), high), top, high) for x in (right, left)]
            lip = [add(a, add(b, a, -1), 0.2) for a, b in zip(eave[::-1], ridge)]
            for around in range(0, 360, 90):
                tile = face(lip[::-1] + ridge, random.choice(TILES)) + face(
                    eave + lip, "#a03838"
                )
                parts.append(tile.turned(0, around, 0))
    return join(parts)


def tower_fittings() -> Mesh:
    """Its roof, door, hanging and the lantern's cap."""
    parts = [roof().at(0, STEP * 5.5, 0)]
    door = arch(0.75, 1.12, 0.06, "#dcd6c8") + arch(0.54, 1, 0.08, DARK_PLANK)
    door += join([box(0.54, 0.04, 0.1, IRON).at(0, y, 0) for y in (0.24, 0.62)])
    tails = [(0, -0.85), (0.21, -1.02), (0.21, 0), (-0.21, 0), (-0.21, -1.02)]
    crest = prism(
        [(0, -0.62), (0.12, -0.45), (0, -0.28), (-0.12, -0.45)], 0.06, "#f4c04c"
    )
    hanging = (prism(tails, 0.04, "#3f6fd8") + crest).at(0, STEP * 4.4, 0.77)
    parts.append(
        lathe([(0, 1.47), (0.15, 1.47), (0, 1.6)], IRON, 4).faceted().at(0.86, 0, 0)
    )
    return join([*parts, door.at(0, 0, 0.75).turned(0, 90, 0), hanging])


def tower_windows() -> Mesh:
    window = arch(0.17, 0.24, 0.02, "#ffffff")
    row = join([window.at(x, STEP * 4.62, 0.875) for x in (-0.5, 0, 0.5)])
    lantern = box(0.13, 0.17, 0.13, "#ffffff").at(0.86, 1.3, 0)
    return join([row.turned(0, around, 0) for around in range(0, 360, 90)]) + lantern


def flag() -> Joint:
    def cloth(near: float, far: float) -> Mesh:
        return prism(
            [(0, -near), (0.22, -far), (0.22, far), (0, near)], 0.03, "#ffd24c"
        )

    tip = Joint("tip", (0.21, 0, 0), cloth(0.08, 0.015))
    middle = Joint("middle", (0.21, 0, 0), cloth(0.12, 0.08), [tip])
    pole = tube([(0, 0, 0), (0, 0.6, 0)], [0.025, 0.025], "#f4c04c")
    return Joint(
        "pole",
        mesh=pole,
        children=[Joint("hoist", (0, 0.42, 0), cloth(0.15, 0.12), [middle])],
    )


def flutter(phase: int, reach: float) -> list[Vec]:
    return [(0, 0, reach * math.sin(math.pi * (i - phase) / 2)) for i in range(4)]


FLAG_CLIPS = {
    "Wave": Clip(
        2 / 3,
        {"hoist": flutter(0, 8), "middle": flutter(1, 20), "tip": flutter(2, 28)},
        {},
    )
}


def bell() -> Mesh:
    profile = [(0.27, 0), (0.21, 0.1), (0.175, 0.3), (0.13, 0.42), (0, 0.47)]
    return lathe(profile, "#d89838", 14).at(0, 0.42, 0)


def bell_frame() -> Mesh:
    posts = [box(0.1, 1.1, 0.1, "#8a5a34").at(x, 0, 0) for x in (-0.42, 0.42)]
    return join([*posts, box(1.1, 0.12, 0.13, "#a9703c").at(0, 0.9, 0)])


BUILT = (bell, bell_frame, campfire, tent, supplies, bridge, fence, steps, battlement)
TOWER = (tower, tower_fittings, tower_windows)
