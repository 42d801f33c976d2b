"""Mends what earlier releases stored wrongly, as a record is read. No file is rewritten for it."""

import re
from dataclasses import replace

from paperread.model.journals import venue_text, written_venue
from paperread.model.paper import Paper, Publication
from paperread.model.venues import is_venue, year_in_name

_IEEE = "10.1109/"
_FORMULA_TAG = re.compile(r"</?formula\b[^<>]*>")


def repaired(paper: Paper) -> Paper:
    if "<formula" in paper.title:
        paper = replace(paper, title=" ".join(_FORMULA_TAG.sub("", paper.title).split()))
    place = paper.publication
    if not place or place.year_source or "publication" in paper.corrected:
        return paper
    if is_venue(own := written_venue(paper.entry_fields)):
        if "\\" in own:  # a macro for a journal was stored as its name
            return replace(paper, publication=replace(place, venue=venue_text(own)))
        return paper
    if place.publisher:  # which only a registry names
        return _without_year_of_deposit(paper, place)
    return _without_year_of_preprint(paper, place)


def _without_year_of_preprint(paper: Paper, place: Publication) -> Paper:
    """Semantic Scholar's venue was stored with the preprint's year, unless DBLP had a later one."""
    is_later = place.year and paper.year and place.year > paper.year
    if is_later or not paper.arxiv_id:
        return paper
    return replace(paper, publication=replace(place, year=None))


def _without_year_of_deposit(paper: Paper, place: Publication) -> Paper:
    """IEEE's older proceedings have no date at Crossref, and were stored with that of the DOI."""
    is_of_ieee = place.kind == "inproceedings" and (place.doi or "").startswith(_IEEE)
    year = year_in_name(place.venue)
    if not (is_of_ieee and year and place.year and year < place.year):
        return paper
    follows = paper.year == place.year and not paper.arxiv_id and "year" not in paper.corrected
    return replace(
        paper, year=year if follows else paper.year, publication=replace(place, year=year)
    )
