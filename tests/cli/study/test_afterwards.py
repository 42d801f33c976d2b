"""What stays after the reading: digest, highlights, marks and reviews."""

import csv
import io
import zlib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pypdfium2
import pytest
from pypdfium2 import raw

from paperread.actions import open_store
from paperread.actions.study.recall.review import due_cards, rate
from tests.support.annotating import annotate

ID = "2301.00042"


@pytest.fixture
def notes(paperread, primer, library):
    """Two main answers, a marked term, and a ticked equation with a note."""
    paperread("fetch", ID)
    session = library.session(ID)
    session.answer("Words need $x_i$ of <b>context</b>.")
    session.mark("softmax")
    session.go_to("survey.introduction")
    session.answer("It is short.")
    session.go_to("read.equation-2")
    session.answer("Scores become weights.")
    session.finish()
    return session.notes


def test_a_digest_holds_only_what_the_reader_wrote(paperread, notes):
    with notes.open("a", encoding="utf-8") as file:
        file.write("\n## Ideas\n\nTry it on buckets.\n")
    (digest,) = paperread("digest", "--json").json
    assert [(r["kind"], r["question"], r["text"]) for r in digest["remarks"]] == [
        ("answer", "What problem does it solve?", "Words need $x_i$ of <b>context</b>."),
        ("answer", "What is new here?", "It is short."),
        (
            "answer",
            "In your own words, how does Attention(Q, K, V) depend on Q and K?",
            "Scores become weights.",
        ),
        ("term", "softmax", ""),
        ("note", "", "Try it on buckets."),
    ]
    out = paperread("digest").out
    assert out.startswith("# A Primer\n") and "**Equation 2, p. " in out and "**Ideas**" in out
    assert paperread("show", "--json").json["summary"] == "It is short."


def test_filters_leave_out_papers_with_nothing_written(paperread, server, notes):
    paperread("fetch", server.add("2101.00001").id)
    paperread("plan")
    assert [one["id"] for one in paperread("digest", "--year", "2021", "--json").json] == [ID]
    assert "written nothing" in paperread("digest").err


def test_an_imported_entrys_notes_are_found_and_given_back(paperread):
    entry = "@misc{k, title={T}, annote={<p>Good on \\emph{quokkas}</p>}, note={In press}}"
    (paperread.cwd / "old.bib").write_text(entry, "utf-8")
    paperread("import", "old.bib")
    assert paperread("find", "quokkas", "--json").json[0]["where"] == "notes"
    (remark,) = paperread("digest", "k", "--json").json[0]["remarks"]
    assert remark["text"] == "Good on quokkas"


def test_highlights_join_the_notes_once(paperread, notes):
    pdf = paperread.folder(ID) / "paper.pdf"
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        page = document[1]
        words = page.get_textpage().get_text_range().split("\r\n")[2].split()[:4]
        annotate(page, raw.FPDF_ANNOT_HIGHLIGHT, " ".join(words), "A quokka <!-- step: x -->")
        annotate(page, raw.FPDF_ANNOT_TEXT, comment="Only a thought")
        document.save(pdf)
    before, marked = notes.read_text("utf-8"), pdf.read_bytes()
    paperread("plan", "--refresh")
    after = notes.read_text("utf-8")
    paperread("plan", "--refresh")
    assert after.startswith(before) and notes.read_text("utf-8") == after
    remarks = paperread("digest", "--json").json[0]["remarks"][-2:]
    assert [(r["page"], r["quote"], r["text"]) for r in remarks] == [
        (2, " ".join(words), "A quokka <!-- step: x -->"),
        (2, "", "Only a thought"),
    ]
    assert paperread("find", "quokka", "--json").json[0]["where"] == "notes"
    assert pdf.read_bytes() == marked


def test_highlights_of_several_sittings_are_digested_in_the_order_of_reading(paperread, notes):
    pdf = paperread.folder(ID) / "paper.pdf"
    for number, words in [(2, "Equation 2"), (1, "list of scores"), (1, "dictionary")]:
        with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
            annotate(document[number - 1], raw.FPDF_ANNOT_HIGHLIGHT, words)
            document.save(pdf)
        paperread("plan", "--refresh")
    quotes = [r["quote"] for r in paperread("digest", "--json").json[0]["remarks"] if r["quote"]]
    assert quotes == ["dictionary", "list of scores", "Equation 2"]


def mark_twice(paperread, *places):
    pdf = paperread.folder(ID) / "paper.pdf"
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        for skip, comment in places:
            annotate(document[0], raw.FPDF_ANNOT_HIGHLIGHT, "vector", comment, skip=skip)
        document.save(pdf)
    paperread("plan", "--refresh")
    return [r["text"] for r in paperread("digest", "--json").json[0]["remarks"] if r["quote"]]


def test_the_same_words_in_two_places_are_two_highlights(paperread, notes):
    assert mark_twice(paperread, (1, "Later"), (0, "Earlier")) == ["Earlier", "Later"]


def test_a_highlight_that_was_taken_in_without_its_place_is_not_taken_again(paperread, notes):
    line = f"> vector (p. 1) <!-- part: highlight.p1-{zlib.crc32(b'vector'):08x} -->"
    notes.write_text(f"{notes.read_text('utf-8')}\n{line}\n\nLater\n", "utf-8")
    assert mark_twice(paperread, (1, "Later")) == ["Later"]


