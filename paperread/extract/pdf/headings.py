"""Chooses the headings among the lines that look like them: by number, bookmark and style."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import takewhile

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbering import NUMBERED, longest_chain, parent_and_place
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.titles import Style, Title, find_titles
from paperread.model.notation import skeleton

Bookmark = tuple[str, int, int]  # title, level, page

REFERENCES = re.compile(r"references?(andnotes|cited)?|bibliography|literaturecited")
_ALWAYS = re.compile(rf"acknowledge?ments?|{REFERENCES.pattern}")
_USUAL = re.compile(r"introduction|conclusions?|discussion|results|methods?|relatedwork|summary")
_NEVER = re.compile(r"abstract|(tableof)?contents|keywords|listof(figures|tables)|articleinfo")
_DIVIDER = re.compile(r"appendi(x|ces)(for.*)?|supplementa(ry|l)(materials?|information)?")


def find_headings(pages: list[Page], body: Body, bookmarks: list[Bookmark]) -> list[Title]:
    titles = [title for page in pages for title in find_titles(page, body)]
    titles = [title for title in titles if not _NEVER.fullmatch(skeleton(title.text))]
    # Each page that is lost at the front of a damaged PDF may have held two sections.
    lost = sum(1 for _ in takewhile(lambda page: len(page.lines) < 3, pages))
    tops = _top_level(titles, body, 2 + 2 * lost)
    for title in tops:
        title.level = 1
    for top, following in zip(tops, [*tops[1:], None], strict=False):
        inside = [
            t
            for t in titles
            if top.place < t.place and (not following or t.place < following.place)
        ]
        _subsections(top, inside)
    _bookmarked(titles, bookmarks)
    _unnumbered(titles, body)
    headings = [title for title in titles if title.level]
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


def _top_level(titles: list[Title], body: Body, latest_start: int) -> list[Title]:
    by_style = defaultdict(list)
    for title in titles:
        if title.number and not parent_and_place(title.number):
            by_style[_family(title)].append(title)
    options = []
    for (_, size), same in by_style.items():
        for scheme in ("arabic", "roman"):
            chain = [same[i] for i in longest_chain([t.number for t in same], scheme, latest_start)]
            if chain and not _lists_references(chain, titles, body):
                options.append((_merit(chain, size, scheme, body), chain, same))
    merit, tops, same = max(options, key=lambda option: option[0], default=(0, [], []))
    if merit < 2.5:
        return []
    capitals = sum(title.style.capitals for title in tops) > 0.6 * len(tops)
    later = [
        title
        for title in titles
        if title.place > tops[-1].place and title.number and not title.run_in
        if title.word == "appendix"
        or (title in same and (title.style.capitals or not capitals))
        or title.style.size > max(tops[0].style.size, body.size + 0.7)
    ]
    named = [title for title in later if title.word == "appendix"]
    numbers = [title.number for title in later]
    letters = named or [later[i] for i in longest_chain(numbers, "letter")]
    extra = [later[i] for i in longest_chain(numbers, "supplement")]
    if not letters:  # a supplement that counts from the start again
        scheme = "arabic" if tops[0].number.isdecimal() else "roman"
        again = [later[i] for i in longest_chain(numbers, scheme)]
        extra += again if len(again) > 1 else []
    for title in letters + extra:
        title.appendix = True
    return sorted(tops + letters + extra, key=lambda title: title.place)


def _lists_references(chain: list[Title], titles: list[Title], body: Body) -> bool:
    """Whether this is a numbered bibliography, whose font happens to stand out."""
    first = chain[0]
    return first.style.size < body.size + 0.5 and any(
        first.lines[0].follows(title.lines[-1], 6) and REFERENCES.fullmatch(skeleton(title.text))
        for title in titles
    )


def _family(title: Title) -> tuple[str, float]:
    """Headings of one level share a font and a size, though "3 BERT" is all in capitals."""
    return title.style.font, title.style.size


def _merit(chain: list[Title], size: float, scheme: str, body: Body) -> float:
    """Numbered lists count up too, but they are plain, run in, and stay on a page or two."""
    own_line = sum(not title.run_in for title in chain) / len(chain)
    spread = len({title.page for title in chain})
    usual = any(_USUAL.search(skeleton(title.text)) for title in chain)
    prominent = size > body.size + 0.7 or chain[0].style.capitals or chain[0].lines[0].centred
    return (len(chain) + spread) * (0.25 + own_line) * (1 + usual) * (1 + prominent) / 2 + (
        scheme == "roman"
    )


def _subsections(parent: Title, inside: list[Title]) -> None:
    children: list[Title] = []
    last = 0
    for title in inside:
        found = parent_and_place(title.number)
        if found and found[0] == parent.number and (last < found[1] <= last + 3 or not children):
            children.append(title)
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


def _counted(inside: list[Title], scheme: str) -> list[Title]:
    by_style = defaultdict(list)
    for title in inside:
        flush = -3 < title.lines[0].x0 - title.lines[0].left < 3 + 15 * title.lines[0].font.bold
        if title.number and not title.run_in and (flush or title.lines[0].centred_within(12)):
            by_style[_family(title)].append(title)
    chains = [
        [same[i] for i in longest_chain([title.number for title in same], scheme)]
        for same in by_style.values()
    ]
    return max(chains, key=lambda chain: (len(chain), chain and -chain[0].page), default=[])


def _bookmarked(titles: list[Title], bookmarks: list[Bookmark]) -> None:
    by_page = defaultdict(list)
    for title in titles:
        by_page[title.page].append(title)
    largest = max((title.style.size for title in titles if title.level), default=99.0)
    top = min((level for _, level, _ in bookmarks), default=1)
    if sum(level == top for _, level, _ in bookmarks) == 1 and len(bookmarks) > 3:
        bookmarks, top = [mark for mark in bookmarks if mark[1] > top], top + 1  # the paper's title
    for text, level, page in bookmarks:
        wanted = {skeleton(text), skeleton(NUMBERED.sub("", text.strip(), count=1))}
        near = by_page[page] + by_page[page + 1]
        same = [title for title in near if any(_alike(skeleton(title.text), w) for w in wanted)]
        same = [title for title in same if title.number or not title.run_in]
        if same and not any(title.level for title in same):
            chosen = max(same, key=lambda title: (bool(title.number), title.style.size))
            title_of_paper = chosen.page == 1 and chosen.style.size > largest
            if chosen.number or (level - top < 2 and not title_of_paper):
                chosen.level = level - top + 1


def _alike(a: str, b: str) -> bool:
    if a == b or not 0.75 < len(a) / max(len(b), 1) < 1.33:
        return a == b and bool(a)
    return SequenceMatcher(None, a, b).ratio() > 0.85


def _unnumbered(titles: list[Title], body: Body) -> None:
    """Add what is set like the headings found so far, or like a heading that all papers have."""
    free = [t for t in titles if not t.level and not t.number and not t.run_in]
    votes: dict[Style, Counter[int]] = defaultdict(Counter)
    for title in titles:
        if title.level and not title.run_in:
            votes[title.style][title.level] += 1
    levels = {style: counts.most_common(1)[0][0] for style, counts in votes.items()}
    if not any(title.number and title.level for title in titles):
        levels = _levels_by_size(free, body) | levels
    known = [t for t in titles if t.level or _USUAL.fullmatch(skeleton(t.text))]
    start = min((title.place for title in known), default=(1, 10**9))
    centred = {title.style for title in known if title.lines[0].centred}
    for title in free:
        words, line = skeleton(title.text), title.lines[0]
        level = levels.get(title.style)
        placed = line.centred if title.style in centred else abs(line.x0 - line.left) < 3
        distinct = title.style.size > body.size + 0.4 or level == 1
        if _ALWAYS.fullmatch(words) or _DIVIDER.fullmatch(words):
            title.level = 1
        elif level and placed and distinct and _reads_as_title(title):
            title.level = level if title.place >= start or _USUAL.fullmatch(words) else 0


def _reads_as_title(title: Title) -> bool:
    text = title.text
    return len(text) < 110 and text[:1].isupper() and not text.endswith((",", ":", ";", "."))


def _levels_by_size(titles: list[Title], body: Body) -> dict[Style, int]:
    """For a paper without numbers: the style of "Introduction", and the larger ones below it."""
    usual = Counter(t.style for t in titles if _USUAL.fullmatch(skeleton(t.text)))
    start = min((t.place for t in titles if _USUAL.fullmatch(skeleton(t.text))), default=(2, 0))
    counts = Counter(t.style for t in titles if t.place >= start and t.style.size > body.size + 0.7)
    repeated = [style for style, count in counts.items() if count > 1]
    top = max(usual or repeated, key=lambda style: (style.size, style.capitals), default=None)
    if not top:
        return {}
    lower = sorted((s for s in repeated if s != top and s.size <= top.size), key=lambda s: -s.size)
    return {style: level for level, style in enumerate([top, *lower[:2]], start=1)}


def _mark_appendices(headings: list[Title]) -> None:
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
