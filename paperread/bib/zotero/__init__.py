"""Reads Zotero's data folder, and never writes to it."""
