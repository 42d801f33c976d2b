"""Reads formulas from the glyphs and rules of a page. `reading.py` lists the stages."""
