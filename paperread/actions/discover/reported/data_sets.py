"""Knows the names of data sets, in a table's headings and in sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from paperread.model.metrics import METRIC
from paperread.model.outline import Table
from paperread.model.text import words

_SUITES = "GLUE SuperGLUE VTAB BIG-bench BEIR MTEB XTREME"  # whose parts have names of their own
_WELL_KNOWN = """ImageNet ILSVRC CIFAR MNIST Fashion-MNIST SVHN STL COCO Cityscapes ADE20K ADE20k
    KITTI CelebA LSUN Kinetics UCF101 HMDB51 ShapeNet ModelNet ScanNet nuScenes DomainNet Places365
    VOC LVIS Caltech Flickr30k Set5 Set14 BSD100 Urban100 SQuAD MNLI MultiNLI QQP QNLI SST CoLA
    STS-B MRPC RTE WNLI SNLI SWAG HellaSwag RACE BoolQ PIQA WinoGrande OpenBookQA ARC LAMBADA
    TriviaQA HotpotQA MMLU GSM8K SVAMP MATH AIME GPQA HumanEval MBPP CoNLL WMT IWSLT WikiText WSJ
    XSum IMDB LibriSpeech TIMIT Criteo Avazu MovieLens Yelp Gowalla Cora Citeseer Pubmed
    FB15k QM9 COPA MultiRC ReCoRD WiC WSC SciQ DROP TruthfulQA BBH FEVER DTD EuroSAT SUN397
    Food-101 Flowers-102 CUB iNaturalist Places205 NYUv2 ogbn FUNSD DocVQA VQA OntoNotes
    XNLI SICK PTB text8 Text8 enwik8 Enwik8 Market-1501"""
_TASKS = ("NER", "NLI", "NLP", "NLU", "QA", "CTR", "MT", "ASR", "OCR", "RL")
_FOR_TRAINING = re.compile(
    r"(?i)\b(?:(?:imagenet|in?)-?2[12]k|jft|yfcc|laion|bookcorpus|c4|cc\d+m|pile)\b"
)
_SAME_DATA_SET = re.compile(r"^(?:ms(?=coco)|pascal(?=voc))|(?<=^imagenet)1k$")
_VARIANT = r"(?:-[A-Za-z\d]+(?:%|/[a-z]+\b)?|-? ?v?\d[\d./+]*\w*(?<![.])%?)*"
_NAME = r"[a-z]?[A-Z][\w+-]*[∗*]?(?: [A-Z][\w+-]*[∗*]?){0,2}"
_AND = r",? and |, "
_NAMES = rf"{_NAME}(?:(?:{_AND}){_NAME})+"
# "Two NER datasets" and "a QA dataset" name none.
_CALLED_A_DATA_SET = re.compile(
    rf"(?<=[a-z,] )(?:({_NAMES}) (?:data ?sets?|corpora|benchmarks)"
    rf"|(?<!\ba )(?<!\ban )(?<!each )({_NAME}) (?:[Dd]ata ?set|corpus|[Bb]enchmark))\b"
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNTED = re.compile(rf"\b({'|'.join(_COUNTS)}) (?:[\w-]+ )?(?:data ?sets|benchmarks)\b")
_LISTED = re.compile(rf"\bon (?:the )?({_NAMES})")
_TRAINED_ON = re.compile(
    r"(?i)(?:train\w*(?: \w+ly)? (?:on|with|over|using)|from|initiali[sz]\w* (?:on|with)|to the"
    rf"|[+→])(?: the)? ?(?-i:{_NAME}(?:{_AND}| or |/))*$"
)
TRAINING = re.compile(r"(?i)\b(?:pre-?)?train(?:ed|ing)?\b|\b(?:un|self-)?supervised\b")
_ALTERED = re.compile(
    r"(?i)\b(?:modified|adapted|reduced|noisy|corrupted|permuted|sequential|rotated|downsampled"
    r"|(?:subset|variant|version) of(?: the)?) $"
)
_OF_A_MODEL = re.compile(r" (?:is|are|models?|outperforms?|achieves?|weights)\b")
_LIST_GOES_ON = re.compile(r"(?: \([^()]*\))?(?:,? and |, | or |/| & )(?:the )?[A-Z]")
HEADS_DATA_SETS = re.compile(r"(?i)(?:test |eval\w* )?(?:data ?set|benchmark|corpus|test data)s?\b")
# Two papers that use one of these names do not mean the same data.
_PRIVATE = re.compile(r"(?i)company|industr|public|private|internal|production|synthetic|\bours?\b")


def data_set_key(name: str) -> str:
    """What every spelling of a name has in common."""
    return _SAME_DATA_SET.sub("", "".join(words(name))).replace("multinli", "mnli")


def are_kin(name: str, other: str) -> bool:
    """Whether they are versions of one data set, as VOC 2007 and VOC-12 are."""
    stems = sorted((re.sub(r"\d.*", "", data_set_key(own)) for own in (name, other)), key=len)
    return stems[1].startswith(stems[0])


def is_private(name: str) -> bool:
    return bool(_PRIVATE.search(name))


def is_suite(name: str) -> bool:
    return any(are_kin(name, suite) for suite in _SUITES.split())


def is_for_training(text: str) -> bool:
    """Whether it names a corpus on which models are trained and hardly ever scored."""
    return bool(_FOR_TRAINING.search(text))


class DataSets:
    """The well-known ones, and those that one paper calls data sets."""

    def __init__(self, sentences: Iterable[str], tables: Sequence[Table] = ()) -> None:
        listed = (found for text in sentences for found in _CALLED_A_DATA_SET.findall(text))
        own = [name for names in listed for name in re.split(_AND, "".join(names))]
        own = [name for name in own if name not in _TASKS]
        longer = {name for name in own for other in own if name.startswith(f"{other} ")}
        self.in_the_text = list({data_set_key(n): n for n in own if n not in longer}.values())
        own += [name for table in tables for name in _described_in(table)]
        own += [*_WELL_KNOWN.split(), *_SUITES.split()]
        self._pattern = _pattern_of(own)
        lists = [re.split(_AND, found) for t in tables for found in _LISTED.findall(t.caption)]
        lists += [names for table in tables for names in _counted_in(table)]
        in_company = [name for names in lists if any(map(self.opening, names)) for name in names]
        self._pattern = _pattern_of(own + in_company)

    def opening(self, text: str) -> str | None:
        """The name with which a text begins."""
        found = self._pattern.match(text)
        return found[0] if found else None

    def mentioned_in(self, sentence: str) -> list[str]:
        return self._pattern.findall(sentence)

    def measured_in(self, sentence: str) -> list[str]:
        """Those that it does not name as training data. "" stands for a further, unknown one."""
        names = []
        for found in self._pattern.finditer(sentence):
            before, after = sentence[: found.start()], sentence[found.end() :]
            is_other = (
                _TRAINED_ON.search(before)
                or TRAINING.match(after.lstrip(" -"))
                or TRAINING.search(found[0])
                or is_for_training(found[0])
                or _OF_A_MODEL.match(after)
            )
            if not is_other:
                is_listed = re.search(rf"[A-Z]\w*(?:{_AND})$", before) or _LIST_GOES_ON.match(after)
                name = altered[0] + found[0] if (altered := _ALTERED.search(before)) else found[0]
                names += [name, ""] if is_listed else [name]
        return list(dict.fromkeys(names))


def _pattern_of(names: list[str]) -> re.Pattern[str]:
    longest_first = sorted({name.rstrip("∗*") for name in names}, key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first))
    return re.compile(rf"(?<![\w-])(?:MS[ -]|PASCAL )?(?:{choices}){_VARIANT}(?!\w)")


def _described_in(table: Table) -> Iterator[str]:
    """The names down the first column of a table of the data sets' own numbers."""
    rows = table.rows or [[""]]
    if HEADS_DATA_SETS.match(rows[0][0]) and re.search(r"(?i)statistic|data ?sets", table.caption):
        names = (re.match(_NAME, row[0]) for row in rows[table.header_rows :])
        is_sized = any(re.search(r"(?i)#|size|users|samples|classes", head) for head in rows[0])
        yield from (name[0] for name in names if name and is_sized)


def _counted_in(table: Table) -> Iterator[list[str]]:
    """A row of four names over the columns, where the caption speaks of "four data sets"."""
    counted = _COUNTED.search(table.caption)
    for row in (table.rows or [])[: table.header_rows]:
        names = list({name for name in row[1:] if name and name != row[0]})
        are_names = all(re.match(_NAME, name) and not METRIC.search(name) for name in names)
        if counted and are_names and len(names) == _COUNTS[counted[1]]:
            yield names
