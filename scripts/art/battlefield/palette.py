"""A strip of the colours that figures and plants take in shade, and the coordinates into it."""

from __future__ import annotations

import colorsys
from dataclasses import replace

from .glb import Joint
from .mesh import Mesh, Vertex
from .textures import Canvas

WIDTH = 64
# As shares of a turn. Shade leans warm colours toward crimson, and all others toward blue.
CRIMSON, BLUE, YELLOW = -0.04, 0.66, 0.17


def in_shade(color: str) -> str:
    """A pixel artist's shade: another hue, and more of it. The look's own light darkens it."""
    red, green, blue = (byte / 255 for byte in bytes.fromhex(color[1:]))
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.2:
        hue = BLUE
    elif hue < YELLOW:
        hue += (CRIMSON - hue) * 0.35
    elif hue < BLUE:
        hue += (BLUE - hue) * 0.3
    rgb = colorsys.hsv_to_rgb(hue % 1, min(saturation + 0.14, 1), value)
    return "#" + bytes(round(255 * part) for part in rgb).hex()


class Palette:
    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def mapped(self, mesh: Mesh) -> Mesh:
        def place(v: Vertex) -> Vertex:
            index = self.places.setdefault(v.color, len(self.places))
            return v._replace(uv=((index + 0.5) / WIDTH, 0))

        return mesh.changed(place)

    def mapped_joints(self, joint: Joint) -> Joint:
        children = [self.mapped_joints(child) for child in joint.children]
        return replace(joint, mesh=self.mapped(joint.mesh), children=children)

    def shade(self) -> Canvas:
        assert len(self.places) <= WIDTH
        colors = [in_shade(color) for color in self.places]
        return Canvas(WIDTH, 1, lambda x, _: colors[min(x, len(colors) - 1)])
