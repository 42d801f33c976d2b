"""The server, through the SDK's own client."""

import asyncio
import base64
import json

from mcp import Client, StdioServerParameters

from paperread.mcp.replies import LONGEST_REPLY, one_part
from tests.support.server import Server, tiny_pdf

ID = "2301.00042"
CALLS = {
    "search": {"words": "primer"},
    "fetch": {"paper": ID},
    "find": {"words": "softmax", "paper": ID},
    "outline": {"paper": ID},
    "section": {"paper": ID, "number": "2"},
    "table": {"paper": ID, "number": "1"},
    "figure": {"paper": ID, "number": "1"},
    "explain": {"term": "Fig. 1", "paper": ID},
    "equation": {"latex": "y = 2x", "let": ["x=4"]},
    "digest": {"papers": [ID]},
    "cite": {"papers": [ID]},
}


def test_every_tool_answers_and_none_touches_the_notes(paperread, primer):
    program, *arguments = paperread.command("mcp")
    server = StdioServerParameters(command=program, args=arguments, env=paperread.env)

    async def ask():
        async with Client(server) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == CALLS.keys()
            replies = {name: await client.call_tool(name, given) for name, given in CALLS.items()}
            return replies, await client.call_tool("table", {"paper": ID, "number": "9"})

    replies, failure = asyncio.run(ask())
    assert [name for name, reply in replies.items() if reply.is_error] == []
    texts = {name: reply.content[0].text for name, reply in replies.items()}
    assert all("p. " in texts[name] for name in ("find", "outline", "table", "figure"))
    assert "<!-- page " in texts["section"] and texts["cite"].startswith("@misc")
    assert json.loads(texts["explain"])["part"]["text"] in texts["figure"]
    assert json.loads(texts["equation"])["value"] == 8
    assert base64.b64decode(replies["figure"].content[1].data).startswith(b"\x89PNG")
    assert failure.is_error and "no table" in failure.content[0].text
    assert "notes.md" not in paperread.files(ID)


def test_a_long_text_comes_in_bounded_parts_that_know_their_page():
    text = "<!-- page 7 -->\n" + "A line of words.\n" * 1500 + "x" * 20_000
    parts = [one_part(text, number) for number in (1, 2, 3, 4)]
    assert all(len(part) <= LONGEST_REPLY for part in parts)
    assert all(part.startswith("<!-- page 7 -->") for part in parts)
    assert sum(part.count("A line") for part in parts) == 1500
    assert sum(part.count("x") for part in parts) == 20_000


def replies_to(paperread, calls, *options, env=None):
    """The server's instructions, and its reply to each call."""
    program, *arguments = paperread.command("mcp", *options)
    server = StdioServerParameters(command=program, args=arguments, env=paperread.env | (env or {}))

    async def ask():
        async with Client(server) as client:
            return client.instructions, [await client.call_tool(*call) for call in calls]

    return asyncio.run(ask())


def test_the_named_library_is_opened_and_said_to_be(paperread, primer):
    paperread("fetch", "--no-pdf", ID)
    calls = [("find", {"words": word}) for word in ("primer", "zebra")]
    calls.append(("outline", {"paper": "zebra"}))
    calls += [("cite", {"papers": papers}) for papers in (["zebra"], [ID, "zebra"])]
    another = {"PAPERREAD_HOME": str(paperread.cwd / "another")}
    said, replies = replies_to(paperread, calls, "--library", paperread.home, env=another)
    found, *misses = (reply.content[0].text for reply in replies)
    assert "A Primer" in found
    assert all(str(paperread.home) in text for text in (said, *misses))


def test_a_slip_in_the_librarys_path_starts_no_library(paperread):
    assert "no library at" in paperread("mcp", "--library", "libary", code=1).error
    assert not (paperread.cwd / "libary").exists()


def test_several_citations_are_one_whole_document(paperread, server):
    ids = [server.add(f"2301.0000{n}", title=f"Widget {n}").id for n in (1, 2)]
    crowd = server.add("2301.00003", authors=[f"Ada Example{n}" for n in range(400)]).id
    forms = ("csl-json", "ris", "bibtex", "markdown")
    calls = [("cite", {"papers": ids, "format": form}) for form in forms]
    calls.append(("cite", {"papers": [*ids, crowd], "format": "csl-json"}))
    _, (*replies, too_long) = replies_to(paperread, calls)
    texts = [reply.content[0].text for reply in replies]
    assert [item["title"] for item in json.loads(texts[0])] == ["Widget 1", "Widget 2"]
    assert texts == [paperread("cite", *ids, "--format", form).out for form in forms]
    assert too_long.is_error and "fewer papers" in too_long.content[0].text


def test_an_assistant_fetches_nothing_from_the_disk_or_a_private_address(paperread, clock):
    own = Server(clock)
    (pdf := paperread.cwd / "private.pdf").write_bytes(tiny_pdf("A"))
    calls = [("fetch", {"paper": name}) for name in (str(pdf), f"{own.url}/a.pdf")]
    _, (_, refusal) = replies_to(paperread, calls)
    own.stop()
    assert "private address" in refusal.content[0].text and not own.requests
    assert paperread("list", "--json").json == []
