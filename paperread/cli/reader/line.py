"""The line being typed."""

import re
from dataclasses import dataclass

from rich.cells import cell_len, chop_cells

from paperread.cli.reader.terminal import Key

_MOST_ROWS = 4


@dataclass
class Line:
    label: str
    help: str
    text: str = ""
    at: int = 0

    def take(self, key: Key) -> None:
        before, after = self.text[: self.at], self.text[self.at :]
        match key.name:
            case "text" | "paste":
                before += key.text
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "word":
                before = re.sub(r"\S*\s*$", "", before, count=1)
            case "clear":
                before = ""
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
        self.text, self.at = before + after, len(before)

    def rows(self, width: int) -> tuple[list[str], tuple[int, int]]:
        """Return the rows around the cursor, and the cursor's row and column among them."""
        rows = chop_cells(f"> {self.text} ", width)
        head = chop_cells(f"> {self.text[: self.at]} ", width)
        first = max(len(head) - _MOST_ROWS, 0)
        return rows[first : first + _MOST_ROWS], (len(head) - 1 - first, cell_len(head[-1]) - 1)
