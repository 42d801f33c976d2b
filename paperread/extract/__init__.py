"""Reads a paper's PDF and LaTeX source into one Outline."""

# Part of the key of cached outlines: raise it whenever the same paper would be read differently.
VERSION = 4
