"""Reads a paper's PDF and LaTeX source into its Outline and its Content."""

# Part of the key of cached outlines: raise it whenever the same paper would be read differently.
VERSION = 17
