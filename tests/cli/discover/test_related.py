import json
import re
from datetime import date
from pathlib import Path

from tests.support.server import Reply, json_reply


def paper(number, citations=0):
    ids = {"ArXiv": f"2401.{number:05}"}
    return {"title": f"Paper {number}", "externalIds": ids, "citationCount": citations}


def scholar(request):
    if request.path.endswith("/references"):
        rows = [{"isInfluential": True, "citedPaper": paper(1)}, {"citedPaper": {"title": None}}]
        return json_reply({"data": rows})
    if request.path.endswith("/citations"):
        start = int(request.query["offset"])
        rows = [
            {"isInfluential": n == 1500, "citingPaper": paper(n, n)}
            for n in range(start, start + 1000)
        ]
        return json_reply({"next": start + 1000, "data": rows})
    pool = [] if request.query["from"] == "all-cs" else [paper(1), paper(7777)]
    return json_reply({"recommendedPapers": pool})


def test_three_ranked_lists_from_a_few_requests(paperread, server, primer):
    server.scholar[f"ARXIV:{primer.id}"]["citationCount"] = 100_000
    paperread("fetch", primer.id)
    notes = Path(paperread("plan").out.strip())
    before = re.sub(r"(?s)(survey.read-first -->\n\n).*?\n\n", r"\1", notes.read_text("utf-8"))
    notes.write_text(before, "utf-8")
    server.requests.clear()
    server.script["s2"] = [scholar] * 9
    lists = paperread("related", "--json", "--limit", "30").json
    assert len(server.requests) == 6
    assert {"Paper 1": "Semantic Scholar marks it influential"}.items() <= {
        row["title"]: row["reason"] for row in lists["read_first"]
    }.items()
    assert [row["title"] for row in lists["read_next"][:2]] == ["Paper 1500", "Paper 2999"]
    assert [row["title"] for row in lists["similar"]] == ["Paper 7777"]
    assert lists["checked"] == date.today().isoformat()
    out = paperread("related").out
    assert "3,000 of 100,000" in out
    assert len(server.requests) == 6
    added = [line for line in notes.read_text("utf-8").splitlines() if line not in before]
    added = [line for line in added if line.startswith("  - ")]
    first = (row["title"] for row in lists["read_first"])
    assert [line.startswith(f"  - {next(first)[:20]}") for line in added] == [True] * 3
    server.add("2401.01500")
    server.script.clear()
    row = next(line.split()[0] for line in out.splitlines() if line.endswith("Paper 1500"))
    assert paperread("fetch", "--no-pdf", "--pick", row, "--json").json[0]["id"] == "2401.01500"
    server.script["s2"] = [Reply(403)]
    stale = paperread("related", primer.id, "--refresh")
    assert "Paper 1500" in stale.out
    assert "Warning" in stale.err


def test_the_bibliography_stands_in_for_semantic_scholar(paperread, server, primer):
    paperread("fetch", primer.id)
    server.script["s2"] = [Reply(429)] * 9
    lists = paperread("related", "--json").json
    assert lists["read_first"][0]["reason"].startswith("cited ")
    assert (lists["read_next"], lists["checked"]) == ([], None)


def test_withheld_references_are_no_failure(paperread, server):
    paperread("fetch", "--no-pdf", server.add("2301.00001").id)
    server.script["s2"] = [json_reply({"data": None})] * 4
    assert paperread("related").err == ""


def test_code_is_listed_with_its_origin(paperread, server):
    server.add("2301.00001", comment="Code at https://github.com/a/b.")
    page = {"githubRepo": "https://github.com/A/b/", "projectPage": "https://example.org/p"}
    server.script["hf"] = [Reply(body=json.dumps(page).encode())]
    paperread("fetch", "2301.00001")
    assert [link["origin"] for link in paperread("show", "--json").json["code"]] == [
        "from the comment on arXiv, and a repository from Hugging Face",
        "a project page from Hugging Face",
    ]
    third_pass = Path(paperread("plan").out.strip()).read_text("utf-8").partition("Pass 3")[2]
    for text in (third_pass, paperread("show").out, paperread("reproduce").out):
        assert "https://example.org/p" in text
    assert len(server.asked("hf")) == 1


def test_every_list_of_code_says_whose_it_is(paperread, server):
    abstract = "We build on https://github.com/them/base. Code is at https://github.com/us/new."
    server.add("2301.00001", abstract=abstract)
    server.script["hf"] = [json_reply({"githubRepo": "https://github.com/fan/port"})]
    paperread("fetch", "2301.00001")
    for command in ("show", "reproduce"):
        links = paperread(command, "--json").json["code"]
        assert [(link["url"].split("/")[3], link["kind"]) for link in links] == [
            ("us", "own"),
            ("them", "mentioned"),
            ("fan", "added"),
        ]
    notes = Path(paperread("plan").out.strip()).read_text("utf-8").partition("Pass 3")[2]
    for text in (notes, paperread("show").out, paperread("reproduce").out):
        whose = re.findall(r"(\w+/\w+)>? \((the authors|mentioned|added)", " ".join(text.split()))
        assert whose == [
            ("us/new", "the authors"),
            ("them/base", "mentioned"),
            ("fan/port", "added"),
        ]


def test_hugging_face_failing_costs_one_try(paperread, server):
    server.script["hf"] = [Reply(500)]
    paperread("fetch", server.add("2301.00001").id)
    assert "Hugging Face is having trouble" in paperread("show").out
    assert len(server.asked("hf")) == 1
