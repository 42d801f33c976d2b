"""The thresholds for captions, floats, displays and table cells, from both sides."""

from paperread.extract.tables.pairing import Tabulars
from paperread.extract.tables.structure import structure_of
from paperread.extract.tables.written import find_tabulars
from paperread.model.tex.tokens import tokenize
from tests.extract.scenes import (
    ITALIC,
    LINE,
    MATHS,
    TYPED,
    WORDS,
    Drawing,
    Scene,
    Text,
    amid,
    centred,
    near_misses,
    prose,
    rule,
)

FIGURE, TABLE = centred("Figure 1: A bucket.", 560), centred("Table 1: Leaks.", 230)
OPEN = Text("Figure 1: " + WORDS + ".", 72, 500, x1=472)


def caption(*things):
    return Scene(amid(*things)).draft.captions[0]


def goes_on(*things, first=OPEN):
    return "lids" in caption(first, *things).text


def box(*things):
    clip = caption(*things).clip
    return clip.box if clip else (0, 0, 0, 0)


def plain_captions(usual):
    others = [centred(f"Figure {n + 2}: A lid.", 230 + 30 * n) for n in range(usual)]
    return len(Scene(amid(*others, centred("Figure 1. A jug.", 500))).draft.captions) > usual


def row(y, *cells, x=150, step=80, **style):
    return [Text(cell, x + step * n, y, **style) for n, cell in enumerate(cells) if cell]


def shared_out(gap):
    first, second = Drawing(150, 240, 400, 300), Drawing(150, 300 + gap, 400, 380)
    captions = Scene(amid(TABLE, first, second, centred("Figure 1: A.", 400))).draft.captions
    return captions[1].clip.box[1] > 290


def displays(*things):
    return Scene(amid(*things)).draft.displays


def formula(text="x=y+z", x=250, y=300, size=10):
    return Text(text, x, y, size, MATHS)


def is_numbered(*things):
    return any(display.number and display.text for display in displays(*things))


def with_words(count, sign="="):
    return displays(
        formula("x" + sign + "abcdefgh", 150), Text(" ".join(["Word"] * count), 203, 300, x1=390)
    )


def cells(*things):
    things = [t._replace(is_measured=False) if isinstance(t, Text) else t for t in things]
    grids = [grid for page in caption(TABLE, *things).printed for grid in page.arrange()]
    return structure_of(grids).rows if grids else ()


HEAD, FIRST, SECOND = (
    row(250, "Hole", "Time", "Loss"),
    row(262, "small", "1.5", "2.5"),
    row(274, "large", "3.5", "4.5"),
)


def pairs(gap, left="one", right="two", **style):
    rows = [
        [
            Text(left, 150, y, **style),
            Text(right, 150 + 5 * len(left) + gap, y, **style),
            Text("9", 300, y),
        ]
        for y in (250, 262, 274)
    ]
    return len(cells(*(text for texts in rows for text in texts))[0])


def straddling(count):
    rows = [row(262 + 12 * n, "hole", "1.5", "2.5") for n in range(count)]
    return cells(
        *HEAD,
        *(t for r in rows for t in r),
        Text("all", 150, 262 + 12 * count),
        Text("7.5", 235, 262 + 12 * count, x1=320),
    )


def wraps(first="a small round", x1=215):
    """The page is drawn line by line, as a word processor does it."""
    head = [Text("What it is", 150, 250, x1=230), Text("N", 250, 250)]
    return (
        len(cells(*head, Text(first, 150, 262, x1=x1), Text("1", 250, 262), Text("Hole", 150, 274)))
        == 2
    )


def beside_number(y=300, plain=0):
    """Whether a row at the margin joins the equation whose number stands on another line."""
    words = [Text("12", 110 + 12 * n, y) for n in range(plain)]
    row_ = [Text("max", 72, y, font=ITALIC), formula("a", 90, y), formula("b", 100, y), *words]
    return "𝑎" in displays(*row_, formula(y=308), Text("(1)", 457, 308))[0].text


