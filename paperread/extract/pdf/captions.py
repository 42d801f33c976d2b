"""Finds the captions of figures, tables, algorithms and listings."""

import re
from collections import Counter
from dataclasses import dataclass, field

from paperread.extract import limits
from paperread.extract.float_names import FLOAT_NAMES, FloatKind, kind_named
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Box, Page, TextLine, centre, overlap, union
from paperread.extract.pdf.tolerances import (
    CENTRED_PT,
    FLUSH_PT,
    FRACTION_BAR_PT,
    LARGE_PRINT_RATIO,
    MARGIN_PT,
    NEXT_LINE_EM,
    OTHER_SIZE_PT,
    QUAD_EM,
    SAME_SIZE_PT,
    TALL_MATHS_EM,
)

LABEL = re.compile(
    r"(?P<extra>(?:Supplementary|Extended Data|Appendix) )?"
    rf"(?P<name>(?i:{FLOAT_NAMES}))\.? ?"
    r"(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,3}(?!\d))?[a-z]?|[IVXL]{1,6})(?![A-Za-z\d])"
    r"(?P<stop> ?(?:\.? ?[—–]|[:.|]| - ))? ?"
)
SUBCAPTION = re.compile(r"\([a-h]\)(?: |$)")
CONTINUED = re.compile(r"(?i)\bcont(?:inued\b|inues\b|\.|['’]d\b)")
_RARE_FORM_RATIO = 0.25  # of a kind's captions: a plain form that is rarer is a mention
_TALL_PIECE_EM = 0.9  # off the baseline
_LOOSER_EM = 0.1  # than running text, a caption may be set
_ROW_GAP_EM = 2.0  # a line with such a gap is a table's, since captions are often stretched
_COLUMN_LINES = 2  # at the least, in the first column of a caption that has two
_SHORT_LINE_EM = 2.0  # short of the others, at the end of a sentence: the last line


@dataclass(eq=False)
class PrintedCaption:
    kind: FloatKind
    number: str
    page: Page = field(repr=False)
    lines: list[TextLine]
    form: str  # how its label is written; one paper writes all of a kind alike
    series: str = ""
    region: Box | None = None
    contents: list[TextLine] = field(default_factory=list)  # the lines of the float itself
    continues: "PrintedCaption | None" = None  # the first caption of a table on several pages

    @property
    def box(self) -> Box:
        return union(self.lines)


def find_captions(pages: list[Page], body: Body) -> list[PrintedCaption]:
    found = [caption for page in pages for caption in _on_page(page, body)]
    turned = (caption for page in pages if page.aside for caption in _on_page(page.aside, body))
    found += [caption for caption in turned if caption.kind == "table"]
    found.sort(key=lambda caption: (caption.page.number, caption.lines[0].order))
    later = [caption for caption in found if _goes_on(caption, found)]
    kept = _of_usual_form([caption for caption in found if caption not in later])
    for caption in later:
        caption.lines[0].reject(f"a new {caption.kind}", "it continues an earlier one")
        earlier = (
            other for other in kept if _name(other) == _name(caption) and other.kind == "table"
        )
        caption.continues = next(earlier, None)
    for line in (line for caption in (*kept, *later) for line in caption.lines):
        line.kind = "caption"
    return [caption for caption in found if caption in kept or caption.continues]


def _name(caption: PrintedCaption) -> tuple[str, str, str]:
    return caption.kind, caption.number, caption.series


def _goes_on(caption: PrintedCaption, every: list[PrintedCaption]) -> bool:
    """Whether it says that it is continued, or is a table's caption of the page before again."""
    first = caption.lines[0].text
    before = [other for other in every if other.page.number == caption.page.number - 1]
    if caption.kind == "table" and any(_name(other) == _name(caption) for other in before):
        says_so = any(CONTINUED.search(line.text) for line in caption.lines)
        if says_so or any(other.lines[0].text == first for other in before):
            return True
    return bool(CONTINUED.match(LABEL.sub("", first, count=1).lstrip("([–—- ")))


