import math
from pathlib import Path

from battlefield.glb import Copy, save_copies
from png_file import write_png

from . import buildings, layout, textures
from .land import BRIDGE_Z, height, path_x

SCENES = Path(__file__).resolve().parents[3] / "scenes"
ASSETS = SCENES / "assets" / "valley"
EYE_HEIGHT = 1.6
SPEED = 1.5


def walk_text() -> str:
    def floor(z: float) -> float:
        return max(height(path_x(z), z), buildings.bridge_deck(z - BRIDGE_Z))

    def eye(z: float) -> list[float]:
        return [round(path_x(z), 2), round(floor(z) + EYE_HEIGHT, 2), z]

    def gaze(z: float) -> list[float]:
        """Ahead and a little up, and more so as the castle nears."""
        x, y, _ = eye(z)
        rise = 1.4 + 9 * (z / 180) ** 2
        return [round(x + 0.4 + 2 * math.sin(z / 14), 2), round(y + rise, 2), z - 20]

    depths = range(0, -181, -3)
    lines = ["# The walk along the path. scripts/art/valley writes this file."]
    for key, value in (("position", eye), ("look_at", gaze)):
        lines += [
            "",
            f"[camera.keys.{key}]",
            f"times = {[round(-z / SPEED) for z in depths]}",
        ]
        lines += ["values = [", *(f"    {value(z)}," for z in depths), "]"]
    return "\n".join(lines) + "\n"


def main() -> None:
    ASSETS.mkdir(parents=True, exist_ok=True)
    for material, copies in layout.valley().copies.items():
        save_copies(ASSETS / f"{material}.glb", copies)
    save_copies(ASSETS / "sails.glb", [Copy(buildings.sails())])
    write_png(ASSETS / "leaves.png", textures.leaves())
    write_png(ASSETS / "meadow.png", textures.meadow())
    (SCENES / "valley" / "walk.toml").write_text(walk_text())


main()
