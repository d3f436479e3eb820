"""Where everything stands. The hall runs from its door at Z = 0 to the throne, along -Z."""

import functools
from collections import defaultdict

from battlefield.glb import Copy
from battlefield.mesh import Mesh, box, join, turn

from . import furniture, gothic
from .gothic import DARK, PALE, STONE, arch, lancet, wall

BAY, BAYS = 4, 7
LENGTH = BAY * BAYS
BAY_MIDDLES = [-BAY * (bay + 0.5) for bay in range(BAYS)]
# Along X: the pillars, the aisles' outer walls, and the corridor to the west.
ARCADE, OUTER, CORRIDOR = 4, 7.7, -9.6
# Heights.
CAPITALS, AISLE_ROOF, SPRING, ROOF, ROSE = 3.7, 6.5, 7.0, 11.8, 7.5
CHANDELIERS = 6.3
STEPS, STEP_RISE, STEP_RUN = 8, 0.18, 0.36
STAIR_WIDTH = 5.6
DAIS = STEPS * STEP_RISE
# Along Z: the tops of the two stairs, and the basin.
DAIS_EDGE, LANDING_EDGE, BASIN = -20, -14, -11
FACETED = ("masonry", "paving", "carving", "props")


def floor_height(x: float, z: float) -> float:
    """As if the stairs were ramps."""
    edge = LANDING_EDGE if x < -OUTER else DAIS_EDGE
    if z > edge and -OUTER < x and abs(x) > STAIR_WIDTH / 2:
        return 0
    return DAIS * min(max(1 - (z - edge) / (STEPS * STEP_RUN), 0), 1)


class Castle:
    """Copies of meshes, by material."""

    def __init__(self) -> None:
        self.copies: dict[str, list[Copy]] = defaultdict(list)
        self.flat = functools.cache(Mesh.without_normals)

    def put(
        self,
        x: float,
        y: float,
        z: float,
        degrees: float = 0,
        scale: float = 1,
        **parts: Mesh,
    ) -> None:
        for material, mesh in parts.items():
            shaded = self.flat(mesh) if material in FACETED else mesh
            self.copies[material].append(Copy(shaded, (x, y, z), degrees, scale))


def window(half: float, sill: float, spring: float) -> dict[str, Mesh]:
    """The frame and the glass for a lancet."""
    ledge = box(2 * half + 0.5, 0.14, 0.6, PALE).at(0, sill - 0.12, 0)
    pane = furniture.pane(lancet(half, sill, spring))
    return {"carving": arch(half, sill, spring, 0.14, 0.5) + ledge, "lancets": pane}


def lay_floors(castle: Castle) -> None:
    castle.put(-1.75, -0.3, -14, paving=box(19.5, 0.3, LENGTH + 1, STONE))
    castle.put(-1.75, 0, -24, paving=box(19.5, DAIS, 8, STONE))
    castle.put(CORRIDOR, 0, -17, paving=box(3.6, DAIS, 6, STONE))
    castle.put(0, DAIS, -26.6, carving=box(3.6, 0.18, 2.6, PALE))
    flight = (STEPS, STEP_RISE, STEP_RUN)
    castle.put(0, 0, DAIS_EDGE, carving=gothic.stair(STAIR_WIDTH, *flight))
    castle.put(CORRIDOR, 0, LANDING_EDGE, carving=gothic.stair(3.6, *flight))
    railing = gothic.balustrade(3)
    cheek = box(0.6, DAIS + 0.1, 1.5, STONE) + box(0.6, 0.8, 1.5, STONE).at(0, 0, 1.5)
    for side in (-1, 1):
        castle.put(6 * side, DAIS, DAIS_EDGE - 0.15, carving=railing)
        castle.put(3.1 * side, 0, DAIS_EDGE + 0.75, masonry=cheek)

    profile = [(0.02, BASIN - 2.3)]
    for step in range(STEPS):
        z = DAIS_EDGE + STEP_RUN * (STEPS - step) + 0.06
        profile += [(STEP_RISE * (step + up) + 0.02, z) for up in (0, 1)]
    profile.append((DAIS + 0.02, -25.3))
    approach = furniture.runner(2.2, [(0.02, -0.3), (0.02, BASIN + 2.3)])
    castle.put(0, 0, 0, carpet=approach + furniture.runner(2.2, profile))


