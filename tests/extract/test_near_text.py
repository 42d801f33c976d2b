"""The thresholds for columns, running heads, paragraphs, footnotes and entries, from both sides."""

from paperread.extract.draft import Paragraph
from paperread.extract.pdf.abstract import mark_abstract
from paperread.extract.pdf.layout import lay_out
from paperread.extract.pdf.lines import build_pages
from tests.extract.scenes import (
    BOLD,
    LINE,
    TYPED,
    WORDS,
    Scene,
    Text,
    amid,
    marks,
    near_misses,
    prose,
    rule,
)

OWN = "buckets " + LINE[8:]
INTRODUCTION = Text("1 Introduction", 72, 230, 12, BOLD)
CITED = "A. Author. On the flow of water. Garden Press, 1999."


def laid_out(*pages):
    built = build_pages(marks(*pages))
    return lay_out(built), built


def columns(*pages):
    return laid_out(*pages)[1][-1].columns


def halves(count):
    return [*prose(100, count, 72, 290), *prose(100, count, 322, 540)]


def is_furniture(y=50, size=10, pages=3, heads=3, text="On Buckets", body=200):
    head = Text(text, 72, y, size)
    sheets = [[*prose(body, 3), *([head] if n < heads else [])] for n in range(pages)]
    return laid_out(*sheets)[1][0].lines[-1].kind == "furniture"


def drops_rule(y=60, ruled=5):
    sheets = [[*prose(200, 3), *([rule(72, y, 472)] if n < ruled else [])] for n in range(5)]
    return not laid_out(*sheets)[1][0].graphics


def body_size(opening=10, later=29, blank=4):
    return laid_out(prose(100, opening), *([[]] * blank), prose(100, later, size=9))[0].size


def is_prose(*things):
    return Scene(amid(*things)).kind("buckets") == "prose"


def own(x=72, y=300, size=10, x1=472, text=OWN):
    return Text(text, x, y, size, x1=x1)


def gapped(gap, size):
    return is_prose(
        own(size=size, x1=200, text="Buckets buckets"),
        Text(WORDS + ".", 200 + gap, 300, size, x1=472),
    )


def is_parted(first, second):
    """Whether two lines are in different paragraphs."""
    return not any("buckets" in t and "lids" in t for t in Scene(amid(first, second)).texts)


def lids(x=72, y=312, size=10):
    return Text("Next lids " + LINE[10:], x, y, size, x1=472)


def is_kept(*things):
    return any("buckets" in text for text in Scene(amid(*things)).texts)


def has_label(*runs):
    return any(p.kind == "label" for p in Scene(amid(INTRODUCTION, *runs)).draft.paragraphs)


def is_footnote(y, *before, size=8, marked=False, above=400):
    mark = [Text("1", 72, y - 3, 6)] if marked else []
    page = [*prose(above - 108, 10), *before, *mark, Text("buckets " + WORDS, 76, y, size)]
    return Scene(page).kind("buckets") == "footnote"


def entries(*things):
    return Scene(amid(Text("References", 72, 230, 12, BOLD), *things)[:-5]).draft.entries


def untitled(before=9, dated=2, fill=0):
    texts = [f"[{n + 1}] " + (CITED if n < dated else WORDS) for n in range(2 + fill)]
    listed = [Text(text, 72, 112 + 12 * (before + n)) for n, text in enumerate(texts)]
    return Scene([*prose(100, before), *listed]).draft.entries


def kinds(*texts, page=1, has_sections=True):
    paragraphs = [Paragraph(text, [(0, page)], None) for text in texts]
    mark_abstract(paragraphs, lay_out([]), has_sections)
    return [paragraph.kind for paragraph in paragraphs]


def sentence(words, capitals=0):
    return " ".join(["Water"] * capitals + ["flows"] * (words - capitals)) + "."


def code_blocks(step=12, plain=0):
    first = [Text("x" * (20 - plain), 90, 300, font=TYPED), Text("y" * plain, 200, 300)]
    rest = [Text("fill(bucket)", 90, y, font=TYPED) for y in (312, 312 + step, 324 + step)]
    return [
        p.text
        for p in Scene(amid(INTRODUCTION, *first, *rest)).draft.paragraphs
        if p.kind == "code"
    ]


