"""Studying one paper, split by what its reader does."""
