"""Real papers, against their model-made labels."""

import json
import runpy
import subprocess
import sys
from dataclasses import asdict

import pytest

from paperread.extract.front import read_front
from paperread.extract.outline import extract
from paperread.extract.prose.scope import Scope
from paperread.model.outline import TextPlace


@pytest.fixture(scope="module")
def papers(shared):
    paths = sorted((shared / "papers").glob("*/truth.json"))
    return {path.parent: json.loads(path.read_bytes()) for path in paths}


@pytest.mark.parametrize("mode", ["pdf", "source"])
def test_scores_reach_their_targets(shared, papers, mode):
    scorer = runpy.run_path(str(shared / "score-outline"))
    hits, errors = dict.fromkeys(scorer["KINDS"], 0), dict.fromkeys(scorer["KINDS"], 0)
    for folder, truth in papers.items():
        source = folder / "source.tar.gz" if mode == "source" else None
        if source and not source.exists():
            continue
        outline = extract(folder / "paper.pdf", source, None)
        assert outline.warnings == ()
        assert not source or all(equation.latex for equation in outline.equations)
        for kind in hits:
            found = [asdict(item) for item in getattr(outline, kind) if item not in outline.run_ins]
            matched, missed, extra = scorer["compare"](kind, truth[kind], found)
            hits[kind] += matched
            errors[kind] += len(missed) + len(extra)
    for kind, target in zip(hits, scorer["TARGETS"][mode], strict=True):
        assert 2 * hits[kind] / (2 * hits[kind] + errors[kind]) >= target, kind


def test_the_meanings_of_symbols_reach_their_targets(shared, tex, tmp_path):
    program = tmp_path / "paperread"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m paperread "$@"\n')
    program.chmod(0o755)
    command = [sys.executable, shared / "score-symbols", "--paperread", program]
    scored = subprocess.run(command, capture_output=True, text=True, check=False)
    assert scored.returncode == 0, scored.stdout + scored.stderr


def test_first_pages(papers):
    for folder, truth in papers.items():
        front = read_front(folder / "paper.pdf")
        assert (front.title, list(front.authors)) == (truth["title"], truth["authors"])
        assert (front.arxiv_id, front.version) == (truth["id"], truth["version"])
        assert (front.year, front.category) == (truth["year"], truth["primary_category"])


def test_attention_as_a_student_needs_it(shared):
    folder = shared / "papers" / "1706.03762"
    outline = extract(folder / "paper.pdf", folder / "source.tar.gz", None)
    scaled, heads = outline.equations[:2]
    symbols = {symbol.latex: symbol for symbol in scaled.symbols + heads.symbols}
    assert "keys of dimension" in symbols["d_k"].definition.text
    assert [symbols[name].values[0].number for name in ("d_k", "h")] == [64, 8]
    scope = Scope(outline.definitions, outline.values, outline.sections)
    assert [value.number for value in scope.symbol("d_{model}", TextPlace()).values] == [512]
    assert (heads.number, heads.page) == ("", 5)
    assert heads.lead.text.startswith("Multi-head attention allows")
    assert all(symbols[name].definition for name in ("W^O", "W_i^K", "W_i^V"))
    homes = [outline.sections[thing.section] for thing in (outline.tables[2], outline.figures[2])]
    assert [section.title for section in homes] == ["Model Variations", "Attention Visualizations"]
    assert "BLEU" in [usage.short for usage in outline.unexplained]
