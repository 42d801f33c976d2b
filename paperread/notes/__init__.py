"""Render a paper's notes, and read and edit a notes file in place."""
