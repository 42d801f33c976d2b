"""Reads the keywords and the indentation of a box's lines into statements."""

import re
from dataclasses import replace

from paperread.maths.boxes.lines import FORMULA, HEADER, HEDGE, Line, LineError
from paperread.maths.boxes.phrases import (
    ONE,
    is_drawn,
    is_number,
    limits,
    listed,
    long_names,
    names_listed,
    relations_in,
    trimmed,
)
from paperread.maths.boxes.statements import (
    Assign,
    Break,
    Expression,
    If,
    Instruction,
    Receive,
    Repeat,
    Return,
)
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import Spelling, scan
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, shown, split_at
from paperread.model.tex import to_unicode

ASSIGNS = "←=≔≜"
_MATHS = rf"{FORMULA}(?:{FORMULA}|[^A-Za-z,;]|\bmod\b|\w+\([^()]*\))*"
_END = re.compile(r"(?i)end ?(for|while|if|loop|procedure|function|foreach)?")
_FOR = re.compile(r"(?i)\(? ?for ?(?:all|each|every)? (.+?)(?: ?in parallel)?")
_BLOCK = re.compile(r"(?i)(.+?)(?:(?: do\b| then\b| compute$|:(?!\S)|\), ):? ?(.*))?")
_CONVERGES = re.compile(r"(?i)converge|stop|terminat|^(true|not done|training)$")
_EACH_TURN = re.compile(r"(?i)[a-z ]*\b(iteration|epoch|step|round|episode)s?")
_DRAWS = re.compile(r"(?i)(\w+ly )?(receive|observe|sample|draw)\b")
_RECEIVES = re.compile(
    r"(?i)(\w+ly )?initiali[sz]e\b|(?=.*random)(\w+ly )?(choose|pick|select|generate) "
    r"|(compute|get|obtain) [a-z -]*gradients? "
)
_SAYS_HOW = re.compile(r"(?i)initiali.*\b(to|as|with|by|zeros?|ones?)\b(?! random)")
_SUMMARY = re.compile(r"(?i)averag|mean|best|random|sum|all")  # "return the best x" is not x
_CHANGE = re.compile(
    r"\\Delta ?(?:\\(?:mathbf|boldsymbol)\{\\?\w+\}|\\(?!left|cdot)[a-z]+|[A-Za-z])"
)
_HOW_RECEIVED = re.compile(rf"(?<={FORMULA})[a-z ]* (?:from|according to|of size) .*")
_LEADS = re.compile(r"(?i)(initiali[sz](e|ation)|begin):?")
_MISPLACED = "Its indentation does not show where it belongs."
_SETS_TIME = re.compile(r"[$,;]t(?:=|:=|\\gets|\\leftarrow|\\sim|\\in)|t\+1")
_JOINS = {" (down ?)?to ": ",…,", " from ": "=", " in ": "∈"}


