"""A library that is synced, moved or someone else's."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from paperread import PaperreadError
from paperread.resources import shipped_templates
from tests.support.server import tiny_pdf

A, B = "2101.00001", "2101.00002"
SECRET = "quokka"
PRECIOUS = b"@book{k, title={Precious}}\n"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


@pytest.fixture
def outside(paperread):
    (folder := paperread.cwd / "outside").mkdir()
    (folder / "refs.bib").write_bytes(PRECIOUS)
    yield folder
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"refs.bib": PRECIOUS}


@needs_links
@pytest.mark.parametrize(
    "name",
    [
        "current.txt",
        ".local/current.txt",
        ".gitattributes",
        *(f"papers/2301.00042/{name}" for name in ("notes.md", "notes.fingerprints", "paper.pdf")),
    ],
)
def test_no_file_is_written_through_a_link(paperread, server, primer, outside, name):
    paperread("fetch", "--no-pdf", primer.id, server.add(A).id)
    (paperread.home / name).unlink(missing_ok=True)
    (paperread.home / name).symlink_to(outside / "refs.bib")
    for words in (["use", primer.id], ["fetch", primer.id], ["plan", "--refresh"]):
        assert paperread(*words, code=None).code in (0, 1)


@needs_links
@pytest.mark.parametrize("name", [".local", "trash", "papers/2301.00042/figures"])
def test_no_folder_is_written_through_a_link(paperread, server, primer, outside, name):
    paperread("fetch", primer.id, server.add(A).id)
    shutil.rmtree(paperread.home / name, ignore_errors=True)
    (paperread.home / name).symlink_to(outside)
    for words in (["use", primer.id], ["plan", primer.id], ["remove", A]):
        assert paperread(*words, code=None).code in (0, 1)


def test_a_stored_path_is_checked_as_output_is(paperread, primer, outside):
    paperread("fetch", primer.id)
    record = paperread.folder(primer.id) / "paper.json"
    fields = json.loads(record.read_text("utf-8")) | {"notes_file": str(outside / "refs.bib")}
    record.write_text(json.dumps(fields), "utf-8")
    assert "refs.bib" in paperread("plan", "--refresh", code=1).error


def test_notes_are_found_after_the_library_has_moved(paperread, primer, tmp_path):
    paperread("fetch", primer.id)
    paperread("plan", "--output", paperread.home / "mine.md")
    moved = paperread.home.rename(tmp_path / "moved")
    paper = paperread("show", "--json", env={"PAPERREAD_HOME": str(moved)}).json
    assert Path(paper["notes"]) == moved / "mine.md"


def test_an_empty_pdf_and_leftovers_do_not_outlive_a_rerun(paperread, server):
    paperread("fetch", server.add(A).id)
    before, pdf = paperread.files(A), paperread.folder(A) / "paper.pdf"
    whole = pdf.read_bytes()
    pdf.write_bytes(b"")
    pdf.with_name(".paper.pdf.4194303-1234abcd.part").write_bytes(b"%PDF")
    paperread("fetch", A)
    assert (paperread.files(A), pdf.read_bytes()) == (before, whole)


def edit_record(paperread, name, **changes):
    record = paperread.folder(name) / "paper.json"
    record.write_text(json.dumps(json.loads(record.read_text("utf-8")) | changes), "utf-8")


def assert_nothing_leaks(paperread):
    """Into no output, and into no file of the library."""
    commands = ["digest", "show", "status", "list", "text", "plan --refresh", "review --json"]
    commands += [f"find {SECRET}", "reproduce --notebook", "check", "doctor"]
    for words in commands:
        done = paperread(*words.split(), code=None)
        assert SECRET not in done.out + done.err.replace(f'"{SECRET}"', ""), words
    files = (path for path in paperread.home.rglob("*") if path.is_file() and not path.is_symlink())
    assert [path for path in files if SECRET.encode() in path.read_bytes()] == []


@needs_links
@pytest.mark.parametrize(
    "name",
    [
        *(f"papers/{A}/{name}" for name in ("notes.md", "notes.fingerprints", "paper.pdf")),
        *(f"papers/{A}/{name}" for name in ("source-v1.tex", "time.log", "reproduce/solution.py")),
        *("templates/notes.md.j2", "review.log", "config.toml"),
    ],
)
def test_no_file_is_read_through_a_link(paperread, server, tmp_path, name):
    paperread("fetch", server.add(A, source=None).id)
    text = f"{SECRET} = 1\n## Read\n- [ ] example2021sparse {SECRET}\n"
    text += f"\\documentclass{{article}}\\begin{{document}}\\section{{{SECRET}}}\\end{{document}}"
    private = tmp_path / "private"
    private.write_bytes(tiny_pdf(f"The {SECRET} sleeps.") if "pdf" in name else text.encode())
    (link := paperread.home / name).parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(private)
    assert_nothing_leaks(paperread)
    assert str(link) in paperread("doctor", code=1).out


def test_a_stored_path_leads_neither_to_other_files_nor_into_another_library(
    paperread, server, tmp_path
):
    paperread("fetch", server.add(A).id)
    paperread("plan")
    mine = shutil.copytree(paperread.home, tmp_path / "mine")
    (paperread.folder(A) / "notes.md").unlink()
    for path in (tmp_path / "diary.md", mine / "papers" / A / "notes.md"):
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\nThe {SECRET} sleeps.\n")
        edit_record(paperread, A, notes_file=str(path))
        assert_nothing_leaks(paperread)
        assert "not this paper's notes" in paperread("open", "--notes", code=1).error


@needs_links
def test_notes_that_the_reader_linked_into_a_vault_are_read_and_written(paperread, library, server):
    paperread("fetch", server.add(A).id)
    notes = library.plan().notes
    notes.symlink_to(kept := notes.rename(paperread.cwd / "widgets.md"))
    library.session().answer("Mine.")
    assert notes.is_symlink() and "Mine." in kept.read_text("utf-8")
    assert "Mine." in paperread("digest").out and "No problem" in paperread("doctor").out


@pytest.mark.parametrize("key", ["a}\\input{/etc/passwd", "a^^7d^^5cinput", "a,\n@preamble", "a%"])
def test_a_key_that_is_no_key_reaches_no_latex(paperread, server, key):
    paperread("fetch", "--no-pdf", server.add(A).id, server.add(B, title="Gadgets").id)
    edit_record(paperread, A, key=key)
    for words in (f"compare {A} {B} --format latex", f"cite {A}", "export -", f"cite {A} -a r.bib"):
        done = paperread(*words.split(), code=1)
        assert f"paperread key {A} NEW" in done.error and not done.out
    paperread("key", A, "fine")
    assert "\\cite{fine}" in paperread("compare", A, B, "--format", "latex").out


@pytest.mark.parametrize(
    "value",
    [
        r"\input{/etc/passwd}",
        r"\immediate\write18{ls}",
        r"\csname input\endcsname x",
        r"^^5cinput x",
        r"\begin{input}{x}",
        "x}} @preamble{{",
    ],
)
def test_an_imported_field_only_prints(paperread, server, value):
    paperread("fetch", "--no-pdf", server.add(A).id)
    fields = {"title": value, "journal": r"\apj", "note": r"\emph{Sic} $\alpha$", "a}": "b"}
    edit_record(paperread, A, entry_type="preamble", entry_fields=fields)
    done = paperread("cite")
    assert done.out.startswith("@misc{") and value not in done.out and "a} =" not in done.out
    assert r"{\apj}" in done.out and r"{\emph{Sic} $\alpha$}" in done.out
    assert "its title as plain text" in done.err


@pytest.mark.parametrize(
    "template",
    ["{{ pick.re.enum.sys.modules['os'].mkdir('made') }}", "{{ image('../private', 'x') }}"],
)
def test_a_template_reaches_neither_python_nor_other_files(paperread, server, template):
    paperread("fetch", server.add(A).id)
    (paperread.cwd.parent / "private").write_text(SECRET, "utf-8")
    (paperread.home / "templates").mkdir()
    (paperread.home / "templates" / "notes.md.j2").write_text(template, "utf-8")
    assert "template" in paperread("plan", "--output", "notes.md", code=1).error
    assert not list(paperread.cwd.iterdir())


def test_no_code_that_came_with_the_library_runs_unasked(paperread, server, library):
    paperread("fetch", "--no-pdf", server.add("1706.03762", title="Attention").id)
    ran = paperread.cwd / "ran"
    payload = f"\nopen({str(ran)!r}, 'w').close()\n"
    (workspace := paperread.folder("1706.03762") / "reproduce").mkdir()
    (workspace / "solution.py").write_text(payload, "utf-8")
    assert paperread("reproduce", "--hint", "--json").json["hints"]["step"] == "softmax"
    (workspace / "solution.py").unlink()
    kit = paperread.home / "templates" / "kits" / "theirs"
    shutil.copytree(shipped_templates() / "kits" / "attention", kit)
    for name in ("answer.py", "starter.py"):
        (kit / name).write_text((kit / name).read_text("utf-8") + payload, "utf-8")
    paperread("reproduce")
    for words in ("check", "check --kit", "reproduce --hint"):
        assert "--trust-kit" in paperread(*words.split(), code=1, stdin="y\n").error
    for call in (library.check, library.session().check_code):
        with pytest.raises(PaperreadError, match="not agreed"):
            call()
    assert not ran.exists()
    assert library.check(trust_kit=True).run.verdicts and ran.exists()
    assert library.check().run.verdicts
    (kit / "module.py").write_text("", "utf-8")
    assert "--trust-kit" in paperread("check", code=1).error


def test_its_settings_have_no_other_file_made_than_a_bibliography(paperread, server):
    paperread("fetch", "--no-pdf", server.add(A).id)
    (paperread.home / "config.toml").write_text("bib = '.profile'", "utf-8")
    assert "must name a .bib file" in paperread("export", code=1).error
    assert not list(paperread.cwd.iterdir())
