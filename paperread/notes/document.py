"""Finds the steps, questions and answers in a notes file, whatever a person has done to it.

An anchor such as <!-- step: survey.abstract 120s --> names its line. Without one, a step's first
question is its "note", and any other checkbox, heading or question is named after its words. So a
template needs no anchors to work. Where it has them, the reader's own checkboxes and headings can
be told from the plan's, and stay in the answer that they stand in.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from paperread.disk.text import Decoded
from paperread.model.budgets import PASSES, Budget, parse_budget
from paperread.model.markdown import unescape
from paperread.model.typed_text import from_markdown
from paperread.notes.encoding import readable
from paperread.notes.markdown import slug
from paperread.notes.roles import role_of

Kind = Literal["step", "ask", "part"]

ANCHOR = re.compile(r"<!--\s*(step|ask|part):\s*([\w.-]+)(?:\s+(\d{1,7})s)?\s*-->")
RECEIPT = re.compile(r"<!-- part: saved\.(\w+)\.(\d{1,15}) -->")  # see receipts.py
CHECKBOX = re.compile(r"(\s*(?:[-*+]|\d+[.)])\s+\[)(.?)\](?!\()\s*")
_HEADING = re.compile(r"(#{1,6})\s+")
_PASS = re.compile(r"(?i)#{1,3}\s+(?:pass\s*([123])\b|(survey|read|reproduce)\s*(?:\(|$))")
_QUESTION = re.compile(r"\s*\*\*([^*].*?)\*\*")
_LISTS = ("glossary", "survey.read-first", "reproduce.code")
_LIST_ITEM = re.compile(r"(\s*)[-*+] (?!\[.?\] )(.+?)(?:\*\*: |, \[| \(|$)")
_TITLE = re.compile(r"(\s*)\*\*(.+)\*\*")
_MINUTES = re.compile(r"\((\d{1,4}) min\)")
_WORDED_AS_STEP = re.compile(rf"^\*\*[^*]+\*\*(?:$|,)|{_MINUTES.pattern}")
_WORDED_AS_SECTION = re.compile(rf"#page=|, p\. \d+$|\(skip\b|{_MINUTES.pattern}")
_SECTION_LEVELS = (3, 4)  # of the plan's headings for the paper's sections
_FRONT_MATTER = re.compile(
    r"\ufeff?---[ \t]*[\r\n]+[\w-]+:.*?[\r\n]---[ \t]*(?:\r\n|\r|\n|\Z)", re.DOTALL
)
_OPENS_LITERAL = re.compile(r"[\s>*+\d.)-]*(?:```|~~~|<!--)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass
class Block:
    """A marked line, and the lines after it up to the next marked one."""

    kind: Kind
    id: str
    label: str  # the line's visible Markdown, without its checkbox or #
    start: int
    end: int = 0
    indent: str = ""
    is_planned: bool = True  # it has an anchor, or a name that follows from one
    ticked: bool = False
    seconds: int | None = None
    level: int = 0  # of a heading


@dataclass
class Question:
    block: Block
    text: str
    answer: str  # as it was typed


@dataclass
class Step:
    block: Block
    pass_name: str
    heading: str = ""  # of the section that it stands in
    body: list[str] = field(default_factory=list)  # Markdown, without questions and answers
    questions: list[Question] = field(default_factory=list)
    end: int = 0

    @property
    def id(self) -> str:
        return self.block.id

    @property
    def done(self) -> bool:
        return self.block.ticked


class Document:
    def __init__(self, text: str) -> None:
        self.lines: list[str] = _LINE.findall(text)  # with their line ends
        front = _FRONT_MATTER.match(text)
        is_front = front and not ANCHOR.search(front[0])
        self.front_lines = len(_LINE.findall(front[0])) if front and is_front else 0
        self.literal_lines = _literal_lines(self.lines) | set(range(self.front_lines))
        self.blocks = _blocks(self.lines, self.literal_lines)

    @cached_property
    def newline(self) -> str:
        return Decoded("".join(self.lines)).newline

    def find(self, block_id: str) -> Block | None:
        return next((block for block in self.blocks if block.id == block_id), None)

    def past_indented(self, at: int) -> int:
        """Go on from a line past the indented parts that begin there: a step's questions."""
        for block in self.blocks:
            if block.start == at and block.indent:
                at = block.end
        return at

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)

    @cached_property
    def steps(self) -> list[Step]:
        """The steps of the three passes, each pass in the file's order."""
        steps: list[Step] = []
        step, heading = None, ""
        for block in self.blocks:
            name = block.id.partition(".")[0]
            if block.kind == "step":
                step = Step(block, name, heading, self._body(block), end=block.end)
                if name in PASSES:
                    steps.append(step)
            elif block.level or (block.kind == "part" and not block.indent):
                step = None
                heading = block.label if block.level > 2 else "" if block.level else heading
            elif step:
                step.end = block.end
                if block.kind == "ask":
                    step.questions.append(self.question(block))
                else:
                    step.body += [block.label, *self._body(block)]
        return sorted(steps, key=lambda step: PASSES.index(step.pass_name))

    def question(self, block: Block) -> Question:
        bold = _QUESTION.match(block.label)
        text, beside = (bold[1], block.label[bold.end() :]) if bold else (block.label, "")
        answer = self.typed_in(range(block.start + 1, block.end), block.indent, beside.strip())
        return Question(block, unescape(text), answer)

    def typed_in(self, numbers: Iterable[int], indent: str, first_line: str = "") -> str:
        """Give these lines as they were typed: at `indent`, or in an editor also at the margin."""
        lines, margin = [first_line], indent
        for number in numbers:
            line = line_content(self.lines[number]).rstrip("\r\n")
            opens_paragraph = not lines[-1].strip() and number - 1 not in self.literal_lines
            if line.strip() and not line.startswith(indent):
                margin = ""
            elif opens_paragraph and line.removeprefix(indent)[:1].strip():
                margin = indent
            lines.append(line.removeprefix(margin))
        return from_markdown("\n".join(lines))

    def budget(self, pass_name: str) -> Budget | None:
        """The budget that the pass's heading states."""
        heading = self.find(pass_name)
        stated = re.findall(r"\(([^()]*)\)", heading.label) if heading else []
        return parse_budget(stated[-1]) if stated else None

    def _body(self, block: Block) -> list[str]:
        return [
            line_content(line).rstrip("\r\n") for line in self.lines[block.start + 1 : block.end]
        ]


