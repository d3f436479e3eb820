"""A guard and a skeleton, who face +Z and share their joints and clips."""

import math
from collections.abc import Callable
from typing import NamedTuple

from battlefield.glb import Clip, Joint
from battlefield.mesh import Mesh, Vec, add, ball, box, join, lathe, prism, tube

from .furniture import CRIMSON, GOLD, IRON, STEEL, WOOD, rod

BONE, HOLLOW, RUST, MAIL = "#ece2c4", "#1c1420", "#96603c", "#6c7488"
# The lengths of the upper and lower half of each limb.
ARM, LEG = 0.28, 0.45


class Body(NamedTuple):
    """A mesh for each joint. A limb's hangs down from it."""

    hips: Mesh
    chest: Mesh
    head: Mesh
    arm: Mesh
    forearm: Mesh
    thigh: Mesh
    shin: Mesh
    right_hand: Mesh
    left_hand: Mesh


def jointed(body: Body) -> Joint:
    arms, legs = [], []
    for side, x, held in (("l", 1, body.left_hand), ("r", -1, body.right_hand)):
        hand = Joint(f"hand.{side}", (0, -ARM, 0), held)
        forearm = Joint(f"forearm.{side}", (0, -ARM, 0), body.forearm, [hand])
        arms.append(Joint(f"arm.{side}", (0.23 * x, 0.43, 0), body.arm, [forearm]))
        shin = Joint(f"shin.{side}", (0, -LEG, 0), body.shin)
        legs.append(Joint(f"thigh.{side}", (0.1 * x, -0.04, 0), body.thigh, [shin]))
    head = Joint("head", (0, 0.53, 0.01), body.head)
    chest = Joint("chest", (0, 0.06, 0), body.chest, [head, *arms])
    hips = Joint("hips", (0, 2 * LEG + 0.06, 0), body.hips, [chest, *legs])
    return Joint("root", children=[hips])


def limb(length: float, top: float, bottom: float, color: str) -> Mesh:
    return lathe([(bottom, -length), (top, -length / 4), (top * 0.8, 0)], color, 6)


def sword(bright: str = "#f0f8ff", dull: str = "#8098c8") -> Mesh:
    """Its grip is at the origin, and it points up. Each half of the blade has its own tone."""
    half = [(0, 0.1), (0.042, 0.1), (0.034, 0.72), (0, 0.84)]
    blade = prism(half, 0.012, dull) + prism(half, 0.012, bright).turned(0, 180, 0)
    quillons = [
        (-0.13, 0.125, 0),
        (-0.07, 0.095, 0),
        (0.07, 0.095, 0),
        (0.13, 0.125, 0),
    ]
    hilt = tube(quillons, [0.012, 0.02, 0.02, 0.012], GOLD, 5)
    hilt += ball(0.028, 0.028, 0.028, GOLD, 6).at(0, -0.11, 0)
    hilt += ball(0.02, 0.026, 0.028, CRIMSON, 5).at(0, 0.1, 0)
    grip = rod((0, -0.1, 0), (0, 0.1, 0), 0.02, WOOD)
    return blade + hilt + grip


def sword_in_hand() -> Joint:
    """In a right gauntlet, for an eye at the origin that looks along -Z."""
    fingers = [
        ball(0.046, 0.019, 0.044, STEEL, 6).at(-0.004, 0.058 - 0.034 * i, -0.004)
        for i in range(4)
    ]
    thumb = tube([(0.03, 0.03, 0.06), (-0.03, 0.06, 0.03)], [0.026, 0.018], STEEL)
    fist = join(
        [sword(), *fingers, thumb, ball(0.045, 0.06, 0.05, MAIL).at(0.02, 0, 0.02)]
    )
    wrist: list[Vec] = [(0.02, 0, 0.02), (0.045, -0.03, 0.055), (0.075, -0.07, 0.11)]
    cuff = tube(wrist, [0.046, 0.04, 0.066], STEEL, 8)
    band = tube([wrist[2], (0.087, -0.087, 0.13)], [0.072, 0.072], GOLD, 8)
    sleeve = tube([wrist[2], (0.36, -0.48, 0.6)], [0.055, 0.08], CRIMSON, 8)
    hand = Joint("hand", mesh=fist)
    return Joint("arm", (0.44, -0.3, -0.85), cuff + band + sleeve, [hand])


