"""From the marks on the pages to a Draft: the stages, in their order."""

import re

from paperread.extract.draft import Caption, Clip, Display, Draft, Heading
from paperread.extract.pdf.abstract import mark_abstract
from paperread.extract.pdf.bibliography import take_entries
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.captions import LABEL, PrintedCaption, find_captions
from paperread.extract.pdf.displays import find_displays
from paperread.extract.pdf.flow import Flow, mark_footnotes, read_flow
from paperread.extract.pdf.headings import Bookmark, find_headings
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import lay_out, mark_prose
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Box, Page
from paperread.extract.pdf.regions import find_regions
from paperread.model.notation import END, SUP, plain_unicode


def read_pages(pages: list[Page], bookmarks: list[Bookmark]) -> Draft:
    """Each stage claims lines, and the later ones see only what is left."""
    body = lay_out(pages)
    captions = find_captions(pages, body)
    for page in pages:
        mark_prose(page, body)
    headings = find_headings(pages, body, bookmarks)
    find_regions(pages, captions, body)
    headings = [
        heading for heading in headings if heading.lines[0].kind != "float" or heading.number
    ]
    joiner = Joiner(pages)
    lines = [line for page in pages for line in page.lines if line.kind != "furniture"]
    text = [line for line in lines if line.kind not in ("float", "caption")]
    entries = take_entries(text, headings, body, joiner)
    shown = find_displays(pages, body)
    for page in pages:
        mark_footnotes(page, body)
    flow = read_flow(lines, headings, body, joiner)
    mark_abstract(flow.paragraphs, has_sections=any(heading.page <= 3 for heading in headings))
    turns = {page.number: page.turn for page in pages}
    displays = []
    for display in shown:
        number = display.lines[0].page
        after, section = flow.positions[display.lines[0]]
        clip = _clip(number, turns, display.box)
        displays.append(Display(display.number, display.text, number, section, after, clip))
    return Draft(
        headings=[_heading(heading, joiner) for heading in headings],
        paragraphs=flow.paragraphs,
        captions=[_caption(c, flow, turns, joiner) for c in captions if c.kind != "algorithm"],
        displays=displays,
        entries=entries,
        links=[(link, page.number) for page in pages for link in page.links],
    )


def _clip(page: int, turns: dict[int, int], box: Box | None) -> Clip | None:
    return Clip(page, turns[page], (box.x0, box.top, box.x1, box.bottom)) if box else None


def _heading(heading: Candidate, joiner: Joiner) -> Heading:
    text = (
        joiner.line(heading.lines[0], heading.runs)
        if heading.run_in
        else joiner.lines(heading.lines)
    )
    text = plain_unicode(re.sub(f"(?<=[a-z]{{3}}){SUP}[\\d∗*†]{{1,2}}{END}$", "", text))
    if heading.number:
        text = NUMBERED.sub("", text, count=1) or text
    return Heading(
        heading.number, text.rstrip(" .:"), heading.level, heading.page, heading.appendix
    )


def _caption(found: PrintedCaption, flow: Flow, turns: dict[int, int], joiner: Joiner) -> Caption:
    first = found.lines[0]
    texts = [joiner.line(line) for line in found.lines]
    texts[0] = LABEL.sub("", texts[0], count=1)
    return Caption(
        "figure" if found.kind == "figure" else "table",
        found.number,
        joiner.join(texts),
        first.page,
        flow.positions.get(first, (None, None))[1],
        _clip(first.page, turns, found.region),
    )
