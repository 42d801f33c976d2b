"""Reads a page as a title page, and says what makes that reading doubtful."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

from paperread.extract.decisions import decide
from paperread.extract.pdf.bylines import Byline, letter_height, read_byline, with_accents
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import Page, TextLine, TextRun, overlap
from paperread.model.notation import END, SUP, plain_unicode, skeleton

ABSTRACT = re.compile(
    r"(?i)(abstract|summary|zusammenfassung|kurzfassung|résumé|resumen|resumo|sommario|riassunto"
    r"|samenvatting)\b\W*"
)
_NOT_TITLE = re.compile(
    r"(?i)arxiv:|preprint|\bdoi\b|https?:|www\.|sciencedirect|\bissn\b|\bvol(ume|\.) ?\d"
    r"|^(published|accepted|submitted|under review|prepared for|to appear|draft|copyright)\b"
    r"|^(\w+ )?(journal|proceedings|transactions|annals) o[fn]|\((19|20)\d\d\) ?\d"
    r"|^((research|review|original|regular|short|working|discussion|technical|white|full|open"
    r"|position|vision|invited|industrial) )*"
    r"(articles?|papers?|reports?|letters?|notes?|access|communications?)"
    r"( series)?( no)?\W*[\d/-]*$"
    r"|^(\d\.? +)?(introduction|contents|preface|acknowledge?ments)$"
)
_NOT_SUBTITLE = re.compile(
    r"(?i)\d{4}|@|univ|institu|depart|^by\b|extended abstract|thesis|version"
)
_BEFORE_NAMES = re.compile(
    r"(?i)(\w+ ){0,2}(by|von|par|por)|authors?|(a )?preprint|.*\b(19|20)\d\d\b.*|\(.*\)"
)
_FOOTNOTE_MARK = re.compile(f"{SUP}[∗*†‡⋆✩☆★§¶,]+{END}| ?[∗*†‡⋆✩☆★]+$|(?<=[a-z]{{3}}){SUP}\\d{END}")
# Fonts without names for their letters give these.
_LOOSE_ACCENTS = re.compile("[`´ˇ˘¯˚].*[`´ˇ˘¯˚].*[`´ˇ˘¯˚]")
_ODD_CHARACTER = re.compile(r"[{}^|~\\]|(?<![CF])#|^[^\w\"“‘'(¿¡]")
_ROW_PT = 3
_SLIPS = 2  # letters by which a scan's reading may differ in length
_OTHER_LINE_RATIO = 1.8  # between the sizes of two runs
_TITLE_PAGE_SHARE = 0.6  # of a page's height, if no abstract ends the title matter
_BOLD_WORTH_PT = 2.2  # the AMS classes set the title in bold at the size of the text
_SAME_SIZE_PT = 1.1
_TITLE_LEADING = 2.1  # times the size, between two lines of a title
_BANNER_GAP = 3  # times the size, between a banner and the title below it
_TITLE_OVER_NAMES = 1.3  # in size
_SCAN_SHARE = 0.85  # of the page's width and of its height
_MOST_LINES = 5
_NEAR_SPELLING = 0.9
_FEWEST_STATED_LETTERS = 6
_LETTER_SHARE = 0.7  # of a title's characters, or its font is unreadable
_MOST_WORDS = 35
_ABSTRACT_ECHO = 25  # letters by which its first line is known


@dataclass(frozen=True)
class TitlePage:
    title: str | None = None
    authors: tuple[str, ...] = ()
    has_abstract: bool = False
    is_confirmed: bool = False  # the PDF's metadata has the same title
    doubt: str | None = None  # a phrase


def read_title_page(page: Page, pages: list[Page], abstract: str, stated: str = "") -> TitlePage:
    """`stated` is the title in the PDF's metadata, believed only if the page shows it."""
    joiner = Joiner(pages)
    lines, has_abstract = _title_matter(page, abstract)
    blocks = _blocks(lines)
    own = next((block for block in blocks if _agrees(_text(block, joiner), stated)), None)
    is_confirmed = own is not None
    if not (own := own or _likeliest(blocks, lines, joiner)):
        return TitlePage(has_abstract=has_abstract)
    title, below = _text(own, joiner), [line for line in lines if line.y > own[-1].y + 2]
    if subtitle := _subtitle(own, below, joiner):
        title = f"{title.rstrip(':')}: {_text(subtitle, joiner).lstrip('–—-: ')}"
        below = below[len(subtitle) :]
    is_mostly_letters = sum(map(str.isalpha, title)) >= _LETTER_SHARE * len(title.replace(" ", ""))
    if not is_mostly_letters or _LOOSE_ACCENTS.search(title):
        return TitlePage(has_abstract=has_abstract)
    title = title.removesuffix(".") if title.count(".") == 1 else title
    if _is_better_spelling(stated, title):
        title = stated
    if sum(map(str.isupper, title)) > 8 * sum(map(str.islower, title)) and " " in title:
        title = _recased(title, " ".join(line.text for p in pages for line in p.lines))
    byline = read_byline(below, joiner)
    doubt = _doubt(title, own, below, byline, page, is_confirmed)
    decide(page.number, title, "a doubtful title" if doubt else "the title", doubt or "")
    return TitlePage(title, tuple(byline.names), has_abstract, is_confirmed, doubt)