def raise_nave(castle: Castle) -> None:
    span = 1.55
    arcade = wall(BAY, AISLE_ROOF - CAPITALS, 0.7, lancet(span, 0, 0))
    cornice = box(BAY, 0.2, 0.96, PALE).at(0, AISLE_ROOF - CAPITALS - 0.2, 0)
    mouldings = arch(span, 0, 0, 0.26, 0.86) + cornice
    light = (0.9, 0.5, 2.8)
    clerestory = wall(BAY, ROOF - AISLE_ROOF, 0.4, lancet(*light))
    glazing = window(*light)
    high = (ARCADE - 0.2, BAY / 2, ROOF - SPRING - 0.2)
    low = (1.75, BAY / 2, AISLE_ROOF - CAPITALS - 0.3)
    nave = {"vault": gothic.vault(*high), "carving": gothic.ribs(*high, 0.13)}
    aisle = {"vault": gothic.vault(*low), "carving": gothic.ribs(*low, 0.09)}
    for z in BAY_MIDDLES:
        castle.put(0, SPRING, z, 0, 1, **nave)
        for side in (-1, 1):
            x, degrees = ARCADE * side, -90 * side
            castle.put(x, CAPITALS, z, degrees, masonry=arcade, carving=mouldings)
            castle.put(x, AISLE_ROOF, z, degrees, 1, masonry=clerestory, **glazing)
            castle.put(5.85 * side, CAPITALS, z, 0, 1, **aisle)

    pillar, plinth, capital = gothic.pillar(CAPITALS), gothic.plinth(), gothic.capital()
    respond = gothic.octagonal([(0.2, 0), (0.2, 3), (0.36, 3.3), (0, 3.3)], PALE)
    for z in range(0, -LENGTH - 1, -BAY):
        for side in (-1, 1):
            x = ARCADE * side
            castle.put(x, 0, z, masonry=pillar)
            castle.put(x, floor_height(x, z), z, carving=plinth)
            castle.put(x, CAPITALS, z, carving=capital)
            castle.put(x - 0.36 * side, CAPITALS, z, carving=respond)
    castle.put(0, ROOF, -14, masonry=box(2 * ARCADE + 0.4, 0.3, LENGTH + 1, STONE))
    castle.put(6.1, AISLE_ROOF, -14, masonry=box(3.8, 0.2, LENGTH + 1, STONE))
    castle.put(-7.85, AISLE_ROOF, -14, masonry=box(7.3, 0.2, LENGTH + 1, STONE))


def raise_walls(castle: Castle) -> None:
    blank = wall(BAY, AISLE_ROOF, 0.4)
    pilaster = box(0.5, CAPITALS - 0.2, 0.8, STONE)
    impost = box(0.66, 0.2, 0.96, PALE).at(0, CAPITALS - 0.2, 0)
    pilaster += impost + box(0.66, 0.4, 0.96, DARK)
    tall, short = (0.7, 1.7, 4.1), (0.5, 2.9, 4.5)
    glazed = {
        light: {"masonry": wall(BAY, AISLE_ROOF, 0.4, lancet(*light)), **window(*light)}
        for light in (tall, short)
    }
    for z in BAY_MIDDLES:
        castle.put(OUTER, 0, z, -90, 1, **glazed[tall if z > DAIS_EDGE else short])
        if z in (-2, -22):
            sill = floor_height(0, z)
            doorway = wall(BAY, AISLE_ROOF, 0.4, lancet(1.1, sill, sill + 2.1))
            frame = arch(1.1, sill, sill + 2.1, 0.3, 0.6)
            castle.put(-OUTER, 0, z, 90, masonry=doorway, carving=frame)
        else:
            castle.put(-OUTER, 0, z, 90, masonry=blank)
        if z in (-6, -18):
            castle.put(
                -11.3, 0, z, 90, 1, **glazed[tall if z > LANDING_EDGE else short]
            )
        else:
            castle.put(-11.3, 0, z, 90, masonry=blank)
        for x in (OUTER, -OUTER, -11.3):
            castle.put(x, 0, z - BAY / 2, 90, masonry=pilaster)

    low = (1.7, BAY / 2, 2.2)
    passage = {"masonry": gothic.vault(*low), "carving": gothic.ribs(*low, 0.1)}
    for z in BAY_MIDDLES:
        castle.put(-9.5, CAPITALS, z, 0, 1, **passage)

    castle.put(-1.75, 0, 0.2, masonry=wall(19.5, AISLE_ROOF, 0.4))
    castle.put(0, AISLE_ROOF, 0.2, masonry=wall(8.4, ROOF - AISLE_ROOF, 0.4))
    castle.put(
        0, 0, 0, 180, carving=arch(1.5, 0, 2.5, 0.6, 0.5), props=furniture.door()
    )
    end = -LENGTH - 0.2
    castle.put(0, 0, end, masonry=wall(8.4, ROOF, 0.4, gothic.roundel(2.7, ROSE)))
    castle.put(6.1, 0, end, masonry=wall(3.8, AISLE_ROOF, 0.4))
    castle.put(-7.85, 0, end, masonry=wall(7.3, AISLE_ROOF, 0.4))
    spoke = box(0.09, 1.9, 0.3, DARK).at(0, 0.8, 0)
    spokes = [spoke.turned(0, 0, 15 + 30 * i) for i in range(12)]
    rings = [gothic.ring(2.62, 0.36, 0.7, 32), gothic.ring(0.74, 0.1, 0.36, 12)]
    pane = furniture.pane(gothic.roundel(2.7, 0))
    castle.put(0, ROSE, end, carving=join(spokes + rings), rose=pane)


