"""The names of Greek letters, from the table of commands in model/tex."""

from paperread.model.tex.commands import GREEK_NAMES

__all__ = ["GREEK_NAMES"]
