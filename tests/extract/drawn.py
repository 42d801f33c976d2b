"""A page with one figure on it, drawn stroke by stroke as plotting programs do."""

from paperread.extract.outline import extract
from tests.extract.handmade import paragraph, stream, text_at, write_pdf

RED, BLUE, GREEN = "0.84 0.15 0.16", "0.12 0.47 0.71", "0.17 0.63 0.17"
CHARACTER = 0.5  # ems


def word(text, x, y, size=8):
    return text_at(text.replace("(", r"\(").replace(")", r"\)"), x, y, size)


def centred(text, x, y, size=8):
    return word(text, x - CHARACTER * size * len(text) / 2, y, size)


def turned(text, x, y, size=8):
    start = y - CHARACTER * size * len(text) / 2
    return f"BT /F1 {size} Tf 0 1 -1 0 {x} {start} Tm ({text}) Tj ET\n"


def line(*points, colour="0 0 0", dashes=""):
    first, *rest = (f"{x} {y}" for x, y in points)
    return f"q {colour} RG [{dashes}] 0 d {first} m {' l '.join(rest)} l S Q\n"


def number(text, x, y):
    """Its right edge is at x. "10^-2" has its power raised."""
    base, _, power = text.partition("^")
    left = x - 4 * len(base) - 3 * len(power)
    return word(base, left, y) + (word(power, left + 4 * len(base), y + 3, 5.5) if power else "")


def plot(across=("0", "10", "20", "30"), up=("0", "1", "2", "3"), titles=("Minutes", "Error")):
    """From (40, 30) to (220, 150)."""
    drawn = line((40, 150), (40, 30), (220, 30)) + line((40, 140), (120, 60), (220, 50), colour=RED)
    for at, text in enumerate(across):
        drawn += number(text, 40 + 180 * at / (len(across) - 1) + 2 * len(text), 20)
    for at, text in enumerate(up):
        drawn += number(text, 36, 28 + 120 * at / (len(up) - 1))
    return drawn + centred(titles[0], 130, 6) + turned(titles[1], 12, 90)


def legend(*entries, is_right=False):
    """Each is a name, a colour and perhaps dashes. A colour of None has no sample."""
    drawn = ""
    for at, (name, colour, *dashes) in enumerate(entries):
        y, x = 138 - 11 * at, 195 if is_right else 140
        sample = line((x, y + 2), (x + 16, y + 2), colour=colour, dashes="".join(dashes))
        left = 190 - 4 * len(name) if is_right else 162
        drawn += (sample if colour else "") + word(name, left, y)
    return drawn


def tower(*names):
    """Boxes from the bottom up, with an arrow from each to the next."""
    drawn = centred("Input", 130, 2)
    for at, name in enumerate(names):
        y = 25 + 42 * at
        drawn += line((130, y - 14), (130, y - 5)) + f"127 {y - 6} m 133 {y - 6} l 130 {y} l h f\n"
        drawn += f"85 {y} 90 24 re S\n" + centred(name, 130, y + 9)
    return drawn


def write_figure(folder, drawing, caption="A bucket.", text=(), box="0 0 230 160"):
    """As an included picture over its caption, with running text above and below."""
    head = f"/Type /XObject /Subtype /Form /BBox [{box}] /Resources << /Font << /F1 3 0 R >> >>"
    below = "".join(text_at(words, y=330 - 12 * at) for at, words in enumerate(text))
    page = (
        paragraph(8)
        + "q 1 0 0 1 100 420 cm /Fig Do Q\n"
        + text_at(f"Figure 1: {caption}", y=400)
        + paragraph(3, y=366)
        + below
        + paragraph(12, y=330 - 12 * len(text))
    )
    resources = "/XObject << /Fig 4 0 R >>"
    return write_pdf(folder, page, extra=[stream(drawing, head)], resources=resources)


def figure_of(folder, *drawing, **options):
    outline = extract(write_figure(folder, *drawing, **options), None, folder / "figures")
    assert outline.warnings == ()
    (figure,) = outline.figures
    return figure
