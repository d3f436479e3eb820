"""Where everything stands."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator

from battlefield.glb import Copy
from battlefield.mesh import Mesh, Vec, face

from . import buildings, plants
from .land import (
    BRIDGE_Z,
    CASTLE,
    CASTLE_FLOOR,
    RIVER_LEVEL,
    ground,
    height,
    mountain,
    noise,
    path_x,
    river_z,
)

WINDMILL = (-52.0, -178.0)
COTTAGES = (
    (-10, -152, 70),
    (19, -150, -60),
    (-19, -163, 20),
    (28, -163, -20),
    (-12, -174, 95),
)


class Valley:
    """Copies of meshes, by material."""

    def __init__(self) -> None:
        self.dice = random.Random(11)
        self.copies: dict[str, list[Copy]] = defaultdict(list)

    def plant(self, x: float, z: float, scale: float, **parts: Mesh) -> None:
        degrees = self.dice.uniform(0, 360)
        for material, mesh in parts.items():
            self.copies[material].append(
                Copy(mesh, (x, height(x, z), z), degrees, scale)
            )

    def sow(self, x: float, z: float, patch: Mesh) -> None:
        """It follows the slope along the path."""
        way = self.dice.choice((1, -1))
        lean = math.degrees(math.atan(height(x, z - 0.5) - height(x, z + 0.5))) * way
        degrees = self.dice.uniform(-30, 30) + 90 - 90 * way
        self.copies["meadow"].append(
            Copy(patch, (x, height(x, z), z), degrees, 1, lean)
        )

    def build(
        self, building: buildings.Building, position: Vec, degrees: float = 0
    ) -> None:
        for material, mesh in vars(building).items():
            if mesh.corners:
                self.copies[material].append(Copy(mesh, position, degrees))

    def spots(
        self, width: float, near: float, far: float, gap: float
    ) -> Iterator[tuple[float, float, float]]:
        """A shaken grid along the path, off the river: x, z, and the way from the path."""
        for row in range(int((near - far) / gap)):
            for column in range(-int(width / gap), int(width / gap) + 1):
                z = near - (row + self.dice.uniform(-0.4, 0.4)) * gap
                aside = (column + self.dice.uniform(-0.45, 0.45)) * gap
                if abs(z - river_z(path_x(z) + aside)) > 10:
                    yield path_x(z) + aside, z, abs(aside)


def add_woods(valley: Valley) -> None:
    dice = valley.dice
    kinds = [
        plants.broadleaf(1, plants.GREEN, "#8f6a4c"),
        plants.broadleaf(2, plants.LIME, "#9a7450"),
        plants.broadleaf(3, plants.GOLD, "#cfc6b8"),
    ]
    fir, small_fir = plants.fir(1), plants.distant_fir()
    blobs = [plants.distant_tree(1, plants.GREEN), plants.distant_tree(2, plants.GOLD)]
    for x, z, scale, kind in (
        (-11.5, -14.5, 1.2, 0),
        (15, -21, 1.1, 2),
        (-21, -27, 1, 1),
        (9, 14, 1, 0),
        (-9, 2.5, 0.8, 1),
    ):
        valley.plant(x, z, scale, solid=kinds[kind][0], leaves=kinds[kind][1])
    for x, z, aside in valley.spots(36, -36, -108, 7.2):
        # A ride is left open, so that the castle shows from the meadow.
        if abs(x - 2) < 5.5 - z * 0.035 or aside < 3.5:
            continue
        if noise(x / 14, z / 14 + 4) > 0.58:
            valley.plant(x, z, dice.uniform(0.8, 1.3), solid=fir[0], leaves=fir[1])
        else:
            wood, leaves = dice.choices(kinds, (5, 4, 2))[0]
            valley.plant(x, z, dice.uniform(0.8, 1.15), solid=wood, leaves=leaves)
    for x, z, aside in valley.spots(190, 110, -290, 9.5):
        from_castle = math.hypot(x - CASTLE[0], z - CASTLE[1])
        is_open = aside < 42 or from_castle < 42 or math.dist((x, z), WINDMILL) < 22
        is_wooded = noise(x / 45 + 2, z / 45) > (0.35 if aside < 80 else 0.62)
        if 12 < aside < 34 and 38 < from_castle < 66:
            wood, leaves = dice.choice([fir, *kinds])
            valley.plant(x, z, dice.uniform(0.6, 0.9), solid=wood, leaves=leaves)
        elif (is_wooded and not is_open) or (36 < from_castle < 62 and aside > 34):
            mesh = dice.choices([small_fir, *blobs], (10, 3, 1))[0]
            valley.plant(x, z, dice.uniform(0.7, 1.25), solid=mesh)


def add_undergrowth(valley: Valley) -> None:
    dice = valley.dice
    flowers = (plants.DAISIES, plants.POPPIES, plants.LUPINS)
    grasses = [
        plants.meadow(i, plants.GRASS, color)
        for i, color in enumerate(("#78b043", "#b0c84c"))
    ]
    beds = [plants.meadow(flower + 5, flower, "#8cba45") for flower in flowers]
    for width, near, far, gap in ((15, 6, -30, 1.4), (9, -30, -200, 1.9)):
        for x, z, aside in valley.spots(width, near, far, gap):
            if aside < 1.55 or dice.random() < aside / width - 0.35:
                continue
            bed = beds[int(noise(x / 4 + 9, z / 6) * 5.9) % 3]
            grass = grasses[noise(x / 11 + 3, z / 7) > 0.5]
            is_bed = noise(x / 3, z / 3 + 20) > (0.6 if -110 < z < -30 else 0.42)
            valley.sow(x, z, bed if is_bed else grass)
    bushes = [plants.bush(1, plants.GREEN), plants.bush(2, plants.LIME)]
    boulders = [plants.boulder(seed) for seed in (1, 2)]
    for x, z, aside in valley.spots(20, -14, -200, 6):
        if aside > 3.2 and dice.random() < 0.4:
            valley.plant(x, z, dice.uniform(0.8, 1.5), leaves=dice.choice(bushes))
        elif aside > 2.5 and dice.random() < 0.25:
            valley.plant(x, z, dice.uniform(0.4, 1.2), solid=dice.choice(boulders))
    for x, z, scale in ((-3.4, -6.5, 0.75), (-2.5, -5.9, 0.35), (-5.5, -14, 1.2)):
        valley.plant(x, z, scale, solid=boulders[0])
    for index in range(22):
        angle = math.tau * (index + 1.5) / 24
        reach = dice.uniform(30, 40)
        x, z = (
            CASTLE[0] + reach * 1.1 * math.sin(angle),
            CASTLE[1] + reach * math.cos(angle),
        )
        valley.plant(x, z, dice.uniform(4, 8), solid=boulders[index % 2])


def add_buildings(valley: Valley) -> None:
    valley.build(buildings.castle(), (CASTLE[0], CASTLE_FLOOR, CASTLE[1]))
    valley.build(buildings.windmill(), (WINDMILL[0], height(*WINDMILL), WINDMILL[1]))
    cottage = buildings.cottage()
    for x, z, degrees in COTTAGES:
        valley.build(cottage, (x, height(x, z), z), degrees)
    valley.copies["masonry"].append(
        Copy(buildings.bridge(), (path_x(BRIDGE_Z), 0, BRIDGE_Z))
    )
    line = [(path_x(z) + 2.3, z) for z in (2 - 2.1 * index for index in range(13))]
    valley.copies["solid"].append(
        Copy(buildings.fence([(x, height(x, z), z) for x, z in line]))
    )


def add_land(valley: Valley) -> None:
    valley.copies["ground"] = [Copy(strip) for strip in ground()]
    corners = ((-400, 20), (400, 20), (400, -20), (-400, -20))
    valley.copies["water"].append(
        Copy(face([(x, RIVER_LEVEL, BRIDGE_Z + z) for x, z in corners], "#ffffff"))
    )
    peaks = [
        mountain(1, 380, 400, 215),
        mountain(4, 400, 350, 190),
        mountain(2, 300, 120, 500),
    ]
    for index in range(16):
        for reach, mesh, least in (
            (1050, peaks[index % 2], 0.85),
            (640, peaks[2], 0.7),
        ):
            angle = (
                math.tau
                * (index + valley.dice.uniform(0.3, 0.7) + (reach < 1000) * 0.4)
                / 16
            )
            at = (reach * math.sin(angle), -8, -120 - reach * math.cos(angle))
            valley.copies["solid"].append(
                Copy(mesh, at, index * 67, valley.dice.uniform(least, 1.3))
            )


def valley() -> Valley:
    result = Valley()
    for add in (add_land, add_buildings, add_woods, add_undergrowth):
        add(result)
    return result
