"""Walk cycles. A sheet's columns face down, up, left and right, and its four rows are the steps."""

from dataclasses import dataclass

from . import figure
from .canvas import Canvas, Color, area, ramp, strip

WIDTH, HEIGHT = 24, 34
FRONT, BACK, SIDE = range(3)
COMMON = dict(zip("SseBbgw", ramp("f6cfa6 d39872 2a2038 8a5a36 523424 f0c450 f2ece0")))


@dataclass
class Costume:
    hair: str
    coat: str
    trim: str
    legs: str
    hat: str = ""
    long_hair: bool = False
    skirt: bool = False
    staff: bool = False

    def legend(self) -> dict[str, Color]:
        return COMMON | dict(
            zip("HhjCcdTtLl", ramp(f"{self.hair} {self.coat} {self.trim} {self.legs}"))
        )


BROWN, FAIR, RED = (
    "b07a48 7e4e30 4e2e24",
    "fbe69c ddb460 9c7440",
    "e88848 b4502c 6e2c22",
)
DARK, GREY = "625a7c 3a344e 241f34", "f0eef0 b8b4c4 7c7890"

COSTUMES = {
    "swordsman": Costume(
        BROWN, "5c8cd8 3a5ca8 263870", "ea5444 a42c30", "c8bca0 8c806e"
    ),
    "merchant": Costume(
        RED,
        "e0b060 b07c3c 70482a",
        "58a878 307058",
        "5890b8 38608c",
        figure.FEATHERED_HAT,
        skirt=True,
    ),
    "cleric": Costume(
        FAIR,
        "fcf8f0 d0ccd8 9490b0",
        "f0c450 b88434",
        "e4e0e8 aca8c4",
        long_hair=True,
        skirt=True,
        staff=True,
    ),
    "scholar": Costume(
        GREY,
        "8c68c8 5c4294 382a62",
        "f0c450 b88434",
        "4c4468 322c48",
        figure.POINTED_HAT,
        staff=True,
    ),
    "guard": Costume(
        DARK,
        "c4ccdc 8890a8 545a74",
        "e04840 982830",
        "7c3838 50262c",
        figure.HELMET,
        staff=True,
    ),
    "dancer": Costume(
        DARK,
        "ec5c58 b43040 74203a",
        "f8d868 c89038",
        "dc4850 9c283c",
        long_hair=True,
        skirt=True,
    ),
    "farmer": Costume(FAIR, "84b058 54803c 345430", "e0d0a8 a8946c", "8c6844 5c4430"),
}


def pose(costume: Costume, view: int, step: int) -> Canvas:
    canvas, legend = Canvas(WIDTH, HEIGHT), costume.legend()
    # The body dips as the legs part.
    top = 8 + (step > 0)
    canvas.stamp(
        5, 29, (figure.LEGS_ASIDE if view == SIDE else figure.LEGS_AHEAD)[step], legend
    )
    canvas.stamp(5, top + 11, figure.BODY[view], legend)
    if costume.skirt:
        apron = {} if view == FRONT else {"w": legend["L"]}
        canvas.stamp(5, 26, figure.SKIRT, legend | apron)
    canvas.stamp(5, top, figure.HEAD[view], legend)
    if costume.long_hair:
        canvas.stamp(5, top + 7, figure.LONG_HAIR[view], legend)
    canvas.stamp(4, top - 2, costume.hat, legend)
    if costume.staff:
        x = (4, 19, 6)[view]
        canvas.fill(x, top + 5, 1, 20, legend["B"])
        canvas.stamp(x - 1, top + 1, ".w. gwg gTg .g.", legend)
    canvas.outline()
    return canvas


def walk_cycles(costume: Costume) -> Canvas:
    sheet = Canvas(WIDTH * 4, HEIGHT * 4)
    for column, row in area(0, 0, 4, 4):
        frame = pose(costume, min(column, SIDE), (0, 1, 0, 2)[row])
        sheet.paste(frame, column * WIDTH, row * HEIGHT, mirror=column == 3)
    return sheet


def animal(drawings: tuple[str, str], colors: dict[str, Color]) -> Canvas:
    frames = [Canvas(14, len(drawing.split()) + 1) for drawing in drawings]
    for frame, drawing in zip(frames, drawings):
        frame.stamp(1, 1, drawing, COMMON | colors)
        frame.outline()
    return strip(frames)


def pictures() -> dict[str, Canvas]:
    return {name: walk_cycles(costume) for name, costume in COSTUMES.items()} | {
        "cat": animal(figure.CAT, dict(zip("Cc", ramp("e8a050 b06830")))),
        "duck": animal(figure.DUCK, dict(zip("S", ramp("b8b8c8")))),
    }
