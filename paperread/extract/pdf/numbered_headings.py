"""Gives a level to the candidates whose numbers count up as those of sections do."""

import re
from collections import defaultdict
from itertools import takewhile

from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbering import LONGEST_STEP, longest_chain, parent_and_place
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.tolerances import MARGIN_PT, ROUGHLY_CENTRED_PT
from paperread.model.notation import skeleton

REFERENCES = re.compile(
    r"references?(andnotes|cited)?|bibliogra(phy|phie|fia|fie)|literaturecited|referencias(bibliograficas)?"
    r"|literatur(verzeichnis)?|literatuur|referenties|riferimentibibliografici"
)
USUAL = re.compile(r"introduction|conclusions?|discussion|results|methods?|relatedwork|summary")

_BLANK_PAGE_LINES = 2  # at most
_LEAST_MERIT = 2.5  # two plain headings on one page have less
_RUN_IN_MERIT_RATIO = 0.25  # what a chain keeps of its merit when every heading runs in
_IN_CAPITALS_RATIO = 0.6  # of the sections, for appendices to need capitals too
_FIRST_ENTRY_EM = 6.0  # below "References"
_BOLD_INDENT_PT = 18.0  # the deepest for a bold subheading; any other stands at the margin


def mark_numbered(candidates: list[Candidate], pages: list[Page], body: Body) -> None:
    # Each page that is lost at the front of a damaged PDF may have held two sections.
    lost = sum(1 for _ in takewhile(lambda page: len(page.lines) <= _BLANK_PAGE_LINES, pages))
    _mark_level(_top_level(candidates, body, 2 + 2 * lost), candidates, 1)


def _mark_level(headings: list[Candidate], candidates: list[Candidate], level: int) -> None:
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        heading.level = level
        below = [c for c in candidates if heading.place < c.place]
        inside = [c for c in below if not following or c.place < following.place]
        children = _children(heading, inside)
        for child in children:
            child.appendix = heading.appendix
        _mark_level(children, inside, level + 1)


def _top_level(candidates: list[Candidate], body: Body, latest_start: int) -> list[Candidate]:
    options = []
    for same in _families([c for c in candidates if c.number and not parent_and_place(c.number)]):
        for scheme in ("arabic", "roman"):
            chain = _chain(same, scheme, latest_start)
            if chain and not _lists_references(chain[0], candidates, body):
                options.append((_merit(chain, scheme, body), chain, same))
    merit, tops, same = max(options, key=lambda option: option[0], default=(0, [], []))
    if merit < _LEAST_MERIT:
        return []
    capitals = sum(top.style.capitals for top in tops) > _IN_CAPITALS_RATIO * len(tops)
    later = [
        c
        for c in candidates
        if c.place > tops[-1].place and c.number and not c.run_in
        if c.word == "appendix"
        or (c in same and (c.style.capitals or not capitals))
        or (c.style.size > tops[0].style.size and body.is_larger(c.style.size))
    ]
    letters = [c for c in later if c.word == "appendix"] or _chain(later, "letter")
    extra = _chain(later, "supplement")
    if not letters:  # a supplement that counts from the start again
        again = _chain(later, "arabic" if tops[0].number.isdecimal() else "roman")
        extra += again if len(again) > 1 else []
    for candidate in letters + extra:
        candidate.appendix = True
    return sorted(tops + letters + extra, key=lambda candidate: candidate.place)


def _chain(candidates: list[Candidate], scheme: str, latest_start: int = 2) -> list[Candidate]:
    numbers = [candidate.number for candidate in candidates]
    return [candidates[index] for index in longest_chain(numbers, scheme, latest_start)]


def _families(candidates: list[Candidate]) -> list[list[Candidate]]:
    """Headings of one level share a font and a size, though "3 BERT" is all in capitals."""
    families = defaultdict(list)
    for candidate in candidates:
        families[candidate.style.font, candidate.style.size].append(candidate)
    return list(families.values())


def _lists_references(first: Candidate, candidates: list[Candidate], body: Body) -> bool:
    """Whether this begins a numbered bibliography, whose font happens to stand out."""
    return not body.is_larger(first.style.size) and any(
        first.lines[0].follows(c.lines[-1], _FIRST_ENTRY_EM)
        and REFERENCES.fullmatch(skeleton(c.text))
        for c in candidates
    )


def _merit(chain: list[Candidate], scheme: str, body: Body) -> float:
    """Numbered lists count up too, but they are plain, run in, and stay on a page or two."""
    first = chain[0]
    own_line = sum(not candidate.run_in for candidate in chain) / len(chain)
    merit = (len(chain) + len({c.page for c in chain})) * (_RUN_IN_MERIT_RATIO + own_line)
    if any(USUAL.search(skeleton(candidate.text)) for candidate in chain):
        merit *= 2
    if not (body.is_larger(first.style.size) or first.style.capitals or first.lines[0].centred):
        merit /= 2
    return merit + 1 if scheme == "roman" else merit


def _children(parent: Candidate, inside: list[Candidate]) -> list[Candidate]:
    children: list[Candidate] = []
    last = 0
    for candidate in inside:
        above, place = parent_and_place(candidate.number) or ("", 0)
        if above == parent.number and (last < place <= last + LONGEST_STEP or not children):
            children.append(candidate)
            last = place
    if children or parent.number[-1].isdecimal():
        return children
    # Physics and engineering journals count I, then A, then 1; and in an appendix A, then 1.
    if parent.level > 1:
        return _counted(inside, "arabic")
    return (_counted(inside, "arabic") if parent.appendix else []) or _counted(inside, "letter")


def _counted(inside: list[Candidate], scheme: str) -> list[Candidate]:
    def is_placed(candidate: Candidate) -> bool:
        line = candidate.lines[0]
        flush = -MARGIN_PT < line.indent < (_BOLD_INDENT_PT if line.font.bold else MARGIN_PT)
        return flush or line.centred_within(ROUGHLY_CENTRED_PT)

    placed = [c for c in inside if c.number and not c.run_in and is_placed(c)]
    chains = [_chain(same, scheme) for same in _families(placed)]
    return max(chains, key=lambda chain: (len(chain), chain and -chain[0].page), default=[])
