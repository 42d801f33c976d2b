"""Finds the files under templates/."""

from pathlib import Path


def shipped_templates() -> Path:
    """Return the shipped templates: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "templates"
    return inside if inside.is_dir() else package.parent / "templates"
