"""Knows what a table's heading calls its numbers: a metric, a change in one, or a mere setting."""

import re

# Each in its usual spelling, with the others.
_SPELLINGS = {
    "AUC": r"(?:roc[- ])?auc(?:[- ]roc)?|auroc|aucs",
    "Logloss": r"log[- ]?loss",
    "Accuracy": r"acc(?:uracy|uracies)?\.?",
    "Error": r"(?<!standard )err(?:ors?)?\.?(?: rates?)?(?! (?:bars?|analysis|types?|cases?))",
    "Perplexity": r"ppl\.?|perplexit(?:y|ies)",
    "F1": r"f-?[1₁](?:[- ]scores?)?",
    "EM": r"(?-i:EM)|exact[- ]match",
    "BLEU": r"bleu(?: scores?)?",
    "mAP": r"(?-i:mAP|MAP)|mean (?-i:AP)|mean average precision",
    "AP": r"(?-i:AP)|average precision",
    "Precision": r"(?<!mixed )(?<!half )(?<!full )(?<!low )(?<!bit )precision|prec",
    "Recall": r"recall|(?-i:Rec)",
    "Success rate": r"success rates?",
    "Spearman correlation": r"spearman(?:’s)?(?: correlations?)?",
    "Pearson correlation": r"pearson(?:’s)?(?: correlations?)?",
    "Matthews correlation": r"matthew’?s’? correlations?|mcc",
}
# These are told apart by what follows them, as NDCG@10 is from NDCG@5.
_SCRIPTS = r"(?:[₀-₉ₐ-ₜᵃ-ᵿʰ-ʸˡˢ]+|[_^]\(?\w+\)?|\d\d)++"
_AS_PRINTED = (
    r"(?:m?ap|ndcg|mrr|hr|hits?|rec(?:all)?|prec(?:ision)?|acc|pass|cons|maj|[pr])"
    r" ?@ ?(?:\[[^]]*\]|[\w.:]*\w)"
    rf"|(?-i:m?A[PR]){_SCRIPTS}|rouge[-_]?[12l]|bleu-?[1-4]|rank-?\d+|m[ai]cro[- ]f-?[1₁]"
    r"|mrr|ndcg|rmse|n?mse|mae|mape|wer|cer|psnr|ssim|lpips|fid|m?iou|dice|meteor|cider|spice|nll"
    r"|gauc|aupr?c?|bertscore|chrf|ece|nmi|ari|bpc|bpd|(?-i:TER|NIST|MOS|PQ)"
)
METRIC = re.compile(rf"(?i)(?<![\w-])(?:{_AS_PRINTED}|{'|'.join(_SPELLINGS.values())})(?![\w@-])")
RANK = re.compile(r"(?i)\btop[- ]?(\d+)\b")  # as in "top-5 error"
_BETTER_LOWER = re.compile(
    r"(?i)(?<![a-z])(?:(?<!standard )err(?:ors?)?(?! bars?)|(?:log|auc)?loss(?:es)?|ppl"
    r"|perplexit(?:y|ies)|[nr]?mse|mape|[wc]er"
    r"|lpips|[sr]?fid|nll|ece|bp[bcd]|regret|miss?classification|divergence|cross[- ]entropy"
    r"|(?-i:MAE|TER))(?![a-z])"
)
_SAYS_WHICH_IS_BETTER = re.compile(
    r"(?i)\b(?:(?P<lower>lower|smaller|less)|higher|larger|greater|more)(?: \w+)?"
    r",? (?:is|are|the|means?|indicates?) better\b|(?P<down>↓)|↑"
)
_COST = re.compile(r"(?i)\b(?:(?:run ?|wall.clock )?time|latency|cost|memory)\b(?! ?steps?)")
_GAIN = re.compile(r"(?i)\b(?:rewards?|returns?|win(?:ning)? rate|speed-?up|throughput|elo)\b")
_NO_PLAIN_MEASURE = re.compile(r"(?i)^[-−]|^1 ?[-−]|\b(?:neg|std|varian|ratio|cumulative norm|gap)")
_ALSO_A_METHOD = re.compile(r"EM|MAP|MAE|MSE|Dice|NLL")
CHANGE = re.compile(
    r"Δ|∆|\b(?!DROP\b|DIFF[- ]\w)"
    r"(?i:diff(?:erences?)?|drops?|increases?|decreases?|\w*impr?|improv(?:ements?)?"
    r"|lift|gains?|gaps?|reductions?|changes?|delta|degradation|(?<!standard )deviations?)\b"
)
_ROW_OF_CHANGES = re.compile(rf"\W*(?i:(?:rel|abs|av|max|min)\w*\W+)?(?:{CHANGE.pattern})")
_SETTINGS = (
    r"\w*param\w*|\w*flops?|macs?|size|depth|width|layers?|heads?|epochs?|steps?|iters?|iterations?"
    r"|time|runtime|latency|speed|speed-?up|throughput|fps|memory|mem|cost|resolution|res|dims?"
    r"|dimensions?|dimensionality|batch|bsz|(?-i:lr)|learning rate|decay|dropout|year|tokens|days"
    r"|sparsity|ratio|length|number|no\.|num|hours|gpus?|bits|scales?|samples|factors|count"
)
# "(h) Caser" is the eighth of a list, and no time in hours.
_UNIT = r"(?!^\(\w\) )[(\[](?:m?s|sec|h|min|[GM]B|m?s ?/ ?\w+|\w+ ?/ ?s(?:ec)?)[)\]]"
_COLUMN_OF_SETTINGS = re.compile(rf"(?i)#|\|.\||{_UNIT}|\b(?:{_SETTINGS})(?!\w)")
_ROW_OF_SETTINGS = re.compile(
    rf"(?i)^#(?!\d)|{_UNIT}"
    rf"|^(?!.*\b(?:with|w/)|no |remov|[+−-]|\(?\d).*\b(?:{_SETTINGS})\.?(?: ?\(.*\))?$"
)


