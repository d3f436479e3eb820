"""Trees, bushes, grass and stones."""

import random

from battlefield.mesh import (
    ORIGIN,
    Mesh,
    Vec,
    Vertex,
    add,
    ball,
    cross,
    fan,
    join,
    lathe,
    tube,
    turn,
    unit,
)

from .land import blend, noise

# The darkest and the lightest leaves of each kind of tree.
GREEN = ("#3a8a58", "#aed44a")
LIME = ("#62a044", "#dce258")
GOLD = ("#cc6430", "#ffd050")
# The cells of the meadow's texture.
GRASS, DAISIES, POPPIES, LUPINS = range(4)


def direction(dice: random.Random) -> Vec:
    return unit((dice.gauss(0, 1), dice.gauss(0, 1), dice.gauss(0, 1)))


def card(
    foot: Vec, right: Vec, up: Vec, normal: Vec, color: str, span: tuple[float, float]
) -> Mesh:
    """A textured quad that is lit alike from both sides. `span` is its stretch of u."""
    corners = [
        Vertex(add(add(foot, right, x - 0.5), up, y), normal, color, (span[x], 1 - y))
        for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    return fan(corners) + fan(corners[::-1])


def clump(
    dice: random.Random, center: Vec, radius: float, heart: Vec, tones: tuple[str, str]
) -> Mesh:
    """Sprays of leaves about a ball. Each has one normal, so it takes one flat band of light."""
    cards = []
    for _ in range(17):
        out = unit(add(direction(dice), (0, 0.25, 0)))
        middle = add(center, (out[0], out[1] * 0.7, out[2]), radius * 0.72)
        facing = unit(add(out, direction(dice), 0.9))
        right = unit(cross(facing, direction(dice)))
        size = radius * dice.uniform(1.05, 1.35)
        up = add(ORIGIN, cross(facing, right), size)
        normal = unit(add(out, unit(add(middle, heart, -1)), 0.8))
        color = blend(
            *tones, min(max(0.45 + 0.5 * normal[1] + dice.uniform(-0.1, 0.1), 0), 1)
        )
        cards.append(
            card(
                add(middle, up, -0.5),
                add(ORIGIN, right, size),
                up,
                normal,
                color,
                (0, 0.5),
            )
        )
    return join(cards)


def broadleaf(seed: int, tones: tuple[str, str], bark: str) -> tuple[Mesh, Mesh]:
    """Its wood and its leaves."""
    dice = random.Random(seed)
    fork = (dice.uniform(-0.5, 0.5), 3.4, dice.uniform(-0.5, 0.5))
    heart = add(fork, (0, 2.2, 0))
    trunk = [
        (0, -0.5, 0),
        (0, 0.4, 0),
        (-fork[0] / 3, 1.7, -fork[2] / 3),
        fork,
        add(heart, (0, 2, 0)),
    ]
    wood = [tube(trunk, [0.7, 0.38, 0.3, 0.27, 0.08], bark, 7)]
    leaves = [clump(dice, add(heart, (0, 2.7, 0)), 1.7, heart, tones)]
    for count, reach, rise in ((5, 2.7, -0.3), (3, 1.7, 1.5)):
        for index in range(count):
            heading = (0, 360 * (index + dice.random() * 0.6) / count, 0)
            tip = add(
                heart,
                turn(
                    (
                        reach * dice.uniform(0.8, 1.15),
                        rise + dice.uniform(-0.5, 0.5),
                        0,
                    ),
                    heading,
                ),
            )
            leaves.append(clump(dice, tip, dice.uniform(1.3, 1.7), heart, tones))
            if rise < 0:
                elbow = add(fork, turn((reach * 0.5, 0.4, 0), heading))
                wood.append(
                    tube(
                        [add(fork, (0, -0.7, 0)), elbow, tip],
                        [0.18, 0.13, 0.06],
                        bark,
                        4,
                    )
                )
    return join(wood), join(leaves)


def bush(seed: int, tones: tuple[str, str]) -> Mesh:
    dice = random.Random(seed)
    centers = ((-0.4, 0.45, 0.0), (0.45, 0.35, 0.2))
    return join([clump(dice, center, 0.7, (0, -0.3, 0), tones) for center in centers])


def lumpy(mesh: Mesh, seed: int, depth: float) -> Mesh:
    def change(vertex: Vertex) -> Vertex:
        x, y, z = vertex.position
        swell = (noise(x * 2.3 + y * 1.7 + seed * 5, z * 2.3 - y * 1.3) - 0.5) * depth
        return vertex._replace(position=add(vertex.position, vertex.position, swell))

    return mesh.changed(change)


def shaded(mesh: Mesh, tones: tuple[str, str], tall: float) -> Mesh:
    """Darker toward the ground."""
    return mesh.changed(
        lambda v: v._replace(color=blend(*tones, min(max(v.position[1] / tall, 0), 1)))
    )


def fir(seed: int) -> tuple[Mesh, Mesh]:
    """Its trunk and dark heart, and the drooping boughs about those."""
    dice, tiers = random.Random(seed), 10
    trunk = lathe([(0.32, -1), (0.22, 3)], "#7a5a48", 5)
    heart = lathe([(0, 2.6), (1.5, 2.4), (0, 11.6)], "#245446", 6)
    boughs = []
    for tier in range(tiers):
        share, count = tier / (tiers - 1), 7 - tier // 3
        reach = 2.7 * (1 - share) + 0.45
        for index in range(count):
            heading = (0, 360 * (index + dice.random() * 0.5) / count + tier * 37, 0)
            drop = 1.1 + reach * dice.uniform(0.25, 0.45)
            tip = turn(
                (reach * dice.uniform(0.85, 1.1), 3.6 + 8.8 * share - drop, 0), heading
            )
            root = (0, 3.6 + 8.8 * share, 0)
            across = turn((0, dice.uniform(-0.3, 0.3), 0.5 + reach * 0.75), heading)
            color = blend("#357f58", "#6fb05a", 0.6 * share + 0.4 * dice.random())
            normal = unit(turn((1, 0.7, 0), heading))
            boughs.append(
                card(tip, across, add(root, tip, -1), normal, color, (0.5, 1))
            )
    return trunk + heart, join(boughs)


def distant_fir() -> Mesh:
    cone = shaded(lathe([(1, 0), (0, 6)], "#000000", 6), ("#52964e", "#245446"), 5)
    tiers = ((2.7, 0.0), (2.0, 3.2), (1.2, 6.2))
    return join(
        [cone.scaled(r, 1, r).turned(0, y * 9, 0).at(0, y, 0) for r, y in tiers]
    )


def distant_tree(seed: int, tones: tuple[str, str]) -> Mesh:
    masses = ((0, 5.4, 0, 2.9), (1.9, 2.9, 0.6, 2.6), (-1.8, 2.8, -0.5, 2.7))
    blobs = [
        lumpy(ball(1, 0.9, 1, tones[0], 6), seed + index, 0.5)
        .scaled(r, r, r)
        .at(x, y, z)
        for index, (x, y, z, r) in enumerate(masses)
    ]
    return shaded(join(blobs), tones, 10)


def boulder(seed: int) -> Mesh:
    stone = lumpy(ball(1, 0.75, 0.85, "#97939c", 7), seed, 0.7).faceted()
    return stone.changed(
        lambda v: v._replace(color="#86a04c") if v.normal[1] > 0.9 else v
    )


def meadow(seed: int, flower: int, color: str) -> Mesh:
    """A patch about two metres across. Its normals point up, so it is lit as the ground is."""
    dice = random.Random(seed)
    tufts = []
    for index in range(11):
        cell = flower if index % 3 == 0 else GRASS
        size = dice.uniform(0.35, 0.6) * (1.25 if cell == LUPINS else 1)
        foot = (dice.uniform(-1, 1), -0.04, dice.uniform(-1, 1))
        right = turn((size * 1.2, 0, 0), (0, dice.uniform(0, 180), 0))
        tint = color if cell == GRASS else "#ffffff"
        span = (cell / 4, (cell + 1) / 4)
        tufts.append(card(foot, right, (0, size, 0), (0, 1, 0), tint, span))
    return join(tufts)
