"""Atomic writes, locks, files that others write too, and bytes as text."""