def _of_usual_form(found: list[PrintedCaption]) -> list[PrintedCaption]:
    forms = Counter((caption.kind, caption.form) for caption in found)
    kinds = Counter(caption.kind for caption in found)
    usual: Counter[tuple[str, str, str]] = Counter()
    for caption in found:
        usual[_name(caption)] = max(usual[_name(caption)], forms[caption.kind, caption.form])
    kept = []
    for caption in found:
        first, count = caption.lines[0], forms[caption.kind, caption.form]
        if count < usual[_name(caption)]:
            first.reject("a caption", "another with this number has the paper's usual form")
        elif count < _RARE_FORM_RATIO * kinds[caption.kind] and caption.form.endswith(" body"):
            first.reject("a caption", "it is set like the text, and the paper's captions are not")
        else:
            kept.append(caption)
    return kept


def _on_page(page: Page, body: Body) -> list[PrintedCaption]:
    found = []
    for index, line in enumerate(page.lines):
        label = LABEL.match(line.text) if line.kind == "loose" else None
        if not label or label["name"][0].islower():
            continue
        stop = (label["stop"] or "").strip()
        lines = _extend(page, index, body, bare=label.end() == len(line.text))
        if objection := _objection(lines, page.lines[index - 1] if index else None, label, body):
            line.reject("a caption", objection)
            continue
        lines += _in_next_column(page, lines, body)
        form = f"{label['name']}{stop}" + ("" if _distinct(line, body) or stop == ":" else " body")
        kind, series = kind_named(label["name"]), label["extra"] or ""
        found.append(PrintedCaption(kind, label["number"], page, lines, form, series))
    return found


def _distinct(line: TextLine, body: Body) -> bool:
    first = line.runs[0]
    return first.font != body.font or abs(first.size - body.size) > SAME_SIZE_PT


def _objection(
    lines: list[TextLine], before: TextLine | None, label: re.Match[str], body: Body
) -> str | None:
    line = lines[0]
    rest, stop = line.text[label.end() :], (label["stop"] or "").strip()
    if not stop and rest and not _label_stands_out(line, label.end(), body):
        return "neither a colon nor its font sets the label apart from the sentence"
    if not stop and not rest and not (_distinct(line, body) or line.centred):
        return "it is a bare label, set like the text"
    if before and stop != ":" and _is_next_line(line, before, body):
        return "it continues the line above"
    if re.search(r"(\. ){5}", rest):
        return "it is an entry in a list of figures or tables"
    if len(lines) == 1 and not rest and stop == "." and not line.centred:
        return "it is the end of a sentence"
    return None


def _label_stands_out(line: TextLine, length: int, body: Body) -> bool:
    """Without a colon, only its font or a wide space tells a label from "Table 2 shows"."""
    rest, first = line.text[length:], line.runs[0]
    own_run = len(first.text) <= length and len(line.runs) > 1
    if own_run and first.font.bold and line.text.startswith("Algorithm") and line.indent < FLUSH_PT:
        return True  # Its title is often the name of a function, in lower case.
    if not (rest[:1].isupper() or rest[:1] in "(“" or not rest[:1].isascii() or rest[0].isdigit()):
        return False
    if line.has_cells and not re.search(r"[^\W\d_]{2}", rest):  # a table's row named "Figure"
        return False
    styled = first.font.bold or first.font.small_caps or body.is_smaller(first.size)
    return styled or (own_run and line.gap > QUAD_EM) or line.text.startswith(("FIG", "TAB"))


def _is_next_line(line: TextLine, before: TextLine, body: Body) -> bool:
    """Whether a sentence has only wrapped before "Figure 3."."""
    if abs(before.size - line.size) > SAME_SIZE_PT or not line.follows(before, body.slack):
        return False
    justified = before.full and before.words > 2 and not before.has_cells
    open_ended = not _distinct(line, body) and re.search(r"(^| )[a-z]+$", before.text)
    return line.x0 < before.x0 + FLUSH_PT and bool(justified or open_ended)


