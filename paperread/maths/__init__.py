"""Reads LaTeX maths. This is all of it that other packages use.

Each name is loaded when it is first asked for, since some need NumPy and a title does not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    pass
