"""From the marks on the pages to a Draft: the stages, in their order."""

import re

from paperread.extract.decisions import decide
from paperread.extract.draft import Caption, Clip, Display, Draft, Heading
from paperread.extract.pdf.abstract import FRONT_PAGES, mark_abstract
from paperread.extract.pdf.algorithms import claim_algorithms, mark_code, written_lines
from paperread.extract.pdf.bibliography import take_entries
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.captions import LABEL, PrintedCaption, find_captions
from paperread.extract.pdf.displays import find_displays
from paperread.extract.pdf.flow import Flow, read_flow
from paperread.extract.pdf.footnotes import mark_footnotes
from paperread.extract.pdf.headings import Bookmark, find_headings
from paperread.extract.pdf.ink import Ink, area_of
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import lay_out
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Box, Kind, Page, TextRun
from paperread.extract.pdf.reading_order import put_in_order
from paperread.extract.pdf.regions import find_regions
from paperread.extract.pdf.running_text import mark_prose
from paperread.extract.pdf.table_pages import TablePage, find_table_pages
from paperread.extract.run_ins import promote_run_ins
from paperread.extract.tables.printed import PrintedTable
from paperread.model.notation import END, SUP, UNKNOWN, plain_unicode

_READ_AS: dict[Kind, str] = {
    "loose": "running text, unless it is rejected as that",
    "prose": "running text",
    "code": "code",
    "furniture": "a running head, a running foot or a page number",
    "caption": "a caption",
    "float": "a part of a figure, a table or an algorithm",
    "heading": "a heading",
    "display": "an equation",
    "footnote": "a footnote",
    "reference": "a part of the bibliography",
}


def read_pages(pages: list[Page], bookmarks: list[Bookmark]) -> Draft:
    """Each stage claims lines, and the later ones see only what is left."""
    body = lay_out(pages)
    captions = find_captions(pages, body)
    claim_algorithms(captions)
    for page in pages:
        mark_prose(page, body)
    headings = find_headings(pages, body, bookmarks)
    find_regions(captions, body)
    tables = find_table_pages(pages, captions, body)
    for page in pages:
        put_in_order(page, body)
    joiner = Joiner(pages)
    lines = [line for page in pages for line in page.lines if line.kind != "furniture"]
    text = [line for line in lines if line.kind not in ("float", "caption")]
    entries = take_entries(text, headings, body, joiner)
    printed = find_displays(pages, body)
    for page in pages:
        mark_footnotes(page, body)
        mark_code(page)
    flow = read_flow(lines, headings, body, joiner)
    mark_abstract(flow.paragraphs, body, has_sections=any(h.page <= FRONT_PAGES for h in headings))
    for line in (line for page in pages for line in page.lines):
        decide(line.page, line.text, f"read as {_READ_AS[line.kind]}")
    by_number = {page.number: page for page in pages}
    displays = []
    for display in printed:
        page = by_number[display.lines[-1].page]
        after, section = flow.positions[display.lines[0]]
        clip = _clip(page, display.box)
        latex, marked, doubt = display.formula
        own = Display(display.number, marked, page.number, section, after, clip, latex)
        own.latex_origin = "page" if latex else None
        own.legible = all(_is_legible(run) for line in display.lines for run in line.runs)
        own.ink, own.lines = display.ink, display.lines
        own.ink.is_doubtful = not latex or "\\begin" in latex  # rows do not fit in one line
        if doubt:
            decide(page.number, marked, "not read as a formula", doubt)
        displays.append(own)
    draft = Draft(
        headings=[_heading(heading, joiner) for heading in headings],
        paragraphs=flow.paragraphs,
        captions=[
            _caption(c, tables.get(c, []), flow, joiner) for c in captions if not c.continues
        ],
        displays=displays,
        entries=entries,
        links=[(link, page.number) for page in pages for link in page.links],
        frames=[page.frame for page in pages],
        inline=joiner.writer.formulas.keys(),
    )
    promote_run_ins(draft)
    return draft


def _is_legible(run: TextRun) -> bool:
    """A font of signs that is not known gives letters for them."""
    misnamed = run.font.math == "other" and run.text.isascii() and run.text.isalpha()
    return not (misnamed or run.font.anonymous or run.font.garbled or UNKNOWN in run.text)


def _clip(page: Page, box: Box | None) -> Clip | None:
    if not box:
        return None
    return Clip(page.number, page.turn, box[:4], area_of(page.number, page.in_frame(box)))


def _heading(found: Candidate, joiner: Joiner) -> Heading:
    first = found.lines[0]
    if found.run_in:
        ink = Ink(joiner.line(first, found.runs), [(first, found.runs)])
    else:
        ink = joiner.ink(found.lines)
    text = plain_unicode(re.sub(f"(?<=[a-z]{{3}}){SUP}[\\d∗*†]{{1,2}}{END}$", "", ink.text))
    if found.number:
        text = NUMBERED.sub("", text, count=1) or text
    title = text.rstrip(" .:")
    return Heading(found.number, title, found.level, found.page, found.appendix, ink)


def _caption(
    found: PrintedCaption, table_pages: list[TablePage], flow: Flow, joiner: Joiner
) -> Caption:
    texts = [joiner.line(line) for line in found.lines]
    texts[0] = LABEL.sub("", texts[0], count=1)
    after, section = flow.positions.get(found.lines[0], (None, None))
    caption = Caption(found.kind, found.number, joiner.join(texts), found.page.number, section)
    page, region = table_pages[0][:2] if table_pages else (found.page, found.region)
    caption.clip, caption.after = _clip(page, region), after
    caption.ink = None if found.page.is_aside else joiner.ink(found.lines)
    caption.garbled = any(line.font.garbled for line in found.lines)
    caption.printed = [PrintedTable(found, own, joiner) for own in table_pages]
    if found.kind not in ("figure", "table"):
        caption.lines = written_lines(found.contents, joiner)
    return caption
