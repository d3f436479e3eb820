"""The colours of the sky and the light, for each state of the world, weather and hour."""

from __future__ import annotations

import json

HOURS = [4.5, 6.5, 8.5, 15.5, 18, 19.5, 21]

# The fair world, at those hours: night, dawn, morning, afternoon, sunset, dusk and night again.
CLEAR = {
    "sky_zenith": "#0a0c2c #4c62b4 #3f7fd6 #3a78d0 #47488e #1e1e5a #0a0c2c",
    "sky_middle": "#161e52 #b094cc #74b6ee #78b4e8 #d0688c #58388a #161e52",
    "sky_horizon": "#31488a #ffd8a4 #d3eef2 #e4f0e4 #ffc46c #e0707c #31488a",
    "sky_nadir": "#1a2458 #b48cb8 #8cb4e6 #90b4e0 #b05c84 #442c70 #1a2458",
    "cloud_direct": "#6c80bc #ffe2c4 #fffaf0 #fff6e0 #ffc488 #d4789c #6c80bc",
    "cloud_ambient": "#1e2658 #9484bc #9fb8e8 #a4b4e0 #7c4888 #382a6c #1e2658",
    "cloud_atmosphere": "#283c7a #f0b8b0 #b4daf2 #c0dcea #f0907c #84488c #283c7a",
    "fog_color": "#202c64 #c8a0c0 #90b0f4 #98b0ec #b86888 #4c3478 #202c64",
    "shade_ambient": "#404c98 #9490c8 #9ca4d4 #a0a4d0 #8878c0 #5c58a4 #404c98",
    "color": "#4458a4 #ffdcc4 #fffcf8 #fff8ec #ffc4a4 #9070b0 #4458a4",
}
OVERCAST = {
    "sky_zenith": "#0c0e1e #50566e #66748e #647088 #48445e #222238 #0c0e1e",
    "sky_middle": "#161a30 #7c7890 #8c9aae #8c98a8 #745c70 #38304c #161a30",
    "sky_horizon": "#28304c #c0aca4 #c0c8cc #c4c8c4 #b88c78 #64485c #28304c",
    "sky_nadir": "#161a30 #706c84 #7c889e #7c869a #604c64 #302a44 #161a30",
    "cloud_direct": "#404a6c #c8b8b4 #ccd2d8 #d0d0d0 #b89488 #6c5870 #404a6c",
    "cloud_ambient": "#161a30 #605e7c #6c7894 #6c748e #4c4060 #28243e #161a30",
    "cloud_atmosphere": "#222944 #9c929c #a4b0bc #a8aeb6 #8c6c74 #4a3c54 #222944",
    "fog_color": "#1c2038 #847c90 #909cb0 #909aac #6c5468 #342c48 #1c2038",
    "shade_ambient": "#484e7c #8c8cac #9ca2bc #9ca0b8 #807498 #585880 #484e7c",
    "color": "#384470 #b0a098 #bcc0c4 #c0bcb8 #a88878 #70607c #384470",
}

# The other states pull each colour toward these, by its lightness: black, grey and white.
STATES = {
    "fair": None,
    "scorched": "#200a10 #d0683c #fff0b4",
    "frozen": "#061820 #6ca8bc #f8ffff",
    "blighted": "#14061e #6c6484 #dcf4a0",
}


def in_state(color: str, tones: str | None, share: float) -> str:
    if tones is None:
        return color
    red, green, blue = own = bytes.fromhex(color[1:])
    place = (0.3 * red + 0.59 * green + 0.11 * blue) / 128
    low, high = (bytes.fromhex(t[1:]) for t in tones.split()[int(place) :][:2])
    pulled = (a + (b - a) * (place % 1) for a, b in zip(low, high))
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(own, pulled)).hex()


def curve(owner: str, name: str) -> list[str]:
    share = 0.75 if name.startswith(("sky", "cloud", "fog")) else 0.35
    lines = [
        f"[{owner}.curves.{name}]",
        'over = "world_state"',
        "at = [0, 1, 2, 3]",
        "values = [",
    ]
    for state, tones in STATES.items():
        lines.append(f'    {{ over = "weather", at = [0, 1], values = [  # {state}')
        for table in (CLEAR, OVERCAST):
            colors = json.dumps(
                [in_state(c, tones, share) for c in table[name].split()]
            )
            day = f'over = "time_of_day", period = 24, at = {HOURS}'
            lines.append(f"        {{ {day}, values = {colors} }},")
        lines.append("    ] },")
    return [*lines, "]", ""]


def scene_text() -> str:
    names = [name for name in CLEAR if name != "color"]
    head = f"""\
# The sky and the sun, by the environment's params `time_of_day`, `weather` and `world_state`.
# Any scene may include it. Written by scripts/art/battlefield.

[environment]
curves.ambient = {{ over = "time_of_day", period = 24, at = [4.5, 7, 18, 21], values = ["#2c3868", "#5c5c6c", "#5c5c6c", "#2c3868"] }}

[environment.params]
time_of_day = 9
weather = 0
world_state = 0
star_color = "#fff6dc00"
{chr(10).join(f'{name} = "{CLEAR[name].split()[2]}"' for name in names)}

[environment.curves.star_color]
over = "weather"
at = [0, 1]
values = [
    {{ over = "time_of_day", period = 24, at = [4.5, 6, 18.5, 20.5], values = ["#fff6dcff", "#fff6dc00", "#fff6dc00", "#fff6dcff"] }},
    "#fff6dc00",
]
"""
    sun = """\
# By night it is the moon.
[[lights]]
kind = "sun"
intensity = 3
shadows = true

[lights.curves.direction]
over = "time_of_day"
period = 24
at = [6, 9, 13, 18, 22]
values = [[0.5, -0.55, -0.8], [0.12, -1, -0.85], [-0.35, -1, -0.6], [-0.95, -0.7, -0.05], [-0.6, -1, -0.2]]
"""
    curves = [line for name in names for line in curve("environment", name)]
    return "\n".join([head, *curves, sun, *curve("lights", "color")[:-1], ""])
