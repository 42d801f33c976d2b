"""Atomic writes, locks, and bytes as text."""