def _title_matter(page: Page, abstract: str) -> tuple[list[TextLine], bool]:
    """The lines above the abstract, and whether there is one."""
    whole = (
        line
        for line in with_accents(page.lines)
        if line.words or line.gap > 1 or line.text.isalpha()
    )
    lines = _in_rows([part for line in whole for part in _apart(line)])
    start = skeleton(abstract)[:_ABSTRACT_ECHO]
    echoes = [a for a in lines if start and start in skeleton(a.text)]
    # An abstract often begins with words of the title, which is set larger.
    ends = [a.y for a in sorted(echoes, key=lambda a: (round(letter_height(a)), a.font.bold))[:1]]
    ends += [a.y for a in lines if ABSTRACT.fullmatch(a.text)]
    limit = min(ends, default=_TITLE_PAGE_SHARE * page.height)
    return [line for line in lines if line.y < limit - 2], bool(ends)


def _in_rows(lines: list[TextLine]) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > _ROW_PT:
            rows.append([])
        rows[-1].append(line)
    return [line for row in rows for line in sorted(row, key=lambda line: line.x0)]


def _apart(line: TextLine) -> list[TextLine]:
    """Large letters reach so far that words of another line, in another size, can join theirs."""
    groups: list[list[TextRun]] = []
    for run in line.runs:
        first = groups[-1][0] if groups else None
        is_words = sum(map(str.isalpha, run.text)) > 3
        smaller, larger = sorted((run.size, first.size if first else 0))
        is_initial = first and len(first.text) == 1
        if not first or (is_words and not is_initial and larger > _OTHER_LINE_RATIO * smaller):
            groups.append([])
        groups[-1].append(run)
    return [line] if len(groups) < 2 else [make_line(runs, line.page) for runs in groups]


def _weight(line: TextLine) -> int:
    is_bold = line.font.bold and line.kind != "furniture"
    return round(letter_height(line) + (_BOLD_WORTH_PT if is_bold else 0))


def _blocks(lines: list[TextLine]) -> list[list[TextLine]]:
    """The runs of lines that could be the title, the weightiest first."""
    blocks: list[list[TextLine]] = []
    for line in lines:
        is_taken = any(line in block for block in blocks)
        if not is_taken and line.words and len(line.text) > 3 and not _NOT_TITLE.search(line.text):
            blocks.append(_block(line, lines))
    kept = (block for block in blocks if not _names_a_journal(block, lines))
    return sorted(kept, key=lambda block: -_weight(block[0]))


def _block(first: TextLine, lines: list[TextLine]) -> list[TextLine]:
    own, size = [first], letter_height(first)
    for line in lines[lines.index(first) + 1 :]:
        # A line of small capitals may have no large one.
        heights = [
            size,
            *(run.size for run in first.runs if run.text.isupper() and line.text.isupper()),
        ]
        is_as_high = any(abs(letter_height(line) - height) < _SAME_SIZE_PT for height in heights)
        alike = is_as_high and line.font.bold == first.font.bold
        if not alike and overlap(line, first) < 0:  # in a margin beside it
            continue
        if not alike or line.y - own[-1].y > _TITLE_LEADING * size or len(own) == _MOST_LINES:
            break
        own.append(line)
    return own


def _names_a_journal(block: list[TextLine], lines: list[TextLine]) -> bool:
    """Whether another line cites it with a volume, as in "Bucket Letters 12 (2017)"."""
    cited = re.compile(rf"{re.escape(block[0].text)},? \d")
    return len(block) == 1 and any(cited.match(line.text) for line in lines)


