from pathlib import Path

from . import daylight, folk, gear, island, nature, props, textures
from .glb import save

SCENES = Path(__file__).resolve().parents[3] / "scenes"
ASSETS = SCENES / "assets" / "battlefield"


def main() -> None:
    ASSETS.mkdir(parents=True, exist_ok=True)
    for name, outfit in folk.OUTFITS.items():
        save(ASSETS / f"{name}.glb", folk.character(outfit), folk.CLIPS)
    save(ASSETS / "wolf.glb", folk.wolf(), folk.WOLF_CLIPS)
    save(ASSETS / "flag.glb", props.flag(), props.FLAG_CLIPS)
    for model in (*gear.MODELS, *gear.HELD, *nature.MODELS, *props.BUILT, *props.TOWER):
        save(ASSETS / f"{model.__name__}.glb", model())
    for picture in textures.PICTURES:
        picture().save(ASSETS / f"{picture.__name__}.png")
    (SCENES / "battlefield" / "ground.toml").write_text(island.scene_text())
    (SCENES / "battlefield" / "daylight.toml").write_text(daylight.scene_text())


main()
