"""digest: gives back only what the reader wrote and marked."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from paperread.actions.manage.listing import chosen_papers
from paperread.actions.results import Fields, Result
from paperread.actions.study.notes.outside_highlights import not_yet_in_notes
from paperread.actions.study.notes.status import whole_notes
from paperread.actions.study.understanding.structure import transcript_of
from paperread.actions.study.understanding.word_search import WordSearch
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.library.timesheet import Timesheet
from paperread.model.markdown import escape
from paperread.model.paper import Paper
from paperread.model.remarks import OwnRemark
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.model.text import one_line, shorten, words
from paperread.model.transcript import Transcript
from paperread.model.typed_text import to_markdown
from paperread.notes.authorship import written_lines
from paperread.notes.document import Document
from paperread.notes.highlights import highlights_in
from paperread.notes.inline import without_markup
from paperread.notes.own_words import own_remarks

_SUMMARY_FROM = ("read.explanation", "survey.novelty", "survey.result", "survey.problem")
_LONGEST_SUMMARY = 200
_MARKED = ("highlight", "struck")


@dataclass(frozen=True)
class Digest(Result):
    paper: Paper
    remarks: list[OwnRemark]
    days: list[str]  # on which the clock of `read` ran
    changed: str | None  # the day on which the notes last changed

    @property
    def summary(self) -> str | None:
        """The first line of the reader's best answer."""
        answers = {remark.id: remark.text for remark in self.remarks if remark.text}
        best = next((answers[name] for name in _SUMMARY_FROM if name in answers), "")
        return (
            shorten(one_line(without_markup(best).strip().partition("\n")[0]), _LONGEST_SUMMARY)
            or None
        )

    @property
    def facts(self) -> str:
        paper, when = self.paper, self.changed and f"notes last changed on {self.changed}"
        if self.days:
            first, last = self.days[0], self.days[-1]
            when = f"read on {first}" if first == last else f"read from {first} to {last}"
        cited_as = one_line(f"{paper.byline} {paper.year or ''}")
        return " · ".join(filter(None, (cited_as, paper.key, when)))

    @property
    def markdown(self) -> str:
        blocks = [f"# {escape(plain(self.paper.full_title))}", escape(self.facts)]
        for remark in self.remarks:
            blocks.append(f"**{escape(heading_of(remark))}**")
            marks = "~~" if remark.kind == "struck" else ""
            blocks += [f"> {marks}{escape(remark.quote)}{marks}"] if remark.quote else []
            blocks += [to_markdown(remark.text)] if remark.text else []
        return "\n\n".join(blocks) + "\n"

    def fields(self) -> Fields:
        return {
            "id": self.paper.id,
            "key": self.paper.key,
            "title": self.paper.title,
            "summary": self.summary,
            "days": self.days,
            "changed": self.changed,
            "remarks": self.remarks,
        }


def digest(library: Library, names: Sequence[str], selection: Selection) -> list[Digest]:
    """Of the papers that pass the filters, those with nothing written are left out."""
    digests = [digest_of(library, p) for p in chosen_papers(library, names, selection)]
    wanted = [one for one in digests if one.remarks or names or selection == Selection()]
    return [_in_reading_order(library, one) for one in wanted]


def digest_of(library: Library, paper: Paper) -> Digest:
    folder = library.folder(paper)
    notes = folder.held_notes
    document = whole_notes(library, folder)
    remarks = own_remarks(document, written_lines(folder)) if notes else []
    changed = date.fromtimestamp(notes.stat().st_mtime).isoformat() if notes and remarks else None
    return Digest(paper, [*remarks, *_imported(folder, document)], Timesheet(folder).days, changed)


def heading_of(remark: OwnRemark) -> str:
    """Such as "Figure 2, p. 4: What does it show?"."""
    if remark.kind == "term":
        return f"Unknown term: {remark.question}"
    marked = "Struck out" if remark.kind == "struck" else "Highlight"
    place = marked if remark.quote else remark.place or "Note"
    place += f", p. {remark.page}" if remark.page else ""
    return f"{place}: {remark.question}" if remark.question else place


def _in_reading_order(library: Library, whole: Digest) -> Digest:
    """The notes hold highlights as they were made. Only two on one page need the PDF's words."""
    marked = [remark for remark in whole.remarks if remark.kind in _MARKED]
    if len(marked) < 2 or not library.folder(whole.paper).held_notes:
        return whole
    held = highlights_in(whole_notes(library, library.folder(whole.paper)))
    shares_a_page = len({highlight.page for highlight in held}) < len(held)
    search = WordSearch(transcript_of(library, whole.paper) if shares_a_page else Transcript())
    ranks = {
        (one.page, one.quote, one.comment): search.order_of(one.page, search.locate(one))
        for one in held
    }
    ordered = iter(sorted(marked, key=lambda r: ranks.get((r.page or 0, r.quote, r.text), (0, 0))))
    remarks = [next(ordered) if remark.kind in _MARKED else remark for remark in whole.remarks]
    return replace(whole, remarks=remarks)


def _imported(folder: Folder, document: Document) -> Iterator[OwnRemark]:
    of_zotero = not_yet_in_notes(folder, document)
    for remark in sorted(of_zotero, key=lambda remark: remark.page or math.inf):
        if remark.quote:
            yield OwnRemark("highlight", text=remark.text, page=remark.page, quote=remark.quote)
        else:
            yield OwnRemark("note", place="From Zotero", text=remark.text, page=remark.page)
    said = {tuple(words(remark.text)) for remark in of_zotero}  # which Zotero exports too
    for text in folder.paper.entry_notes:
        if tuple(words(text)) not in said:
            yield OwnRemark("note", place="From your .bib file", text=text)
