"""The thresholds by which runs become lines, and lines text, from both sides."""

from paperread.extract.pdf.bitmaps import Shape, decode
from paperread.extract.pdf.glyphs import is_garbled
from paperread.extract.pdf.linear import LineWriter
from paperread.extract.pdf.lines import build_pages, has_text
from paperread.extract.pdf.page import Box
from paperread.model.notation import SUB, SUP
from tests.extract.scenes import (
    LARGE,
    LINE,
    MATHS,
    WORDS,
    Text,
    lines,
    marks,
    near_misses,
    prose,
)

WORD = Text("water", 100, 100)
MARKED = Text("kg", 95, 100)
X = Text("x", 100, 100, font=MATHS)


def is_one_line(*things):
    return len(lines(*things)) == 1


def written(*things):
    runs = [run for line in lines(*things) for run in line.runs]
    return LineWriter().write(runs, [], 100, 10)


def resumes(rise=9, text="abc", x=130, pieces=1):
    """Whether a line goes on after pieces of maths that stand above it."""
    between = [Text(text, x, 100 + rise * (-1) ** n, x1=140) for n in range(1, pieces + 1)]
    return is_one_line(WORD, *between, Text("flows", 142, 100))


def numbered_lines(count=10, gap=10, length=80):
    text = [t._replace(text=LINE[:length]) for t in prose(100, count)]
    numbers = [Text(str(n + 1), 40, t.y, x1=72 - gap) for n, t in enumerate(text)]
    return not any(line.text[0].isdigit() for line in lines(*text, *numbers))


def bitmap_size(height=7, claimed=1, tall=10, count=19):
    runs = [Text("a", 100, 100 + 20 * n, claimed, "#1", 105, 4.5 / claimed) for n in range(count)]
    runs[:tall] = [run._replace(height=height / claimed) for run in runs[:tall]]
    return lines(*runs)[0].size


def vocabulary(count, rare=0, unspeakable=0):
    """Different words, of which `rare` hold the only c's."""
    tails = ["".join("klmnpqstvw"[int(digit)] for digit in str(n)) for n in range(count)]
    starts = ["cadeilnor"] * rare + ["brr"] * unspeakable + ["adeilnor"] * count
    return " ".join(map(str.__add__, starts, tails))


def spells_words(count):
    words = " ".join("word" + "s" * n for n in range(count))
    return not lines(Text(words, 72, 100, font="GlosaMath"))[0].font.math


def under_a_title(back=100, lower=14):
    """Whether small type that goes back under large type stays in its line."""
    title = Text("Buckets that leak", 100, 100, 28, x1=400)
    return is_one_line(title, Text("Ada Lovelace", 400 - back, 100 + lower))


def parted(gap=2, spaces=3, word="water"):
    """Whether a gap parts two words, in a line whose other spaces are 2.5 points wide."""
    step = 5 * len(word) + 2.5
    words = [Text(word, 100 + step * n, 100, spaced=n > 0) for n in range(spaces + 1)]
    last = Text(word, 100 + step * (spaces + 1) - 2.5 + gap, 100)
    return len(lines(*words, last)[0].text.split()) == spaces + 2


def fills_hole(away=30):
    """Whether a letter that is drawn after another line goes back into its own."""
    host = Text(WORDS, 100, 100, x1=200), Text("flows", 211, 100)
    return len(lines(*host, Text(LINE, 100, 100 + away), X._replace(x=203))) == 2


def nested(depth):
    scripts = [Text("2", 105 + 4 * n, 96 - 2 * n, 7 * 0.8**n) for n in range(depth)]
    return written(MARKED, *scripts).count(SUP) == depth


