"""The characters, who face +Z and share one skeleton and its clips, and the wolf."""

from __future__ import annotations

from dataclasses import dataclass

from .glb import Clip, Joint
from .mesh import Mesh, Vec, ball, box, face, join, lathe, prism, tube

SKIN, EYE, GOLD, LEATHER, STEEL = "#ffd2a6", "#2a1d3a", "#f4c04c", "#7c4a2d", "#cfd9e6"
# The camera looks down, so heads lean back to show their faces.
CHIN_UP = -16
HEAD_CENTER: Vec = (0, 0.2, 0)
# One pixel up the screen.
PIXEL = 0.034


@dataclass
class Outfit:
    coat: str
    trim: str
    sleeves: str
    trousers: str
    boots: str = LEATHER
    robe: bool = False
    armor: str | None = None
    cape: str | None = None


OUTFITS = {
    "knight": Outfit(
        "#3f6fd8", "#f6f0dc", "#8fa0bd", "#3a3f66", STEEL, False, STEEL, "#d8423c"
    ),
    "mage": Outfit("#6a4fc8", GOLD, "#8468e0", "#3a3060", robe=True),
    "cleric": Outfit("#fbf4e4", "#d8423c", "#fbf4e4", "#c9b898", robe=True),
    "archer": Outfit("#2f9c8c", "#f6e3a8", "#f6f0dc", "#5d4a3c", cape="#e6b040"),
    "raider": Outfit("#cf3a3a", "#3b3048", SKIN, "#4a3d52", "#5a3828", armor="#7d8296"),
}


def head() -> Mesh:
    eyes = [
        box(0.06, 0.1, 0.01, EYE).at(0, -0.09, 0.222).turned(0, 23 * side, 0)
        for side in (-1, 1)
    ]
    return join([ball(0.235, 0.22, 0.225, SKIN, 14), *eyes]).at(*HEAD_CENTER)


def torso(outfit: Outfit) -> Mesh:
    hem, flare = (-0.4, 0.27) if outfit.robe else (-0.14, 0.215)
    parts = [
        lathe([(0, hem), (flare, hem), (flare - 0.015, hem + 0.07)], outfit.trim),
        lathe([(flare - 0.015, hem + 0.07), (0.15, 0.06)], outfit.coat),
        lathe([(0.165, 0.04), (0.165, 0.11)], GOLD if outfit.robe else LEATHER),
        lathe([(0.15, 0.08), (0.18, 0.24), (0.165, 0.33), (0.06, 0.4)], outfit.coat),
        box(0.07, 0.07, 0.03, GOLD).at(0, 0.04, 0.17),
    ]
    if outfit.armor:
        parts.append(ball(0.17, 0.12, 0.16, outfit.armor).at(0, 0.25, 0.05))
    else:
        parts.append(lathe([(0.2, 0.27), (0.18, 0.34), (0.07, 0.41)], outfit.trim))
    return join(parts).scaled(1, 1, 0.85)


def arm(outfit: Outfit, side: int) -> Joint:
    hand: Vec = (0.06 * side, -0.27, 0.08)
    cuff = 0.085 if outfit.robe else 0.055
    path = [(0, 0.02, 0), (0.05 * side, -0.14, 0.0), (0.06 * side, -0.23, 0.06)]
    mesh = tube(path, [0.06, 0.06, cuff], outfit.sleeves)
    mesh += ball(0.06, 0.06, 0.06, LEATHER if outfit.armor else SKIN, 6).at(*hand)
    if outfit.armor:
        mesh += ball(0.105, 0.08, 0.1, outfit.armor, 8).at(0.02 * side, 0.01, 0)
    suffix = "l" if side > 0 else "r"
    return Joint(
        f"arm.{suffix}", (0.2 * side, 0.3, 0), mesh, [Joint(f"hand.{suffix}", hand)]
    )


def leg(outfit: Outfit, side: int) -> Joint:
    mesh = tube([(0, 0, 0), (0.015 * side, -0.28, 0)], [0.08, 0.06], outfit.trousers)
    mesh += lathe([(0.062, -0.45), (0.078, -0.27), (0, -0.26)], outfit.boots, 8).at(
        0.015 * side, 0, 0
    )
    mesh += ball(0.07, 0.055, 0.115, outfit.boots, 8).at(0.02 * side, -0.43, 0.04)
    return Joint("leg.l" if side > 0 else "leg.r", (0.1 * side, 0.48, 0), mesh)


def cape(color: str) -> Mesh:
    tops = [(x * 0.085, 0.0, -0.06 + 0.015 * x * x) for x in range(-2, 3)]
    hems = [
        (x * 0.14, -0.62, -0.17 - 0.06 * (x % 2) + 0.02 * x * x) for x in range(-2, 3)
    ]
    folds = [[tops[i], tops[i + 1], hems[i + 1], hems[i]] for i in range(4)]
    return join([face(fold, color) + face(fold[::-1], color) for fold in folds])


def character(outfit: Outfit) -> Joint:
    cloak = Joint("cape", (0, 0.36, -0.1), cape(outfit.cape) if outfit.cape else Mesh())
    neck = Joint("head", (0, 0.38, 0.01), head(), [Joint("crown", HEAD_CENTER)])
    chest = Joint(
        "chest",
        (0, 0.5, 0),
        torso(outfit),
        [neck, arm(outfit, 1), arm(outfit, -1), cloak],
    )
    return Joint("root", children=[chest, leg(outfit, 1), leg(outfit, -1)])


