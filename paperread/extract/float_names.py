"""What figures, tables and algorithms are called, in English and the larger European languages."""

import re
from typing import Literal

FloatKind = Literal["figure", "table", "algorithm", "listing"]

_NAMES: dict[FloatKind, str] = {
    "figure": "fig(?:uur|ur[ae]?)?|abb(?:ildung)?|afbeelding",
    "table": "tab(?:leau|le|ell[ae]|ela|el|la)?|cuadro",
    "algorithm": "alg(?:orithm(?:us|e)?|oritm[eo])?",
    "listing": "listing",
}
FLOAT_NAMES = "|".join(_NAMES.values())


def kind_named(name: str) -> FloatKind:
    """The kind for a name that FLOAT_NAMES has matched."""
    return next(kind for kind, names in _NAMES.items() if re.match(names, name, re.IGNORECASE))
