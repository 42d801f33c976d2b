"""A Zotero data folder of the made-up works, each with its PDF and every third with highlights."""

import textwrap
from pathlib import Path

from benchmarks.library.corpus import Work
from tests.support.server import tiny_pdf
from tests.support.zotero import Zotero

ITEMS = 5000  # at most
MARKED_EVERY = 3
PDF_BYTES = 500_000


def write(folder: Path, works: list[Work]) -> None:
    zotero = Zotero(folder)
    shelf = zotero.collection("Thesis")
    for work in works:
        item = zotero.item(
            "preprint",
            [f"{family}, {given}" for family, given in work.authors],
            work.title.split()[:2],
            title=work.title,
            abstractNote=work.abstract,
            date=str(work.year),
            archiveID=f"arXiv:{work.arxiv_id}",
            citationKey=work.key,
        )
        zotero.insert("collectionItems", collectionID=shelf, itemID=item)
        pages = work.pages()
        text = tiny_pdf(*(textwrap.fill(page, 100) for page in pages))
        pdf = zotero.pdf(item, text.ljust(PDF_BYTES, b"\n"))
        if work.number % MARKED_EVERY == 0:
            zotero.note(item, f"<p>{work.abstract}</p>")
            for number, page in enumerate(pages, 1):
                zotero.highlight(pdf, number, textwrap.shorten(page, 100), "A comment.")
    zotero.close()
