"""The travellers and their camp. Figures are drawn as text, a letter for each colour."""

from .canvas import Canvas, box, ellipse
from .colors import CLOTH, FIRE, ICE, WOOD, color, pick

INKS = {
    letter: color(code)
    for letter, code in {
        "#": "1a1424",
        "s": "f0c09a",
        "S": "c48a70",
        "r": "d0503f",
        "R": "8c2c3c",
        "p": "8a6cd0",
        "P": "54409a",
        "g": "6aa05c",
        "G": "38684c",
        "w": "f0ece4",
        "W": "aaa6b8",
        "b": "8a5c3c",
        "B": "4e3230",
        "o": "e8903c",
        "O": "a85428",
        "y": "f0c858",
    }.items()
}
GLOWS = {"*": FIRE[3], "+": ICE[4]}

# Facing right, down and up.
WALKER = """
    ....####....  ....####....  ....####....
    ...#rrrr#...  ...#rrrr#...  ...#rrrr#...
    ..#rrrrrr#..  ..#rrrrrr#..  ..#rrrrrr#..
    .#Rrrrrrrr#.  .#rrrrrrrr#.  .#rrrrrrrr#.
    #RRrrrRBBB#.  .#rRBBBBRr#.  .#rrrrrrrr#.
    .#RrrRss#s#.  .#Rs#ss#sR#.  .#RrrrrrrR#.
    .#RRrRSsss#.  .#RSssssSR#.  .#RRrrrrRR#.
    ..#RRRRSS#..  ..#RRSSRR#..  ..#RRrrRR#..
    ..#rrrrRy#..  .#rrRyyRrr#.  .#rrRRRRrr#.
    .#Rrrrrrrs#.  .#rrRwwRrrs#  .#rrrrrrrrs#
    .#RrrRRR##B#  .#srRwwRR#B#  .#Rrrrrrr#B#
    #RRrrRbb#***  .#RrRbbR#***  .#RrRrrR#***
    #RRrrRbb#***  .#RRRbbR#***  .#RRRrRR#***
    .#RRRRB#.#B#  ..#RRBBRR#B#  ..#RRRRRR#B#
"""
SIDE_LEGS = """
    ....#bB#....  ...#b##B#...  ....#Bb#....  ...#B##b#...
    ....#bb#....  ..#bb#.#BB#.  ....#BB#....  ..#BB#.#bb#.
"""
FRONT_LEGS = """
    ...#b##b#...  ...#b##B#...  ...#b##b#...  ...#B##b#...
    ...#b##b#...  ...#b#.#....  ...#b##b#...  ....#.#b#...
"""
WIZARD = """
    ...##...........  ................
    ..#pp#.......+..  ..####.......+..
    ...#pp#.....+++.  .#pppp#.....+++.
    ...#ppp#.....+..  ..##ppp#.....+..
    ...#Pppp#...#b#.  ...#Pppp#...#b#.
    ..#PPpppp#..#b#.  ...#Ppppp#..#b#.
    ..#yyyyyy##.#b#.  ..#PPpppp#..#b#.
    #PPPppppppp##b#.  ..#yyyyyy##.#b#.
    .###WSs#s##.#b#.  #PPPppppppp##b#.
    ...#WWssss#.#b#.  .###WSs#s##.#b#.
    ..#PPWwwww#.#b#.  ...#WWssss#.#b#.
    ..#PppWwwwp#ss#.  ..#PPWwwww##ss#.
    .#PPpppwwpppSS#.  .#PPppWwwwppSS#.
    .#PPppppwPP##b#.  .#PPpppwwPP##b#.
    .#PPppppP##.#b#.  .#PPppppw##.#b#.
    .#PPyyyyy#..#b#.  .#PPyyyyy#..#b#.
    .#PPppppp#..#b#.  .#PPppppp#..#b#.
    #PPPpPpppp#.#b#.  #PPPpPpppp#.#b#.
    #PPPpPpppp#.#b#.  #PPPpPpppp#.#b#.
    .##########..#..  .##########..#..
"""
MINSTREL = """
    .w..####........  ................
    .ww#gggg#.......  .w..####........
    ..#Gggggg##.....  .ww#gggg#.......
    .#GGGGggggg#....  ..#Gggggg##.....
    ..#BBSs#s##.....  .#GGGGggggg#....
    ..#BBSssss#..##.  ..#BBSs#s##..##.
    ...#BSSss#..#bb#  ..#BBSssss#.#bb#
    ..#GGggg#..#sb#.  ..#GGgSss#.#sb#.
    .#GGgggg###b##..  .#GGgggg###b##..
    .#GGgss#yyb#....  .#GGggg#yyb#....
    .#GGG#yyBy#.....  .#GGGssyBy#.....
    .#GGG#oyyo##....  .#GGG#oyyo##....
    ..#BBb#oo#bb#...  ..#BBb#oo#bb#...
    ...#BBB###Bb#...  ...#BBB###Bb#...
    ....####.#BBB#..  ....####.#BBB#..
"""
FOX = """
    .#...#........  .#...#........  .#...#........
    #o#.#o#.......  #o#.#o#.......  #o#.#o#....##.
    #oo#oO#.......  #oo#oO#.....#.  #oo#oO#...#ww#
    #ooooO#....##.  #ooooO#....#w#  #ooooO#...#wo#
    ##o#oO#...#ww#  ##o#oO#...#ww#  ##o#oO#..#ooO#
    wwwoOO##..#wo#  wwwoOO##..#oo#  wwwoOO##.#ooO#
    .#wwooOO##ooO#  .#wwooOO##ooO#  .#wwooOO##oO#.
    .#wwoooOO#ooO#  .#wwoooOO#ooO#  .#wwoooOO#oO#.
    .#wooOooOOoO#.  .#wooOooOOoO#.  .#wooOooOOO#..
    .#B#BOooO###..  .#B#BOooO###..  .#B#BOooO##...
"""


