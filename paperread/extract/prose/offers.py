"""Tells whether the words around a link offer it as the authors' own code.

Only known ways of saying so count, and any sign of another's work outweighs them.
"""

import re
from typing import Literal

# "own" says whose code it is. "bare" is such as "Code is available at", and "named" such as "The
# code of GearNet is available at": these are the authors' only if they are speaking of themselves.
Offer = Literal["own", "bare", "named"]
# A "summary" is a part in which a paper speaks of itself, such as its introduction.
Place = Literal["abstract", "summary", "body"]

_CODE = (
    r"(?:codes?|codebase|implementations?|software|package|library|toolkit|toolbox|scripts"
    r"|source files)\b"
)
_WORDS = r"(?:(?!(?:use|for|on|with|from|in|to) )[^\s.;]+ ){0,12}?"  # of a verb's object
_AVAILABLE = (
    r"\b(?:available|released|accessible|open.?sourced?|provided|published|hosted"
    r"|be (?:found|accessed|downloaded|obtained)|(?:is|are) (?:at|on|online)\b)"
)
_OUR_CODE = re.compile(rf"(?i)\b(?:our|my) (?:own )?(?:[\w-]+,? ){{0,3}}?{_CODE}")
_WE_RELEASE = re.compile(
    r"(?i)\bwe (?:(?:have|will|also|\w+ly) )*(?:(?:released?|open.?sourced?|publish(?:ed)?"
    rf"|provided?|shared?) {_WORDS}{_CODE}|ma[dk]e {_WORDS}available"
    r"|(?:released?|open.?sourced?) (?-i:[A-Z])\S* (?:\w+ly )?(?:at|on)\b)"
)
_WE_PRESENT = re.compile(rf"(?i)\bwe (?:\w+ )?(?:present|introduce|developed) {_WORDS}{_CODE}")
_IS_AVAILABLE = re.compile(
    rf"(?i)^ ?{_AVAILABLE}|(?<!that )(?<!which )\b(?:is|are|will|can|may|has|have) (?:\w+ ){{0,3}}?"
    rf"{_AVAILABLE}|\b(?:is|are) (?:at|on)\b|^,? (?:which|that) (?:is|are) (?:\w+ )?{_AVAILABLE}"
)
_NAMED_CODE = re.compile(rf"(?<=.)[A-Z]\S* (?:source )?{_CODE}|{_CODE} (?:of|for) (?:the )?[A-Z]")
_OF_THIS_WORK = re.compile(
    r"(?i)\b(?:codes?|scripts|source files|(?:implementations?|software)(?! used))\b.{0,60}?"
    r"(?:\b(?:to|for) (?:reproduc|replicat)|\bwe used to\b"
    r"|\b(?:this|our|the present|the proposed) "
    r"(?:paper|work|study|article|manuscript|experiment|result|method|model|algorithm)s?\b)"
)
_KINDS_OF_CODE = (
    r"(?:the|all|and|both|an?|of|source|full|complete|relevant|related|experiment(?:s|al)?|with|demo"
    r"|(?:pre-?)?training|inference|evaluation|fine-?tuning|pre-?trained|trained|public|for|models?|weights|checkpoints"
    r"|results|data ?(?:sets?)?|python|pytorch|tensorflow|matlab|r|link|repository)"
)
_BARE = re.compile(
    rf"(?i)\W*(?:\d ?)?(?:{_KINDS_OF_CODE},? )*{_CODE}(?:,? (?:{_KINDS_OF_CODE}\b|{_CODE}))*"
    r"(?: (?:used )?(?:for \w+ing|to) (?-i:[a-z ,-]+?))?"  # such as "for plotting the curves"
    r"(?: ?:| (?:is|are|will|can|has|have|available|released|at)\b)"
)
_LABEL = re.compile(r"(?:^|\s)Code ?: ?$")
_OTHERS = re.compile(
    r"(?i)\b(?:their|his|her|authors?|official|original|baselines?|competit\w+|third.party|existing"
    r"|based (?:up)?on|buil[dt]\w* (?:up)?on|on top of|adapt(?:ed|ing|s)?|adopt\w*|borrow\w*"
    r"|fork\w*|modif\w+|extends?|follow(?:s|ed|ing)?(?! (?:link|url|address|repo))"
    r"|rel(?:y|ies|ied) on|depends? on|needs?|requires?"
    r"|(?:provided|released|developed|written|published|implemented|shared|available) by|thanks?"
    r"|(?<!code )we (?:\w+ )?(?:used?|employ\w*|utili[sz]\w+|t[ao]o?ke?|r[au]n)(?! to\b)"
    r"|uses|using|compar\w+ (?:\w+ ){0,3}(?:with|to|against))\b"
)
# "available in CogKit: …" leads to a project that has taken the code in.
_IN_A_PROJECT = re.compile(
    r"\b(?:in|at|through|via|part of) (?:the )?(?!Git(?:[Hh]ub|[Ll]ab)|URL)[A-Z][\w-]*"
    r"(?: [A-Z][\w-]*)* ?[:(] ?$"
)
_CITATION = re.compile(r"\[\d[\d,– ]*\]|\bet al\b|\b(?:19|20)\d\d[a-z]?[)\]]")
_LEADS_TO_LINK = re.compile(
    r"(?i)(?:\b(?:at|in|on|from|via|under|here|online|available|link|url|repo(?:sitory)?|page"
    r"|website|git(?:hub|lab))|:)[\s:“\"(<\[]*$"
)
_ENDS_IN_A_NAME = re.compile(r"(?!Git(?:[Hh]ub|[Ll]ab))\b\w*[A-Z]\S*\s*$")
_DATA = re.compile(r"(?i)\b(?:data ?(?:sets?)?|corpus|corpora|benchmarks?|videos?|demos?)\b")
_NEW_CLAUSE = re.compile(
    rf"(?i);|, (?:and|while|whereas|but) (?=(?:the|our|all) )|{_AVAILABLE},? and "
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:we|our|this (?:paper|work|study))\b")