def line_content(line: str) -> str:
    """A line as it is to be read: in its true letters, and without a receipt."""
    return readable(RECEIPT.sub("", line) if "<!--" in line else line)


def _blocks(lines: list[str], literal: set[int]) -> list[Block]:
    blocks: list[Block] = []
    seen: dict[str, int] = {}
    owner: Block | None = None
    pass_name, has_asked, open_list = "", False, ""
    found = ANCHOR.findall("".join(lines))
    anchors = {name for _, name, _ in found}
    anchored_passes = {name.partition(".")[0] for kind, name, _ in found if kind == "step"}
    for number, raw in enumerate(lines):
        line = line_content(raw).rstrip()
        anchor = ANCHOR.search(line) if "<!--" in line else None
        if number in literal or not line:
            continue
        entry = _entry(line, number, open_list)
        note = None
        if owner and not anchor and not has_asked and f"{owner.id}.note" not in anchors:
            note = _note(line, number, owner)
        block = entry or note or _block(line, number, anchor, pass_name, owner)
        if not block or (pass_name in anchored_passes and _is_readers(block, blocks, lines)):
            open_list = ""
            continue
        if block.id in PASSES:
            pass_name = block.id
        elif 0 < block.level <= 2:
            pass_name = ""
        if not entry:
            open_list = block.id if block.id in _LISTS else ""
        # A figure of the appendix is no step, but has a question too.
        if block.kind == "step" or block.level or (not entry and line.startswith("- ")):
            owner, has_asked = None if block.level else block, False
        has_asked = has_asked or block.kind == "ask"
        seen[block.id] = seen.get(block.id, 0) + 1
        if seen[block.id] > 1:  # a part that was copied and pasted
            block.id += f"~{seen[block.id]}"
        blocks.append(block)
    for block, following in zip(blocks, [*(b.start for b in blocks[1:]), len(lines)], strict=False):
        block.end = following
    return blocks