def test_marks_sort_a_pile_until_a_step_is_ticked(paperread, server, library, notes):
    paperread("fetch", "--no-pdf", server.add("2101.00001").id)
    before = notes.read_bytes()
    paperread("mark", ID, "2101.00001", "later")
    assert len(paperread("list", "--progress", "later", "--json").json) == 2
    assert notes.read_bytes() == before and "notes.md" not in paperread.files("2101.00001")
    library.session(ID).finish()
    assert paperread("status", ID, "--json").json["state"] == "read"
    assert paperread("mark", "clear", "--json").json[0]["progress"] == "unread"
    assert "last word" in paperread("mark", ID, code=2).error


def test_a_review_asks_each_kind_of_card_and_logs_the_ratings(paperread, notes):
    due = paperread("review", "--json").json["due"]
    assert [card["kind"] for card in due] == [
        "question",
        "question",
        "term",
        "equation",
    ]
    assert due[1]["back"] == "It is short."
    out = paperread("review", stdin="\n3\n\n1\n\nx\n4\nmany\n99\n\n2\n\n3\n").out
    assert out.count("What is new here?") == 2 and "Give one number" in out
    assert out.count("Not quite. Try again.") == 1 and out.count("or Enter to see it") == 2
    log = (paperread.home / "review.log").read_text("utf-8").splitlines()
    assert [line.split("\t")[1] for line in log] == ["good", "again", "easy", "hard", "good"]
    assert "Nothing more is due" in paperread("review").out


def test_the_schedule_follows_the_log_in_any_order_of_lines(paperread, notes):
    with paperread.in_this_process():
        store, start = open_store(), datetime(2030, 1, 1, 12, tzinfo=UTC)
        known, forgotten, *_ = (card.id for card in due_cards(store).cards)
        for day in (0, 3):
            rate(store, known, "easy", start + timedelta(days=day))
            rate(store, forgotten, "again", start + timedelta(days=day))
        log = paperread.home / "review.log"
        lines = log.read_text("utf-8").splitlines()
        log.write_text("\r\n".join([*lines[::-1], "", lines[0]]), "utf-8-sig")
        due = [card.id for card in due_cards(store, now=start + timedelta(days=5)).cards]
        assert due[0] == forgotten and known not in due
        short = due_cards(store, 1, start + timedelta(days=5))
        assert (len(short.cards), short.waiting) == (2, 1)
    assert "review.log merge=union" in (paperread.home / ".gitattributes").read_text("utf-8")


def test_an_export_for_anki_keeps_its_ids_and_spares_other_files(paperread, notes):
    def rows():
        text = Path(paperread("review", "--export", "cards.txt", "--json").json["file"]).read_text(
            "utf-8"
        )
        assert "#guid column:1" in text
        return [row for row in csv.reader(io.StringIO(text), "excel-tab") if row[0][0] != "#"]

    first = rows()
    assert first[0][2] == r"<div>Words need \(x_i\) of &lt;b&gt;context&lt;/b&gt;.</div>"
    notes.write_text(notes.read_text("utf-8").replace("It is short", "It is brief"), "utf-8")
    paperread("key", ID, "primer")
    assert [row[0] for row in rows()] == [row[0] for row in first]
    assert "left alone" in paperread("review", "--export", notes, code=1).error


@pytest.mark.parametrize("has_traces", [True, False], ids=["now", "from an earlier release"])
def test_a_refresh_leaves_a_reworded_comment_and_takes_a_new_one(paperread, notes, has_traces):
    pdf, prints = notes.with_name("paper.pdf"), notes.with_name("notes.fingerprints")
    original, before = pdf.read_bytes(), prints.read_bytes()

    def comment(text):
        with pypdfium2.PdfDocument(original) as document:
            annotate(document[0], raw.FPDF_ANNOT_HIGHLIGHT, "attention", text)
            document.save(pdf)
        paperread("plan", "--refresh")

    def comments():
        remarks = paperread("digest", "--json").json[0]["remarks"]
        return [remark["text"] for remark in remarks if remark["kind"] == "highlight"]

    comment("Clumsy words")
    notes.write_text(notes.read_text("utf-8").replace("Clumsy words", "Neat"), "utf-8")
    if not has_traces:
        prints.write_bytes(before)
    paperread("plan", "--refresh")
    assert comments() == ["Neat"]
    comment("A second thought")
    assert comments() == ["Neat\n\nA second thought"]


def test_an_export_that_was_edited_is_kept_in_the_trash(paperread, notes, library):
    paperread("review", "--export", "cards.txt")
    library.session().answer("More.")
    assert not paperread("review", "--export", "cards.txt").err.count("Warning")
    with (paperread.cwd / "cards.txt").open("a", encoding="utf-8") as file:
        file.write("mine\tMy front\tMy back\n")
    assert "kept as" in paperread("review", "--export", "cards.txt").err
    (kept,) = paperread.home.glob("trash/*/cards.txt")
    assert "My front" in kept.read_text("utf-8")
