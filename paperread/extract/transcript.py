"""Reads a PDF into its Transcript, by the same stages that give the passages of `text`."""

import re
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from paperread.extract import limits
from paperread.extract.draft import Draft
from paperread.extract.pdf.document import read_pages
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.ink import Ink, PlacedText
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import build_pages, has_text, make_line
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.reading import Reading
from paperread.extract.watchdog import attempt
from paperread.model.content import PageFrame
from paperread.model.notation import plain_unicode
from paperread.model.text import one_line
from paperread.model.transcript import RUNNING_TEXT, Transcript, Word

Stream = list[Ink]
_ALONE = "—\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # a dash, and scripts that have no spaces
_CHUNK = re.compile(f"([{_ALONE}]|[^ {_ALONE}]+)( ?)")
# A formula, which has brackets inside, keeps those at its ends too.
_WORD = re.compile(r"([(\[“‘]{0,4})([^()\[\]]+?)([)\]”’.,;:?!]{0,4})")
_FORMULA = re.compile(r"()(.+?)([.,;:]{0,4})")


def read_transcript(pdf: Path) -> Transcript:
    """As much of it as can be read. A long PDF is read in parts, each as long as a paper may be."""
    running: list[Word] = []
    others: list[Word] = []
    frames: list[PageFrame] = []
    page_count = 0
    for pages, draft, page_count in _parts(pdf):  # noqa: B007
        frames += [page.frame for page in pages]
        with attempt("The words", []):
            running_text = _running_text(draft)
            running += _words(running_text, RUNNING_TEXT)
            for stream in _other_streams(pages, draft, running_text):
                others += _words(stream, others[-1].stream + 1 if others else RUNNING_TEXT + 1)
    return Transcript((*running, *others), tuple(frames), page_count)


def _parts(pdf: Path) -> Iterator[tuple[list[Page], Draft, int]]:
    """Each part comes with the number of pages of the whole PDF."""
    deadline = time.monotonic() + limits.TRANSCRIPT_SECONDS
    with Engine(pdf) as engine:
        try:
            reading = Reading(engine)
        except UnreadableError:
            return
        while True:
            marks, pages, draft = reading.marks([]), list[Page](), Draft()
            with attempt("The layout of the PDF", []):
                pages = build_pages(marks)
                draft = read_pages(pages, reading.bookmarks) if has_text(pages) else draft
            yield pages, draft, reading.count
            if time.monotonic() > deadline or not reading.go_on():
                return


def _running_text(draft: Draft) -> Stream:
    paragraphs = [paragraph for paragraph in draft.paragraphs if paragraph.kind != "footnote"]
    inks = [paragraph.ink for paragraph in paragraphs] + [heading.ink for heading in draft.headings]
    inks += [display.ink for display in draft.displays] + [entry.ink for entry in draft.entries]
    return sorted(dict.fromkeys(ink for ink in inks if ink and ink.pieces), key=_beginning)


def _other_streams(pages: list[Page], draft: Draft, running_text: Stream) -> list[Stream]:
    """Footnotes, captions and tables, and then whatever no part of the paper has claimed."""
    inks = [paragraph.ink for paragraph in draft.paragraphs if paragraph.kind == "footnote"]
    streams = [[ink] for ink in [*inks, *(caption.ink for caption in draft.captions)] if ink]
    taken = {line for s in (running_text, *streams) for ink in s for line, _ in ink.pieces}
    for table in (table for caption in draft.captions for table in caption.printed):
        streams.append(table.inks())
        taken.update(table.lines)
    taken.update(line for display in draft.displays for line in display.lines)
    joiner = Joiner(pages)
    for page in pages:
        for kind, lines in groupby(page.lines, lambda line: line not in taken and line.kind):
            streams.append(joiner.inks(lines) if kind else [])
    streams = sorted(filter(None, streams), key=lambda stream: _beginning(stream[0]))
    pictured = ([make_line([run], page.number) for run in page.pictured] for page in pages)
    return streams + [joiner.inks(lines) for lines in pictured]


def _beginning(ink: Ink) -> tuple[int, int, float, float]:
    line, runs = ink.pieces[0]
    return line.page, min(run.order for run in runs), line.y, runs[0].x0


def _words(inks: Stream, stream: int) -> list[Word]:
    words: list[Word] = []
    for ink in inks:
        text = one_line(plain_unicode(ink.text)) + " "
        placed, start = PlacedText(text, ink), 0
        is_cited = any(line.kind == "reference" for line, _ in ink.pieces)
        for part in _split(text):
            areas = placed.areas(start, start + len(part.rstrip()))
            if areas or not start:
                areas = areas or ink.areas()[:1]
                words.append(Word(part, stream, areas, False, ink.is_doubtful, is_cited))
            else:  # signs of our own, such as the bracket after a numerator
                words[-1] = words[-1]._replace(text=words[-1].text + part)
            start += len(part)
        if start:
            words[-1] = words[-1]._replace(ends_passage=True)
    return words


def _split(text: str) -> Iterator[str]:
    for chunk, space in _CHUNK.findall(text):
        found = _WORD.fullmatch(chunk) or _FORMULA.fullmatch(chunk)
        *first, last = filter(None, found.groups()) if found else [chunk]
        yield from (*first, last + space)
