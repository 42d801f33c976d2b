"""Knows the names of data sets and of metrics, in a table's heads and in sentences."""

import re
from collections.abc import Iterable

from paperread.model.text import one_line, words

_METRICS = {
    "AUC": r"(?:roc[- ])?auc|auroc",
    "Logloss": r"log[- ]?loss",
    "Top-1 error": r"top-?1 err(?:or)?\.?(?: rates?)?",
    "Top-5 error": r"top-?5 err(?:or)?\.?(?: rates?)?",
    "Top-1 accuracy": r"top-?1 acc(?:uracy)?\.?",
    "Top-5 accuracy": r"top-?5 acc(?:uracy)?\.?",
    "Accuracy": r"acc(?:uracy|uracies)?\.?",
    "Error": r"err(?:or)?\.?(?: rates?)?",
    "Perplexity": r"ppl|perplexity",
    "F1": r"f-?[1₁](?:[- ]scores?)?",
    "EM": r"em|exact match",
    "BLEU": r"bleu(?: scores?)?",
    "Precision": r"precision",
    "Recall": r"recall",
}
# These are told apart by what follows them, as NDCG@10 is from NDCG@5.
_AS_PRINTED = (
    r"(?:m?ap|ndcg|mrr|hr|hits|recall|precision|pass)@\S+|rouge-?[12l]|bleu-?[1-4]|(?-i:m?AP[₀-₉]*)"
    r"|mrr|ndcg|rmse|n?mse|mae|mape|wer|cer|psnr|ssim|lpips|fid|m?iou|dice|meteor|cider|nll|gauc"
)
_ANY_METRIC = re.compile(rf"(?i)(?<![\w-])(?:{_AS_PRINTED}|{'|'.join(_METRICS.values())})(?![\w-])")
_SPLIT = re.compile(r"(?i)\b(?:dev|test(?:-dev)?|val(?:id(?:ation)?)?|train|offline)\b\.?(?: set)?")
_DECORATION = re.compile(r"\[[\d, ]+\]|[()↑↓%∗*†‡]")
_WELL_KNOWN = """ImageNet CIFAR MNIST Fashion-MNIST SVHN COCO Cityscapes ADE20K KITTI CelebA LSUN
    Kinetics UCF101 HMDB51 ShapeNet ModelNet ScanNet nuScenes VTAB DomainNet Places365 VOC SQuAD
    GLUE SuperGLUE MNLI QQP QNLI SST CoLA STS-B MRPC RTE SNLI SWAG HellaSwag RACE BoolQ PIQA
    WinoGrande LAMBADA TriviaQA HotpotQA MMLU GSM8K SVAMP HumanEval MBPP CoNLL WMT IWSLT WikiText
    WSJ XSum IMDB LibriSpeech TIMIT Criteo Avazu MovieLens Yelp Gowalla Cora
    Citeseer Pubmed FB15k QM9"""
_SAME_DATA_SET = re.compile(r"^(?:ms(?=coco)|pascal(?=voc))")
_VARIANT = r"(?:-[A-Za-z\d]+|-? ?v?\d[\d./+]*\w*(?<![.]))*"
_NAME = r"[A-Z][\w+-]*[∗*]?(?: [A-Z][\w+-]*[∗*]?){0,2}"
_CALLED_A_DATA_SET = re.compile(
    rf"(?<=[a-z,] )({_NAME}(?:(?:,? and |, ){_NAME})*) (?:data ?sets?|corpus)\b"
)
_NOT_MEASURED_ON = re.compile(r"(?i)(?:train\w* (?:on|with)|tuned on|from)(?: the)? $")
# Two papers that use one of these names do not mean the same data.
_PRIVATE = re.compile(r"(?i)company|industr|private|internal|production|synthetic|\bours?\b")


def metric_named_by(label: str) -> str | None:
    """If a head says no more than this and its split. "EM Drop" is not EM."""
    rest = one_line(_SPLIT.sub(" ", _DECORATION.sub(" ", label) if "@" not in label else label))
    return _usual_spelling(rest) if _ANY_METRIC.fullmatch(rest) else None


def metrics_in(sentence: str) -> list[str]:
    return list(dict.fromkeys(map(_usual_spelling, _ANY_METRIC.findall(sentence))))


def splits_in(text: str) -> list[str]:
    return _SPLIT.findall(text)


def is_split(label: str) -> bool:
    return bool(_SPLIT.fullmatch(label))


def data_set_key(name: str) -> str:
    """What every spelling of a name has in common."""
    return _SAME_DATA_SET.sub("", "".join(words(name)))


def is_private(name: str) -> bool:
    return bool(_PRIVATE.search(name))


class DataSets:
    """The well-known ones, and those that one paper's text calls data sets."""

    def __init__(self, sentences: Iterable[str]) -> None:
        listed = (found for text in sentences for found in _CALLED_A_DATA_SET.findall(text))
        own = [name for names in listed for name in re.split(r",? and |, ", names)]
        longer = {name for name in own for other in own if name.startswith(f"{other} ")}
        self.in_the_text = list({data_set_key(n): n for n in own if n not in longer}.values())
        names = {name.rstrip("∗*") for name in (*own, *_WELL_KNOWN.split())}
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w/-])(?:MS[ -]|PASCAL )?(?:{choices}){_VARIANT}(?!\w)")

    def named_by(self, label: str) -> str | None:
        """If a head says no more than this and its split."""
        rest = one_line(_SPLIT.sub(" ", _DECORATION.sub(" ", label)))
        return rest if self._pattern.fullmatch(rest) else None

    def measured_in(self, sentence: str) -> list[str]:
        found = self._pattern.finditer(sentence)
        names = (name[0] for name in found if not _NOT_MEASURED_ON.search(sentence[: name.start()]))
        return list(dict.fromkeys(names))


def _usual_spelling(metric: str) -> str:
    usual = (name for name, pattern in _METRICS.items() if re.fullmatch(pattern, metric, re.I))
    return next(usual, metric)
