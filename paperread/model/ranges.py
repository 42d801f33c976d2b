"""Holds a number that a user gives to its range."""

from paperread.errors import UsageError


def check_range(option: str, value: int | None, least: int, most: int | None = None) -> None:
    """None, for an option that was left out, is always right."""
    if value is not None and (value < least or (most is not None and value > most)):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise UsageError(f"{option} is out of range. Give {allowed}.")
