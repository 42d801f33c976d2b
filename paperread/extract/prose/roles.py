"""What each section is for, by its title."""

import re

from paperread.extract.draft import Heading
from paperread.extract.pdf.numbered_headings import REFERENCES
from paperread.model.notation import skeleton
from paperread.model.outline import Role

_CUES: dict[Role, str] = {
    "back": r"acknowledg|checklist|impact statement|broader impact|ethic(s|al) (statement|consid)"
    r"|^ethics|reproducibility|author contribution|^funding|competing interest|conflicts? of inter"
    r"|(data|code) availability|^declarations?|^disclos|^notes? added|societal impact",
    "proof": r"\bproofs?\b(?![ -]of[ -](concept|principle|work|stake)| (system|assistant|search))",
    "introduction": r"^(introdu(ction|cción|zione|ção)|motivation|einleitung|einführung"
    r"|inleiding)\b",
    "related": r"(related|previous|prior) (works?|research|literature|art)|literature review"
    r"|^background$",
    "conclusion": r"conclu(s[iã]|ding)|^fazit|^summary( and .*)?$|outlook"
    r"|^final remarks|future (work|dir)",
    "results": r"experiment|\bresults\b|^(empirical |performance )?evaluations?\b|ablation"
    r"|^benchmark|^simulations?$|^numerical (stud|example|simul)",
}


def roles_of(headings: list[Heading]) -> list[Role]:
    """A subsection takes its parent's role, unless it is a proof or back matter itself."""
    roles: list[Role] = []
    parent: Role = "body"
    for heading in headings:
        title = heading.title.lower()
        own: Role = next((role for role, cue in _CUES.items() if re.search(cue, title)), "body")
        if REFERENCES.fullmatch(skeleton(title)):
            own = "references"
        if heading.level == 1:
            role = parent = (
                "body" if heading.appendix and own in ("introduction", "conclusion") else own
            )
        elif own in ("proof", "back", "related") or (parent == "body" and own == "results"):
            role = own
        else:
            role = "body" if parent == "references" else parent
        roles.append(role)
    if "conclusion" not in roles:
        main = [i for i, h in enumerate(headings) if h.level == 1 and not h.appendix]
        for index in [i for i in main if "discussion" in headings[i].title.lower()][-1:]:
            roles[index] = "conclusion" if roles[index] == "body" else roles[index]
    return roles
