"""Each tool's commands, and its library written straight in its own format."""

import os
import shutil
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.library import reader
from benchmarks.library.corpus import BODY_WORD, COMMON_WORD, NOTED_EVERY, RARE_WORD, Work
from paperread.library.index import _LAYOUT
from tests.support.server import tiny_pdf

Rows = dict[str, list[str]]


@dataclass(frozen=True)
class Tool:
    name: str
    program: str
    rows: Rows  # KEY and ID stand for those of one paper, FILE and ZOTERO for what is to import
    create: Callable[[Path, list[Work]], None]  # with no works, an empty library
    edition: str = ""  # a library that was made for another is not used


def environment(home: Path) -> dict[str, str]:
    """Everything stays under `home`, and every service is a closed port on loopback."""
    services = ("ARXIV_API", "ARXIV", "S2", "HF", "CROSSREF")
    return {
        **{name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ},
        "LANG": "C.UTF-8",
        "HOME": str(home),
        "PAPERREAD_HOME": str(home / "library"),
        "XDG_CACHE_HOME": str(home / ".cache"),
        **{f"PAPERREAD_{name}_URL": "http://127.0.0.1:9" for name in services},
    }


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _paperread(home: Path, works: list[Work]) -> None:
    """Every paper has a PDF and every tenth has notes, which the other libraries are spared."""
    from paperread.library import FINGERPRINTS, NOTES, REVIEW_LOG, records
    from paperread.library.fulltext import Readers, sync_text
    from paperread.library.store import Library
    from paperread.model.paper import Paper
    from paperread.model.pdf_text import PdfText
    from paperread.settings import Settings

    library, texts = Library(Settings.from_environment(environment(home))), {}
    for work in works:
        names = tuple(f"{given} {family}" for family, given in work.authors)
        known = {"abstract": work.abstract, "year": work.year, "arxiv_id": work.arxiv_id}
        paper = Paper(work.arxiv_id, work.title, work.key, names, version=1, **known)
        folder = library.folder(paper)
        _write(folder.path / "paper.json", records.dumps(paper).decode())
        pages = work.pages()
        texts[folder.pdf] = PdfText(pages, page_count=len(pages))
        folder.pdf.write_bytes(tiny_pdf(*(textwrap.fill(page, 100) for page in pages)))
    if works:
        notes, names = reader.answered_notes(environment(home / "demo"))
        noted = works[::NOTED_EVERY]
        for work in noted:
            for name in (NOTES, FINGERPRINTS):
                shutil.copy(notes.with_name(name), library.papers / work.arxiv_id)
        cards = [f"{work.arxiv_id}#{name}" for work in noted for name in names]
        _write(library.home / REVIEW_LOG, reader.review_log(cards))
        # The index is handed the text that the PDFs were made from, to save reading them all.
        readers = Readers(texts.__getitem__, lambda _: [], lambda _: [])
        library.index.run(lambda db: sync_text(library, db, readers))


def _yaml(fields: dict[str, str], indent: str = "") -> str:
    return "".join(f"{indent}{name}: '{value}'\n" for name, value in fields.items())


def _papis(backend: str) -> Callable[[Path, list[Work]], None]:
    def create(home: Path, works: list[Work]) -> None:
        (home / "library").mkdir(parents=True)
        settings = (
            f"[settings]\ndefault-library = papers\n{backend}[papers]\ndir = {home}/library\n"
        )
        _write(home / ".config/papis/config", settings)
        for work in works:
            own = {"author": work.author_list, "ref": work.key, "type": "misc"}
            people = "".join(f"- family: {f}\n  given: {g}\n" for f, g in work.authors)
            info = _yaml(work.fields | own | {"papis_id": f"a{work.number:031}"})
            _write(home / "library" / work.key / "info.yaml", f"{info}author_list:\n{people}")

    return create


def _pubs(home: Path, works: list[Work]) -> None:
    for name in ("bib", "meta", "doc", "notes", ".cache"):
        (home / ".pubs" / name).mkdir(parents=True)
    _write(home / ".pubsrc", f"[main]\npubsdir = {home}/.pubs\n[internal]\nversion = 0.9.0\n")
    for work in works:
        _write(home / f".pubs/bib/{work.key}.bib", work.bibtex)
        meta = "added: 2026-01-01 00:00:00\ndocfile: null\ntags: !!set {}\n"
        _write(home / f".pubs/meta/{work.key}.yaml", meta)


def _cobib(home: Path, works: list[Work]) -> None:
    entries = (
        f"---\n{work.key}:\n  ENTRYTYPE: misc\n  author:\n"
        + "".join(f"  - first: {given}\n    last: {family}\n" for family, given in work.authors)
        + _yaml(work.fields, "  ").replace(f"'{work.year}'", str(work.year))
        + "...\n"
        for work in works
    )
    _write(home / ".local/share/cobib/literature.yaml", "".join(entries))


def _rows(*commands: str) -> Rows:
    names = ("start-up", "list", "search", "cite one", "export all", "import")
    return {name: command.split() for name, command in zip(names, commands, strict=True)}


_PAPIS = _rows(
    "--version",
    "list --all --format {doc[ref]}|{doc[title]}",
    f"list --all --format {{doc[ref]}}|{{doc[title]}} {RARE_WORD}",
    "export --all --format bibtex ref:KEY",
    "export --all --format bibtex",
    "bibtex read FILE import --all",
)
# With this back end, the query for every paper must be spelled out.
_PAPIS_SQLITE = _PAPIS | {row: [*_PAPIS[row], "*"] for row in ("list", "export all")}
_OURS = _rows("--version", "list", f"find {RARE_WORD}", "cite KEY", "export out.bib", "import FILE")
_OURS |= {"show one": ["show", "KEY"], "cite by id": ["cite", "ID"]}
_OURS |= {"find in text": ["find", BODY_WORD], "find a common word": ["find", COMMON_WORD]}
_OURS |= {row: ["review", "--json"] for row in ("review", "review, cold")}
_OURS |= {"import Zotero": ["import", "ZOTERO"]}
_OURS |= {"front page": ["read", "--web", "--no-browser", "--port", "0"]}
TOOLS = [
    Tool("paperread", "paperread", _OURS, _paperread, f"-{_LAYOUT}"),
    Tool("papis", "papis", _PAPIS, _papis("")),
    Tool("papis, SQLite", "papis", _PAPIS_SQLITE, _papis("database-backend = sqlite\n")),
    Tool(
        "pubs",
        "pubs",
        _rows(
            "--version", "list", f"list title:{RARE_WORD}", "export KEY", "export", "import FILE"
        ),
        _pubs,
    ),
    Tool(
        "cobib",
        "cobib",
        _rows(
            "--version",
            "-p list",
            f"-p list ++title {RARE_WORD.title()}",
            "-p show KEY",
            "-p export --bibtex -- out.bib",
            "-p import --bibtex FILE",
        ),
        _cobib,
    ),
]
