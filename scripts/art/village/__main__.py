"""Writes the village's pixel art. In scripts/art, run: python3 -m village"""

from pathlib import Path

from . import people, plants, props, walls

FOLDER = Path(__file__).resolve().parents[3] / "scenes/assets/hd2d"

FOLDER.mkdir(parents=True, exist_ok=True)
for module in (walls, plants, props, people):
    for name, canvas in module.pictures().items():
        canvas.save(FOLDER, name)
