"""Writes a tree of meshes, and its clips, as binary glTF."""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .mesh import ORIGIN, Mesh, Vec, add, unit

COMPONENT_TYPES = {"f": 5126, "H": 5123}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}


@dataclass
class Joint:
    name: str
    offset: Vec = ORIGIN
    mesh: Mesh = field(default_factory=Mesh)
    children: Sequence[Joint] = ()


@dataclass
class Clip:
    """Evenly spaced poses of named joints. In a loop they lead back to the first."""

    seconds: float
    turns: Mapping[str, Sequence[Vec]]
    moves: Mapping[str, Sequence[Vec]]
    loops: bool = True


class Copy(NamedTuple):
    mesh: Mesh
    position: Vec = (0, 0, 0)
    degrees: float = 0
    scale: float = 1
    lean: float = 0


def linear_words(color: str) -> list[int]:
    encoded = (byte / 255 for byte in bytes.fromhex(color[1:]))
    linear = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in encoded
    )
    return [round(c * 65535) for c in linear] + [65535]


def quaternion(degrees: Vec) -> tuple[float, float, float, float]:
    halves = [math.radians(d) / 2 for d in degrees]
    (sx, sy, sz), (cx, cy, cz) = map(math.sin, halves), map(math.cos, halves)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


class Document:
    def __init__(self) -> None:
        self.data = bytearray()
        self.lists: dict[str, list[object]] = {}
        self.joints: dict[str, tuple[int, Joint]] = {}

    def append(self, kind: str, item: object) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
        accessor = {
            "bufferView": self.append("bufferViews", view),
            "componentType": COMPONENT_TYPES[code],
            "normalized": code == "H" and width == 4,
            "count": len(rows),
            "type": TYPES[width],
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.append("accessors", accessor)

    def mesh(self, mesh: Mesh) -> int:
        vertices = {vertex: i for i, vertex in enumerate(dict.fromkeys(mesh.corners))}
        attributes = {"POSITION": self.accessor([v.position for v in vertices])}
        if any(v.normal != ORIGIN for v in vertices):
            attributes["NORMAL"] = self.accessor([v.normal for v in vertices])
        colors = [linear_words(v.color) for v in vertices]
        attributes["COLOR_0"] = self.accessor(colors, "H")
        if any(v.uv != (0, 0) for v in vertices):
            attributes["TEXCOORD_0"] = self.accessor([v.uv for v in vertices])
        if any(v.uv[1] != 0 for v in vertices):
            around = [(*unit((v.position[2], 0, -v.position[0])), 1) for v in vertices]
            attributes["TANGENT"] = self.accessor(around)
        indices = self.accessor([[vertices[corner]] for corner in mesh.corners], "H")
        primitive = {"attributes": attributes, "indices": indices}
        return self.append("meshes", {"primitives": [primitive]})

    def node(self, joint: Joint) -> int:
        node: dict[str, object] = {"name": joint.name, "translation": joint.offset}
        if joint.mesh.corners:
            node["mesh"] = self.mesh(joint.mesh)
        if joint.children:
            node["children"] = [self.node(child) for child in joint.children]
        self.joints[joint.name] = (self.append("nodes", node), joint)
        return self.joints[joint.name][0]

    def animation(self, name: str, clip: Clip) -> None:
        tracks: list[tuple[str, str, list[Sequence[float]]]] = []
        for joint, turns in clip.turns.items():
            tracks.append((joint, "rotation", [quaternion(turn) for turn in turns]))
        for joint, moves in clip.moves.items():
            rest = self.joints[joint][1].offset
            tracks.append((joint, "translation", [add(rest, move) for move in moves]))
        samplers: list[object] = []
        channels = []
        for joint, path, poses in tracks:
            times = [[clip.seconds * i / len(poses)] for i in range(len(poses) + 1)]
            target = {"node": self.joints[joint][0], "path": path}
            channels.append({"sampler": len(samplers), "target": target})
            values = self.accessor([*poses, poses[0 if clip.loops else -1]])
            samplers.append({"input": self.accessor(times), "output": values})
        self.append(
            "animations", {"name": name, "samplers": samplers, "channels": channels}
        )

    def write(self, path: Path, roots: Sequence[int]) -> None:
        self.append("scenes", {"nodes": roots})
        self.append("buffers", {"byteLength": len(self.data)})
        text = json.dumps(
            {"asset": {"version": "2.0"}, **self.lists}, separators=(",", ":")
        )
        chunks = [
            (b"JSON", text.encode() + b" " * (-len(text) % 4)),
            (b"BIN\0", bytes(self.data)),
        ]
        body = b"".join(
            struct.pack("<I", len(data)) + kind + data for kind, data in chunks
        )
        path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body)


def save(
    path: Path, model: Joint | Mesh, clips: Mapping[str, Clip] | None = None
) -> None:
    document = Document()
    root = document.node(
        model if isinstance(model, Joint) else Joint(path.stem, mesh=model)
    )
    for name, clip in (clips or {}).items():
        document.animation(name, clip)
    document.write(path, [root])


def save_copies(path: Path, copies: Sequence[Copy]) -> None:
    document = Document()
    meshes = {id(copy.mesh): copy.mesh for copy in copies}
    numbers = {key: document.mesh(mesh) for key, mesh in meshes.items()}
    for copy in copies:
        node = {
            "mesh": numbers[id(copy.mesh)],
            "translation": [round(along, 2) for along in copy.position],
            "rotation": [
                round(part, 4) for part in quaternion((copy.lean, copy.degrees, 0))
            ],
            "scale": [round(copy.scale, 2)] * 3,
        }
        document.append("nodes", node)
    document.write(path, list(range(len(copies))))
