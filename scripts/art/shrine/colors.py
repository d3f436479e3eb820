"""Ramps of colours, each from dark to light. Darks lean to violet and lights to yellow."""

Color = tuple[int, int, int]
Ramp = list[Color]


def color(code: str) -> Color:
    return int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16)


def ramp(codes: str) -> Ramp:
    return [color(code) for code in codes.split()]


def pick(colors: Ramp, step: float) -> Color:
    return colors[max(0, min(len(colors) - 1, round(step)))]


BLACK = color("000000")
STONE = ramp("26243a 403d57 5b5970 747286 8d8b98 a9a6ab c6c2bd")
GRASS = ramp("1b2a38 243c42 2e4e48 3b604e 527656 74905e")
LEAVES = ramp("101c2c 182e38 1f4343 2b5a49 3f7550 5f9258 8cb26a")
BLOSSOM = ramp("21162f 3a2046 5e2c5c 8a4075 b65f8e dc8cab f4bfcb")
SOIL = ramp("2a2330 3d3238 4e4040 5e4e48 705f52")
WOOD = ramp("251a26 422a2e 633f36 875a41 ad7d53 d0a673")
IRON = ramp("15141f 2a2a3b 474a5e 70748a")
CLOTH = ramp("3a1c30 63293a 923c42 b95a4c d98a66")
WATER = ramp("141e38 22365a 36557c 4a7090")
FIRE = ramp("8c1c12 d8480f f5821f ffb743 ffe9a8")
ICE = ramp("102060 143a94 185cbc 248cd8 52c8ea d0fcff")
SPORE = ramp("4a1670 8a28b0 d04ad8 ff9cf0")
