"""Plants and rocks. Each stands on its origin."""

from __future__ import annotations

import math
from random import Random

from .island import STEP
from .mesh import Mesh, Vec, add, ball, box, join, lathe, tube, turn, unit

BARK = "#7a5238"
STONES = ("#a9a8b0", "#9698a6", "#bdb9b6")


def foliage(
    center: Vec, radius: float, colors: tuple[str, ...], random: Random
) -> Mesh:
    """A mass of leaves. Each spray takes one normal, so the bands of light follow the sprays."""
    parts = [
        ball(radius * 0.88, radius * 0.72, radius * 0.88, colors[0], 8).at(*center)
    ]
    count = round(radius * radius * 230)
    for i in range(count):
        down = math.degrees(math.acos(1 - 1.55 * (i + 0.5) / count))
        outward = turn((0, 1, 0), (down, i * 137.5, 0))
        jitter = (random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1))
        normal = unit(add(outward, jitter, 0.2))
        shade = min(max(normal[1] * 0.75 + 0.3, 0), 0.99)
        size = random.uniform(0.1, 0.14)
        spray = ball(size, size * 0.7, size, colors[int(shade * len(colors))], 5)
        spray = spray.turned(down * 0.4, i * 137.5, 0).rounded(
            add(center, normal, -1e3), 1
        )
        parts.append(
            spray.at(
                *add(center, (outward[0], outward[1] * 0.8, outward[2]), radius * 0.9)
            )
        )
    return join(parts)


# Each mass of leaves but the topmost: its bearing, height, reach and radius.
BOUGHS = (
    (-50, 1.35, 0.66, 0.38),
    (-25, 1.8, 0.42, 0.4),
    (60, 1.42, 0.5, 0.42),
    (135, 1.55, 0.64, 0.42),
    (230, 1.5, 0.5, 0.42),
)


def broadleaf(colors: tuple[str, ...], seed: int) -> Mesh:
    random = Random(seed)
    spine = [(0, 0, 0), (0, 0.18, 0), (0.05, 0.7, -0.03), (-0.02, 1.5, 0)]
    parts = [tube(spine, [0.24, 0.15, 0.12, 0.09], BARK, 7)]
    crowns = [((0.04, 2.0, -0.08), 0.54)]
    for around, height, reach, radius in BOUGHS:
        center = turn((0, height, reach), (0, around + 20 * seed - 20, 0))
        crowns.append((center, radius))
        parts.append(tube([(0.04, 0.7, 0), center], [0.08, 0.05], BARK, 5))
    return join(
        parts + [foliage(center, radius, colors, random) for center, radius in crowns]
    )


GREENS = ("#3c8a48", "#58a846", "#8cc84e")


def oak() -> Mesh:
    return broadleaf(GREENS, 1)


def maple() -> Mesh:
    return broadleaf(("#cc5238", "#ec8436", "#f9b84a"), 2)


def bush() -> Mesh:
    random = Random(3)
    mounds = (((-0.08, 0.2, 0.08), 0.28), ((0.17, 0.13, -0.15), 0.21))
    return join([foliage(center, radius, GREENS, random) for center, radius in mounds])


def pine() -> Mesh:
    random = Random(4)
    parts = [tube([(0, 0, 0), (0, 0.15, 0), (0, 0.8, 0)], [0.17, 0.11, 0.09], BARK)]
    for tier, color in enumerate(
        ("#2c7358", "#33805a", "#3c8e5c", "#489c5e", "#58aa62")
    ):
        radius, height = 0.74 - tier * 0.125, 0.5 + tier * 0.4
        parts.append(
            lathe(
                [(0, height + 0.1), (radius * 0.72, height + 0.1), (0, height + 0.72)],
                color,
            )
        )
        boughs = 13 - tier * 2 + tier // 3
        for i in range(boughs):
            reach = radius * random.uniform(0.92, 1.1)
            path = [
                (0, height + 0.5, 0.05),
                (0, height + 0.16, reach * 0.62),
                (0, height, reach),
            ]
            bough = tube(path, [0.03, 0.12 - tier * 0.012, 0.01], color, 4)
            bough = bough.rounded((0, height - 0.35, 0), 0.7)
            parts.append(bough.turned(0, 360 * (i + tier / 2) / boughs, 0))
    return join(parts)


def stone(radius: float, random: Random) -> Mesh:
    profile = [
        (radius, 0),
        (radius * 1.05, radius * 0.5),
        (radius * 0.6, radius),
        (0, radius * 1.08),
    ]
    lump = lathe(profile, random.choice(STONES), 6).turned(8, random.uniform(0, 360), 0)
    return lump.scaled(1, random.uniform(0.9, 1.3), 0.85).faceted()


def rocks() -> Mesh:
    random = Random(5)
    places = ((0.3, -0.05, -0.08), (0.17, 0.27, 0.1), (0.11, -0.08, 0.3))
    return join([stone(radius, random).at(x, 0, z) for radius, x, z in places])


def reeds() -> Mesh:
    random = Random(6)
    parts = []
    for i in range(5):
        x, height = (i - 2) * 0.06, random.uniform(0.4, 0.68)
        ahead = (i * 2 % 5 - 2) * 0.045
        bend = ((1.0, 0.0), (1.3, height * 0.6), (2.0, height))
        path = [((ahead + x) * out, y, (ahead - x) * out) for out, y in bend]
        parts.append(tube(path, [0.03, 0.025, 0.015], GREENS[2], 4))
        if i % 2 == 0:
            parts.append(ball(0.035, 0.08, 0.035, BARK, 5).at(*path[2]))
    return join(parts)


BLOCK_HEIGHT = 3 * STEP


def block() -> Mesh:
    """A block of ground, with its top at the origin."""
    return box(1, BLOCK_HEIGHT, 1, "#ffffff").at(0, -BLOCK_HEIGHT, 0)


def crag() -> Mesh:
    """The same, with a ragged root."""
    random = Random(8)
    parts = [block()]
    for x, z in ((-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)):
        length = random.uniform(0.45, 1.1)
        root = lathe(
            [(0.06, -length), (0.27, -length * 0.45), (math.sqrt(0.125), 0)],
            "#ffffff",
            4,
        )
        parts.append(root.faceted().at(x, -BLOCK_HEIGHT, z))
    return join(parts)


PLANTS = (oak, maple, pine, bush, reeds)
MODELS = (rocks, block, crag)