CASES = {
    "a run off the baseline": (
        lambda rise: is_one_line(WORD, Text("x", 126, 100 - rise)),
        6.4,
        6.8,
    ),
    "a run that goes back": (lambda pt: is_one_line(WORD, Text("x", 125 - pt, 103)), 19, 21),
    "a rise that means nothing": (lambda pt: is_one_line(WORD, Text("x", 101, 100 + pt)), 0.9, 1.1),
    "a space before a variable": (
        lambda gap: " " in lines(WORD, Text("m", 125 + gap, 100, font=MATHS))[0].text,
        1.1,
        0.9,
    ),
    "a space": (lambda gap: " " in lines(WORD, Text("jug", 125 + gap, 100))[0].text, 1.8, 1.6),
    "a large letter that gives the baseline": (
        lambda size: is_one_line(WORD, Text("A", 126, 105, size), Text("b", 140, 111)),
        17,
        19,
    ),
    "a word that gives the baseline": (
        lambda text: is_one_line(WORD, Text(text, 126, 105), Text("b", 150, 110)),
        "jugs",
        "jug",
    ),
    "scripts that outnumber their letter": (
        lambda n: lines(X, Text("2" * n, 105, 97, 7))[0].size == 10,
        9,
        11,
    ),
    "the rise of tall maths": (lambda pt: resumes(rise=pt), 11, 12),
    "the length of a piece of it": (lambda n: resumes(text="a" * n), 20, 21),
    "how far back it begins": (lambda x: resumes(x=x), 71, 69),
    "how many pieces it has": (lambda n: resumes(pieces=n), 6, 7),
    "the words of a scan": (
        lambda text: has_text(build_pages(marks([Text(text, 72, 100)]))),
        "two words",
        "one",
    ),
    "the size of a script": (
        lambda size: SUP in written(MARKED, Text("2", 105, 97, size)),
        8.5,
        8.9,
    ),
    "the rise of a superscript": (
        lambda pt: SUP in written(MARKED, Text("2", 105, 100 - pt, 7)),
        1.6,
        1.4,
    ),
    "the drop of a subscript": (
        lambda pt: SUB in written(MARKED, Text("2", 105, 100 + pt, 7)),
        0.8,
        0.6,
    ),
    "the depth of scripts": (nested, 3, 4),
    "a gap before a comma": (
        lambda gap: " " in written(MARKED, Text(",", 105 + gap, 100)),
        2.6,
        2.4,
    ),
    "an accent over the edge of its letter": (
        lambda x: "̂" in lines(X, Text("ˆ", x, 99))[0].runs[0].text,
        102.8,
        103.2,
    ),
    "an accent over the first of two letters": (
        lambda x: lines(Text("ab", 100, 100), Text("ˆ", x, 99))[0].text == "a\u0302b",
        103.8,
        104.2,
    ),
    "a sign that hangs into the line above": (
        lambda y: (
            lines(
                Text("∑", 90, 100, font=LARGE, height=0), Text("up", 200, y), Text("on", 100, 102)
            )[0].text
            == "up"
        ),
        94.5,
        95.5,
    ),
    "the lines that a manuscript counts": (lambda n: numbered_lines(count=n), 10, 9),
    "their distance from the text": (lambda pt: numbered_lines(gap=pt), 6.5, 5.5),
    "the lines that mark the margin": (lambda n: numbered_lines(length=n), 31, 30),
    "the size that a bitmap font claims": (lambda size: bitmap_size(claimed=size) == 10, 2, 2.2),
    "its few tall letters": (lambda n: bitmap_size(tall=n) == 10, 2, 1),
    "its smallest size": (lambda pt: bitmap_size(pt, tall=19) != 4, 3, 2),
    "the top of a bullet": (lambda em: bool(decode({"\x88": Shape(0.05, em, 0.4)})), 0.56, 0.58),
    "the height of a euro": (lambda em: bool(decode({"¿": Shape(0, em, 0.67)})), 0.7, 0.71),
    "a text font with Math in its name": (spells_words, 21, 20),
    "the words to judge a font by": (lambda n: is_garbled(vocabulary(n)), 200, 199),
    "a letter that is too rare": (lambda n: is_garbled(vocabulary(500, rare=n)), 9, 10),
    "words without vowels": (lambda n: is_garbled(vocabulary(500, 50, n)), 101, 100),
    "the thickness of a rule": (lambda pt: Box(0, 0, 50, pt).is_rule, 2.1, 2.3),
    "the length of a rule": (lambda pt: Box(0, 0, pt, 0.4).is_rule, 2.6, 2.4),
    "the words that make text": (
        lambda n: lines(Text(" ".join(WORDS.split()[:n]), 72, 100))[0].wordy,
        4,
        3,
    ),
    "small type that returns under a title": (lambda pt: under_a_title(back=pt), 79, 81),
    "how much lower it stands": (lambda pt: under_a_title(lower=pt), 6.5, 6.7),
    "a space in a tight line": (parted, 1.55, 1.45),
    "the spaces that tell its width": (lambda n: parted(1.6, spaces=n), 3, 2),
    "letters that are spaced out": (lambda word: parted(1.6, word=word), "of", "o"),
    "the drawing leaves a line before it fills it": (fills_hole, 26, 24),
    "one tall letter among how many": (lambda n: bitmap_size(tall=2, count=n) == 10, 19, 21),
}


@near_misses(CASES)
def test_near_miss(holds, inside, outside):
    assert holds(inside)
    assert not holds(outside)


def test_a_line_reaches_from_its_ascenders_to_its_descenders():
    line = lines(WORD)[0]
    assert (line.top, line.bottom) == (92.4, 102.4)
