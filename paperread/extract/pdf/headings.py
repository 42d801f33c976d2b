"""Chooses the headings among the lines that look like them: by number, bookmark and style."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import takewhile

from paperread.extract.pdf.candidates import Candidate, Style, find_candidates
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbering import NUMBERED, longest_chain, parent_and_place
from paperread.extract.pdf.page import Page
from paperread.model.notation import skeleton

Bookmark = tuple[str, int, int]  # title, level, page

REFERENCES = re.compile(r"references?(andnotes|cited)?|bibliography|literaturecited")
_ALWAYS = re.compile(rf"acknowledge?ments?|{REFERENCES.pattern}")
_USUAL = re.compile(r"introduction|conclusions?|discussion|results|methods?|relatedwork|summary")
_NEVER = re.compile(r"abstract|(tableof)?contents|keywords|listof(figures|tables)|articleinfo")
_DIVIDER = re.compile(r"appendi(x|ces)(for.*)?|supplementa(ry|l)(materials?|information)?")


def find_headings(pages: list[Page], body: Body, bookmarks: list[Bookmark]) -> list[Candidate]:
    candidates = [candidate for page in pages for candidate in find_candidates(page, body)]
    candidates = [
        candidate for candidate in candidates if not _NEVER.fullmatch(skeleton(candidate.text))
    ]
    # Each page that is lost at the front of a damaged PDF may have held two sections.
    lost = sum(1 for _ in takewhile(lambda page: len(page.lines) < 3, pages))
    tops = _top_level(candidates, body, 2 + 2 * lost)
    for candidate in tops:
        candidate.level = 1
    for top, following in zip(tops, [*tops[1:], None], strict=False):
        inside = [
            t
            for t in candidates
            if top.place < t.place and (not following or t.place < following.place)
        ]
        _subsections(top, inside)
    _bookmarked(candidates, bookmarks)
    _unnumbered(candidates, body)
    headings = [candidate for candidate in candidates if candidate.level]
    _mark_appendices(headings)
    dividers = [h for h in headings if not h.number and _DIVIDER.fullmatch(skeleton(h.text))]
    if any(heading.appendix and heading.number for heading in headings):
        headings = [heading for heading in headings if heading not in dividers]
        for line in (line for divider in dividers for line in divider.lines):
            line.kind = "furniture"
    for heading in headings:
        for line in heading.lines:
            line.kind = "prose" if heading.run_in else "heading"
    return headings


def _top_level(candidates: list[Candidate], body: Body, latest_start: int) -> list[Candidate]:
    by_style = defaultdict(list)
    for candidate in candidates:
        if candidate.number and not parent_and_place(candidate.number):
            by_style[_family(candidate)].append(candidate)
    options = []
    for (_, size), same in by_style.items():
        for scheme in ("arabic", "roman"):
            chain = [same[i] for i in longest_chain([t.number for t in same], scheme, latest_start)]
            if chain and not _lists_references(chain, candidates, body):
                options.append((_merit(chain, size, scheme, body), chain, same))
    merit, tops, same = max(options, key=lambda option: option[0], default=(0, [], []))
    if merit < 2.5:
        return []
    capitals = sum(candidate.style.capitals for candidate in tops) > 0.6 * len(tops)
    later = [
        candidate
        for candidate in candidates
        if candidate.place > tops[-1].place and candidate.number and not candidate.run_in
        if candidate.word == "appendix"
        or (candidate in same and (candidate.style.capitals or not capitals))
        or candidate.style.size > max(tops[0].style.size, body.size + 0.7)
    ]
    named = [candidate for candidate in later if candidate.word == "appendix"]
    numbers = [candidate.number for candidate in later]
    letters = named or [later[i] for i in longest_chain(numbers, "letter")]
    extra = [later[i] for i in longest_chain(numbers, "supplement")]
    if not letters:  # a supplement that counts from the start again
        scheme = "arabic" if tops[0].number.isdecimal() else "roman"
        again = [later[i] for i in longest_chain(numbers, scheme)]
        extra += again if len(again) > 1 else []
    for candidate in letters + extra:
        candidate.appendix = True
    return sorted(tops + letters + extra, key=lambda candidate: candidate.place)


def _lists_references(chain: list[Candidate], candidates: list[Candidate], body: Body) -> bool:
    """Whether this is a numbered bibliography, whose font happens to stand out."""
    first = chain[0]
    return first.style.size < body.size + 0.5 and any(
        first.lines[0].follows(candidate.lines[-1], 6)
        and REFERENCES.fullmatch(skeleton(candidate.text))
        for candidate in candidates
    )


def _family(candidate: Candidate) -> tuple[str, float]:
    """Headings of one level share a font and a size, though "3 BERT" is all in capitals."""
    return candidate.style.font, candidate.style.size


def _merit(chain: list[Candidate], size: float, scheme: str, body: Body) -> float:
    """Numbered lists count up too, but they are plain, run in, and stay on a page or two."""
    own_line = sum(not candidate.run_in for candidate in chain) / len(chain)
    spread = len({candidate.page for candidate in chain})
    usual = any(_USUAL.search(skeleton(candidate.text)) for candidate in chain)
    prominent = size > body.size + 0.7 or chain[0].style.capitals or chain[0].lines[0].centred
    merit = (len(chain) + spread) * (0.25 + own_line) * (2 if usual else 1)
    return (merit if prominent else merit / 2) + (1 if scheme == "roman" else 0)


def _subsections(parent: Candidate, inside: list[Candidate]) -> None:
    children: list[Candidate] = []
    last = 0
    for candidate in inside:
        found = parent_and_place(candidate.number)
        if found and found[0] == parent.number and (last < found[1] <= last + 3 or not children):
            children.append(candidate)
            last = found[1]
    if not children and parent.level < 3 and not parent.number[-1].isdecimal():
        # Physics and engineering journals count I, then A, then 1; and in an appendix A, then 1.
        scheme = "letter" if parent.level == 1 and not parent.appendix else "arabic"
        children = _counted(inside, scheme)
        if not children and parent.appendix and parent.level == 1:
            children = _counted(inside, "letter")
    for child, following in zip(children, [*children[1:], None], strict=False):
        child.level, child.appendix = parent.level + 1, parent.appendix
        below = [
            t
            for t in inside
            if child.place < t.place and (not following or t.place < following.place)
        ]
        _subsections(child, below)


def _counted(inside: list[Candidate], scheme: str) -> list[Candidate]:
    by_style = defaultdict(list)
    for candidate in inside:
        flush = (
            -3
            < candidate.lines[0].x0 - candidate.lines[0].left
            < (18 if candidate.lines[0].font.bold else 3)
        )
        if (
            candidate.number
            and not candidate.run_in
            and (flush or candidate.lines[0].centred_within(12))
        ):
            by_style[_family(candidate)].append(candidate)
    chains = [
        [same[i] for i in longest_chain([candidate.number for candidate in same], scheme)]
        for same in by_style.values()
    ]
    return max(chains, key=lambda chain: (len(chain), chain and -chain[0].page), default=[])


def _bookmarked(candidates: list[Candidate], bookmarks: list[Bookmark]) -> None:
    by_page = defaultdict(list)
    for candidate in candidates:
        by_page[candidate.page].append(candidate)
    largest = max(
        (candidate.style.size for candidate in candidates if candidate.level), default=99.0
    )
    top = min((level for _, level, _ in bookmarks), default=1)
    if sum(level == top for _, level, _ in bookmarks) == 1 and len(bookmarks) > 3:
        bookmarks, top = [mark for mark in bookmarks if mark[1] > top], top + 1  # the paper's title
    for text, level, page in bookmarks:
        wanted = {skeleton(text), skeleton(NUMBERED.sub("", text.strip(), count=1))}
        near = by_page[page] + by_page[page + 1]
        same = [
            candidate
            for candidate in near
            if any(_alike(skeleton(candidate.text), w) for w in wanted)
        ]
        same = [candidate for candidate in same if candidate.number or not candidate.run_in]
        if same and not any(candidate.level for candidate in same):
            chosen = max(same, key=lambda candidate: (bool(candidate.number), candidate.style.size))
            title_of_paper = chosen.page == 1 and chosen.style.size > largest
            if chosen.number or (level - top < 2 and not title_of_paper):
                chosen.level = level - top + 1


def _alike(a: str, b: str) -> bool:
    if a == b or not 0.75 < len(a) / max(len(b), 1) < 1.33:
        return a == b and bool(a)
    return SequenceMatcher(None, a, b).ratio() > 0.85


def _unnumbered(candidates: list[Candidate], body: Body) -> None:
    """Add what is set like the headings found so far, or like a heading that all papers have."""
    free = [t for t in candidates if not t.level and not t.number and not t.run_in]
    votes: dict[Style, Counter[int]] = defaultdict(Counter)
    for candidate in candidates:
        if candidate.level and not candidate.run_in:
            votes[candidate.style][candidate.level] += 1
    levels = {style: counts.most_common(1)[0][0] for style, counts in votes.items()}
    if not any(candidate.number and candidate.level for candidate in candidates):
        levels = _levels_by_size(free, body) | levels
    known = [t for t in candidates if t.level or _USUAL.fullmatch(skeleton(t.text))]
    start = min((candidate.place for candidate in known), default=(1, 10**9))
    centred = {candidate.style for candidate in known if candidate.lines[0].centred}
    for candidate in free:
        words, line = skeleton(candidate.text), candidate.lines[0]
        level = levels.get(candidate.style)
        placed = line.centred if candidate.style in centred else abs(line.x0 - line.left) < 3
        distinct = candidate.style.size > body.size + 0.4 or level == 1
        if _ALWAYS.fullmatch(words) or _DIVIDER.fullmatch(words):
            candidate.level = 1
        elif level and placed and distinct and _reads_as_title(candidate):
            candidate.level = level if candidate.place >= start or _USUAL.fullmatch(words) else 0


def _reads_as_title(candidate: Candidate) -> bool:
    text = candidate.text
    return len(text) < 110 and text[:1].isupper() and not text.endswith((",", ":", ";", "."))


def _levels_by_size(candidates: list[Candidate], body: Body) -> dict[Style, int]:
    """For a paper without numbers: the style of "Introduction", and the larger ones below it."""
    usual = Counter(t.style for t in candidates if _USUAL.fullmatch(skeleton(t.text)))
    start = min((t.place for t in candidates if _USUAL.fullmatch(skeleton(t.text))), default=(2, 0))
    counts = Counter(
        t.style for t in candidates if t.place >= start and t.style.size > body.size + 0.7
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
