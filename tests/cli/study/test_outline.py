from pathlib import Path

from tests.extract.typeset import source, typeset


def test_the_outline_as_json_and_as_a_tree(paperread, primer):
    paperread("fetch", primer.id)
    outline = paperread("outline", "--json").json
    sections = [(s["number"], s["title"], s["level"], s["page"]) for s in outline["sections"]]
    assert sections[0] == ("1", "Introduction", 1, 1)
    assert ("3.1", "Scaled Dot-Product Attention", 2, 2) in sections
    for thing in outline["figures"] + outline["tables"]:
        assert Path(thing["image"]).is_absolute()
        assert Path(thing["image"]).read_bytes().startswith(b"\x89PNG")
    assert outline["figures"][0]["caption"].startswith("A soft look-up")
    assert [equation["number"] for equation in outline["equations"]] == list("123456")
    assert outline["equations"][0]["latex"].startswith(r"\mathrm{softmax}(x)_i")
    origins = {acronym["short"]: acronym["origin"] for acronym in outline["acronyms"]}
    assert [origins[name] for name in ("RNN", "LSTM", "GPU")] == ["paper", "reference", "glossary"]
    assert outline["warnings"] == []
    tree = paperread("outline").out
    order = ("A Primer", "2 A Soft Dictionary p. 1", "Equation 1 p. 1", "3.1 Scaled", "Acronyms")
    places = [tree.index(text) for text in order]
    assert places == sorted(places)


def test_a_damaged_pdf_leaves_the_source_to_read(paperread, primer):
    paperread("fetch", primer.id)
    (paperread.folder(primer.id) / "paper.pdf").write_bytes(b"%PDF-1.5 and no more")
    done = paperread("outline", "--json")
    assert "Warning: The PDF" in done.err
    assert len(done.json["equations"]) == 6
    assert {section["page"] for section in done.json["sections"]} == {0}


def test_a_paper_without_files_has_an_empty_outline(paperread, primer):
    paperread("fetch", "--no-pdf", primer.id)
    outline = paperread("outline", "--json").json
    assert outline["sections"] == []
    assert f"paperread fetch {primer.id}" in outline["warnings"][0]


def test_a_hyphen_after_an_italic_word_stays_with_it(paperread):
    leads = [
        equation["lead"]["text"]
        for equation in paperread("demo", "outline", "--json").json["equations"]
    ]
    assert any(lead.endswith("we speak of self-attention:") for lead in leads)


def test_why_a_line_was_read_as_it_was(paperread, primer):
    paperread("fetch", primer.id)
    said = paperread("outline", "--why", "ABSTRACT").out
    assert "p. 1  Abstract\n" in said
    assert "  not a heading: it heads the abstract or other front matter\n" in said
    decisions = paperread("outline", "--why", "2 a soft dictionary", "--json").json["decisions"]
    assert [(d["page"], d["verdict"]) for d in decisions] == [(1, "read as a heading")]
    assert "No line of the PDF holds" in paperread("outline", "--why", "zebra", code=1).err
    assert "nothing to look for" in paperread("outline", "--why", " ", code=2).err


def test_a_result_that_a_bug_cut_short_is_logged_and_not_kept(
    paperread, primer, monkeypatch, caplog
):
    with monkeypatch.context() as broken, caplog.at_level("DEBUG", "paperread.extract"):
        broken.setattr("paperread.extract.assemble.find_claims", None)
        paperread("fetch", primer.id)
        assert "owing to a bug" in paperread("outline").err
    assert "Traceback" in caplog.text
    assert "not a heading: it is set like the text" in caplog.text
    assert paperread("outline", "--json").json["warnings"] == []


def test_a_letters_headings_are_steps_but_no_displayed_sections(paperread, tex, tmp_path):
    part = r"\emph{TITLE.---}FILLER FILLER \begin{equation}x=y\end{equation}\par "
    body = r"FILLER FILLER\par " + part.replace("TITLE", "Holes") + part.replace("TITLE", "Lids")
    pdf, _ = typeset(tmp_path, source(body=body))
    paperread("add", str(pdf))
    outline = paperread("outline", "--json").json
    titles = ["Opening paragraphs", "Holes", "Lids"]
    assert (outline["sections"], [s["title"] for s in outline["run_ins"]]) == ([], titles)
    assert [equation["section"] for equation in outline["equations"]] == [None, None]
    lids = paperread("text", "--section", "lids").out
    assert (r"\tag{2}" in lids, r"\tag{1}" in lids) == (True, False)
    notes = Path(paperread("plan", "--json").json["notes"]).read_text(encoding="utf-8")
    assert all(f"section-{name}" in notes for name in ("opening-paragraphs", "Holes", "Lids"))
