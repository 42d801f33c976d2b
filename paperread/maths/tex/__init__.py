"""Maths as TeX sees it: the scanner that makes atoms, and their writer to LaTeX."""
