"""Reads tables into cells, from the page or from the source."""
