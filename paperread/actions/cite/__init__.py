"""Citing papers, and keeping a .bib file in order."""
