"""Finds what the sentences of a paper say: acronyms, definitions, claims and citations."""