def usual_spelling(metric: str) -> str:
    usual = (name for name, pattern in _SPELLINGS.items() if re.fullmatch(pattern, metric, re.I))
    return next(usual, metric)


def may_be_a_method(metric: str) -> bool:
    """MAE is an error and also a model, and MSE an error and also a loss to train with."""
    return bool(_ALSO_A_METHOD.fullmatch(metric))


def is_lower_better(*headings: str) -> bool | None:
    """By the first heading that tells, with words, an arrow or a metric. None if none does.

    A heading that points both ways, as the caption of a table of two metrics may, tells nothing.
    """
    for heading in headings:
        said = {bool(s["lower"] or s["down"]) for s in _SAYS_WHICH_IS_BETTER.finditer(heading)}
        named = {bool(_BETTER_LOWER.search(metric[0])) for metric in METRIC.finditer(heading)}
        named |= {True} if _BETTER_LOWER.search(heading) else set()
        if len(ways := said or named) == 1:
            return ways.pop()
    return None


def is_lower_better_on_axis(title: str, caption: str = "") -> bool | None:
    """The caption counts only where it says so outright. A cost or a reward is a measure too."""
    said = " ".join(own[0] for own in _SAYS_WHICH_IS_BETTER.finditer(f"{title}. {caption}"))
    if said or _NO_PLAIN_MEASURE.search(title) or CHANGE.search(title):
        return is_lower_better(said)
    ways = {is_lower_better(title), bool(_COST.search(title)) or None}
    ways |= {False} if _GAIN.search(title) else set()
    ways.discard(None)
    return ways.pop() if len(ways) == 1 else None


def heads_settings(head: str) -> bool:
    """Whether a column's numbers describe a method or what it costs, and not how well it does."""
    return bool(_COLUMN_OF_SETTINGS.search(head)) and "=" not in head and not METRIC.search(head)


def labels_settings(label: str) -> bool:
    """The same for a row. It asks more, since "with dropout" and "Two-layer GRU" are methods."""
    return bool(_ROW_OF_SETTINGS.search(label)) and not METRIC.search(label)


def labels_changes(label: str) -> bool:
    """As "% gain over the best" does, and "Ours without gain control" does not."""
    return bool(_ROW_OF_CHANGES.match(label))
