"""Reads a LaTeX source without TeX: its macros, displays and structure."""
