from pathlib import Path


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
