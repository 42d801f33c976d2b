"""key: gives a paper another citation key."""

import re
from dataclasses import dataclass

from paperread.actions.results import Fields, HeldPaper
from paperread.errors import PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers

_KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9:._+/-]{0,99}")


@dataclass(frozen=True)
class RekeyedPaper(HeldPaper):
    old_key: str

    @property
    def old_key_resolves(self) -> bool:
        return self.old_key.lower() in map(str.lower, (self.paper.key, *self.paper.former_keys))

    def fields(self) -> Fields:
        return super().fields() | {"old_key": self.old_key}


def rename_key(library: Library, name: str, new: str) -> RekeyedPaper:
    """The old key goes on naming the paper, unless another paper has it too."""
    if not _KEY.fullmatch(new) or identifiers.parse(new):
        raise UsageError(
            f"{new!r} cannot be a key. Use ASCII letters, digits and any of : . _ + / -, and no id."
        )
    paper = lookup.by_name(library, name)
    with library.writing():
        paper = library.get(paper.id) or paper

        def others(key: str) -> list[str]:
            return [rival.id for rival in lookup.claimants(library, key) if rival.id != paper.id]

        removed = (old.paper for old in library.trashed() if old.paper.id != paper.id)
        if taken := others(new) or [old.id for old in removed if new.lower() in old.keys]:
            raise PaperreadError(
                f"{new} is or was the key of {taken[0]}. Choose another.", paper.id
            )
        former = (key for key in (*paper.former_keys, paper.key) if key != new and not others(key))
        renamed = library.update(
            paper,
            key=new,
            former_keys=tuple(dict.fromkeys(former)),
            corrected=tuple(dict.fromkeys([*paper.corrected, "key"])),
        )
    return RekeyedPaper(library.folder(renamed), paper.key)
