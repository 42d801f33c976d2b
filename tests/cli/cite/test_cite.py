from tests.support.server import Reply


def test_bibtex_alone_goes_to_standard_output(paperread, server):
    server.add("2301.00042", version=3, authors=("Q.R. Sample Jr.", "Ann van der Probe"))
    done = paperread("cite", "https://arxiv.org/pdf/2301.00042v3.pdf")
    assert done.out == (
        "@misc{sample2021sparse,\n"
        "  title = {Sparse Widgets},\n"
        "  author = {Sample, Jr., Q. R. and van der Probe, Ann},\n"
        "  year = {2021},\n"
        "  eprint = {2301.00042},\n"
        "  archivePrefix = {arXiv},\n"
        "  primaryClass = {cs.LG},\n"
        "  howpublished = {arXiv:2301.00042},\n"
        "  url = {https://arxiv.org/abs/2301.00042},\n"
        "}\n"
    )
    assert done.err == ""


def test_a_held_paper_costs_no_request(paperread, server):
    server.add("2301.00042")
    first = paperread("cite", "2301.00042").out
    server.requests.clear()
    for name in ("2301.00042v2", "example2021sparse", "sparse widgets"):
        assert paperread("cite", name).out == first
    assert server.requests == []


def test_a_key_is_never_taken_from_an_id(paperread, server):
    server.add("math/0301005", doi="10.5555/a/b")
    assert paperread("cite", "math/0301005", "--json").json[0]["key"] == "example2021sparse"


def test_the_newcomer_gets_the_suffix_and_no_key_changes(paperread, server):
    first = server.add("2101.00001", authors=("A. Example",))
    server.add("2101.00002", title="Sparse Gadgets", authors=("B. Example",))
    paperread("cite", "2101.00001")
    paperread("cite", "2101.00002")
    first.title, first.version = "Dense Widgets", 2
    paperread("fetch", "--refresh", "--no-pdf", "2101.00001")
    cited = paperread("cite", "2101.00001", "2101.00002", "--json").json
    assert [item["key"] for item in cited] == ["example2021sparse", "example2021sparseb"]


def test_one_bad_id_loses_only_itself(paperread, server):
    server.add("2301.00042")
    done = paperread("cite", "2301.00042", "2301.99999", code=1)
    assert done.out.count("@misc") == 1
    assert "2301.99999" in done.error


def test_a_refusal_prints_no_entry(paperread, server):
    server.script["api"] = [Reply(403)]
    done = paperread("cite", "2301.00042", code=1)
    assert done.out == ""
    assert "arXiv refused" in done.error


def test_a_title_with_maths_reads_the_same_everywhere(paperread, server):
    server.add("2101.00001", title=r"CO$_2$ in a spin-$\frac{1}{2}$ chain")
    paperread("fetch", "2101.00001")
    for command in ("show", "list", "cite --format ris", "find spin", "find CO2"):
        assert "CO₂ in a spin-1/2 chain" in paperread(*command.split()).out, command
