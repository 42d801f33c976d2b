"""The rules of a printed table."""

from paperread.extract.pdf.page import Box, Extent, Page, centre, overlap, union
from paperread.extract.pdf.tolerances import FLUSH_PT, MARGIN_PT
from paperread.extract.tables.phrases import Phrase

_ALL_ACROSS_RATIO = 0.9  # of the width of the table's text
_UNDERLINE_EM = 0.45  # below the baseline


class Rulings:
    def __init__(self, page: Page, region: Box, phrases: list[Phrase]) -> None:
        self.extent = union(phrases)
        near = region.padded(MARGIN_PT)
        pieces = [b for b in page.graphics if near.top < b.top < near.bottom and b.is_rule]
        pieces = [piece for piece in pieces if overlap(piece, near) > 0]
        self.bars = [b for b in page.graphics if b.is_upright_rule and overlap(b, near) > 0]
        joined: list[Box] = []
        for piece in sorted(pieces, key=lambda box: (round(box.top), box.x0)):
            last = joined[-1] if joined else None
            if last and abs(last.top - piece.top) < 1 and overlap(last, piece) > -FLUSH_PT:
                joined[-1] = union([last, piece])
            else:
                joined.append(piece)
        self.rules = [r for r in joined if self._is_across(r) or not _is_text(r, phrases)]
        self.across = [rule for rule in self.rules if self._is_across(rule)]

    def _is_across(self, rule: Box) -> bool:
        return overlap(rule, self.extent) > _ALL_ACROSS_RATIO * (self.extent.x1 - self.extent.x0)

    def parts(self, one: float, other: float, at: Extent) -> bool:
        """Whether a rule runs between two baselines, where `at` stands."""
        x, (upper, lower) = centre(at), sorted((one, other))
        return any(upper < rule.top < lower and rule.x0 < x < rule.x1 for rule in self.rules)

    def frame(self, phrase: Phrase, lower: float) -> Box | None:
        """What gathers some columns under a head: a short rule below it, or bars on its sides."""
        x = centre(phrase)
        for rule in self.rules:
            if phrase.y < rule.top < lower and rule.x0 < x < rule.x1 and rule not in self.across:
                return rule
        sides = [bar.x0 for bar in self.bars if bar.top < phrase.y < bar.bottom]
        left = max((side for side in sides if side < x), default=self.extent.x0)
        right = min((side for side in sides if side > x), default=self.extent.x1)
        centred = sides and abs((left + right) / 2 - x) < phrase.size
        return Box(left, phrase.top, right, phrase.bottom) if centred else None


def _is_text(rule: Box, phrases: list[Phrase]) -> bool:
    """An underline, an underscore, or the bar of a fraction."""
    return any(
        phrase.top < rule.top < phrase.y + _UNDERLINE_EM * phrase.size
        and phrase.x0 - FLUSH_PT < rule.x0
        and rule.x1 < phrase.x1 + FLUSH_PT
        for phrase in phrases
    )
