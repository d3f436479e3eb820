"""The palette and the look-up table that lit2d uses unless it is given others."""

from itertools import product
from pathlib import Path

NIGHT = """
    05050d 0b0c1c 12142e 1a1f45 262f61 38457f 5563a0 8089c0 b9bfe0 f4f4f8
    071a20 0c2c30 124440 1c604f 34855c 70b070 0f3050 154c74 1c72a0 2aa0c8
    58cfe4 a8f2f6 1c0f1c 33182a 532530 7c3830 ad5430 dc7e38 f6b050 ffe296
    2c2c22 4c4c26 7c7430 2e1650 54247c 8c3ca8 d068d0 f4a8e8 3c3848 6c6068
    a08c80 a82838 0c0e3c 0c1c68 1450b0 48a8e8 d84420 dcdce0
"""
SIZE = 9


def moonlit(red: float, green: float, blue: float) -> list[float]:
    """Fades colours a little, lifts the darks toward blue and warms the lights."""
    grey = 0.3 * red + 0.59 * green + 0.11 * blue
    lifts, gains = (0.0, 0.035, 0.09), (1.0, 0.97, 0.86)
    faded = (grey + 0.72 * (channel - grey) for channel in (red, green, blue))
    return [
        lift + (gain - lift) * channel
        for channel, lift, gain in zip(faded, lifts, gains, strict=True)
    ]


def write_grading(folder: Path) -> None:
    (folder / "night.hex").write_text("\n".join(NIGHT.split()) + "\n")
    lines = ['TITLE "Moonlit"', f"LUT_3D_SIZE {SIZE}"]
    for blue, green, red in product(
        (step / (SIZE - 1) for step in range(SIZE)), repeat=3
    ):
        lines.append(
            " ".join(f"{channel:.3f}" for channel in moonlit(red, green, blue))
        )
    (folder / "moonlit.cube").write_text("\n".join(lines) + "\n")
