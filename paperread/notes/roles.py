"""Says what a line of the notes is for, by the mark that it carries: <!-- line: spoken -->."""

import re
from typing import get_args

from paperread.model.steps import LineRole

ROLE_MARK = re.compile(r" ?<!--\s*line:\s*([\w-]+)\s*-->")

_ROLES: dict[str, LineRole] = {role: role for role in get_args(LineRole)}
# Notes from before lines had marks. These words are in people's files, whatever a template says.
_UNMARKED = re.compile(
    r"\s*(?:(?P<abstract>The abstract(?:, \[?p\. 1\b.*)?:(?: <!--|\s*$))"
    r"|(?P<spoken>Read aloud: )"
    r"|(?P<symbols>\| symbol \| the paper says \||Explained above: |No definition was found for )"
    r"|(?P<teaching>\*\*.+\*\* \(paperread's note)"
    r"|(?P<marking>Marked at: |No explanation was found in the paper, the library))"
)


def role_of(line: str) -> LineRole | None:
    if "<!--" in line and (marked := ROLE_MARK.search(line)):
        return _ROLES.get(marked[1])
    unmarked = _UNMARKED.match(line)
    return _ROLES.get(unmarked.lastgroup or "") if unmarked else None


def role_mark(role: LineRole) -> str:
    return f"<!-- line: {role} -->"
