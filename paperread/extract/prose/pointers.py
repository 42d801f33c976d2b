"""Finds the proofs."""

import re

from paperread.extract.draft import Draft
from paperread.model.notation import plain_unicode
from paperread.model.outline import Proof, Role

_STATEMENT = re.compile(
    r"(Theorem|Lemma|Proposition|Corollary|Claim|Fact) ((?:[A-Z]\.?)?\d+(?:\.\d+)*)(?=[.:]| \(|$)"
)
_PROOF = re.compile(
    r"(?:Sketch of (?:the )?)?(?i:proof)(?: [Ss]ketch)?"
    r"( of .{3,60}?| \(.{3,60}?\))?(?:[.:](?!\d)|$)"
)


def find_proofs(draft: Draft, roles: list[Role]) -> list[Proof]:
    proofs, statement = [], ""
    for paragraph in draft.paragraphs:
        start = plain_unicode(paragraph.text[:120])
        if stated := _STATEMENT.match(start):
            statement = f" of {stated[1]} {stated[2]}"
        elif start[:1].isupper() and (begun := _PROOF.match(start)):
            of = begun[1] if begun[1] and begun[1].startswith(" of") else statement
            proofs.append(Proof("Proof" + of, paragraph.pages[0][1], paragraph.section))
            statement = ""
    inside = {proof.section for proof in proofs}
    for index, heading in enumerate(draft.headings):
        if roles[index] == "proof" and index not in inside and "proof" in heading.title.lower():
            proofs.append(Proof(heading.title, heading.page, index))
    return sorted(proofs, key=lambda proof: proof.page)
