"""Tells the part of speech of a word without a tagger.

English has few function words and papers use few verbs, so most other words are nouns.
"""

import re


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = listed("the a an")
SINGULAR_DETERMINERS = listed("a an each every another this one")
DEFINITE = listed("the our its their his her")
NUMERALS = listed("two three four five")
DETERMINERS = SINGULAR_DETERMINERS | DEFINITE | NUMERALS | listed("any some these those all both")
PREPOSITIONS = listed(
    "of according in on at to for from by with without over under between into onto through "
    "across along among about after before during within via per than as like upon towards toward "
    "against versus vs beyond below above around given using inside outside near until w.r.t."
)
AUXILIARIES = listed(
    "is are was were be been being has have had do does did can cannot may will would should must "
    "could might"
)
# After one of these comes a verb.
BEFORE_VERB = listed(
    "we they it he she i us which that who not also then thus further now to can cannot may will "
    "would should must could might"
)
_CONNECTIVES = listed(
    "and or but nor so if iff when whenever where while whereas whether because since although "
    "though unless having here there hence whence therefore however moreover furthermore never "
    "only just even still again always often either neither i.e. e.g. i.e e.g cf. etc no whose "
    "what how note instead otherwise more most less very too such them itself once let alone "
    "together already well"
)
_ADJECTIVES = listed(
    "first second third last next top same other fixed large small larger smaller largest smallest "
    "high low higher lower highest lowest different arbitrary equal following possible new old "
    "true good best better big long short full whole single many several few own certain current "
    "previous particular specific general optimal initial final original total real random linear "
    "similar independent finite infinite zero nonzero non-zero unknown correct appropriate "
    "sufficient close due least common standard usual simple empty unique convex smooth symmetric "
    "diagonal valid proportional identical orthogonal small free consistent invariant"
)
_VERB_STEMS = listed(
    "accept achieve adapt add adjust adopt affect aggregate allow appear apply approximate ask "
    "assign assume attain avoid become begin belong build calculate call capture carry choose "
    "collect combine come compare compute concatenate connect consider consist construct contain "
    "contribute converge convert correspond create decode decrease deduce define denote depend "
    "derive describe determine divide drop embed employ enable encode encourage enforce "
    "ensure enter establish evaluate exceed exist expect explain explore express extract feed "
    "fill find fix follow generate get give go govern grow happen hold identify ignore illustrate "
    "implement imply improve include increase indicate induce infer initialise initialize insert "
    "interpret introduce involve keep know lead learn leave let leverage lie lift lose maintain "
    "make maximise maximize meet minimise minimize modify modulate move multiply need normalise "
    "normalize observe obtain occur omit optimise optimize parameterize pay penalize perform "
    "perturb pick play predict prefer preserve prevent produce propose prove provide put quantify "
    "reach read recall receive reconstruct recover reduce refer reflect regard regularize relate "
    "remain remove render repeat replace represent require retain reveal rewrite run satisfy save "
    "say see select sell send serve show simulate solve specify spend stand stay substitute "
    "subtract suggest suppose take tell tend train treat tune turn understand use utilize vary "
    "verify visit want write yield"
)
_PARTICIPLES = listed(
    "built chosen drawn fed found given got held kept known made seen shown taken written"
)
# Verbs only where a verb is due.
NOUNS_OR_VERBS = listed(
    "average balance bound"
    " cause change control cost count decay design draw estimate filter fit flow "
    "force form group index input label limit map mask match measure model output pass plot "
    "process project range rank record result return sample scale score set share shift split "
    "step store sum support test track transform update weight"
)
# Those that are common in formulas, and that no ending shows to be nouns.
_NOUNS = listed(
    "action agent amount angle area arm array axis basis batch bias block body box budget capital "
    "case cell centre center channel charge class code coefficient column component constant "
    "context coordinate covariance curve data dataset degree demand depth derivative distribution "
    "domain edge embedding encoding energy entropy entry episode epoch error event example "
    "exponent family feature field firm frame frequency gain gap gate goal gradient graph grid "
    "head height hessian horizon image income interval item jacobian kernel key lagrangian "
    "hamiltonian law length level likelihood line list logit loss manifold mapping margin mass "
    "matrices matrix mean memory method metric mode module momentum network node noise norm "
    "object objective offset order pair patch path payoff penalty period phase pixel point policy "
    "polynomial posterior potential power price prior profit query radius rate ratio region "
    "residual reward risk round row rule scalar sentence series shape signal size source space "
    "speed spin state strategy strength string subset subspace system table target task tax "
    "temperature term threshold time token trajectory tree triplet tuple type unit value variable "
    "vertex vertices view vocabulary volume wage width window word"
)
_NOUN_ENDING = re.compile(r"..(?:[ts]ion|ity|ment|ness|[ae]nce|ure|[^vh]er|or|ism|um|tude)$")
_ADJECTIVE_ENDING = re.compile(r"..(?:[ai]ble|ous|ive|ical|less|wise|ful|ed|ing|est)$|-th$")
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | AUXILIARIES | BEFORE_VERB | _CONNECTIVES


def _forms(stem: str) -> tuple[str, ...]:
    if stem.endswith("y") and stem[-2] not in "aeo":
        return stem, f"{stem[:-1]}ies", f"{stem[:-1]}ied", f"{stem}ing"
    root = stem.removesuffix("e")
    return stem, f"{stem}s", f"{stem}es", f"{root}ed", f"{root}ing", f"{stem}{stem[-1]}ing"


VERBS = (_PARTICIPLES | {form for stem in _VERB_STEMS for form in _forms(stem)}) - _NOUNS


def is_plural(word: str) -> bool:
    is_irregular = word in ("data", "criteria", "momenta", "radii")
    return is_irregular or bool(re.search(r"[a-z][a-z](?<![sui])(?<!bia)s$", word))


def singular(word: str) -> str:
    if not is_plural(word):
        return word
    return re.sub(r"(?:(?<=ss)|(?<=bias)|(?<=[cs]h)|(?<=x))es$|s$", "", re.sub("ies$", "y", word))


def is_content(word: str) -> bool:
    """Whether a word can stand in a noun phrase after its determiner."""
    is_word = word == "$-" or bool(re.match(r"[^’]*[a-z]", word))
    is_adverb = word.endswith("ly") and word not in _NOUNS
    return is_word and not is_adverb and word not in _FUNCTION_WORDS


def is_surely_noun(word: str) -> bool:
    """Whether a word is known as a noun, or ends as one. A compound goes by its last part."""
    last = word.rpartition("-")[2]
    if not is_content(word) or last in VERBS or last in _ADJECTIVES:
        return False
    base = singular(last)
    is_listed = last in _NOUNS or base in _NOUNS or base in NOUNS_OR_VERBS
    return is_listed or bool(_NOUN_ENDING.search(base))


def may_be_noun(word: str) -> bool:
    is_other = word in VERBS or word in _ADJECTIVES or word == "$-"
    is_unknown = is_content(word) and not is_other and not _ADJECTIVE_ENDING.search(word)
    return is_unknown or is_surely_noun(word)


def is_finite_verb(word: str) -> bool:
    """Whether a word can only be the verb of a clause."""
    is_participle = word in _PARTICIPLES or word.endswith(("ed", "ing"))
    return word in AUXILIARIES or (word in VERBS and not is_participle)
