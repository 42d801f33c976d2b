"""Chooses the headings among the lines that look like them: by number, bookmark and style."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from paperread.extract.pdf.candidates import Candidate, Style, find_candidates
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbered_headings import REFERENCES, USUAL, mark_numbered
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.tolerances import MARGIN_PT, SAME_SIZE_PT
from paperread.model.notation import skeleton

Bookmark = tuple[str, int, int]  # title, level, page

_ALWAYS = re.compile(rf"acknowledge?ments?|{REFERENCES.pattern}")
_NEVER = re.compile(
    r"abstract|(tableof)?contents|keywords|listof(figures|tables)|articleinfo"
    r"|zusammenfassung|resum(e|en|o)|sommario|riassunto|samenvatting"
)
_DIVIDER = re.compile(r"appendi(x|ces)(for.*)?|supplementa(ry|l)(materials?|information)?")
_ALIKE_RATIO = 0.85  # of the letters of a bookmark and its heading
_FEWEST_BOOKMARKS = 4  # under a single one, for that to be the paper's title
_UNNUMBERED_CHARACTERS = 110  # the longest heading without a number


def find_headings(pages: list[Page], body: Body, bookmarks: list[Bookmark]) -> list[Candidate]:
    candidates = []
    for candidate in (found for page in pages for found in find_candidates(page, body)):
        if _NEVER.fullmatch(skeleton(candidate.text)):
            candidate.reject("it heads the abstract or other front matter")
        else:
            candidates.append(candidate)
    mark_numbered(candidates, pages, body)
    _mark_bookmarked(candidates, bookmarks)
    _mark_unnumbered(candidates, body)
    headings = [candidate for candidate in candidates if candidate.level]
    _mark_appendices(headings)
    if any(heading.appendix and heading.number for heading in headings):
        for divider in [
            h for h in headings if not h.number and _DIVIDER.fullmatch(skeleton(h.text))
        ]:
            divider.reject("it only announces the appendices, which have headings of their own")
            headings.remove(divider)
            for line in divider.lines:
                line.kind = "furniture"
    for heading in headings:
        for line in heading.lines:
            line.kind = "prose" if heading.run_in else "heading"
    return headings


def _mark_bookmarked(candidates: list[Candidate], bookmarks: list[Bookmark]) -> None:
    by_page = defaultdict(list)
    for candidate in candidates:
        by_page[candidate.page].append((candidate, skeleton(candidate.text)))
    largest = max((c.style.size for c in candidates if c.level), default=float("inf"))
    top = min((level for _, level, _ in bookmarks), default=1)
    if sum(level == top for _, level, _ in bookmarks) == 1 and len(bookmarks) >= _FEWEST_BOOKMARKS:
        bookmarks, top = [mark for mark in bookmarks if mark[1] > top], top + 1
    for text, level, page in bookmarks:
        wanted = {skeleton(text), skeleton(NUMBERED.sub("", text.strip(), count=1))}
        near = [(c, words) for c, words in by_page[page] + by_page[page + 1] if words]
        if any(candidate.level and words in wanted for candidate, words in near):
            continue
        same = [c for c, words in near if any(_alike(words, other) for other in wanted)]
        same = [candidate for candidate in same if candidate.number or not candidate.run_in]
        if same and not any(candidate.level for candidate in same):
            chosen = max(same, key=lambda c: (bool(c.number), c.style.size))
            title_of_paper = chosen.page == 1 and chosen.style.size > largest
            if chosen.number or (level - top < 2 and not title_of_paper):
                chosen.level = level - top + 1


def _alike(a: str, b: str) -> bool:
    matcher = SequenceMatcher(None, a, b)
    return matcher.real_quick_ratio() > _ALIKE_RATIO and matcher.ratio() > _ALIKE_RATIO


def _mark_unnumbered(candidates: list[Candidate], body: Body) -> None:
    """Add what is set like the headings found so far, or like a heading that all papers have."""
    free = []
    votes: dict[Style, Counter[int]] = defaultdict(Counter)
    for candidate in candidates:
        if candidate.level:
            if not candidate.run_in:
                votes[candidate.style][candidate.level] += 1
        elif candidate.number:
            candidate.reject("its number is no part of the paper's count of sections")
        elif candidate.run_in:
            candidate.reject("it has no number, and runs into its paragraph")
        else:
            free.append(candidate)
    levels = {style: counts.most_common(1)[0][0] for style, counts in votes.items()}
    if not any(candidate.number and candidate.level for candidate in candidates):
        levels = _levels_by_size(free, body) | levels
    known = [c for c in candidates if c.level or USUAL.fullmatch(skeleton(c.text))]
    start = min((candidate.place for candidate in known), default=(2, 0))
    centred = {candidate.style for candidate in known if candidate.lines[0].centred}
    for candidate in free:
        words, line, level = (
            skeleton(candidate.text),
            candidate.lines[0],
            levels.get(candidate.style),
        )
        if _ALWAYS.fullmatch(words) or _DIVIDER.fullmatch(words):
            candidate.level = 1
        elif not level:
            candidate.reject("it has no number, and no heading of the paper is set like it")
        elif not (line.centred if candidate.style in centred else abs(line.indent) < MARGIN_PT):
            candidate.reject("it is not aligned as the headings in its style are")
        elif level > 1 and candidate.style.size < body.size + SAME_SIZE_PT:
            candidate.reject("it has no number, and is no larger than the text")
        elif not _reads_as_title(candidate.text):
            candidate.reject("it has no number, and reads as a sentence")
        elif candidate.place < start and not USUAL.fullmatch(words):
            candidate.reject("it stands before the first section, as a title or an author does")
        else:
            candidate.level = level


def _reads_as_title(text: str) -> bool:
    stopped = text.endswith((",", ":", ";", "."))
    return len(text) < _UNNUMBERED_CHARACTERS and text[:1].isupper() and not stopped


def _levels_by_size(candidates: list[Candidate], body: Body) -> dict[Style, int]:
    """For a paper without numbers: the style of "Introduction", and the larger ones below it."""
    named = [candidate for candidate in candidates if USUAL.fullmatch(skeleton(candidate.text))]
    usual = [candidate.style for candidate in named]
    start = min((candidate.place for candidate in named), default=(2, 0))
    counts = Counter(
        c.style for c in candidates if c.place >= start and body.is_larger(c.style.size)
    )
    repeated = [style for style, count in counts.items() if count > 1]
    top = max(usual or repeated, key=lambda style: (style.size, style.capitals), default=None)
    if not top:
        return {}
    lower = sorted((s for s in repeated if s != top and s.size <= top.size), key=lambda s: -s.size)
    return {style: level for level, style in enumerate([top, *lower[:2]], start=1)}


def _mark_appendices(headings: list[Candidate]) -> None:
    inside = False
    for heading in headings:
        words = skeleton(heading.text)
        if heading.level == 1 and (heading.number or _ALWAYS.fullmatch(words)):
            lettered = bool(re.fullmatch("[A-H]", heading.number))
            heading.appendix = heading.appendix or lettered or (inside and bool(heading.number))
        else:
            heading.appendix = heading.appendix or inside or words.startswith("appendi")
        if heading.level == 1:
            inside = heading.appendix or bool(REFERENCES.fullmatch(words))
