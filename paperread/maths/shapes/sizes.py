"""The lengths of axes, which are tied to each other before any of them is known."""

from dataclasses import dataclass


@dataclass(eq=False)
class Size:
    value: int | None = None
    least: int = 0  # what an index reaches, or what the reader would like it to be
    terms: tuple["Size", ...] = ()  # it is their sum
    factors: tuple["Size", ...] = ()  # it is their product
    _parent: "Size | None" = None
    _offset: int = 0

    def root(self) -> tuple["Size", int]:
        """The size that stands for all that are tied to this one, and how much larger this is."""
        size, offset = self, 0
        while size._parent:
            size, offset = size._parent, offset + size._offset
        return size, offset

    @property
    def known(self) -> int | None:
        root, offset = self.root()
        return None if root.value is None else root.value + offset

    def at_least(self, length: int) -> None:
        root, offset = self.root()
        root.least = max(root.least, length - offset)

    def tie(self, other: "Size", more: int = 0) -> bool:
        """Make this size `more` larger than another, and say whether that can be."""
        (ours, our_offset), (theirs, their_offset) = self.root(), other.root()
        gap = their_offset + more - our_offset
        if ours is theirs:
            return gap == 0
        if ours.value is not None and theirs.value is not None and ours.value != theirs.value + gap:
            return False
        if ours._is_made_of(theirs) or theirs._is_made_of(ours):
            return False
        if ours.value is not None or (theirs.value is None and (ours.terms or ours.factors)):
            ours, theirs, gap = theirs, ours, -gap
        ours._parent, ours._offset = theirs, gap
        theirs.least = max(theirs.least, ours.least - gap)
        return True

    def _is_made_of(self, other: "Size") -> bool:
        parts = (part.root()[0] for part in (*self.terms, *self.factors))
        return any(part is other or part._is_made_of(other) for part in parts)


Shape = tuple[Size, ...]
