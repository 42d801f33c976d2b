"""Notes in a folder of the reader's choosing, where they are renamed, moved, tagged and linked."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from paperread.resources import shipped_templates
from tests.support.server import tiny_pdf

DEMO = shipped_templates() / "demo/paper.pdf"
ASKED = "<!-- ask: survey.problem -->\n"


@pytest.fixture
def vault(paperread):
    root = paperread.cwd / "My Vault"
    for name in (".obsidian", "Papers", "Thesis/Deep"):
        (root / name).mkdir(parents=True)
    paperread("add", DEMO)
    return root


def name_the_vault(paperread, vault):
    (paperread.home / "config.toml").write_text(f"notes = '{vault / 'Papers'}'\n", "utf-8")


def planned(paperread, *arguments):
    return Path(paperread("plan", *arguments, "--json").json["notes"])


def edit(note, old, new):
    text = note.read_text("utf-8")
    assert re.search(old, text)
    note.write_text(re.sub(old, new, text), "utf-8")


@pytest.fixture
def note(paperread, vault):
    name_the_vault(paperread, vault)
    edit(note := planned(paperread), ASKED, f"{ASKED}\n  Wombats forget.\n")
    return note


def written(paperread):
    return [remark["text"] for remark in paperread("digest", "--json").json[0]["remarks"]]


def links(note):
    targets = re.findall(r"\]\((?!https?:)([^()#]+)", note.read_text("utf-8"))
    return {(note.parent / unquote(target)).resolve() for target in targets}


def assert_links_stay_inside(note, vault):
    assert {path.suffix for path in links(note)} >= {".pdf", ".png"}
    assert all(path.is_file() and path.is_relative_to(vault.resolve()) for path in links(note))


def test_a_note_that_is_renamed_and_moved_is_still_its_papers(paperread, vault, note):
    assert note.parent == vault / "Papers"
    assert_links_stay_inside(note, vault)
    moved = note.rename(vault / "Thesis/Deep/What I think.md")
    note.write_text("Something else under the old name.\n", "utf-8")
    assert written(paperread) == ["Wombats forget."]
    assert paperread("find", "wombats", "--json").json[0]["notes"] == str(moved)
    edit(moved, r"- \[ \]", "- [x]")
    assert paperread("list", "--json").json[0]["progress"] == "done"
    assert paperread("plan", "--refresh", "--json").json["notes"] == str(moved)
    assert_links_stay_inside(moved, vault)
    assert written(paperread) == ["Wombats forget."]
    assert note.read_text("utf-8") == "Something else under the old name.\n"
    assert not [*paperread.home.rglob("*.md")] and paperread("doctor")


@pytest.mark.parametrize("way", ["", "../../Papers/attachments/x/"])
def test_links_that_obsidian_rewrites_do_not_become_the_readers_words(paperread, note, way):
    edit(note, r"\]\(attachments/[^()]*/", f"]({way}")
    assert written(paperread) == ["Wombats forget."]


def test_notes_from_before_the_vault_move_in(paperread, vault):
    edit(old := planned(paperread), ASKED, f"{ASKED}\n  Wombats forget.\n")
    name_the_vault(paperread, vault)
    assert written(paperread) == ["Wombats forget."]
    note = planned(paperread)
    assert (note.parent, old.exists()) == (vault / "Papers", False)
    assert_links_stay_inside(note, vault)
    assert written(paperread) == ["Wombats forget."]


def test_notes_that_were_written_there_with_output_are_found_by_their_key(paperread, vault):
    edit(old := planned(paperread, "-o", vault / "Thesis/a.md"), ASKED, f"{ASKED}\n  Mine.\n")
    name_the_vault(paperread, vault)
    note = old.rename(vault / "b.md")
    assert (written(paperread), planned(paperread)) == (["Mine."], note)
    assert_links_stay_inside(note, vault)
    assert written(paperread) == ["Mine."]


def test_a_template_needs_no_front_matter(paperread, vault):
    (paperread.home / "templates").mkdir()
    own = "# {{ paper.key }}\n\n## Survey\n\n- [ ] Look\n"
    (paperread.home / "templates/notes.md.j2").write_text(own, "utf-8")
    name_the_vault(paperread, vault)
    moved = planned(paperread).rename(vault / "other.md")
    assert paperread("status", "--json").json["notes"] == str(moved)


def test_tags_go_both_ways(paperread, note):
    def tags():
        return paperread("show", "--json").json["tags"]

    paperread("tag", "to read", "old")
    assert 'tags: ["to-read", "old"]\n' in note.read_text("utf-8")
    edit(note, r"tags: .*\n", "tags:\n  - to-read\n  - '#Thesis/ch2' # new\nrating: 5\n")
    assert len(paperread("list", "--tag", "thesis/ch2", "--json").json) == 1
    assert tags() == ["to read", "Thesis/ch2"]
    assert len(paperread("list", "--tag", "to-read", "--json").json) == 1
    paperread("tag", "--remove", "to read")
    assert 'tags: ["Thesis/ch2"]\nrating: 5\n' in note.read_text("utf-8")
    edit(note, r"tags: .*\n", "tags: [unclosed\n")
    assert (tags(), written(paperread)) == (["Thesis/ch2"], ["Wombats forget."])
    edit(note, r"tags: .*\n", "tags:\n")
    assert tags() == []
    paperread("tag", "C++", "C#")
    assert 'tags: ["C-plus-plus", "C-sharp"]\nrating: 5\n' in note.read_text("utf-8")


def test_new_notes_take_no_tags_away(paperread, note):
    paperread("tag", "kept")
    note.unlink()
    assert "were at" in paperread("digest").err
    assert 'tags: ["kept"]' in planned(paperread).read_text("utf-8")
    assert paperread("show", "--json").json["tags"] == ["kept"]


def test_two_notes_on_one_paper_are_named(paperread, vault, note):
    shutil.copy(note, copy := vault / "a.md")
    for command in ("digest", "status"):
        assert f"{copy} is not read while there is {note}" in paperread(command).err
    assert "is not read" in paperread("doctor", code=1).out
    copy.unlink()
    assert "is not read" in paperread("plan", "--output", "second.md").err
    assert planned(paperread) == note


def test_a_vault_that_is_not_there_gets_no_blank_notes(paperread, vault, note):
    vault.rename(away := vault.with_name("unmounted"))
    assert "is not there" in paperread("plan", "--refresh", code=1).error
    away.rename(vault)
    assert written(paperread) == ["Wombats forget."]


def test_a_folder_that_was_renamed_is_not_made_anew(paperread, vault, note):
    (vault / "Papers").rename(vault / "Read")
    note = (vault / "Read" / note.name).rename(vault / "Thesis/a.md")
    assert "is not there" in paperread("plan").err
    assert not (vault / "Papers").exists()
    (paperread.home / "config.toml").write_text(f"notes = '{vault / 'Read'}'", "utf-8")
    assert_links_stay_inside(planned(paperread), vault)
    assert "Its notes stay at" in paperread("remove", "--yes").out


def test_a_session_follows_its_note(library, vault, note):
    session = library.session()
    moved = note.rename(vault / "Thesis/a.md")
    session.answer("Typed after the move.")
    assert "Typed after the move." in moved.read_text("utf-8")
    session.close()
    assert not note.exists()


def test_notes_link_to_those_of_the_held_papers_that_they_cite(paperread, vault):
    name_the_vault(paperread, vault)
    primer = paperread("show", "--json").json["key"]
    for title in ("Attention is all you need", "Attention"):
        (pdf := paperread.cwd / "cited.pdf").write_bytes(tiny_pdf(title))
        paperread("add", pdf, "--title", title, "--author", "A. Vaswani", "--year", 2017)
        planned(paperread)
    note, cited = planned(paperread, primer), vault / "Papers/vaswani2017attention.md"
    assert {path for path in links(note) if path.suffix == ".md"} == {cited.resolve()}
    moved = cited.rename(vault / "Thesis/Transformer (2017).md")
    assert moved.resolve() in links(planned(paperread, primer))
    assert paperread("digest", primer, "--json").json[0]["remarks"] == []