def guard() -> Joint:
    tabard = box(0.2, 0.46, 0.02, CRIMSON).at(0, -0.44, 0)
    hips = lathe([(0.23, -0.22), (0.16, 0.08)], MAIL, 8).scaled(1, 1, 0.8)
    hips += lathe([(0.185, 0), (0.175, 0.07)], GOLD, 8).scaled(1, 1, 0.8)
    hips += tabard.turned(-8, 0, 0).at(0, 0, 0.15)
    breast = [(0.15, 0), (0.22, 0.28), (0.2, 0.44), (0.07, 0.52), (0.07, 0.58)]
    chest = lathe(breast, STEEL, 8).scaled(1, 1, 0.75)
    chest += box(0.18, 0.36, 0.04, CRIMSON).turned(6, 0, 0).at(0, 0.02, 0.12)
    cloak = prism(
        [(-0.32, -0.75), (0.32, -0.75), (0.2, 0.46), (-0.2, 0.46)], 0.03, CRIMSON
    )
    chest += cloak.turned(7, 0, 0).at(0, 0, -0.21)
    head = lathe([(0.125, 0), (0.13, 0.2), (0.08, 0.28), (0, 0.31)], STEEL, 8)
    head += box(0.19, 0.035, 0.1, HOLLOW).at(0, 0.14, 0.08)
    head += box(0.03, 0.24, 0.03, GOLD).at(0, 0.02, 0.125)
    plume: list[Vec] = [
        (0, 0.28, 0),
        (0, 0.42, -0.06),
        (0, 0.38, -0.2),
        (0, 0.2, -0.27),
    ]
    head += tube(plume, [0.02, 0.06, 0.06, 0.01], CRIMSON, 5)
    axe = prism(
        [(0, 1.0), (0.2, 0.9), (0.24, 1.06), (0.2, 1.22), (0, 1.12)], 0.03, STEEL
    )
    spike = lathe([(0.04, 1.1), (0, 1.48)], STEEL, 4)
    halberd = (
        rod((0, -1.0, 0), (0, 1.2, 0), 0.025, WOOD) + axe.turned(0, 200, 0) + spike
    )
    fist = ball(0.055, 0.06, 0.055, MAIL, 5)
    return jointed(
        Body(
            hips,
            chest,
            head,
            limb(ARM, 0.065, 0.05, MAIL) + ball(0.11, 0.09, 0.11, STEEL, 6),
            limb(ARM, 0.06, 0.045, STEEL),
            limb(LEG, 0.095, 0.065, MAIL),
            limb(LEG, 0.075, 0.05, STEEL)
            + ball(0.06, 0.05, 0.13, STEEL, 6).at(0, 0.03 - LEG, 0.05),
            fist + halberd.turned(80, 0, 0),
            fist,
        )
    )


def skeleton() -> Joint:
    def bone(length: float, radius: float) -> Mesh:
        knob = ball(1.6 * radius, 1.6 * radius, 1.6 * radius, BONE, 5)
        return rod((0, 0, 0), (0, -length, 0), radius, BONE) + knob

    hips = lathe([(0.05, -0.1), (0.15, 0.04), (0, 0)], BONE, 6).scaled(1, 1, 0.65)
    rag = prism(
        [(0.02, -0.42), (0.11, -0.26), (0.13, 0), (-0.13, 0), (-0.1, -0.34)],
        0.02,
        "#4c3c7c",
    )
    hips += rag.at(0, -0.02, 0.1) + rag.turned(0, 180, 0).at(0, -0.02, -0.1)
    chest = rod((0, -0.06, -0.05), (0, 0.58, -0.03), 0.03, BONE)
    chest += rod((-0.22, 0.44, 0), (0.22, 0.44, 0), 0.026, BONE)
    chest += rod((0, 0.2, 0.115), (0, 0.44, 0.07), 0.022, BONE)
    chest += ball(0.1, 0.14, 0.06, HOLLOW, 5).at(0, 0.28, 0.01)
    for y, reach in ((0.16, 0.12), (0.235, 0.155), (0.31, 0.165), (0.385, 0.145)):
        hoop = [
            (reach, -0.02),
            (reach + 0.012, 0.02),
            (reach - 0.03, 0.02),
            (reach, -0.02),
        ]
        chest += lathe(hoop, BONE, 8).scaled(1, 1, 0.7).turned(12, 0, 0).at(0, y, 0.01)
    head = ball(0.115, 0.115, 0.125, BONE, 8).at(0, 0.18, 0.01)
    head += box(0.125, 0.05, 0.11, BONE).at(0, 0.075, 0.06)
    head += box(0.11, 0.03, 0.09, HOLLOW).at(0, 0.05, 0.06)
    head += box(0.12, 0.035, 0.11, BONE).at(0, 0.02, 0.06)
    for x in (-0.048, 0.048):
        head += ball(0.038, 0.038, 0.03, HOLLOW, 6).at(x, 0.17, 0.105)
        head += box(0.026, 0.026, 0.01, "#ff3818").at(x, 0.157, 0.134)
    buckler = lathe([(0, -0.02), (0.27, -0.02), (0.27, 0.02), (0.22, 0.03)], IRON)
    buckler += lathe([(0.22, 0.03), (0, 0.05)], RUST) + ball(0.07, 0.09, 0.07, STEEL, 6)
    fist = ball(0.04, 0.05, 0.04, BONE, 5)
    return jointed(
        Body(
            hips,
            chest,
            head,
            bone(ARM, 0.03),
            bone(ARM, 0.025),
            bone(LEG, 0.036),
            bone(LEG, 0.03) + box(0.08, 0.04, 0.2, BONE).at(0, -LEG - 0.02, 0.05),
            fist + sword(STEEL, RUST).turned(0, 90, 0).turned(100, 0, 0),
            fist + buckler.turned(170, 0, 25).at(0.02, -0.07, 0),
        )
    )


