"""Reads LaTeX maths."""
