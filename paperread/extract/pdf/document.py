"""From the marks on the pages to a Draft: the stages, in their order."""

import re

from paperread.extract.draft import Caption, Clip, Display, Draft, Heading
from paperread.extract.pdf.abstract import mark_abstract
from paperread.extract.pdf.bibliography import take_entries
from paperread.extract.pdf.captions import LABEL, Found, find_captions
from paperread.extract.pdf.displays import find_displays
from paperread.extract.pdf.flow import Flow, mark_footnotes, read_flow
from paperread.extract.pdf.headings import Bookmark, find_headings
from paperread.extract.pdf.layout import lay_out, mark_prose
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Box, Page
from paperread.extract.pdf.regions import find_regions
from paperread.extract.pdf.titles import Title
from paperread.extract.pdf.writer import Writer
from paperread.model.notation import END, SUP, readable


def read_pages(pages: list[Page], bookmarks: list[Bookmark]) -> Draft:
    """Each stage claims lines, and the later ones see only what is left."""
    body = lay_out(pages)
    captions = find_captions(pages, body)
    for page in pages:
        mark_prose(page, body)
    titles = find_headings(pages, body, bookmarks)
    find_regions(pages, captions, body)
    titles = [title for title in titles if title.lines[0].kind != "float" or title.number]
    writer = Writer(pages)
    lines = [line for page in pages for line in page.lines if line.kind != "furniture"]
    text = [line for line in lines if line.kind not in ("float", "caption")]
    entries = take_entries(text, titles, body, writer)
    shown = find_displays(pages, body)
    for page in pages:
        mark_footnotes(page, body)
    flow = read_flow(lines, titles, body, writer)
    mark_abstract(flow.paragraphs, has_sections=any(title.page <= 3 for title in titles))
    turns = {page.number: page.turn for page in pages}
    displays = []
    for display in shown:
        number = display.lines[0].page
        after, section = flow.positions[display.lines[0]]
        clip = _clip(number, turns, display.box)
        displays.append(Display(display.number, display.text, number, section, after, clip))
    return Draft(
        headings=[_heading(title, writer) for title in titles],
        paragraphs=flow.paragraphs,
        captions=[_caption(c, flow, turns, writer) for c in captions if c.kind != "algorithm"],
        displays=displays,
        entries=entries,
        links=[(link, page.number) for page in pages for link in page.links],
    )


def _clip(page: int, turns: dict[int, int], box: Box | None) -> Clip | None:
    return Clip(page, turns[page], (box.x0, box.top, box.x1, box.bottom)) if box else None


def _heading(title: Title, writer: Writer) -> Heading:
    text = writer.line(title.lines[0], title.runs) if title.run_in else writer.lines(title.lines)
    text = readable(re.sub(f"(?<=[a-z]{{3}}){SUP}[\\d∗*†]{{1,2}}{END}$", "", text))
    if title.number:
        text = NUMBERED.sub("", text, count=1) or text
    return Heading(title.number, text.rstrip(" .:"), title.level, title.page, title.appendix)


def _caption(found: Found, flow: Flow, turns: dict[int, int], writer: Writer) -> Caption:
    first = found.lines[0]
    texts = [writer.line(line) for line in found.lines]
    texts[0] = LABEL.sub("", texts[0], count=1)
    return Caption(
        "figure" if found.kind == "figure" else "table",
        found.number,
        writer.join(texts),
        first.page,
        flow.positions.get(first, (None, None))[1],
        _clip(first.page, turns, found.region),
    )