def number_below_maths(count):
    """A number in the text's flow counts only with maths just above it."""
    between = [Text("12", 200, 312 + 12 * n) for n in range(count - 1)]
    y = 300 + 12 * count
    return is_numbered(formula(), *between, Text("1 + 2", 400, y, x1=455), Text("(1)", 457, y))


def under_head_rule(y):
    head = Text("On Buckets", 72, 50)
    page = [head, rule(72, y, 472), Drawing(150, 80, 400, 150), centred("Figure 1: A.", 170)]
    pages = [[*page, *prose(300, 9)], [head, *prose(300, 9)]]
    return Scene(*pages).draft.captions[0].clip.box[1] > 70


def header_rows(count):
    heads = [t for n in range(count) for t in row(250 + 12 * n, "Hole", "Time", "Loss")]
    y = 250 + 12 * count
    body = [
        rule(150, y - 9, 330),
        *row(y, "small", "1.5", "2.5"),
        *row(y + 12, "all", "3.5", "4.5"),
    ]
    return caption(TABLE, *heads, *body).printed[0].arrange()[0].header_rows


def phrases(*things):
    return len(caption(TABLE, *things).printed[0].phrases)


def headed(off):
    """A head over the middle one of three columns."""
    rows = [row(254, "Hole", "one", "two", "six"), [rule(150, 257, 405)]]
    rows += [row(y, "small", "1.5", "2.5", "3.5") for y in (266, 278)]
    table = cells(Text("Avg", 310 + off, 242), *(t for r in rows for t in r))
    return table[0].count("Avg") == 3


def label_of_two_lines(step):
    rows = [t for n in range(6) for t in row(262 + step * n, "", "1.5", "2.5")]
    label = [Text("Tin", 150, 262 + 2 * step), Text("Jug", 150, 262 + 3 * step)]
    return cells(*HEAD, rule(150, 253, 330), *rows, *label[::-1])[1][0] == "Tin Jug"


def by_source(tabular, *things):
    source = Tabulars(find_tabulars(tokenize(rf"\begin{{tabular}}{{ll}}{tabular}\end{{tabular}}")))
    return source.arrange(caption(TABLE, *things).printed[0])


def out_of_date(count):
    """The page has other numbers than the source in `count` of twenty cells."""
    printed = [row(250 + 12 * n, "jug", str(n if n >= count else n + 50)) for n in range(10)]
    return by_source("\\\\".join(f"jug & {n}" for n in range(10)), *(t for r in printed for t in r))


