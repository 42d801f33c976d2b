"""Puts what a figure or a table holds together with what the text says of it."""