def _is_readers(block: Block, earlier: list[Block], lines: list[str]) -> bool:
    """Whether a line without an anchor, among steps that have one, is a to-do or in an answer."""
    if block.is_planned or block.id in PASSES:
        return False
    if block.kind == "step":
        return not _WORDED_AS_STEP.search(block.label)
    if not block.level or not earlier or earlier[-1].kind != "ask":
        return False
    if _WORDED_AS_SECTION.search(block.label):
        return False
    # It is no answer if it leads into the plan, or begins a chapter after the pass.
    later = filter(
        None, (line_content(lines[n]).strip() for n in range(block.start + 1, len(lines)))
    )
    leads_on = block.level in _SECTION_LEVELS  # while only headings follow it
    for line in later:
        anchor = ANCHOR.search(line)
        if anchor and leads_on:
            return False
        leads_on = leads_on and bool(_HEADING.match(line))
        if anchor and anchor[1] != "part":
            return True
        if _PASS.match(line):
            is_first = not "".join(lines[earlier[-1].start + 1 : block.start]).strip()
            return is_first or block.level >= min(_SECTION_LEVELS)
    return block.level >= min(_SECTION_LEVELS)


def _note(line: str, number: int, owner: Block) -> Block | None:
    """A step's first question, which may have its answer beside it."""
    bold = _QUESTION.match(line)
    if not owner.is_planned or not bold or not bold[1].endswith("?"):
        return None
    return Block("ask", f"{owner.id}.note", line.strip(), number, indent=_indent(line))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _entry(line: str, number: int, open_list: str) -> Block | None:
    """An item of one of our lists, or a kit's note. Each is named after its first words."""
    found = _LIST_ITEM.match(line) if open_list else None
    if not found and (title := _TITLE.match(line)) and role_of(line) == "teaching":
        found = title
    if not found:
        return None
    kind = "read.teaching" if found.re is _TITLE else open_list
    name = f"{kind}.{slug(unescape(found[2]).strip('*').lower())}"
    return Block("part", name, ANCHOR.sub("", line).strip(), number, indent=found[1])


def _literal_lines(lines: list[str]) -> set[int]:
    """The numbers of the lines in fenced code and in comments, where a checkbox is no step."""
    if not any(_OPENS_LITERAL.match(line) and not RECEIPT.match(line) for line in lines):
        return set()
    from markdown_it import MarkdownIt

    parser = MarkdownIt().disable("inline")
    numbers: set[int] = set()
    start: int | None = 0
    while start is not None:
        offset, start = start, None
        for token in parser.parse("".join(lines[offset:])):
            is_comment = token.type == "html_block" and token.content.lstrip().startswith("<!--")
            if not token.map or not (token.type == "fence" or is_comment):
                continue
            first, end = (offset + number for number in token.map)
            if ANCHOR.search(lines[first]):
                continue
            if not _is_closed(lines[first:end], "-->" if is_comment else token.markup):
                # One that was left open must not hide the rest of the plan.
                start = next((n for n in range(first, end) if ANCHOR.search(lines[n])), None)
            numbers.update(range(first, start or end))
            if start:
                break
    return numbers


def _is_closed(block: list[str], closer: str) -> bool:
    last = ANCHOR.sub("", block[-1])
    return closer in last and (len(block) > 1 or closer == "-->")


def _block(
    line: str, number: int, anchor: re.Match[str] | None, pass_name: str, owner: Block | None
) -> Block | None:
    visible = (line[: anchor.start()].rstrip() + line[anchor.end() :]) if anchor else line
    indent = _indent(line)
    box, heading = CHECKBOX.match(visible), _HEADING.match(visible)
    label = visible[(marker.end() if (marker := box or heading) else 0) :].strip()
    block = Block("part", "", label, number, indent=indent, is_planned=bool(anchor))
    block.ticked = bool(box and box[2].strip())
    block.level = len(heading[1]) if heading else 0
    if anchor:
        block.kind = "step" if anchor[1] == "step" else "ask" if anchor[1] == "ask" else "part"
        block.id, block.seconds = anchor[2], int(anchor[3]) if anchor[3] else None
        return block
    if heading and (named := _PASS.match(visible)):
        block.id = PASSES[int(named[1]) - 1] if named[1] else named[2].lower()
        return block
    name = f"text-{zlib.crc32(label.encode('utf-8', 'replace')):08x}"
    if box and not indent and pass_name:
        block.kind, block.id = "step", f"{pass_name}.{name}"
        if minutes := _MINUTES.search(label):
            block.seconds = 60 * int(minutes[1])
    elif owner and _QUESTION.match(line) and (label.endswith("?**") or not owner.is_planned):
        block.kind, block.id = "ask", f"{owner.id}.{name}"
    elif heading:
        block.id = name
    return block if block.id else None
