"""The names of journals: AASTeX's macros, which ADS writes as in {\\apj}, and abbreviations."""

import re
from collections.abc import Mapping

from paperread.model.tex import plain
from paperread.model.tex.unknown import unknown_command
from paperread.model.text import words

VENUE_FIELDS = ("journal", "journaltitle", "booktitle")
_JOURNALS = {
    "aap": "Astronomy and Astrophysics",
    "aapr": "The Astronomy and Astrophysics Review",
    "aaps": "Astronomy and Astrophysics Supplement Series",
    "actaa": "Acta Astronomica",
    "aj": "The Astronomical Journal",
    "ao": "Applied Optics",
    "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters",
    "apjs": "The Astrophysical Journal Supplement Series",
    "aplett": "Astrophysical Letters",
    "apspr": "Astrophysics and Space Physics Reviews",
    "apss": "Astrophysics and Space Science",
    "araa": "Annual Review of Astronomy and Astrophysics",
    "azh": "Astronomicheskii Zhurnal",
    "baas": "Bulletin of the American Astronomical Society",
    "bac": "Bulletin of the Astronomical Institutes of Czechoslovakia",
    "bain": "Bulletin of the Astronomical Institutes of the Netherlands",
    "caa": "Chinese Astronomy and Astrophysics",
    "cjaa": "Chinese Journal of Astronomy and Astrophysics",
    "fcp": "Fundamentals of Cosmic Physics",
    "gca": "Geochimica et Cosmochimica Acta",
    "grl": "Geophysical Research Letters",
    "iaucirc": "IAU Circulars",
    "icarus": "Icarus",
    "jaavso": "Journal of the American Association of Variable Star Observers",
    "jcap": "Journal of Cosmology and Astroparticle Physics",
    "jcp": "The Journal of Chemical Physics",
    "jgr": "Journal of Geophysical Research",
    "jqsrt": "Journal of Quantitative Spectroscopy and Radiative Transfer",
    "jrasc": "Journal of the Royal Astronomical Society of Canada",
    "maps": "Meteoritics and Planetary Science",
    "memras": "Memoirs of the Royal Astronomical Society",
    "memsai": "Memorie della Società Astronomica Italiana",
    "mnras": "Monthly Notices of the Royal Astronomical Society",
    "na": "New Astronomy",
    "nar": "New Astronomy Reviews",
    "nat": "Nature",
    "nphysa": "Nuclear Physics A",
    "pasa": "Publications of the Astronomical Society of Australia",
    "pasj": "Publications of the Astronomical Society of Japan",
    "pasp": "Publications of the Astronomical Society of the Pacific",
    "physrep": "Physics Reports",
    "physscr": "Physica Scripta",
    "planss": "Planetary and Space Science",
    "pra": "Physical Review A",
    "prb": "Physical Review B",
    "prc": "Physical Review C",
    "prd": "Physical Review D",
    "pre": "Physical Review E",
    "prl": "Physical Review Letters",
    "procspie": "Proceedings of SPIE",
    "psj": "The Planetary Science Journal",
    "qjras": "Quarterly Journal of the Royal Astronomical Society",
    "rmxaa": "Revista Mexicana de Astronomía y Astrofísica",
    "skytel": "Sky and Telescope",
    "solphys": "Solar Physics",
    "sovast": "Soviet Astronomy",
    "ssr": "Space Science Reviews",
    "zap": "Zeitschrift für Astrophysik",
}
_SYNONYMS = {"apjlett": "apjl", "apjsupp": "apjs", "applopt": "ao", "astap": "aap"}
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_SMALL_WORDS = frozenset(
    """the of and amp in on for to part series section ser sect de des du la le et der die und
    fur""".split()
)
_SUBTITLE = re.compile(r"[:(,]| [-–—] ")
_ACRONYM = re.compile(r"\b[A-Z][a-z]*&?[A-Z]\w*")
_TELLING_WORDS = 3  # a name of so many stays the same journal's with "USA" after it


def written_venue(fields: Mapping[str, str]) -> str:
    """Return the TeX in which an entry names its journal or its book; empty if it does not."""
    return next(filter(None, map(fields.get, VENUE_FIELDS)), "")


def spelled_out(venue: str) -> str:
    """Return a venue's TeX with each journal's macro replaced by its name."""
    return _COMMAND.sub(lambda m: _JOURNALS.get(_SYNONYMS.get(m[1], m[1]), m[0]), venue)


def venue_text(venue: str) -> str:
    """Return a venue's TeX as plain text, or as it is written if it holds a macro of one's own."""
    venue = spelled_out(venue)
    return venue if unknown_command(venue) else plain(venue)


def may_be_one_journal(cited: str, name: str) -> bool:
    """Whether `cited` may be the journal's `name`, abbreviated or with or without a subtitle."""
    ours, theirs = (_telling_words(text) for text in (cited, name))
    acronyms = {word for found in _ACRONYM.findall(cited) for word in words(found)}
    if "\\" in cited or not acronyms <= set(theirs) or "".join(ours) == "".join(theirs):
        return True
    short_ours, short_theirs = (_telling_words(_SUBTITLE.split(text)[0]) for text in (cited, name))
    pairs = ((ours, theirs), (short_ours, theirs), (ours, short_theirs))
    return any(_abbreviates(*pair) for pair in pairs)


def _telling_words(name: str) -> list[str]:
    return [word for word in words(name) if word not in _SMALL_WORDS]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """Word by word. The last ones may be left out of a long name, as may a series' letter."""
    if not all(map(_shortens, short, full)):
        return False
    rest = short[len(full) :] + full[len(short) :]
    return min(len(short), len(full)) >= _TELLING_WORDS or all(len(word) == 1 for word in rest)


def _shortens(one: str, other: str) -> bool:
    """Whether either is the other with letters left out, as "natl" is of "national"."""
    short, full = sorted((one, other), key=len)
    letters = iter(full)
    return short[0] == full[0] and all(letter in letters for letter in short)
