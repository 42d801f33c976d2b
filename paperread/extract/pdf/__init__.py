"""Recovers the structure of a PDF from the fonts and positions of what it draws."""