def offer_before_link(before: str) -> Offer | None:
    """What the words that lead up to a printed address say of it."""
    if _LABEL.search(before):
        return "bare"
    return _offer(before) if _LEADS_TO_LINK.search(before) else None


def offer_around_mark(before: str, after: str) -> Offer | None:
    """What a sentence says of the address in its footnote. A mark on a name is about that name."""
    return None if _ENDS_IN_A_NAME.search(before) else _offer(before + after)


def is_own(offer: Offer | None, context: str, place: Place, has_their_name: bool = False) -> bool:
    """Whether the code is the authors'. `context` is the sentence that the offer follows.

    `has_their_name` is whether the repository is named after something that the paper brings.
    """
    if offer == "own" or place == "abstract" or has_their_name:
        return offer is not None
    if offer != "bare" or _OTHERS.search(context) or _CITATION.search(context):
        return False
    return place == "summary" or bool(_FIRST_PERSON.search(context))


def _offer(text: str) -> Offer | None:
    last_clause = _NEW_CLAUSE.split(text)[-1]
    is_about_data = _DATA.search(last_clause) and not re.search(rf"(?i)\b{_CODE}", last_clause)
    if _OTHERS.search(text) or _IN_A_PROJECT.search(text) or is_about_data:
        return None
    is_available = re.search(rf"(?i){_AVAILABLE}", text)
    if _WE_RELEASE.search(text) or (is_available and _WE_PRESENT.search(text)):
        return "own"
    if ours := _OUR_CODE.search(text):
        rest = text[ours.end() :]
        is_label = re.fullmatch(r" ?(?:at|:|in .*repository)? ?", rest)
        return "own" if _IS_AVAILABLE.search(rest) or is_label else None
    if _CITATION.search(text):
        return None
    if is_available and _OF_THIS_WORK.search(text) and not _NAMED_CODE.search(text):
        return "own"
    if _BARE.match(text) and (is_available or re.search(r"(?i)(?::|\bat) ?$", text)):
        return "bare"
    is_subject = re.match(rf"(?i)(?:(?!we )\S+ ){{0,8}}{_CODE}", text)
    return "named" if is_available and is_subject else None