CASES = {
    "a plain caption among usual ones": (plain_captions, 3, 4),
    "the step to a caption's next line": (lambda y: goes_on(Text("lids", 72, y)), 515.3, 515.8),
    "a gap in that line": (
        lambda gap: goes_on(Text("two", 72, 512), Text("lids", 87 + gap, 512)),
        19,
        21,
    ),
    "a piece of its maths": (lambda y: goes_on(Text("lids", 300, y)), 491.5, 490.5),
    "a short line that ends it": (
        lambda x1: goes_on(Text("Ends here.", 72, 512, x1=x1), Text("lids", 72, 524, x1=472)),
        453,
        451,
    ),
    "a rule that ends it": (
        lambda pt: goes_on(rule(72, 503, 72 + pt), Text("lids", 72, 512)),
        49,
        51,
    ),
    "a line that is centred under it": (
        lambda pt: goes_on(
            centred(LINE[:50], 512),
            centred("lids", 524, off=pt),
            first=centred("Figure 1: " + LINE[:50], 500),
        ),
        3.5,
        4.5,
    ),
    "a drawing above its caption": (
        lambda y: any(box(Drawing(150, 220, 400, y), FIGURE)),
        304,
        300,
    ),
    "a label above it": (lambda y: any(box(centred("jug lid", y), FIGURE)), 491, 489),
    "a label above a drawing": (
        lambda y: (
            box(
                Drawing(150, 220, 400, 230),
                Text("jug", 200, y),
                Drawing(150, 500, 400, 540),
                FIGURE,
            )[1]
            < 300
        ),
        428,
        426,
    ),
    "a label past the last drawing": (
        lambda y: box(Text("jug", 200, y), Drawing(150, 500, 400, 540), FIGURE)[1] < 490,
        486.5,
        485.5,
    ),
    "a drawing beside its caption": (
        lambda y: (
            box(
                Drawing(300, 380, 400, y - 10),
                Drawing(300, y - 9, 400, y + 9),
                Text("Figure 1: A jug.", 72, 400),
            )[3]
            > y
        ),
        461,
        464,
    ),
    "a picture whose box covers its caption": (
        lambda top: any(box(Drawing(150, top, 400, 598), FIGURE)),
        531,
        534,
    ),
    "the smallest picture": (
        lambda pt: any(box(Drawing(150, 540 - pt, 400, 540), FIGURE)),
        3.5,
        2.5,
    ),
    "a table below its caption": (lambda y: any(box(TABLE, *row(y, "jug", "1"))), 269, 271),
    "its rows, where it has no rules": (
        lambda y: box(TABLE, *HEAD, *row(y, "jug", "1"))[3] > 270,
        275.5,
        276.5,
    ),
    "a band within it": (
        lambda y: box(TABLE, *HEAD, *row(y, "jug", "1"), rule(150, y + 4, 400))[3] > 270,
        285.5,
        286.5,
    ),
    "a note below it": (
        lambda y: box(TABLE, *HEAD, rule(150, 255, 400), Text("jug", 150, y))[3] > 265,
        271.5,
        272.5,
    ),
    "text between its rules": (
        lambda y: box(TABLE, rule(72, 240, 472), *prose(y, 1), rule(72, y + 4, 472))[3] > 255,
        256,
        257,
    ),
    "the gap between two floats": (shared_out, 7, 5),
    "a number pushed into the margin": (
        lambda x1: (
            is_numbered(formula(), Text("(1)", 474, 300, x1=x1))
            and displays(formula(), Text("(7)", 474, 300, x1=x1))[0].number
        ),
        531,
        533,
    ),
    "a shrunken equation": (
        lambda size: is_numbered(formula(size=size), Text("(7)", 457, 300, size, x1=472)),
        6.2,
        5.8,
    ),
    "the runs of a number": (
        lambda n: is_numbered(
            formula(),
            *(Text(c, 472 - 5 * (n + 2 - i), 300) for i, c in enumerate("(" + "1.23"[:n] + ")")),
        ),
        3,
        4,
    ),
    "the space between two rows": (lambda y: len(displays(formula(), formula(y=y))) == 1, 325, 326),
    "a row above the first": (lambda y: len(displays(formula(), formula(y=y))) == 1, 251, 249),
    "the shortest display": (lambda text: displays(formula(text)), "x=y+z", "x=yz"),
    "an inequality off the centre": (lambda pt: displays(formula("x<y+z", 259.5 + pt)), 29, 31),
    "a display close under the text": (lambda x: displays(formula(x=x, y=208)), 93, 91),
    "a piece of maths after a line": (
        lambda x: displays(Text(WORDS, 72, 300), formula(x=x, y=308)),
        228,
        226,
    ),
    "the words in a display": (with_words, 8, 9),
    "its signs to its words": (
        lambda n: displays(formula("a=b", 150), Text(" ".join(["WORD"] * n), 168, 300, x1=390)),
        7,
        8,
    ),
    "the indent of an item": (lambda x: displays(Text("Let", x, 300), formula(x=x + 18)), 109, 107),
    "a gap after a word at the margin": (
        lambda gap: displays(Text("min", 72, 300), formula(x=87 + gap)),
        31,
        29,
    ),
    "the tail of a sentence": (
        lambda n: displays(
            Text("x=" + "1" * (n - 3), 72, 300, font=MATHS), Text(".", 67 + 5 * n, 300)
        ),
        25,
        24,
    ),
    "a wide row above its number": (
        lambda y: is_numbered(
            Text("max", 72, 300), formula(x=100), formula(x=130), Text("(1)", 457, y)
        ),
        322,
        324,
    ),
    "the step between the rows of a display": (
        lambda y: displays(formula(), formula(y=y))[0].latex,
        307.7,
        307.3,
    ),
    "a gap between words that all rows have": (lambda gap: pairs(gap) == 3, 6.4, 6.0),
    "such a gap in typewriter type": (lambda gap: pairs(gap, font=TYPED) == 3, 7.2, 6.8),
    "such a gap between whole numbers": (lambda gap: pairs(gap, "12", "34") == 3, 4.2, 3.8),
    "such a gap between decimals": (lambda gap: pairs(gap, "1.2", "3.4") == 3, 1.1, 0.9),
    "such a gap before ±": (lambda gap: pairs(gap, "1.2", "±3.4") == 3, 15.5, 14.5),
    "such a gap before brackets": (lambda gap: pairs(gap, "1.2", "(3.4)") == 3, 11.5, 10.5),
    "a gap that only one row has": (
        lambda gap: (
            ("a b", "9")
            in cells(
                *(t for y in (250, 262, 274) for t in row(y, "a long label", "9")),
                Text("a", 150, 286),
                Text("b", 155 + gap, 286),
                Text("9", 230, 286),
            )
        ),
        24,
        26,
    ),
    "the step between a table's rows": (
        lambda y: len(cells(*HEAD, *FIRST, *row(y, "large", "big", "wide"))) == 3,
        270.7,
        270.3,
    ),
    "a cell midway between two rows": (
        lambda y: (
            cells(
                *HEAD, *FIRST[:2], *SECOND[:2], *row(286, "all", "5.5", "6.5"), Text("7.5", 310, y)
            )[2][2]
            == "7.5"
        ),
        265.8,
        265.4,
    ),
    "numbers that lie across a border": (straddling, 5, 4),
    "the words of a cell that wraps": (wraps, "a small round", "small round"),
    "the width of a cell that wraps": (lambda x1: wraps(x1=x1), 211, 209),
    "a label off the middle of its rows": (
        lambda y: (
            cells(
                *HEAD,
                rule(150, 253, 330),
                *(t for n in range(4) for t in row(262 + 12 * n, "", "1.5", "2.5")),
                Text("jug", 150, y),
            )[1][0]
            == "jug"
        ),
        285,
        285.8,
    ),
    "a rule that runs all across": (
        lambda x1: (
            caption(
                TABLE,
                *HEAD,
                *row(262, "size", "in s", "in l"),
                rule(150, 265, x1),
                *SECOND,
                *row(286, "all", "1.5", "2.5"),
            )
            .printed[0]
            .arrange()[0]
            .header_rows
            == 2
        ),
        314,
        310,
    ),
    "a row beside its number": (beside_number, 297.5, 297),
    "the maths in that row": (lambda n: beside_number(plain=n), 4, 5),
    "maths above a number that is not apart": (number_below_maths, 4, 5),
    "the rule of a running head": (under_head_rule, 60, 61),
    "the most rows of heads": (lambda n: header_rows(n) == n, 4, 5),
    "a word off its cell's baseline": (
        lambda pt: phrases(Text("tin", 150, 250), Text("jug", 167, 250 + pt)) == 1,
        2.8,
        3.2,
    ),
    "a word that goes back in its cell": (
        lambda pt: phrases(Text("bucket", 150, 250), Text("x", 180 - pt, 250)) == 1,
        19,
        21,
    ),
    "an underline": (
        lambda y: (
            len(cells(*HEAD, *FIRST[:1], rule(150, y, 175), *FIRST[1:], Text("jug", 150, 274))) == 2
        ),
        266.3,
        266.7,
    ),
    "a head off the centre of three columns": (headed, 4.8, 5.2),
    "the step within a label": (label_of_two_lines, 14.8, 15.2),
    "the cells that a source gets wrong": (out_of_date, 3, 4),
    "a citation that only the page has": (
        lambda gap: by_source(
            r"jug & 1 \\ tin & 2",
            Text("jug", 150, 250),
            Text("[7]", 165 + gap, 250),
            Text("1", 230, 250),
            *row(262, "tin", "2"),
        ),
        24,
        26,
    ),
}


@near_misses(CASES)
def test_near_miss(holds, inside, outside):
    assert holds(inside)
    assert not holds(outside)


def test_a_picture_is_cut_back_from_the_text_and_padded_elsewhere():
    assert box(Drawing(150, 180, 400, 540), FIGURE) == (148, 198.9, 402, 542)