def labelled_after(count):
    """The first entries stand further in than the later ones, as short numbers do."""
    inner = [Text(f"[{n + 1}] {CITED}", 90, 250 + 12 * n) for n in range(count)]
    return len(entries(*inner, Text(CITED, 72, 250 + 12 * count))) == count


def address_over(count):
    parts = ["https://example.org/", *["buckets/"] * (count - 1)]
    typed = [Text(part, 72, 300 + 12 * n) for n, part in enumerate(parts)]
    return "".join(parts) in Scene(amid(*typed)).texts[-2]


CASES = {
    "the widest leading": (lambda pt: laid_out(prose(100, leading=pt))[0].leading == pt, 25, 27),
    "the weight of the opening pages": (lambda n: body_size(later=n) == 10, 29, 31),
    "how many pages open a paper": (lambda n: body_size(later=20, blank=n) == 10, 4, 3),
    "the lines that set a page's own columns": (
        lambda n: len(columns(prose(100, 45), [], halves(n))) == 2,
        8,
        7,
    ),
    "the lines that set a paper's measure": (
        lambda n: (
            laid_out(prose(100, n), *([[]] * 11), *([prose(100, 45, 40, 570), []] * 4))[1][
                0
            ].columns
            == [(72, 472)]
        ),
        40,
        39,
    ),
    "lines in two columns to lines across": (
        lambda n: len(columns([*halves(8), *prose(400, n)])) == 2,
        10,
        11,
    ),
    "a line across the middle": (lambda x1: columns(prose(100, 5, 72, x1)) == [(72, x1)], 337, 335),
    "an edge that few lines share": (
        lambda n: columns([*prose(100, 20), *prose(400, n, 60)])[0][0] == 60,
        6,
        5,
    ),
    "the largest type that sets a column": (
        lambda size: columns([*prose(100, 10), *prose(400, 5, 60, size=size)])[0][0] == 60,
        12.4,
        12.6,
    ),
    "the lowest running head": (lambda y: is_furniture(y), 133, 136),
    "the highest running foot": (lambda y: is_furniture(y), 620, 615),
    "the size of a running head": (
        lambda size: is_furniture(size=size, pages=12, heads=3),
        11.4,
        11.6,
    ),
    "the pages with a larger one": (lambda n: is_furniture(size=12, pages=12, heads=n), 4, 3),
    "its distance from the text": (lambda y: is_furniture(body=y), 64, 63),
    "a head on two pages": (lambda n: is_furniture(pages=n, heads=2), 8, 9),
    "the depth of a head's rule": (lambda y: drops_rule(y), 97, 101),
    "the pages that have it": (lambda n: drops_rule(ruled=n), 4, 3),
    "the smallest running text": (lambda size: is_prose(own(size=size)), 7.6, 7.4),
    "the largest running text": (lambda size: is_prose(own(size=size)), 11.4, 11.6),
    "a line short of the margin": (lambda x1: is_prose(own(90, x1=x1)), 469, 468),
    "an overfull line": (lambda x1: is_prose(own(90, x1=x1)), 496, 498),
    "a nested item": (lambda x: is_prose(own(x)), 116, 118),
    "a gap in small print": (lambda gap: gapped(gap, 9), 10.5, 11.2),
    "a size that counts as the body's": (lambda size: gapped(14, size), 9.6, 9.5),
    "words before a number in brackets": (
        lambda n: is_prose(own(90, x1=450, text="buckets" + " leak" * n), Text("(3)", 457, 300)),
        5,
        4,
    ),
    "the last line of an item": (
        lambda y: is_prose(Text(LINE, 90, 300, x1=472), Text("buckets.", 90, y)),
        316,
        316.5,
    ),
    "the step between paragraphs": (
        lambda y: is_parted(own(text=OWN + "."), lids(y=y)),
        315.4,
        315,
    ),
    "the step after tall maths": (lambda y: is_parted(own(), lids(y=y)), 320.5, 320),
    "the indent of a paragraph": (lambda x: is_parted(own(text=OWN + "."), lids(x)), 77, 76),
    "a short last line": (lambda x1: is_parted(own(x1=x1, text=OWN + "."), lids()), 451, 453),
    "a row of a table without a caption": (
        lambda gap: is_kept(Text("Our buckets", 90, 300), Text(WORDS, 145 + gap, 300)),
        24,
        26,
    ),
    "words in small print": (lambda n: is_kept(Text("buckets" + " leak" * n, 90, 300, 7)), 5, 4),
    "the space after a run-in heading": (
        lambda gap: has_label(Text("Lids", 72, 300, font=BOLD), Text(LINE, 92 + gap, 300, x1=472)),
        8,
        7,
    ),
    "plain words within it": (
        lambda word: has_label(
            Text("Lids", 72, 300, font=BOLD),
            Text(word, 95, 300, x1=130),
            Text("jugs:", 133, 300, font=BOLD),
            Text(LINE, 161, 300, x1=472),
        ),
        "versus a",
        "against a",
    ),
    "the runs of a run-in heading": (
        lambda n: has_label(
            *(Text("A", 72 + 5 * i, 300, font=BOLD) for i in range(n)),
            Text(LINE, 81 + 5 * n, 300, x1=472),
        ),
        12,
        13,
    ),
    "a footnote below its rule": (lambda y: is_footnote(500, rule(72, y, 150)), 482.5, 481.5),
    "a marked footnote without a rule": (lambda y: is_footnote(y, marked=True), 572, 568),
    "an unmarked one under a rule": (
        lambda y: is_footnote(y, rule(72, y - 9, 150), above=220),
        263,
        259,
    ),
    "a first page's note, apart from the text": (lambda y: is_footnote(y, above=650), 666.5, 665.5),
    "the shortest entry": (
        lambda text: entries(Text("[1] " + text, 72, 250)),
        "Water, 1999",
        "Lids, 1999",
    ),
    "an indented label": (
        lambda x: len(entries(Text("[1] " + CITED, 72, 250), Text("[2] " + CITED, x, 262))) == 2,
        84,
        86,
    ),
    "a hanging indent": (
        lambda x: len(entries(Text(CITED, 72, 250), Text(CITED, x, 262))) == 1,
        111,
        113,
    ),
    "the last line of a plain entry": (
        lambda x1: len(entries(Text(CITED, 72, 250, x1=x1), Text(CITED, 72, 262))) == 2,
        431,
        433,
    ),
    "entries without a heading that begin early": (lambda n: untitled(4, 12, n), 9, 10),
    "how many of them are dated": (lambda n: untitled(9, 2, n), 9, 10),
    "the lines in which years are counted": (lambda n: untitled(14, n, 36), 5, 4),
    "the page of an abstract": (lambda n: kinds("Abstract. Water.", page=n) == ["abstract"], 3, 4),
    "a long abstract": (
        lambda n: kinds("Abstract. " + sentence(n), sentence(30))[1] == "abstract",
        230,
        231,
    ),
    "its short last paragraph": (
        lambda n: kinds("Abstract. Water.", sentence(n))[1] == "abstract",
        8,
        7,
    ),
    "an abstract without a label": (lambda n: kinds(sentence(n)) == ["abstract"], 21, 20),
    "its words in lower case": (lambda n: kinds(sentence(40, n)) == ["abstract"], 17, 18),
    "the notes after a letter's abstract": (
        lambda n: kinds(sentence(30), *["Dated."] * n, has_sections=False)[-1] == "front",
        2,
        3,
    ),
    "blank lines within code": (lambda step: len(code_blocks(step)) == 1, 43, 44),
    "other fonts within code": (lambda n: "xxx" in code_blocks(plain=n)[0], 6, 7),
    "the lines that show the margin of entries": (labelled_after, 8, 7),
    "the lines of a web address": (address_over, 4, 5),
}


@near_misses(CASES)
def test_near_miss(holds, inside, outside):
    assert holds(inside)
    assert not holds(outside)


def test_a_page_without_text_is_taken_to_be_set_in_10_on_12():
    body, _ = laid_out([Text("Leak", 72, 100, 20)])
    assert (body.size, body.leading) == (10, 12)
