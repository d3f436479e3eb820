from pathlib import Path

from . import daylight, folk, gear, island, nature, props, textures
from .glb import save
from .palette import Palette

SCENES = Path(__file__).resolve().parents[3] / "scenes"
ASSETS = SCENES / "assets" / "battlefield"


def main() -> None:
    ASSETS.mkdir(parents=True, exist_ok=True)
    palette = Palette()
    for name, outfit in folk.OUTFITS.items():
        character = palette.mapped_joints(folk.character(outfit))
        save(ASSETS / f"{name}.glb", character, folk.CLIPS)
    save(ASSETS / "wolf.glb", palette.mapped_joints(folk.wolf()), folk.WOLF_CLIPS)
    for plant in nature.PLANTS:
        save(ASSETS / f"{plant.__name__}.glb", palette.mapped(plant()))
    palette.shade().save(ASSETS / "shade.png")
    save(ASSETS / "flag.glb", props.flag(), props.FLAG_CLIPS)
    for model in (*gear.MODELS, *gear.HELD, *nature.MODELS, *props.BUILT, *props.TOWER):
        save(ASSETS / f"{model.__name__}.glb", model())
    for picture in textures.PICTURES:
        picture().save(ASSETS / f"{picture.__name__}.png")
    (SCENES / "battlefield" / "ground.toml").write_text(island.scene_text())
    (SCENES / "battlefield" / "daylight.toml").write_text(daylight.scene_text())


main()
