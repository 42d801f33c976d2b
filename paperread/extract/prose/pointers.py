"""Finds the proofs, and the links to code."""

import re

from paperread.extract.draft import Draft
from paperread.extract.prose.sentences import Sentence
from paperread.model.notation import plain_unicode
from paperread.model.outline import CodeLink, Proof, Role

_STATEMENT = re.compile(
    r"(Theorem|Lemma|Proposition|Corollary|Claim|Fact) ((?:[A-Z]\.?)?\d+(?:\.\d+)*)(?=[.:]| \(|$)"
)
_PROOF = re.compile(
    r"(?:Sketch of (?:the )?)?(?i:proof)(?: [Ss]ketch)?"
    r"( of .{3,60}?| \(.{3,60}?\))?(?:[.:](?!\d)|$)"
)
_ADDRESS = re.compile(r"(?:https?://|www\.|\b(?=git(?:hub|lab)\.com/))[\w./~%#?=&+:@-]+")
_CODE_HOST = re.compile(
    r"(?i)https?://(?:www\.)?(?:(?:github\.com|gitlab\.[\w.]+|bitbucket\.org|codeberg\.org|huggingface\.co"
    r"|sourceforge\.net|anonymous\.4open\.science|codeocean\.com)/[\w.-]+)"
)
_ABOUT_CODE = re.compile(r"(?i)\b(code|implementation|software|package|repository|scripts)\b")
_OFFER = re.compile(r"(?i)\b(available|released?|download(ed)?|found at|open.source)")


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


def find_code(draft: Draft, sentences: list[Sentence]) -> list[CodeLink]:
    """Links to code outside the bibliography. Those that the text offers as code come first."""
    found: dict[str, tuple[bool, CodeLink]] = {}
    targets = [(url.rstrip("/"), page) for url, page in draft.links if _ADDRESS.fullmatch(url)]
    for sentence in sentences:
        for printed in _ADDRESS.findall(sentence.text):
            url = printed.rstrip("./,:")
            url = url if url.startswith("http") else "https://" + url
            # The target of the link is whole even where the printed address was broken.
            whole = [
                t for t, page in targets if page - sentence.page in (0, 1) and t.startswith(url)
            ]
            url = url if url in whole or not whole else whole[0]
            offered = bool(_ABOUT_CODE.search(sentence.text) and _OFFER.search(sentence.text))
            if (offered and "." in url) or _CODE_HOST.match(url):
                found.setdefault(url.lower(), (offered, CodeLink(url, sentence.page)))
    cited = " ".join(entry.text for entry in draft.entries).replace(" ", "")
    for url, page in targets:
        if _CODE_HOST.match(url) and url.partition("//")[2] not in cited:
            found.setdefault(url.lower(), (page == 1, CodeLink(url, page)))
    ranked = sorted(found.values(), key=lambda item: (not item[0], item[1].page))
    return [link for _, link in ranked][:12]
