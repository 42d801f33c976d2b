"""Finds the captions of figures, tables and algorithms."""

import re
from dataclasses import dataclass

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Box, Page, TextLine, union

LABEL = re.compile(
    r"(?P<extra>(?:Supplementary|Extended Data|Appendix) )?"
    r"(?P<name>(?i:fig(?:ure)?|tab(?:le)?|algorithm|listing))\.? ?"
    r"(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,3}(?!\d))?[a-z]?|[IVXL]{1,6})(?![A-Za-z\d])"
    r"(?P<stop> ?(?:\.? ?[—–]|[:.|]| - ))? ?"
)
_KINDS = {"f": "figure", "t": "table", "a": "algorithm", "l": "algorithm"}


@dataclass(eq=False)
class PrintedCaption:
    kind: str
    number: str
    lines: list[TextLine]
    form: str  # how its label is written; one paper writes all of a kind alike
    series: str = ""
    region: Box | None = None

    @property
    def box(self) -> Box:
        return union(self.lines)


def find_captions(pages: list[Page], body: Body) -> list[PrintedCaption]:
    found = [caption for page in pages for caption in _on_page(page, body)]
    kept = []
    for kind in ("figure", "table", "algorithm"):
        same = [caption for caption in found if caption.kind == kind]
        forms = [caption.form for caption in same]
        for caption in same:
            rivals = [c for c in same if (c.number, c.series) == (caption.number, caption.series)]
            usual = max(forms.count(rival.form) for rival in rivals)
            continued = re.search(r"(?i)^\W*cont(inued|\.)", _after_label(caption.lines[0]))
            rare = forms.count(caption.form) * 4 < len(forms) and caption.form.endswith(" body")
            if forms.count(caption.form) == usual and not rare:
                for line in caption.lines:
                    line.kind = "caption"
                if not continued:
                    kept.append(caption)
    return sorted(kept, key=lambda caption: (caption.lines[0].page, caption.lines[0].order))


def _after_label(line: TextLine) -> str:
    return LABEL.sub("", line.text, count=1)


def _on_page(page: Page, body: Body) -> list[PrintedCaption]:
    found = []
    for index, line in enumerate(page.lines):
        label = LABEL.match(line.text) if line.kind == "loose" else None
        if not label or label["name"][0].islower():
            continue
        rest, stop = line.text[label.end() :], (label["stop"] or "").strip()
        first = line.runs[0]
        distinct = first.font != body.font or abs(first.size - body.size) > 0.45
        if not stop and rest and not _label_stands_out(line, label.end(), body):
            continue
        if not stop and not rest and not (distinct or line.centred):
            continue
        before = page.lines[index - 1] if index else None
        if before and stop != ":" and _is_next_line(line, before, body, distinct):
            continue
        if re.search(r"(\. ){5}", rest):  # a list of figures
            continue
        lines = _extend(page, index, body, bare=not rest)
        if len(lines) == 1 and not rest and stop == "." and not line.centred:
            continue
        form = f"{label['name']}{stop}" + ("" if distinct or stop == ":" else " body")
        kind = _KINDS[label["name"][0].lower()]
        found.append(PrintedCaption(kind, label["number"], lines, form, label["extra"] or ""))
    return found


def _label_stands_out(line: TextLine, length: int, body: Body) -> bool:
    """Without a colon, only its font or a wide space tells a label from "Table 2 shows"."""
    rest = line.text[length:]
    if not (rest[:1].isupper() or rest[:1] in "(“" or not rest[:1].isascii() or rest[0].isdigit()):
        return False
    if line.gap > 1.5 and not re.search(r"[^\W\d_]{2}", rest):  # a table's row named "Figure"
        return False
    first = line.runs[0]
    own_run = len(first.text) <= length and len(line.runs) > 1
    styled = first.font.bold or first.font.small_caps or first.size < body.size - 0.45
    return styled or (own_run and line.gap > 0.75) or line.text[:3] in ("FIG", "TAB")


def _is_next_line(line: TextLine, before: TextLine, body: Body, distinct: bool) -> bool:
    """Whether a sentence has only wrapped before "Figure 3."."""
    if abs(before.size - line.size) > 0.45 or not line.follows(before, body.slack):
        return False
    justified = before.full and before.words > 2 and before.gap < 1.6
    open_ended = not distinct and re.search(r"(^| )[a-z]+$", before.text)
    return line.x0 < before.x0 + 2 and bool(justified or open_ended)


def _extend(page: Page, index: int, body: Body, *, bare: bool) -> list[TextLine]:
    """Add the further lines of the caption that begins at `index`."""
    lines = [page.lines[index]]
    rules = [box for box in page.graphics if box.is_rule and box.x1 - box.x0 > 40]
    for line in page.lines[index + 1 : index + 60]:
        last = max(lines[-3:], key=lambda other: (round(other.y / 5), other.x1 - other.x0))
        if abs(line.y - last.y) < 0.9 * last.size and last.x0 < line.x0 < last.x1 + last.size:
            lines.append(line)  # a piece of tall inline maths
            continue
        opening = bare and len(lines) == 1
        slack = max(body.slack, 1.45) + (0.6 if opening else 0.1)
        unfinished = last.words > 3 and not last.text.endswith((".", ")"))
        if unfinished and abs(line.x0 - last.x0) < 2 and abs(line.size - last.size) < 0.3:
            slack += 0.6  # tall maths pushes the lines apart
        if not line.follows(last, slack) or line.kind != "loose" or line.gap > 2:
            break
        if any(
            last.y + 1 < r.top < line.top + 1 and r.x0 < line.x1 and r.x1 > line.x0 for r in rules
        ):
            break
        if not opening:
            box = union([*lines[bare:], line])
            centred = abs(line.x0 + line.x1 - last.x0 - last.x1) < 5
            aligned = centred or line.x0 < last.x0 + 2 or len(lines) == 1
            # A line that stops short, at the end of a sentence, is the last.
            short = last.x1 < box.x1 - 2 * last.size and last.text.endswith(".") and not centred
            small_capitals = not re.search("[a-z]{3}", line.text)  # maths may stand among them
            resized = not 0.78 < line.size / last.size < 1.28 or (
                abs(line.size - last.size) > 0.6 and not small_capitals and len(lines) > 1
            )
            if short or not aligned or (resized and line.words > 1) or _is_label(line):
                break
        lines.append(line)
    return lines


def _is_label(line: TextLine) -> bool:
    label = LABEL.match(line.text)
    return bool(label and (label["stop"] or "").strip() == ":")
