import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from paperread.resources import shipped_templates


def planned(paperread, *options):
    (line,) = paperread("plan", *options).out.splitlines()
    return Path(line)


def is_within(old, new):
    remaining = iter(new.splitlines())
    return all(line in remaining for line in old.splitlines())


def test_notes_know_the_paper_and_are_never_overwritten(paperread, primer):
    paperread("fetch", primer.id)
    notes = planned(paperread)
    text = notes.read_text("utf-8")
    assert notes == paperread.folder(primer.id) / "notes.md"
    for part in ("Survey (5-10 min)", "Read (60 min)", "Reproduce (3-5 h)", "Equation 1", "$$"):
        assert part in text
    assert paperread("plan", "--refresh").err == "Nothing to add.\n"
    notes.write_text("Only mine.", "utf-8")
    assert planned(paperread, "--read", "5") == notes
    assert notes.read_text("utf-8") == "Only mine."
    paperread("plan", "--refresh")
    assert notes.read_text("utf-8") == "Only mine.\n\n" + text[text.index("# A Primer") :]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_refresh_fills_blank_notes_and_keeps_every_line_of_a_person(
    paperread, primer, encoding, newline
):
    paperread("fetch", "--no-pdf", primer.id)
    notes = planned(paperread)
    blank = notes.read_text("utf-8")
    assert "not in the library" in blank
    mine = blank.replace("- [ ] **Title and abstract**", "- [x] The start, reworded")
    mine = mine.replace("survey.problem -->", "survey.problem -->\nMy answer  \n\tindented")
    mine = re.sub(r"(?m)^(.*)( <!-- part: survey.outline.missing)", r"\1 Oh well.\2", mine)
    mine = mine.replace("each one show?**", "each one show?** A cat.")
    notes.write_text(mine + "last words", encoding, newline=newline)
    assert "plan --refresh" in paperread("fetch", primer.id).out
    paperread("plan", "--refresh")
    text = notes.read_text(encoding)
    assert ["read.text" in text, "read.figures" in text, "read.equations" in text] == [
        False,
        True,
        False,
    ]
    own = [line for line in mine.splitlines() if line not in blank.splitlines()]
    assert is_within("\n".join([*own, "last words"]), text)
    assert "Oh well." in text
    assert "not in the library" not in text
    assert text.count("step: survey.abstract ") == 1
    assert text.index("Pass 2") < text.index("step: read.equation-1 ") < text.index("Pass 3")
    data = notes.read_bytes()
    assert data.decode(encoding).count("\n") == data.decode(encoding).count(newline)
    paperread("plan", "--refresh")
    assert notes.read_bytes() == data


def test_notes_elsewhere_take_their_pictures_along_and_stay_the_notes(paperread, primer):
    paperread("fetch", primer.id)
    notes = planned(paperread, "--output", "my (new) vault/a b.md")
    links = re.findall(r"\]\((?!http)([^)#]+)", notes.read_text("utf-8"))
    assert all((notes.parent / unquote(link)).is_file() for link in links)
    assert {link.partition("/")[0] for link in links if link.endswith(".png")} == {"a%20b-figures"}
    assert paperread("show", "--json").json["notes"] == str(notes)
    notes.write_text(notes.read_text("utf-8").replace("[ ]", "[x]", 1) + "\nzebra\n", "utf-8")
    assert "survey 1/6" in paperread("list").out
    assert paperread("find", "zebra", "--json").json[0]["where"] == "notes"
    planned(paperread, "--output", notes.rename(notes.with_name("moved.md")))
    assert paperread("status", "--json").json["passes"][0]["done"] == 1


@pytest.mark.parametrize("options", [[], ["--refresh"]])
def test_output_never_goes_into_another_kind_of_file(paperread, server, options):
    paperread("fetch", "--no-pdf", server.add("2301.00001").id)
    (paperread.cwd / "refs.bib").write_text("@misc{a}", "utf-8")
    assert "left alone" in paperread("plan", "-o", "refs.bib", *options, code=1).error
    assert "not a file" in paperread("plan", "-o", ".", *options, code=1).error
    assert (paperread.cwd / "refs.bib").read_text("utf-8") == "@misc{a}"


