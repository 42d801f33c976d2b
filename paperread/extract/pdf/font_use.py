"""Judges each font of a paper by all that it is used for, which its name cannot tell."""

import re

from paperread.extract.pdf.fonts import Font, font_named, is_tex_roman
from paperread.extract.pdf.glyphs import Mender, is_garbled

_WORD = re.compile("[a-z]{4,}")
_ARTICLE = re.compile(r"\b[Tt]he\b")
_LATIN_LETTER = re.compile("[A-Za-z\U0001d434-\U0001d467]")
_TEXT_WORDS = 20  # different ones, which no font of symbols spells
_FEWEST_WORDS = 3  # to take the letters of an unknown font for letters
_PROSE_RATIO = 0.02  # of the paper's articles stand in a font that is used for sentences


def judge_fonts(texts: dict[str, str]) -> tuple[dict[str, Font], Mender]:
    """From each font's text, the font by its name, and what mends their unnamed characters."""
    fonts = {name: _by_its_words(font_named(name), texts) for name in texts}
    prose = {name: texts[name] for name, font in fonts.items() if not font.math}
    mender = Mender(" ".join(prose.values()))
    articles = {name: len(_ARTICLE.findall(text)) for name, text in prose.items()}
    is_tex_text = any(is_tex_roman(fonts[name]) for name in _most(articles))
    has_italic = any(
        font.math in ("italic", "unicode") and _LATIN_LETTER.search(texts[name])
        for name, font in fonts.items()
    )
    rare = {name for name in prose if articles[name] < _PROSE_RATIO * sum(articles.values())}
    romans = {name for name in rare if is_tex_roman(fonts[name]) and not is_tex_text}
    maths = (
        name for name, font in fonts.items() if name in romans or font.math not in ("", "large")
    )
    # Some packages take only a few signs from Computer Modern, and the digits from the text.
    has_own_roman = any(n.startswith(("CM", "LM")) and "1" in texts[n] for n in romans)
    has_brackets = any("(" in texts[name] for name in maths)
    for name, text in prose.items():
        font = fonts[name]
        garbled = mender.guesses or (not font.mono and is_garbled(text))
        fonts[name] = font._replace(
            garbled=garbled,
            is_known=font.is_known and not garbled,
            sets_variables=font.italic and not has_italic,
            sets_brackets=not has_brackets,
            sets_bold_maths=name in romans or not has_own_roman,
            sets_only_maths=name in romans,
        )
    return fonts, mender


def _by_its_words(font: Font, texts: dict[str, str]) -> Font:
    text = texts[font.name]
    if font.anonymous:
        # The bbm package has only bitmaps, and nearly always sets just an indicator's 1.
        is_indicator = set(text) <= {"1", " "}
        return font._replace(math="blackboard", is_known=True) if is_indicator else font
    if font.is_known and font.math != "other":
        return font
    if font.math:  # a text font may have "Math" in its name
        return font._replace(math="") if len(set(_WORD.findall(text))) > _TEXT_WORDS else font
    family = (own for name, own in texts.items() if _family(name) == _family(font.name))
    return font._replace(is_known=any(len(set(_WORD.findall(t))) >= _FEWEST_WORDS for t in family))


def _family(name: str) -> str:
    return re.split("[-,]", name)[0]


def _most(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=counts.__getitem__)[-1:]
