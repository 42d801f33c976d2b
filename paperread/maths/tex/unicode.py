"""The writers to Unicode, which live in model/tex since titles need them too."""

from paperread.model.tex import to_marked, to_unicode

__all__ = ["to_marked", "to_unicode"]