def frames(text: str) -> list[Canvas]:
    """The pictures that stand side by side in `text`."""
    pictures = []
    for rows in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        canvas = Canvas(len(rows[0]), len(rows))
        for x, y in canvas.points():
            if rows[y][x] in INKS:
                canvas.put(x, y, INKS[rows[y][x]])
            elif rows[y][x] in GLOWS:
                canvas.put(x, y, INKS["#"], glow=GLOWS[rows[y][x]])
        pictures.append(canvas)
    return pictures


def walker() -> list[Canvas]:
    """Four steps each to the right, down, up and to the left."""
    steps = []
    for body, legs in zip(
        frames(WALKER), (SIDE_LEGS, FRONT_LEGS, FRONT_LEGS), strict=True
    ):
        for index, stride in enumerate(frames(legs)):
            canvas = Canvas(12, 18)
            canvas.paste(stride, 0, 15)
            canvas.paste(stride, 0, 16)
            canvas.paste(body, 0, 1 + index % 2)
            steps.append(canvas)
    for step in steps[:4]:
        mirrored = Canvas(12, 18)
        mirrored.pixels = {(11 - x, y): pixel for (x, y), pixel in step.pixels.items()}
        steps.append(mirrored)
    return steps


def tent() -> Canvas:
    """Seen from its open end, with its ridge running back to the left."""
    canvas = Canvas(48, 32)
    for back in range(14, -1, -1):
        for x, y in box(0, 0, 33, 24):
            u = (x - 16) / (0.6 + 16 * (y / 23) ** 1.15)
            if abs(u) > 1:
                continue
            if back:
                tone, tilt = 1.6 + (back % 5 == 0) + 1.4 * (y < 2), (-0.9, 0.7)
            else:
                tone, tilt = 3 - (round(4 * u) % 2) + (abs(u) > 0.88), (0.5 * u, -0.2)
            is_open = back == 0 and abs(x - 16) < (y - 6) * 0.36
            shade = WOOD[0] if is_open else pick(CLOTH, tone)
            canvas.put(x + 14 - back, y + 8 - back // 3, shade, tilt)
    for y in range(5, 32):
        canvas.put(30, y, WOOD[4])
    return canvas


def log() -> Canvas:
    canvas = Canvas(24, 8)
    for x, y in box(2, 1, 19, 7):
        v = (4 - y) / 3
        canvas.put(x, y, pick(WOOD, 1.8 + v - ((x + 5 * y) % 7 < 2)), (0, v))
    for x, y, u, v in ellipse(21, 4.5, 2.5, 3.6):
        canvas.put(x, y, WOOD[3 if u * u + v * v < 0.3 else 4], (0.9, 0))
    return canvas
