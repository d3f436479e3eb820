from pathlib import Path

from battlefield.glb import save, save_copies

from . import figures, furniture, layout, textures, walk

SCENES = Path(__file__).resolve().parents[3] / "scenes"
ASSETS = SCENES / "assets" / "castle"
MODELS = (
    furniture.brazier,
    furniture.sconce,
    furniture.flame,
    furniture.crystal,
)


def main() -> None:
    ASSETS.mkdir(parents=True, exist_ok=True)
    for material, copies in layout.castle().copies.items():
        save_copies(ASSETS / f"{material}.glb", copies)
    for model in MODELS:
        save(ASSETS / f"{model.__name__}.glb", model())
    for figure in (figures.guard, figures.skeleton):
        save(ASSETS / f"{figure.__name__}.glb", figure(), figures.CLIPS)
    save(ASSETS / "sword_in_hand.glb", figures.sword_in_hand(), figures.SWORD_CLIPS)
    for picture in textures.PICTURES:
        picture().save(ASSETS / f"{picture.__name__}.png")
    (SCENES / "castle" / "walk.toml").write_text(walk.scene_text())


main()