class BoxReader:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = list(lines)
        self._spelling = Spelling(frozenset(long_names(lines[0].formulas if lines else [])))
        self._loops: list[Atom] = []
        self._depth = 0
        self._seen: set[str] = set()  # the names that were assigned or received
        self._sets: dict[str, tuple[Atom, Atoms]] = {}  # the i and the condition of {i | …}
        self._ends: dict[str, Atoms] = {}  # how far a letter runs
        self.declared: list[Atoms] = []  # what is said of the inputs
        self.outputs: list[Atom] = []
        self.assumptions: list[str] = []
        self.statements: list[Instruction] = []
        while self._lines:
            self.statements += self._next()
        own = [each.line for each in self.statements if not HEADER.match(each.line.text)]
        if stray := next((line for line in own if line.depth > own[0].depth), None):
            raise LineError(stray, _MISPLACED)

    def _next(self) -> list[Instruction]:
        line = self._lines.pop(0)
        try:
            return self._statement(line)
        except LineError:
            raise
        except CannotRunError as error:
            raise LineError(line, error) from None

    def _statement(self, line: Line) -> list[Instruction]:
        text = line.text
        header = HEADER.match(text)
        is_last = header and header["output"] and self._seen and not self._lines
        if header and (self._depth or (self._seen and re.match("(?i)proc|func", text))):
            raise LineError(line)
        if header and not is_last:
            return self._header(line, bool(header["output"]))
        if "[formula]" in text:
            raise LineError(line, "A formula in it could not be read with certainty.")
        if _LEADS.fullmatch(text) or (_END.fullmatch(text) and not self._lines):
            return []
        if returned := re.fullmatch(r"(?i)(?:return|output)\b:? ?(?:[a-z]{2,} )*(.+)", text):
            if HEDGE.search(text) or _SUMMARY.search(text):
                raise LineError(line)
            items = listed(self._atoms(line, returned[1].replace(" and ", ",")))
            return [Return(line, [Expression(split_at(item, ASSIGNS)[-1]) for item in items])]
        if text.lower() == "break" and self._loops:
            return [Break(line)]
        head, inline = block.groups() if (block := _BLOCK.fullmatch(text)) else (text, "")
        keyword, _, rest = head.partition(" ")
        if keyword.lower() == "if":
            return [self._if(line, rest, inline)]
        if keyword.lower() in ("while", "repeat", "loop"):
            return [self._while(line, rest, inline)]
        if found := _FOR.fullmatch(head):
            return [self._for(line, found[1], inline)]
        if found := re.fullmatch(rf"(.+?),? for (?:all |each )?({FORMULA})", text):
            return [self._for(line, found[2], found[1])]
        return self._clauses(line)

    def _body(
        self, opener: Line, inline: str | None, counter: Atom | None = None
    ) -> list[Instruction]:
        """What stands beside or under a line, up to its "end"."""
        self._loops += [counter] if counter else []
        self._depth += 1
        body = self._statement(replace(opener, text=inline)) if inline else []
        depth = self._lines[0].depth if self._lines else 0
        while not inline and self._lines and self._lines[0].depth > opener.depth:
            if self._lines[0].depth != depth:
                raise LineError(self._lines[0], _MISPLACED)
            body += self._next()
        if not body:
            raise LineError(opener, "Nothing was found under it.")
        self._depth -= 1
        if counter:
            self._loops.pop()
        self._take(opener, _END)
        return body

    def _take(self, opener: Line, pattern: re.Pattern[str] | str) -> tuple[Line, str] | None:
        """The next line with its first group, if it matches and is level with the opener."""
        is_level = self._lines and self._lines[0].depth == opener.depth
        found = is_level and re.fullmatch(pattern, self._lines[0].text)
        return (self._lines.pop(0), found[1]) if found else None

    def _if(self, line: Line, condition: str, inline: str | None) -> If:
        branch = If(
            line, [Expression(self._atoms(line, condition), True)], self._body(line, inline)
        )
        if other := self._take(line, r"(?i)else:? ?(.*)"):
            if re.match(r"(?i)if\b", other[1]):
                branch.otherwise = self._statement(replace(other[0], text=other[1]))
            else:
                branch.otherwise = self._body(*other)
        return branch

    def _while(self, line: Line, condition: str, inline: str | None) -> Repeat:
        loop = Repeat(line, [Expression(ONE)], name=self._turn(), is_open=True)
        written = "".join(f"${latex}" for latex in line.formulas).replace(" ", "")
        if "_{t-1}" in written and not _SETS_TIME.search(written) and not self._loops:
            loop.name = Atom("letter", "t")
            self.assumptions.append("t is taken to count the turns, from 1.")
        loop.body = self._body(line, inline, loop.name)
        until = None if condition else self._take(line, r"(?i)until:? (.+)")
        where, condition = until or (line, condition)
        if condition and not _CONVERGES.search(condition):
            test = If(where, [Expression(self._atoms(where, condition), True)])
            (test.body if until else test.otherwise).append(Break(where))
            loop.body.insert(len(loop.body) if until else 0, test)
            loop.is_open = False
        elif re.search(r"\b(and|or)\b", condition):
            raise LineError(where)
        return loop

    def _turn(self) -> Atom:
        return Atom("word", "inner" * len(self._loops) + "turn")

    def _for(self, line: Line, head: str, inline: str | None) -> Repeat:
        loop = Repeat(line, [Expression(ONE)], name=self._turn(), is_open=True)
        if _EACH_TURN.fullmatch(head):
            loop.body = self._body(line, inline, loop.name)
            return loop
        text = re.sub(rf"^(?:[A-Za-z-]{{2,}} )+(?={FORMULA})", "", head)
        for words, signs in _JOINS.items():
            text = re.sub(words, signs, text)
        left, *others = split_at(self._atoms(line, text), ASSIGNS + "∈")
        names, among = [item[0] for item in listed(left) if len(item) == 1], (*others, ())[0]
        if len(others) > 1 or not names or len(names) < len(listed(left)):
            raise LineError(line)
        loop.body = self._range(loop, names, among)
        inside = self._body(line, inline, loop.name)
        last = loop.body[-1] if loop.body else None
        (last.body if isinstance(last, If) else loop.body).extend(inside)
        return loop

    def _range(self, loop: Repeat, names: list[Atom], among: Atoms) -> list[Instruction]:
        """Set what a loop runs over, and give what each turn starts with."""
        line, name = loop.line, names[0]
        is_letter = names == [name.bare] and name.is_name
        if is_letter and (found := limits(among, "down" in line.text)):
            first, last, loop.step = found
            loop.name, loop.is_open = name, not last
            loop.formulas = [Expression(limit) for limit in (first, last) if limit]
            self._ends[name.key] = last if key_of(first) == "1" else ()
            return []
        if key_of(among) in self._sets and names == [self._sets[key_of(among)][0]]:
            self._over_entries(loop, name)
            return [If(line, [Expression(self._sets[key_of(among)][1], True)])]
        if among[1:] or not all(atom.is_name for atom in (*names, *among)):
            raise LineError(line)
        if key_of(among) in self._seen:
            raise LineError(line, f"It does not say what {shown(among)} holds.")
        index = (name,) if is_letter else name.sub
        if is_usually(key_of(index), "index", "time"):
            self._over_entries(loop, index[0])
            return []
        if not among:
            raise LineError(line)
        self._seen |= {name.key for name in names}
        return [Receive(line, names=names, is_same_each_time=True)]

    def _over_entries(self, loop: Repeat, letter: Atom) -> None:
        formulas = (scan(latex, self._spelling) for latex in loop.line.formulas if "=" in latex)
        sums = (a for f in formulas for a in every_atom(f) if key_of(a.sub) == f"{letter.key}=1")
        last = self._ends.get(letter.key) or next((a.sup for a in sums if a.sup), ())
        last = last or (Atom("word", "count"),)
        loop.name, loop.is_open, loop.formulas = letter, False, [Expression(ONE), Expression(last)]
        self.assumptions.append(f"{letter.text} is taken to run from 1 to {shown(last)}.")

    def _header(self, line: Line, is_output: bool) -> list[Instruction]:
        """What a line of inputs assigns, beyond the settings such as β = 0.9."""
        statements: list[Instruction] = []
        for mark in re.findall(FORMULA, line.text):
            atoms = self._atoms(line, mark)
            atoms = atoms[0].inside if len(atoms) == 1 and atoms[0].is_fence("{}") else atoms
            if is_output:
                self.outputs += names_listed(atoms)
                continue
            self.declared.append(atoms)
            for item in split_at(atoms, ",;"):
                is_list = any(atom.is_sign("…∈") or atom.is_fence("{}") for atom in item)
                if item[1:] and item[0].is_name and item[1].is_sign(ASSIGNS) and not is_list:
                    statements += self._assignments(line, item)
        return statements

    def _clauses(self, line: Line) -> list[Instruction]:
        statements: list[Instruction] = []
        is_receiving = False  # which goes on in "Receive x, y and z"
        text = re.sub(r",? using the [^,;]* (?:computed |defined )?above$", "", line.text)
        for clause in re.split(r"[,;] (?:and |then )?| and (?:then )?", text):
            if HEDGE.search(clause) or re.search(rf"\bfor\b.*{FORMULA}.*{FORMULA}", clause):
                raise LineError(line)
            last = re.search(rf"{_MATHS}$", clause)
            is_receiving &= bool(last and not last.start())
            is_receiving |= bool(_RECEIVES.match(clause) or _DRAWS.match(clause))
            for atoms in relations_in(self._atoms(line, last[0]) if last else ()):
                if any(atom.is_sign(ASSIGNS) for atom in atoms) and not is_drawn(atoms):
                    statements += self._assignments(line, atoms)
                elif is_receiving or is_drawn(atoms):
                    statements.append(self._received(line, clause))
                else:
                    raise LineError(line)
        return statements

    def _received(self, line: Line, clause: str) -> Receive:
        said = _HOW_RECEIVED.sub("", re.sub(rf"(?<= of) {FORMULA}(?= [a-z]+s\b)", "", clause))
        formulas = (self._atoms(line, mark) for mark in re.findall(FORMULA, said))
        parts = [part for atoms in formulas for part in relations_in(atoms)]
        parts = [part for part in parts if not split_at(part, ASSIGNS)[1:]]
        names = [name for part in parts for name in names_listed(part)]
        if not (names or _DRAWS.match(clause)) or _SAYS_HOW.search(said):
            raise LineError(line)
        self.declared += parts
        self._seen |= {name.key for name in names}
        return Receive(line, names=names)

    def _assignments(self, line: Line, atoms: Atoms) -> list[Instruction]:
        *lefts, right = split_at(split_at(atoms, "≡")[0], ASSIGNS)
        names = [item for left in lefts for item in listed(left)]
        values = listed(right) if names[1:] else [trimmed(right)]
        values = values * len(names) if len(values) == 1 and is_number(values[0]) else values
        if len(names) != len(values) or not all(len(n) == 1 and n[0].is_name for n in names):
            raise LineError(line, "It does not give a value to a plain name.")
        halves = split_at(right[0].inside, "∣|:") if right and right[0].is_fence("{}") else []
        if len(right) == 1 and len(halves) == 2 and len(halves[0]) == 1:
            self._sets[names[0][0].key] = halves[0][0], halves[1]
            return []
        self._sets = {
            key: (letter, test)
            for key, (letter, test) in self._sets.items()
            if not {atom.text for atom in every_atom(test)} & {name[0].text for name in names}
        }
        statement: Instruction = Assign(
            line, list(map(Expression, values)), names=[n[0] for n in names]
        )
        known = self._seen | {counter.key for counter in self._loops}
        script = [atom for atom in names[0][0].sub if not atom.is_sign(",")]
        for letter in reversed(script if all(atom.key in "ijt" for atom in script) else []):
            if letter.key not in known and letter.key != "t":
                statement = Repeat(line, body=[statement], name=letter)
                self._over_entries(statement, letter)
        self._seen |= {name[0].key for name in names}
        return [statement]

    def _atoms(self, line: Line, text: str) -> Atoms:
        text = re.sub(r"([A-Za-z]{2,})(?=\()", r"\\mathrm{\1}", words := text)
        if set(re.findall(r"[A-Za-z]{2,}\b(?!\()", words)) - {"and", "or", "mod"}:
            raise LineError(line)
        text = re.sub(r"\b(and|or)\b", r"\\text{ \1 }", text).replace("mod", r"\bmod")
        latex = _CHANGE.sub(lambda name: rf"\text{{{to_unicode(name[0])}}}", line.latex(text))
        return trimmed(scan(latex, self._spelling))
