"""Coloured triangle meshes, and the shapes that the models are built from."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Vec = tuple[float, float, float]
Point = tuple[float, float]
ORIGIN: Vec = (0, 0, 0)


def add(a: Vec, b: Vec, times: float = 1) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def cross(a: Vec, b: Vec) -> Vec:
    return (
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    )


def unit(a: Vec) -> Vec:
    length = math.hypot(*a)
    return add(ORIGIN, a, 1 / length) if length > 1e-9 else (0, 1, 0)


def turn(a: Vec, degrees: Vec) -> Vec:
    """Around Z, then X, then Y, as in a scene."""
    (sx, cx), (sy, cy), (sz, cz) = (
        (math.sin(math.radians(d)), math.cos(math.radians(d))) for d in degrees
    )
    x, y, z = a[0] * cz - a[1] * sz, a[0] * sz + a[1] * cz, a[2]
    y, z = y * cx - z * sx, y * sx + z * cx
    return (x * cy + z * sy, y, z * cy - x * sy)


class Vertex(NamedTuple):
    position: Vec
    normal: Vec
    color: str
    uv: Point = (0, 0)


@dataclass(frozen=True)
class Mesh:
    """Three corners for each triangle."""

    corners: tuple[Vertex, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.corners + other.corners)

    def changed(self, change: Callable[[Vertex], Vertex]) -> Mesh:
        return Mesh(tuple(map(change, self.corners)))

    def at(self, x: float, y: float, z: float) -> Mesh:
        return self.changed(lambda v: v._replace(position=add(v.position, (x, y, z))))

    def turned(self, x: float, y: float, z: float) -> Mesh:
        angles = (x, y, z)
        return self.changed(
            lambda v: v._replace(
                position=turn(v.position, angles), normal=turn(v.normal, angles)
            )
        )

    def scaled(self, x: float, y: float, z: float) -> Mesh:
        def change(v: Vertex) -> Vertex:
            (px, py, pz), (nx, ny, nz) = v.position, v.normal
            normal = unit((nx / x, ny / y, nz / z))
            return v._replace(position=(px * x, py * y, pz * z), normal=normal)

        return self.changed(change)

    def rounded(self, center: Vec, share: float) -> Mesh:
        """Leans the normals toward those of a ball, so that many parts shade as one mass."""

        def change(v: Vertex) -> Vertex:
            outward = unit(add(v.position, center, -1))
            return v._replace(
                normal=unit(add(add(v.normal, v.normal, -share), outward, share))
            )

        return self.changed(change)

    def without_normals(self) -> Mesh:
        """glTF shades such a mesh flat, and its faces share their corners in the file."""
        return self.changed(lambda v: v._replace(normal=ORIGIN))

    def faceted(self) -> Mesh:
        triangles = (self.corners[i : i + 3] for i in range(0, len(self.corners), 3))
        return join([face([v.position for v in t], t[0].color) for t in triangles])


def join(meshes: Sequence[Mesh]) -> Mesh:
    return Mesh(tuple(corner for mesh in meshes for corner in mesh.corners))


def fan(corners: Sequence[Vertex]) -> Mesh:
    """A polygon that can all be seen from its first corner, without its empty triangles."""
    triangles = ((corners[0], b, c) for b, c in itertools.pairwise(corners))
    return Mesh(tuple(v for t in triangles if math.hypot(*area(t)) > 1e-9 for v in t))


def area(corners: Sequence[Vertex]) -> Vec:
    a, b, c = (v.position for v in corners[:3])
    return cross(add(b, a, -1), add(c, a, -1))


def face(points: Sequence[Vec], color: str) -> Mesh:
    corners = [Vertex(point, ORIGIN, color) for point in points]
    normal = unit(area(corners))
    return fan([v._replace(normal=normal) for v in corners])


def prism(outline: Sequence[Point], thickness: float, color: str) -> Mesh:
    """An anticlockwise outline in XY, drawn out along Z."""
    front = [(x, y, thickness / 2) for x, y in outline]
    back = [(x, y, -thickness / 2) for x, y in outline]
    rim = [
        face([front[i - 1], back[i - 1], back[i], front[i]], color)
        for i in range(len(front))
    ]
    return join([face(front, color), face(back[:1] + back[:0:-1], color), *rim])


def box(width: float, height: float, depth: float, color: str) -> Mesh:
    """It stands on the origin."""
    half = width / 2
    return prism([(-half, 0), (half, 0), (half, height), (-half, height)], depth, color)


def skin(rings: Sequence[Sequence[Vertex]]) -> Mesh:
    quads = [
        fan([low[i - 1], low[i], high[i], high[i - 1]])
        for low, high in itertools.pairwise(rings)
        for i in range(len(low))
    ]
    return join(quads)


def lathe(profile: Sequence[Point], color: str, sides: int = 10) -> Mesh:
    """Radii and heights, from the bottom up, spun around Y."""
    rings = []
    for i, (radius, height) in enumerate(profile):
        below, above = profile[max(i - 1, 0)], profile[min(i + 1, len(profile) - 1)]
        normal = unit((0, below[0] - above[0], above[1] - below[1]))
        angles = [(0, 360 * (side + 0.5) / sides, 0) for side in range(sides)]
        rings.append(
            [
                Vertex(turn((0, height, radius), a), turn(normal, a), color)
                for a in angles
            ]
        )
    return skin(rings)


def ball(x: float, y: float, z: float, color: str, sides: int = 10) -> Mesh:
    rows = max(sides * 2 // 3, 2)
    angles = (math.pi * row / rows for row in range(rows + 1))
    sphere = lathe([(math.sin(a), -math.cos(a)) for a in angles], color, sides)
    return sphere.rounded(ORIGIN, 1).scaled(x, y, z)


def tube(
    path: Sequence[Vec], radii: Sequence[float], color: str, sides: int = 6
) -> Mesh:
    """Closed at both ends."""
    rings = []
    across: Vec = (0.9, 0.1, 0.4)
    for i, (center, radius) in enumerate(zip(path, radii)):
        along = unit(add(path[min(i + 1, len(path) - 1)], path[max(i - 1, 0)], -1))
        up = unit(cross(along, across))
        across = cross(up, along)
        angles = (math.tau * side / sides for side in range(sides))
        normals = [
            add(add(ORIGIN, across, math.cos(a)), up, math.sin(a)) for a in angles
        ]
        rings.append([Vertex(add(center, n, radius), n, color) for n in normals])
    ends = [[v.position for v in ring] for ring in (rings[0][::-1], rings[-1])]
    return skin(rings) + join([face(end, color) for end in ends])