def test_budgets_come_from_options_and_the_config_file(paperread, server):
    paperread("fetch", "--no-pdf", server.add("2301.00001").id)
    config = paperread.home / "config.toml"
    config.write_text("# für mich\n[budgets]\nread = 45\nsurvey = 20\nraed = 1", "utf-16")
    done = paperread("plan", "--survey", "3-7", "--reproduce", "2h")
    assert "budgets.raed" in done.err
    budgets = re.findall(r"## Pass .*\((.*)\)", Path(done.out.strip()).read_text("utf-8"))
    assert budgets == ["3-7 min", "45 min", "2 h"]
    assert "--read" in paperread("plan", "--read", "0", code=2).error
    config.write_text("[budgets", "utf-8")
    assert "config.toml" in paperread("plan", "-o", "x.md", code=1).error


def test_a_users_template_overrides_ours_and_needs_no_anchors(paperread, server):
    paperread("fetch", "--no-pdf", server.add("2301.00001", title="{{ 7 * 7 }} <b>").id)
    (folder := paperread.home / "templates").mkdir()
    template = folder / "notes.md.j2"
    assert (shipped_templates() / template.name).exists()
    template.write_text("{{ paper.nothing }}", "utf-8")
    assert str(template) in paperread("plan", code=1).error
    template.write_text("# {{ paper.title }}\n## Pass 1\n- [ ] Skim\n\n**Why?**\n", "utf-8-sig")
    assert planned(paperread).read_text("utf-8").startswith("# {{ 7 \\* 7 }} &lt;b>\n")
    step = paperread("read", "--json").json
    assert (step["title"], step["questions"][0]["text"]) == ("Skim", "Why?")
    template.write_text(
        '{% extends "default/notes.md.j2" %}{% block read %}Mine{% endblock %}', "utf-8"
    )
    text = planned(paperread, "-o", "b.md").read_text("utf-8")
    assert ["Pass 1" in text, "Mine" in text, "Pass 2" in text] == [True, True, False]


@pytest.mark.parametrize("text", ["{{ paper.nothing }}", "{% if %}"])
def test_a_broken_part_of_a_template_is_named(paperread, server, text):
    paperread("fetch", "--no-pdf", server.add("2301.00001").id)
    (folder := paperread.home / "templates/notes").mkdir(parents=True)
    (folder / "survey.md.j2").write_text("Fine.", "utf-8")
    (broken := folder / "read.md.j2").write_text(text, "utf-8")
    assert str(broken) in paperread("plan", code=1).error
    (folder.parent / "notes.md.j2").write_text('{% extends "default/notes.md.j2" %}', "utf-8")
    assert str(broken) in paperread("plan", code=1).error


def test_a_pdf_that_cannot_be_read_still_gets_notes(paperread, server):
    server.add("2301.00001", pdf=b"%PDF-1.4 nothing here %%EOF", source=b"\x1f\x8b junk")
    paperread("fetch", "2301.00001")
    done = paperread("plan")
    assert "Warning: The PDF" in done.err
    assert "We study sparse widgets." in Path(done.out.strip()).read_text("utf-8")


def test_a_reworded_heading_is_not_added_again(paperread, primer):
    paperread("fetch", primer.id)
    notes = planned(paperread)
    text = re.sub(r"(?m)^### 1 .*", "### My own name for it", notes.read_text("utf-8"))
    notes.write_text(text, "utf-8")
    assert paperread("plan", "--refresh").err == "Nothing to add.\n"


def test_a_template_may_use_every_helper_and_part_that_ours_ever_did(paperread, primer):
    (paperread.home / "templates/notes").mkdir(parents=True)
    (paperread.home / "templates/notes/read.md.j2").write_text(
        """## Pass 2: Read
{% for part in parts %}
{% if pick.opening(part) %}Opens: {{ part.section.opening.text }}{% endif +%}
{{ pick.values_in(outline, part.index) | length }}
{% include "notes/within.md.j2" %}
{% for item in part.items if item.kind == "equation" %}
{% set thing = item.thing %}
{{ words_label }} {{ spoken(thing) }} {{ pick.undefined_symbols(thing) | length }}
{% include "notes/symbols.md.j2" %}
{% endfor %}
{% endfor %}
{% for quote in pick.findings(outline) + pick.claims(outline, "contribution") %}
Claims: {{ quote.text }}
{% endfor %}
Points: {{ outline.figures[0].mention.text }}
""",
        "utf-8",
    )
    paperread("fetch", primer.id)
    notes = Path(paperread("plan").out.strip()).read_text("utf-8")
    assert all(re.search(f"{name}: \\w", notes) for name in ("Opens", "aloud", "Claims", "Points"))