def nod(*angles: float) -> list[Vec]:
    return [(angle, 0, 0) for angle in angles]


def bob(*pixels: float) -> list[Vec]:
    return [(0, count * PIXEL, 0) for count in pixels]


CLIPS = {
    "Idle": Clip(
        1,
        {
            "head": nod(CHIN_UP),
            "arm.r": [(-16, 0, -22), (-10, 0, -22)],
            "hand.r": [(36, 0, 38)],
            "arm.l": [(-20, 0, 10), (-14, 0, 10)],
            "hand.l": [(12, 0, -10)],
            "cape": nod(4, 14),
        },
        {"chest": bob(0, -1)},
    ),
    "Walk": Clip(
        2 / 3,
        {
            "head": nod(CHIN_UP),
            "leg.l": nod(-36, 0, 36, 0),
            "leg.r": nod(36, 0, -36, 0),
            "arm.l": [(angle, 0, 10) for angle in (25, -5, -35, -5)],
            "arm.r": [(angle, 0, -12) for angle in (-45, -20, 5, -20)],
            "hand.r": [(40, 0, 18)],
            "cape": nod(16, 28, 16, 28),
        },
        {"chest": bob(-1, 0, -1, 0)},
    ),
    "Attack": Clip(
        4 / 3,
        {
            "head": nod(CHIN_UP),
            "chest": [
                (0, -10, 0),
                (-8, -25, 0),
                (-8, -25, 0),
                (14, 25, 0),
                (14, 25, 0),
                (0, 0, 0),
            ],
            "arm.r": [(angle, 0, -24) for angle in (-60, -150, -160, -45, -40, -35)],
            "hand.r": nod(60, 90, 90, 110, 115, 70),
            "arm.l": [(-35, 0, 15)],
            "hand.l": nod(30),
            "leg.l": nod(-18),
            "leg.r": nod(18),
            "cape": nod(8, 4, 4, 35, 20, 12),
        },
        {"chest": bob(-1, 0, 0, -2, -2, -1)},
    ),
    "Cast": Clip(
        1,
        {
            "head": nod(CHIN_UP),
            "arm.r": [(-70, 0, -40), (-82, 0, -40)],
            "hand.r": [(70, 0, 45), (82, 0, 45)],
            "arm.l": [(-50, 0, 45), (-70, 0, 55)],
        },
        {"chest": bob(-1, 0)},
    ),
    "Death": Clip(
        1,
        {
            "root": nod(0, -12, -40, -90, -84, -90),
            "head": nod(CHIN_UP, -35, -20, 15, 0, 10),
            "arm.r": [(-40, 0, -angle) for angle in (25, 50, 70, 80, 75, 80)],
            "arm.l": [(-40, 0, angle) for angle in (15, 50, 70, 80, 75, 80)],
            "leg.l": nod(0, -10, -30, -20, -30, 0),
        },
        {"root": bob(0, 1, 4, 5, 7, 5)},
        loops=False,
    ),
}


def wolf() -> Joint:
    fur, pale, dark = "#7f88a8", "#e4e6ee", "#4c5070"
    spine = [
        (0, 0, -0.42),
        (0, 0.02, -0.3),
        (0, 0.02, -0.05),
        (0, 0.04, 0.2),
        (0, 0.14, 0.38),
    ]
    body = tube(spine, [0.08, 0.16, 0.14, 0.2, 0.15], fur, 8)
    body += ball(0.17, 0.2, 0.15, pale, 8).at(0, -0.02, 0.3)
    for z in (0.05, 0.17, 0.29):
        body += tube(
            [(0, 0.14, z), (0, 0.24 + z * 0.35, z - 0.17)], [0.1, 0.005], dark, 4
        )
    skull = ball(0.17, 0.15, 0.17, fur) + ball(0.04, 0.035, 0.04, EYE, 6).at(
        0, -0.015, 0.33
    )
    skull += tube([(0, -0.04, 0.08), (0, -0.05, 0.32)], [0.1, 0.055], pale)
    legs = []
    for side in (-1, 1):
        ear = prism([(-0.06, 0), (0.06, 0), (0, 0.2)], 0.05, dark)
        skull += ear.turned(0, 0, -12 * side).at(0.09 * side, 0.09, -0.03)
        skull += (
            box(0.06, 0.05, 0.03, "#ffd23c").at(0, 0.035, 0.155).turned(0, 35 * side, 0)
        )
        for z, hock in ((0.24, 0.0), (-0.3, -0.09)):
            x = 0.11 * side
            path = [(x, 0.48, z), (x, 0.22, z + hock), (x, 0.03, z)]
            legs.append(tube(path, [0.09, 0.05, 0.042], fur))
            legs.append(ball(0.055, 0.04, 0.08, pale, 6).at(x, 0.04, z + 0.03))
    tail = tube([(0, 0, 0), (0, 0.03, -0.16), (0, 0.14, -0.3)], [0.04, 0.09, 0.08], fur)
    tail += tube([(0, 0.14, -0.3), (0, 0.3, -0.38)], [0.08, 0.005], pale)
    parts = [Joint("head", (0, 0.2, 0.43), skull), Joint("tail", (0, 0.05, -0.4), tail)]
    return Joint(
        "root", mesh=join(legs), children=[Joint("chest", (0, 0.5, 0), body, parts)]
    )


WOLF_CLIPS = {
    "Idle": Clip(
        1,
        {"tail": [(0, -25, 0), (0, 25, 0)], "head": nod(-8, 2)},
        {"chest": bob(0, -1)},
    )
}
