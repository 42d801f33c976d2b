"""Workspaces, kits and checks for the third pass."""
