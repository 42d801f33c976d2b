"""The three passes, and the time set aside for each."""

import re
from typing import NamedTuple

_NUMBER = r"(\d+(?:[.,]\d\d?)?)"
_BUDGET = rf"(?:{_NUMBER} ?[-–] ?)?{_NUMBER} ?(?:(h|hrs?|hours?) ?(\d+)?)? ?(?:m|mins?|minutes?)?"
LONGEST = 100 * 60


class Budget(NamedTuple):
    """Minutes. Plans are made for `most`."""

    least: int
    most: int

    def __str__(self) -> str:
        hours = self.least >= 120 and not self.least % 60 and not self.most % 60
        least, most = (self.least // 60, self.most // 60) if hours else self
        return (f"{least}-{most}" if least != most else f"{most}") + (" h" if hours else " min")


DEFAULT_BUDGETS = {"survey": Budget(5, 10), "read": Budget(60, 60), "reproduce": Budget(180, 300)}
PASSES = tuple(DEFAULT_BUDGETS)
MARKS = ("done", "later", "dropped")  # what `mark` can say of a paper
STATES = ("unread", *PASSES, *MARKS)  # how far a paper is
BUDGET_HELP = "Give minutes or hours, from 1 min to 100 h, such as 45, 5-10, 2h or 1h30."


def parse_budget(text: str) -> Budget | None:
    if not (found := re.fullmatch(_BUDGET, " ".join(text.lower().split())[:40])):
        return None
    least, most = (
        round(float(number.replace(",", ".")) * (60 if found[3] else 1))
        for number in (found[1] or found[2], found[2])
    )
    most += int(found[4] or 0)
    least = least if found[1] else most
    return Budget(least, most) if 1 <= least <= most <= LONGEST else None


def duration(seconds: float) -> str:
    """Return "40 s", "12 min" or "1 h 05 min"."""
    if 0 < seconds < 60:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {minutes:02} min" if minutes else f"{hours} h"


def clock_face(seconds: float) -> str:
    """Return "2:05", or from 100 minutes on "1:40:05"."""
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 100:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
