"""PDFs that are dropped on the front page, and sorted there."""

import requests
from playwright.sync_api import expect

from paperread.web import front
from tests.extract.handmade import paragraph, text_at, write_pdf
from tests.support.server import Reply, Server, tiny_pdf
from tests.web.support import MARKUP

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) dataTransfer.items.add(new File([new Uint8Array(data)], name));
  for (const type of ["dragover", "drop"]) {
    document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
  }
}"""


def paper(tmp_path):
    front = text_at("Leaking Buckets", y=680, size=18) + text_at("Ann Example", y=650)
    return write_pdf(tmp_path, front + paragraph(12, y=600))


def test_dropped_files_are_added_and_sorted(paperread, page, site, tmp_path, axe):
    page.goto(site.address)
    expect(page.locator("#none")).to_contain_text("empty")
    files = {"a.pdf": paper(tmp_path).read_bytes(), MARKUP: b"text", "../scan.pdf": tiny_pdf("")}
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])
    arrivals = page.locator("#arrivals li")
    expect(arrivals).to_contain_text(["Leaking Buckets", f"{MARKUP} is not a PDF", "../scan.pdf: "])
    expect(page.locator("#papers li")).to_have_count(2)
    arrivals.first.get_by_role("button", name="Later").click()
    expect(page.locator("#papers li.later")).to_contain_text("Leaking Buckets")
    page.locator("#papers li.unread").get_by_role("button", name="Dropped").click()
    expect(arrivals.last.get_by_role("button", pressed=True)).to_have_text("Dropped")
    states = {one["title"]: one["progress"] for one in paperread("list", "--json").json}
    assert states == {"Leaking Buckets": "later", "scan": "dropped"}
    assert axe(page) == []
    arrivals.first.get_by_role("button", name="To read").click()
    expect(page.locator("#papers li.unread")).to_contain_text("Not started")


def test_files_are_chosen_with_the_keyboard(paperread, page, site, tmp_path):
    paperread("add", pdf := paper(tmp_path))
    page.goto(site.address)
    expect(page.locator("#papers li")).to_have_count(1)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose PDFs").press("Enter")
    chooser.value.set_files(pdf)
    expect(page.locator("#arrivals")).to_contain_text("already in your library")


def test_an_upload_is_guarded_and_bounded(paperread, site, monkeypatch):
    def send(data, **headers):
        headers = {"Content-Type": "application/pdf"} | headers
        return requests.post(f"{site.address}api/add?name=a", data, headers=headers, timeout=60)

    monkeypatch.setattr(front, "LARGEST_PDF", 2**21)
    pdf = tiny_pdf("A")
    assert send(pdf, Origin="null").status_code == 403
    assert send(pdf, **{"Content-Type": "text/plain"}).status_code == 400
    assert "over the limit of 2 MB" in send(pdf + bytes(2**21)).json()["error"]
    assert send(iter([pdf, bytes(2**21)])).status_code == 413
    assert paperread("list", "--json").json == []
    assert send(pdf + bytes(2**20)).ok


def test_only_what_the_reader_typed_reaches_the_disk_or_their_network(client, clock, tmp_path):
    own = Server(clock)
    own.site["/a.pdf"] = Reply(body=paper(tmp_path).read_bytes())
    for name in (f"{own.url}/a.pdf", str(paper(tmp_path))):
        assert '"papers":[]' in client.send("fetch", {"name": name}).text
        assert "Leaking Buckets" in client.send("fetch", {"name": name, "is_typed": True}).text
    own.stop()
    assert len(own.requests) == 1
