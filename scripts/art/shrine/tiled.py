"""Writes the ground as a Tiled map, with its tileset."""

from pathlib import Path

from .canvas import Canvas, box, sheet
from .ground import SIZE, from_pond, ground, water

TILE = 16
COLUMNS = 16
WATER_FRAMES = 4
# The temple's walls and the bars of its gate: left, top, width and height.
OCCLUDERS = [
    (20, 72, 72, 30),
    (116, 72, 30, 30),
    *((left, 98, 2, 3) for left in (97, 103, 109)),
]


def write_map(folder: Path) -> None:
    whole = ground()
    across, down = SIZE[0] // TILE, SIZE[1] // TILE
    tiles = [water(frame) for frame in range(WATER_FRAMES)]
    layers: dict[str, list[int]] = {"water": [], "ground": []}
    for column, row in box(0, 0, across, down):
        tile = Canvas(TILE, TILE)
        tile.paste(whole, -column * TILE, -row * TILE)
        if tile.pixels:
            tiles.append(tile)
        layers["ground"].append(len(tiles) if tile.pixels else 0)
        cell = box(column * TILE, row * TILE, TILE, TILE)
        layers["water"].append(int(any(from_pond(x, y) < 1 for x, y in cell)))
    atlas = sheet(tiles, COLUMNS)
    atlas.save(folder, "ground")

    tile_size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    size = f'width="{across}" height="{down}"'
    counts = f'tilecount="{COLUMNS * atlas.height // TILE}" columns="{COLUMNS}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" {size} {tile_size}>',
        f' <tileset firstgid="1" name="ground" {tile_size} {counts}>',
        f'  <image source="ground.png" width="{atlas.width}" height="{atlas.height}"/>',
        '  <tile id="0"><animation>',
        *(f'   <frame tileid="{id}" duration="300"/>' for id in range(WATER_FRAMES)),
        "  </animation></tile>",
        " </tileset>",
    ]
    for number, (name, cells) in enumerate(layers.items(), 1):
        rows = (cells[start : start + across] for start in range(0, len(cells), across))
        lines.append(
            f' <layer id="{number}" name="{name}" {size}><data encoding="csv">'
        )
        lines.append(",\n".join(",".join(map(str, row)) for row in rows))
        lines.append(" </data></layer>")
    lines.append(' <objectgroup id="3" name="walls" class="occluder">')
    for number, (x, y, width, height) in enumerate(OCCLUDERS, 1):
        place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        lines.append(f'  <object id="{number}" {place}/>')
    lines += [" </objectgroup>", "</map>", ""]
    (folder / "clifftop.tmx").write_text("\n".join(lines))
