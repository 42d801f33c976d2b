"""Each threshold by which headings are found, from just inside and from just outside."""

from tests.extract.scenes import (
    BOLD,
    ITALIC,
    LINE,
    MATHS,
    Scene,
    Text,
    amid,
    centred,
    near_misses,
    prose,
)

INTRODUCTION = [Text("1 Introduction", 72, 230, 10, BOLD), *prose(250, 3)]


def titles(*things, **options):
    """Of a paper whose first section is "1 Introduction"."""
    return Scene(amid(*INTRODUCTION, *things), **options).titles[1:]


def second(text="2 Holes", x=72, y=330, size=10, font=BOLD, x1=None):
    return Text(text, x, y, size, font, x1)


def numbered_in(size):
    pair = [Text("1 Introduction", 72, 230, size, BOLD), second(size=size)]
    return "Holes" in Scene(amid(*pair)).titles


def larger_by(points):
    pair = [Text("1 Introduction", 72, 230, 10 + points), Text("2 Holes", 72, 330, 10 + points)]
    return "Holes" in Scene(amid(*pair)).titles


def in_capitals(title):
    pair = [Text("1 INTRODUCTION", 72, 230), Text(f"2 {title}", 72, 330)]
    return title in Scene(amid(*pair)).titles


def goes_on(first, step=12, text="and lids", **style):
    return len(titles(first, second(text, y=330 + step, **style))[0]) > len(first.text)


def run_in(number, y):
    return [Text(f"{number} Holes.", 72, y, 10, BOLD), Text(LINE, 122, y, x1=472)]


def run_ins_count(count):
    listed = [text for n in range(count) for text in run_in(n + 1, 230 + 15 * n)]
    return Scene(amid(*listed), prose(100, 30)).titles


def appendix_in_lower_case(capitalised):
    names = ["INTRODUCTION", "HOLES", "LIDS", "TAPS", "HOSES"]
    names[capitalised:] = map(str.title, names[capitalised:])
    heads = [second(f"{n + 1} {name}", y=230 + 30 * n) for n, name in enumerate(names)]
    return "Extras" in Scene(amid(*heads, second("A. Extras", y=420))).titles


def entries_as_headings(step):
    entries = [second(f"{n}. Old Results", y=230 + step + 30 * (n - 1)) for n in (1, 2, 3)]
    return "Old Results" in Scene(amid(second("References", y=230, size=12), *entries)).titles


def lettered(indent, font=BOLD, second_level=False):
    tops = [centred("I. INTRODUCTION", 230, font=BOLD), centred("II. HOLES", 260, font=BOLD)]
    deeper = [second("1. Rims", y=360, font=ITALIC), second("1. Edges", y=390, font="CMSS10")]
    scene = Scene(amid(*tops, second("A. Lids", 72 + indent, font=font), *deeper))
    return scene.titles[2:] if second_level else "Lids" in scene.titles


def after_lost_page(lines):
    later = amid(second("3 Results", y=230), second("4 Holes"))
    return "Holes" in Scene(prose(400, lines), later).titles


def under_one_bookmark(count):
    names = ["Holes", "Lids", "Taps"][: count - 1]
    heads = [second(name, y=230 + 30 * n, font=ITALIC) for n, name in enumerate(names)]
    bookmarks = [("On Buckets", 1, 1), *((name, 2, 1) for name in names)]
    return Scene(amid(*heads), bookmarks=bookmarks).draft.headings[0].level == 1


def wide(text):
    return second(text, x1=430)


CASES = {
    "the smallest type": (numbered_in, 7.4, 7.0),
    "plain type that is larger": (larger_by, 0.8, 0.6),
    "a number that hangs into the margin": (lambda pt: titles(second(x=72 - pt)), 38, 42),
    "an indented heading": (lambda pt: titles(second(x=72 + pt)), 24, 28),
    "a heading off the centre": (lambda pt: titles(centred("2 Holes", 330, 10, BOLD, pt)), 11, 13),
    "the share of capitals": (in_capitals, "HOLEs", "HOLes"),
    "capitals that are only an acronym": (in_capitals, "LSTM", "GRU"),
    "the space above": (lambda step: titles(second(y=274 + step)), 13.5, 12.9),
    "the longest heading": (lambda n: titles(wide("2 " + "Holes " * n)), 36, 37),
    "the longest heading without a number": (lambda n: titles(wide("Holes " * n)), 18, 19),
    "a gap as in a table of contents": (
        lambda gap: titles(second(), second("7", 107 + gap)),
        15,
        17,
    ),
    "the space after an appendix's letter": (
        lambda gap: (
            "Extras" in titles(second(), second("A", y=400), second("Extras", 77 + gap, 400))
        ),
        5,
        4,
    ),
    "a title below its number": (
        lambda step: (
            len(titles(second(), second("Appendix A", y=400), second("Extras", y=400 + step))) == 2
        ),
        31,
        33,
    ),
    "the step to a second line": (lambda step: goes_on(wide("2 Holes"), step), 14, 15),
    "that step after a full line": (lambda step: goes_on(second(x1=472), step), 19, 20),
    "a first line that had room": (lambda x1: goes_on(second(x1=x1)), 400, 396),
    "a formula on the last line": (
        lambda n: goes_on(wide("2 Holes"), text="x" * n, font=MATHS),
        24,
        25,
    ),
    "the most lines": (
        lambda n: (
            titles(*(second("more" if i else "2 Holes", y=330 + 12 * i, x1=430) for i in range(n)))[
                0
            ].count("more")
            == n - 1
        ),
        4,
        5,
    ),
    "numbers that were missed": (lambda n: titles(second(f"{n} Holes")), 4, 5),
    "a list of plain headings on one page": (
        lambda n: Scene(amid(*(second(f"{i + 1} Holes", y=230 + 30 * i) for i in range(n)))).titles,
        3,
        2,
    ),
    "a list of run-in headings": (run_ins_count, 19, 18),
    "an appendix among sections in capitals": (appendix_in_lower_case, 3, 4),
    "a numbered list below References": (entries_as_headings, 74, 70),
    "an indented bold subheading": (lettered, 17, 19),
    "any other indented subheading": (lambda pt: lettered(pt, ITALIC), 3, 4),
    "the deepest level that counts anew": (
        lambda title: title in lettered(0, second_level=True),
        "Rims",
        "Edges",
    ),
    "a lost first page": (after_lost_page, 2, 3),
    "a bookmark that is spelt differently": (
        lambda mark: titles(second("Holes and their lids", font=ITALIC), bookmarks=[(mark, 1, 1)]),
        "Holes and their lads, 1",
        "Holes and thy lads, 1",
    ),
    "a bookmark for the paper's title": (under_one_bookmark, 4, 3),
}


@near_misses(CASES)
def test_near_miss(holds, inside, outside):
    assert holds(inside)
    assert not holds(outside)