def _likeliest(
    blocks: list[list[TextLine]], lines: list[TextLine], joiner: Joiner
) -> list[TextLine] | None:
    """The weightiest, unless it is a banner: far above another large block with names below."""
    if len(blocks) > 1:
        banner, block = blocks[:2]
        first_name = read_byline([a for a in lines if a.y > block[-1].y + 2], joiner).first_line
        is_far_below = block[0].y - banner[-1].y > _BANNER_GAP * letter_height(block[0])
        is_large = first_name and letter_height(block[0]) > _TITLE_OVER_NAMES * letter_height(
            first_name
        )
        if is_far_below and is_large and sum(a.words for a in block) > sum(a.words for a in banner):
            return block
    return blocks[0] if blocks else None


def _subtitle(own: list[TextLine], below: list[TextLine], joiner: Joiner) -> list[TextLine]:
    """Lines close under the title that are no names, and are set larger than the names are."""
    if not below or _NOT_SUBTITLE.search(below[0].text) or _NOT_TITLE.search(below[0].text):
        return []
    block = _block(below[0], below)
    first_name = read_byline(below[len(block) :], joiner).first_line
    is_close = block[0].y - own[-1].y < _TITLE_LEADING * letter_height(own[-1])
    is_larger = (
        first_name and overlap(block[0], own[-1]) > 0 and _weight(block[0]) > _weight(first_name)
    )
    is_announced = own[-1].text.endswith(":") or block[0].text[0] in "–—-"
    are_names = read_byline(block, joiner).names and not is_announced
    return (
        block if is_close and is_larger and not are_names and block == below[: len(block)] else []
    )


def _text(block: list[TextLine], joiner: Joiner) -> str:
    return plain_unicode(_FOOTNOTE_MARK.sub("", joiner.lines(block))).lstrip(". ")


def _is_spelled_like(shown: str, stated: str) -> bool:
    return SequenceMatcher(None, skeleton(shown), skeleton(stated)).ratio() >= _NEAR_SPELLING


def _is_better_spelling(stated: str, shown: str) -> bool:
    """The metadata mends a misread letter, and knows the case of a title in capitals."""
    ours, theirs = skeleton(shown), skeleton(stated)
    if stated.isupper() or "<" in stated or abs(len(ours) - len(theirs)) > _SLIPS:
        return False
    return _is_spelled_like(shown, stated) and (ours != theirs or shown.isupper())


def _agrees(shown: str, stated: str) -> bool:
    """Metadata often has more: a subtitle, a journal or a repository's number."""
    ours, theirs = skeleton(shown), skeleton(stated)
    is_part = ours in theirs and 2 * len(ours) > len(theirs)
    return len(theirs) >= _FEWEST_STATED_LETTERS and (is_part or _is_spelled_like(shown, stated))


def _doubt(
    title: str,
    own: list[TextLine],
    below: list[TextLine],
    byline: Byline,
    page: Page,
    is_confirmed: bool,
) -> str | None:
    if not byline.first_line:
        return "no authors were found under it"
    passed = [line for line in below if line.y < byline.first_line.y - 2 and line.words]
    if any(not _BEFORE_NAMES.fullmatch(line.text) and overlap(line, own[0]) > 0 for line in passed):
        return "other lines stand between it and the names"
    if byline.unread:
        return f'"{byline.unread}" could not be read as a name'
    if _is_scanned(page):
        return "the page is a scan, whose letters may be misread"
    if _ODD_CHARACTER.search(title):
        return "it holds a character that may be misread"
    if is_confirmed:
        return None
    if _weight(own[0]) <= _weight(byline.first_line) or len(title.split()) > _MOST_WORDS:
        return "no line stands out as the title"
    if any(line.words > 1 and _weight(line) >= _weight(own[0]) for line in below):
        return "another line could as well be the title"
    return None


def _is_scanned(page: Page) -> bool:
    """Its picture may be stored whole or in strips."""
    wide = (box for box in page.graphics if box.x1 - box.x0 > _SCAN_SHARE * page.width)
    return sum(box.bottom - box.top for box in wide) > _SCAN_SHARE * page.height


def _recased(title: str, text: str) -> str:
    """Give each word of a title in capitals the case that the text gives it."""
    spellings = Counter(re.findall(r"(?<=[a-z,] |[a-z]-)[^\W\d_]+", text))

    def usual(word: re.Match[str]) -> str:
        seen = [spelling for spelling in spellings if spelling.upper() == word[0]]
        return max(seen, key=spellings.__getitem__, default=word[0].lower())

    title = re.sub(r"[^\W\d_]+", usual, title)
    return re.sub(r"(?:^|(?<=: ))[a-z](?![A-Z])", lambda letter: letter[0].upper(), title)
