"""The camera's round: up the hall, over the dais, and back down the corridor."""

import bisect
import itertools
import math

from battlefield.mesh import Point

from .layout import floor_height

EYE_HEIGHT = 1.65
SPEED = 1.4
SECONDS_A_KEY = 0.25
# X and Z. The path rounds these corners off.
CORNERS: list[Point] = [
    (-2.0, -1.9),
    (0.9, -2.2),
    (1.2, -6.0),
    (2.7, -9.0),
    (2.7, -12.8),
    (0.6, -15.5),
    (0.6, -20.0),
    (0.2, -22.2),
    (-4.0, -22.0),
    (-7.7, -22.0),
    (-9.7, -22.0),
    (-9.5, -18.0),
    (-9.4, -6.0),
    (-9.7, -2.0),
    (-7.7, -2.0),
]
# Metres along the path from the first corner to where the walk starts.
START = 0.9


def between(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def rounded(loop: list[Point]) -> list[Point]:
    """Chaikin's corner cutting."""
    for _ in range(5):
        edges = itertools.pairwise([*loop, loop[0]])
        loop = [between(a, b, share) for a, b in edges for share in (0.25, 0.75)]
    return [*loop, loop[0]]


PATH = rounded(CORNERS)
MILEAGE = [0.0, *itertools.accumulate(map(math.dist, PATH, PATH[1:]))]


def place(metres: float) -> Point:
    metres %= MILEAGE[-1]
    i = bisect.bisect_right(MILEAGE, metres) - 1
    share = (metres - MILEAGE[i]) / (MILEAGE[i + 1] - MILEAGE[i])
    return between(PATH[i], PATH[i + 1], share)


def eye(metres: float) -> list[float]:
    x, z = place(metres)
    floors = [floor_height(*place(metres + step / 5)) for step in range(-3, 4)]
    return [x, sum(floors) / len(floors) + EYE_HEIGHT, z]


def gaze(metres: float) -> list[float]:
    """Toward the path's next few metres; in the nave, up toward the rose window."""
    x, y, z = eye(metres)
    ahead = [eye(metres + step / 2) for step in range(1, 9)]
    dx, dy, dz = (
        sum(p[i] for p in ahead) / len(ahead) - (x, y, z)[i] for i in range(3)
    )
    reach = math.hypot(dx, dz)
    in_nave = min(max((x + 3) / 3, 0), 1) * min(max((z + 21.5) / 4, 0), 1)
    in_nave *= in_nave * (3 - 2 * in_nave)
    way = between((dx / reach, dz / reach), (-(x + 1) / (z + 30), -1), in_nave)
    rise = 0.05 + 0.12 * in_nave + 0.4 * dy / reach * (1 - in_nave)
    return [x + 8 * way[0], y + 8 * rise * math.hypot(*way), z + 8 * way[1]]


def scene_text() -> str:
    keys = round(MILEAGE[-1] / SPEED / SECONDS_A_KEY)
    stops = [START + MILEAGE[-1] * key / keys for key in range(keys + 1)]
    lines = ["# The camera's round. scripts/art/castle writes this file."]
    for name, value in (("position", eye), ("look_at", gaze)):
        rows = [str([round(part, 2) for part in value(stop)]) for stop in stops]
        lines += ["", f"[camera.keys.{name}]", "loop = true"]
        lines.append(f"times = {[SECONDS_A_KEY * key for key in range(keys + 1)]}")
        lines.append("values = [")
        lines += [f"    {', '.join(rows[i : i + 4])}," for i in range(0, keys + 1, 4)]
        lines.append("]")
    return "\n".join(lines) + "\n"