def hang_banners(castle: Castle) -> None:
    cloth, pole = furniture.banner(), furniture.banner_pole()
    for side in (-1, 1):
        castle.put(2.1 * side, 5.0, -27.8, props=pole, banners=cloth)
        for z in range(-8, -LENGTH + 1, -BAY):
            castle.put(2.82 * side, 6.9, z, props=pole, banners=cloth)
    for middle in (-10.0, -18.0):
        castle.put(-7.4, 4.6, middle, 90, 0.8, props=pole, banners=cloth)
    for middle in (-10.0, -18.0):
        castle.put(-8.0, 4.6, middle, -90, 0.8, props=pole, banners=cloth)
    castle.put(-11.0, 5.0, -22, 90, props=pole, banners=cloth)
    castle.put(-9.5, 4.6, -0.1, 180, props=pole, banners=cloth)


def furnish(castle: Castle) -> None:
    castle.put(0, 0, BASIN, carving=furniture.basin(), water=furniture.pool())
    castle.put(0, DAIS + 0.18, -26.8, props=furniture.throne())
    flame, table, trophy = furniture.flame(), furniture.table(), furniture.trophy()
    for x, z in ((6.7, -6), (6.7, -14), (-6.7, -14)):
        castle.put(x, 0, z, -90 if x > 0 else 90, props=table)
        for along in (-0.2, 0.2):
            castle.put(x, 1.03, z + along, 0, 0.2, flames=flame)
    for x, y, z in ((-7.46, 2.7, -6), (-7.46, 2.7, -14), (-11.06, 3.2, -14)):
        castle.put(x, y, z, 90, props=trophy)
    chandelier = furniture.chandelier(ROOF - CHANDELIERS)
    for z in (-6, -14):
        castle.put(0, CHANDELIERS, z, props=chandelier)
        for candle in range(furniture.CANDLES):
            x, y, off = turn((0, 0.33, 0.98), (0, 360 * candle / furniture.CANDLES, 0))
            castle.put(x, CHANDELIERS + y, z + off, 0, 0.26, flames=flame)


def lay_in_stores(castle: Castle) -> None:
    barrel, crate = furniture.barrel(), furniture.crate()
    barrels = ((7, -19.3), (6.2, -19.4), (-7, -19.2), (-10.6, -0.6), (-10.65, -9.2))
    for x, z in (*barrels, (-10.6, -27.3), (-9.8, -27.4), (7, -0.7)):
        castle.put(x, floor_height(x, z), z, 40 * z, props=barrel)
    for x, y, z in (
        (-6, 0, -19.3),
        (-10.6, 0, -1.5),
        (6, 0, -0.7),
        (-8.5, DAIS, -27.3),
    ):
        castle.put(x, y, z, 9 * x, props=crate)


def castle() -> Castle:
    built = Castle()
    for stage in (
        lay_floors,
        raise_nave,
        raise_walls,
        hang_banners,
        furnish,
        lay_in_stores,
    ):
        stage(built)
    return built