def pitches(*degrees: float) -> list[Vec]:
    return [(angle, 0, 0) for angle in degrees]


def cycle(pose: Callable[[float], Vec]) -> list[Vec]:
    return [pose(math.tau * i / 12) for i in range(12)]


# Every clip moves the same joints, so that any two can cross-fade.
AT_EASE: dict[str, list[Vec]] = {
    "root": pitches(0),
    "chest": pitches(2),
    "head": pitches(0),
    "arm.l": [(-5, 0, 12)],
    "arm.r": [(-5, 0, -12)],
    "forearm.l": pitches(-60),
    "forearm.r": pitches(-75),
    "thigh.l": [(-6, 0, 4)],
    "thigh.r": [(2, 0, -4)],
    "shin.l": pitches(8),
    "shin.r": pitches(4),
}


def stride(side: str, lead: float) -> dict[str, list[Vec]]:
    return {
        f"thigh.{side}": cycle(lambda t: (-6 - 22 * math.sin(t + lead), 0, 0)),
        f"shin.{side}": cycle(
            lambda t: (6 + 44 * max(math.cos(t + lead + 0.5), 0), 0, 0)
        ),
    }


CLIPS = {
    "Idle": Clip(
        4,
        AT_EASE
        | {
            "chest": cycle(lambda t: (2 + 1.5 * math.sin(2 * t), 0, 0)),
            "head": cycle(lambda t: (0, 24 * math.sin(t), 0)),
        },
        {"hips": [(0, 0, 0)]},
    ),
    # Two steps, which cover 1.2 metres.
    "Walk": Clip(
        1.2,
        AT_EASE
        | stride("l", 0)
        | stride("r", math.pi)
        | {
            "chest": cycle(lambda t: (5, 7 * math.sin(t), 0)),
            "arm.l": cycle(lambda t: (16 * math.sin(t), 0, 12)),
            "arm.r": cycle(lambda t: (-5 - 8 * math.sin(t), 0, -12)),
        },
        {"hips": cycle(lambda t: (0, 0.025 * (math.cos(2 * t) - 1), 0))},
    ),
    "Hit": Clip(
        0.5,
        AT_EASE
        | {
            "chest": [(2, 0, 0), (-28, 18, 0), (-20, 12, 0), (-6, 4, 0), (2, 0, 0)],
            "head": pitches(0, -30, -24, -8, 0),
            "arm.l": [(-5, 0, roll) for roll in (12, 60, 50, 25, 12)],
            "arm.r": [(-5, 0, -roll) for roll in (12, 55, 45, 22, 12)],
        },
        {"hips": [(0, 0, -back) for back in (0, 0.16, 0.14, 0.05, 0)]},
        loops=False,
    ),
    "Death": Clip(
        1,
        AT_EASE
        | {
            "root": pitches(0, -8, -25, -60, -90, -85, -90),
            "head": pitches(0, -35, -20, 15, 20, 0, 10),
            "arm.l": [(-5, 0, roll) for roll in (12, 50, 65, 75, 80)],
            "arm.r": [(-5, 0, -roll) for roll in (12, 50, 65, 75, 60)],
            "forearm.l": pitches(-60, -70, -40, -5),
            "forearm.r": [(-75, 0, 0), (-70, 0, 0), (-40, -40, 0), (0, -85, 0)],
            "thigh.l": pitches(-6, -25, -40, -30, -10),
            "shin.l": pitches(8, 40, 60, 40, 20),
        },
        {"hips": [(0, 0, lift) for lift in (0, 0, 0.05, 0.1, 0.1)]},
        loops=False,
    ),
}


ON_GUARD: Vec = (-24, -20, 6)
SWORD_CLIPS = {
    "Idle": Clip(
        3,
        {"hand": [ON_GUARD]},
        {"arm": cycle(lambda t: (0, 0.008 * math.sin(t), 0))},
    ),
    "Walk": Clip(
        1,
        {"hand": cycle(lambda t: add(ON_GUARD, (0, 0, 2), math.sin(t)))},
        {"arm": cycle(lambda t: (0.03 * math.sin(t), 0.018 * math.cos(2 * t), 0))},
    ),
    # Back over the right shoulder, down across the picture, and up again from below.
    "Swing": Clip(
        0.64,
        {
            "hand": [
                ON_GUARD,
                (-5, -25, -22),
                (-15, -15, -28),
                (-42, 5, 20),
                (-50, 20, 55),
                (-50, 25, 65),
                (-40, 5, 35),
                ON_GUARD,
            ]
        },
        {
            "arm": [
                (0, 0, 0),
                (0.1, 0.16, 0.05),
                (0.06, 0.22, 0),
                (-0.2, 0.14, -0.1),
                (-0.6, 0, -0.05),
                (-0.62, -0.14, 0),
                (-0.2, -0.18, 0),
                (0, 0, 0),
            ]
        },
        loops=False,
    ),
}
