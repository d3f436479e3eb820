"""The island's plan, and the scene file that places its blocks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

# At this height a step of the ground is 12 pixels, where a block's top is 48 by 24.
STEP = 1 / math.sqrt(6)
WATER_LEVEL = -STEP / 3
BED = -1.25

# Columns run along X and rows along Z. A digit is a height in steps.
HEIGHTS = """
......333....
.....3333110.
....33~~~1100
...332~~~1100
..33310~~0000
.3333100~0000
33332100~~~~.
33331000~~~~.
333210000000.
.22110000....
.11100000....
..100000.....
...00........
""".strip().splitlines()

# g is grass, p paving, and s the spring.
COVER = """
......ggg....
.....ggsgggg.
....ppggggggg
...pppggggggg
..pppgggggggg
.ppppgggggggg
ppppppgggggg.
ppppgggggggg.
pppggggggggg.
.gggggggg....
.gggggggg....
..gggggg.....
...gg........
""".strip().splitlines()

# Where the knight may move, and where the mage's spell will land: a colour, a middle and a reach.
AREAS = ((2, (0, 2), 1), (3, (5, -2), 1))
AREA_MATERIALS = {2: "move_range", 3: "blast"}

MIDDLE = len(HEIGHTS) // 2


class Block(NamedTuple):
    x: int
    z: int
    steps: float
    cover: str

    @property
    def is_high(self) -> bool:
        """High ground stands on more rock, down to the level of the rest."""
        return self.steps >= 2


def block_at(x: int, z: int) -> Block | None:
    if (
        max(abs(x), abs(z)) > MIDDLE
        or (height := HEIGHTS[z + MIDDLE][x + MIDDLE]) == "."
    ):
        return None
    if height == "~":
        return Block(x, z, BED, "w")
    cover = COVER[z + MIDDLE][x + MIDDLE]
    return Block(x, z, int(height) - 0.75 * (cover == "s"), cover)


def blocks() -> Iterator[Block]:
    reach = range(-MIDDLE, MIDDLE + 1)
    return (block for z in reach for x in reach if (block := block_at(x, z)))


def entry(block: Block, area: int = 0) -> str:
    x, z, steps, cover = block
    material = {"g": "turf", "p": "paving"}.get(cover, "bed")
    model = "block" if block.is_high else "crag"
    # The blocks share a line ID, so that no line parts two that lie flush.
    params = "line_id = 60000" + f", area = {area}" * bool(area)
    keys = (
        f'model = "../assets/battlefield/{model}.glb"',
        f'material = "{material}"',
        f"position = [{x}, {steps * STEP:.5f}, {z}]",
        f"rotation = [0, {(x * x + z * 7 + x * z) % 4 * 90}, 0]",
        "snap = false",
        f"params = {{ {params} }}",
    )
    return f"    {{ {', '.join(keys)} }},"


def tint(block: Block, area: int) -> str:
    place = f"position = [{block.x}, {block.steps * STEP + 0.002:.5f}, {block.z}]"
    material = f'material = "{AREA_MATERIALS[area]}"'
    return f'    {{ shape = "plane", {material}, {place}, scale = 0.9167, shadows = false }},'


def scene_text() -> str:
    lines = [
        "# The ground, block by block. Written by scripts/art/battlefield.",
        "",
        "objects = [",
    ]
    for block in blocks():
        areas = (
            color
            for color, (x, z), reach in AREAS
            if abs(block.x - x) + abs(block.z - z) <= reach
        )
        area = next(areas, 0)
        lines.append(entry(block, area))
        if area:
            lines.append(tint(block, area))
        if block.is_high:
            lines.append(entry(block._replace(steps=block.steps - 3, cover="w")))
    return "\n".join([*lines, "]", ""])