def _extend(page: Page, index: int, body: Body, *, bare: bool) -> list[TextLine]:
    """Add the further lines of the caption that begins at `index`."""
    lines = [page.lines[index]]
    rules = [box for box in page.graphics if box.x1 - box.x0 > FRACTION_BAR_PT and box.is_rule]
    for line in page.lines[index + 1 : index + limits.CAPTION_LINES]:
        last = max(lines, key=lambda a: (round(2 * a.y / body.size), a.x1 - a.x0))
        level = abs(line.y - last.y) < _TALL_PIECE_EM * last.size
        if level and not line.has_cells and last.x0 < line.x0 < last.x1 + last.size:
            lines.append(line)  # a piece of tall inline maths
            continue
        opening = bare and len(lines) == 1
        slack = max(body.slack, NEXT_LINE_EM) + (TALL_MATHS_EM if opening else _LOOSER_EM)
        unfinished = last.wordy and not last.text.endswith((".", ")"))
        if unfinished and _is_set_alike(line, last):
            slack += TALL_MATHS_EM
        if not line.follows(last, slack) or line.kind != "loose" or line.gap > _ROW_GAP_EM:
            break
        if any(_lies_between(rule, last, line) for rule in rules):
            break
        if not opening and _is_past_the_end(line, last, lines, body, bare=bare):
            break
        lines.append(line)
    return lines


def _in_next_column(page: Page, lines: list[TextLine], body: Body) -> list[TextLine]:
    """A caption under a wide figure may be set in two columns, as the text is."""
    index, first = page.lines.index(lines[-1]) + 1, lines[0]
    if len(lines) < _COLUMN_LINES or index == len(page.lines):
        return []
    line = page.lines[index]
    is_beside = line.x0 > union(lines).x1 and abs(line.y - first.y) < FLUSH_PT
    if not is_beside or line.kind != "loose" or LABEL.match(line.text):
        return []
    is_alike = _is_in_caption_type(line, lines[-1], body)
    return _extend(page, index, body, bare=False) if is_alike else []


def _is_in_caption_type(line: TextLine, last: TextLine, body: Body) -> bool:
    """Whether it is words in the size of this line of a caption, which the text does not have."""
    is_alike = abs(line.size - last.size) < SAME_SIZE_PT and not body.sized(line)
    return is_alike and line.wordy and not line.has_cells


def _is_ragged(lines: list[TextLine]) -> bool:
    """Whether a sentence goes on after a short line, so that such a line ends nothing."""
    right = union(lines).x1
    return any(line.x1 < right - MARGIN_PT and line.text[-1:].isalpha() for line in lines)


def _is_set_alike(line: TextLine, last: TextLine) -> bool:
    """In one size, and either flush left or in centred capitals."""
    in_capitals = line.text.isupper() and last.text.isupper() and line.gap < QUAD_EM
    is_centred = in_capitals and abs(centre(line) - centre(last)) < CENTRED_PT
    is_aligned = is_centred or abs(line.x0 - last.x0) < FLUSH_PT
    return is_aligned and abs(line.size - last.size) < SAME_SIZE_PT


def _lies_between(rule: Box, upper: TextLine, lower: TextLine) -> bool:
    """A table's first rule may touch the caption's baseline. It is as wide as the table's head."""
    is_as_wide = rule.x0 < lower.x0 + FLUSH_PT and lower.x1 < rule.x1 + FLUSH_PT
    highest = upper.y - 1 if is_as_wide else upper.y + 1
    return highest < rule.top < lower.top + 1 and overlap(rule, lower) > 0


def _is_past_the_end(
    line: TextLine, last: TextLine, lines: list[TextLine], body: Body, *, bare: bool
) -> bool:
    box = union([*(lines[1:] if bare else lines), line])
    centred = abs(centre(line) - centre(last)) < CENTRED_PT
    is_wider = line.x0 < last.x0 - last.size and line.wordy and not bare
    if len(lines) == 1 and last.centred and (is_wider or (last.text.endswith(".") and not centred)):
        return True  # It fits on one line, and the authors have pulled the text up to it.
    aligned = centred or line.x0 < last.x0 + FLUSH_PT or len(lines) == 1
    short = last.x1 < box.x1 - _SHORT_LINE_EM * last.size and last.text.endswith(".")
    short = short and not (_is_ragged(lines) and _is_in_caption_type(line, last, body))
    small_capitals = not re.search("[a-z]{3}", line.text)  # maths may stand among them
    smaller, larger = sorted((line.size, last.size))
    resized = larger > LARGE_PRINT_RATIO * smaller + SAME_SIZE_PT or (
        larger - smaller > OTHER_SIZE_PT and not small_capitals and len(lines) > 1
    )
    label = LABEL.match(line.text)
    another = bool(label and (label["stop"] or "").strip() == ":")
    return (short and not centred) or not aligned or (resized and line.words > 1) or another
