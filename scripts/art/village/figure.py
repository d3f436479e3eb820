"""The parts of a figure, each seen from the front, the back and the left.

Capitals are the lighter shade. H, h and j are hair; S and s skin; e an eye; C, c and d the coat; T
and t its trim; L and l legs or a skirt; B and b leather; g gold; w white.
"""

HEAD = (
    """
    ....hhhhh.h...
    ..hhHHHHhhh...
    .hhHHhHHHHhhj.
    .hHHhhHhhHhhj.
    hhhhhhhhhhhhjj
    .hhjhhSjhhjjj.
    .hjSjSSSjsjhj.
    .jjSeSSSSeSjj.
    ..sSeSSSSeSs..
    ...SSSSSSSs...
    ....ssSSss....
    """,
    """
    ...h.hhhhh....
    ...hhHHHHhhh..
    .hhHHHhHHHhhj.
    .hHHhhHhhHhhj.
    hhhhhhhhhhhhjj
    .hhhHhhhHhhjj.
    .hjhhhjhhhjhj.
    .jjhhjjhhjjjj.
    ..sjhjjjhjjs..
    ...jjjjjjjj...
    .....ssss.....
    """,
    """
    .....hhhhh....
    ...hhHHHHhhh..
    ..hHHHhHHHhhj.
    .hHHhhHhhHhhjj
    .hhhhhhhhhhhj.
    .hjhSjhhhhhjj.
    ..jSSSjhhhjjj.
    ..SSeSjsShjjj.
    ..SSeSSssjjj..
    ...SSSSSsjj...
    ....ssSss.....
    """,
)

BODY = (
    """
    ...tTTTTTTt...
    ..CCtTTTttcc..
    .CCCcwtTwcccd.
    .CCdCwwtwcdcd.
    CCcdCcwwccdccd
    CccdCcwwccdccd
    BBbdbBggBbdBbb
    SS.CCcddccd.Ss
    ..CCccdlcccd..
    ..TTttlltttt..
    """,
    """
    ...tTTTTTTt...
    ..CCttTTttcc..
    .CCCCCTtccccd.
    .CCCcCTtcccdd.
    CCCCcCCtcdccdd
    CCCcCCcccdccdd
    BCCcCCcccdccdb
    SCCcCCcccddcds
    .CCcCccccddcd.
    .TTTttttttttt.
    """,
    """
    ....TTTTTtt...
    ....tTTtccTt..
    ....wcCCccdTt.
    ....wdCCcdcd..
    ....wdCCcdcd..
    ....wdCccdccd.
    ....gbBBbdccd.
    ....CcSSsdccd.
    ....CCccccdcdd
    ....TTtttttttt
    """,
)

# Standing, then each of two steps.
LEGS_AHEAD = (
    "...LLl..Lll... ...LLl..Lll... ...BBb..BBb... ...Bbb..Bbb... ..BBbb..Bbbb..",
    "...LLl..Lll... ...LLl..BBb... ...BBb..bbb... ...Bbb........ ...BBb........",
    "...LLl..Lll... ...BBb..Lll... ...bbb..BBb... ........Bbb... ........BBb...",
)
LEGS_ASIDE = (
    ".....LLll..... .....LLll..... .....BBbb..... .....BBbb..... ....BBBbb.....",
    "....LLllll.... ...LLl..lll... ...BBb...bbb.. .BBBb.....bb.. ..BBb....bb...",
    "....llLLLl.... ...lll..LLl... ...bbb...BBb.. .bbbb.....Bb.. ..bbb....BB...",
)

SKIRT = """
...LLLLLlll...
..LLLwwwwlll..
..LLlwwwwlll..
.LLLlwwwwllll.
.LLlLLwwLllll.
LLLlLLLlLlllll
TTTtTTTtTttttt
"""

LONG_HAIR = (
    "hh..........jj hH..........hj hh..........hj hj..........jj hj..........jj .j..........j.",
    ".hhHhhhHhhhjj. .hhHhjhHhhjjj. .hhhhjhhhhjjj. ..hhhjhhhjjj.. ..jhjjhhjjjj.. ...j.jjjj.j...",
    "........hhhjj. ........hHhjj. ........hhhjj. ........hhjjjj .........hjjj. ..........jj..",
)

FEATHERED_HAT = """
............ww..
.....CCCcc.www..
....CCCCccww....
...CCCCcccwd....
...TTTTttttt....
CCCCCCCccccccddd
.ddccccccddddd..
"""

POINTED_HAT = """
........CCc.....
......CCCcdd....
.....CCCcd..d...
....CCCcccd.....
...TTTgttttt....
CCCCCCCccccccddd
.ddccccccddddd..
"""

HELMET = """
.......TTt......
......TTtttt....
.....CCwCcc.t...
...CCwwCCcccd...
..CCwCCCccccdd..
..CCCCCcccccdd..
.CCccccccdddddd.
"""

CAT = (
    "c.c........ CCC......c. eCe.......c CwCCCcCc..c .wCCcCcCcc. .wCCCCCcc.. .w.w.CCww..",
    "c.c........ CCC.......c eCe.......c CwCCCcCc..c .wCCcCcCcc. .wCCCCCcc.. .w.w.CCww..",
)
DUCK = (
    "..ww...... .wew...... ggww.....w ..wwwwwwww .wwwSSSww. ..SSSSSS..",
    ".......... ..ww...... .wew.....w ggwwwwwwww .wwwSSSww. ..SSSSSS..",
)
