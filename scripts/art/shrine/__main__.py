from pathlib import Path

from . import figures, lights, plants, ruins
from .canvas import sheet
from .colors import BLOSSOM, LEAVES
from .grading import write_grading
from .sky import sky
from .tiled import write_map

ROOT = Path(__file__).resolve().parents[3]
ART = ROOT / "scenes/assets/lit2d"

PILLARS = [(50, True), (47, True), (33, False), (22, False), (17, False)]
CAPS = [[(4, 6, 2.6), (9, 9, 3.6), (13, 4, 1.8)], [(6, 7, 3.2), (11, 4, 2.2)]]
EIGHT = range(lights.FRAMES)

WITH_NORMALS = {
    "temple": [ruins.temple()],
    "pillars": [ruins.pillar(*kind) for kind in PILLARS],
    "boulders": [ruins.boulder(*size) for size in [(11, 8), (7, 6), (4, 4)]],
    "altar": [ruins.altar()],
    "trees": [plants.tree(LEAVES, 1), plants.tree(BLOSSOM, 2)],
    "pine": [plants.pine()],
    "bushes": [plants.bush(seed) for seed in range(2)],
    "mushrooms": [plants.mushrooms(caps) for caps in CAPS],
    "reeds": [plants.reeds(frame) for frame in range(4)],
    "brazier": [lights.brazier()],
    "hearth": [lights.hearth()],
    "tent": [figures.tent()],
    "log": [figures.log()],
}
# The scene generates the figures' normals, and the rest need none.
PLAIN = {
    "walker": figures.walker(),
    "wizard": figures.frames(figures.WIZARD),
    "minstrel": figures.frames(figures.MINSTREL),
    "fox": figures.frames(figures.FOX),
    "flames": [lights.flame(n, *size) for size in [(4.2, 12), (6, 17)] for n in EIGHT],
    "crystal": [lights.crystal(frame) for frame in EIGHT],
    "glimmer": [lights.glimmer(frame) for frame in EIGHT],
    "spark": [lights.spark()],
    "rays": [lights.rays()],
    "sky": [sky()],
}

for name, frames in (WITH_NORMALS | PLAIN).items():
    sheet(frames).save(ART, name, normals=name in WITH_NORMALS)
write_map(ART)
write_grading(ROOT / "pipelines/lit2d")
