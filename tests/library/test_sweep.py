import shutil

from paperread.library import records
from paperread.model.paper import Paper


def test_a_library_large_enough_for_a_parallel_sweep_notices_every_change(paperread):
    for number in range(600):
        paperread.folder(f"p{number}").mkdir(parents=True)
        record = records.dumps(Paper(f"p{number}", f"Title {number}", f"k{number}"))
        (paperread.folder(f"p{number}") / "paper.json").write_bytes(record)

    def found(word):
        return [paper["id"] for paper in paperread("find", word, "--json").json]

    assert found("wombat") == found("wombat") == []
    for number in (7, 8):
        path = paperread.folder(f"p{number}") / "paper.json"
        path.write_bytes(path.read_bytes().replace(b"Title", b"Wombat"))
        assert f"p{number}" in found("wombat")
    (paperread.folder("p9") / "notes.md").write_text("quokka", "utf-8")
    assert found("quokka") == ["p9"]
    listed = paperread("list").out
    shutil.copytree(paperread.folder("p1"), paperread.folder("copy"))
    assert paperread("export", "-").out.count("@") == 600
    shutil.rmtree(paperread.folder("copy"))
    assert paperread("list").out == listed
