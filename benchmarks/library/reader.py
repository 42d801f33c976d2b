"""What a reader adds to the library: notes, a log of reviews, and visits to the front page."""

import json
import random
import subprocess
import tempfile
import time
import urllib.request
from datetime import UTC, datetime, timedelta
from pathlib import Path

CARDS_A_PAPER = 6
REVIEWS_A_CARD = 5
PAPERS_A_PAGE = 30
_FIRST_REVIEW = datetime(2024, 1, 1, 12, tzinfo=UTC)
_FRONT_PAGE = (f"library?skip=0&count={PAPERS_A_PAGE}", "review")  # what its script asks for


def answered_notes(environment: dict[str, str]) -> tuple[Path, list[str]]:
    """The demo paper's notes with the main answers and a marked term, and their cards' names."""
    from paperread.actions.collect.demo import store_demo
    from paperread.actions.study.notes.session import ReadingSession
    from paperread.actions.study.recall.review import due_cards
    from paperread.library.store import Library
    from paperread.model.remarks import MAIN_QUESTIONS
    from paperread.settings import Settings

    library = Library(Settings.from_environment(environment))
    session = ReadingSession(library, store_demo(library).id, None)
    session.mark("softmax")
    while session.step:
        for question in session.step.open_questions:
            if question.id in MAIN_QUESTIONS:
                session.answer("It weighs each word by how well it fits the others.", question)
        session.skip()
    return session.notes, [card.name for card in due_cards(library).cards]


def review_log(cards: list[str]) -> str:
    chance, lines = random.Random(2), []
    for card in cards:
        for days in sorted(chance.sample(range(365), REVIEWS_A_CARD)):
            rating = chance.choice(["again", "hard", "good", "good", "easy"])
            lines.append(f"{(_FIRST_REVIEW + timedelta(days)).isoformat()}\t{rating}\t{card}\n")
    return "".join(sorted(lines))


def front_page(command: list[str], environment: dict[str, str]) -> tuple[float, str]:
    """The seconds that a newly started server takes over the page's data, and that data."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        tempfile.TemporaryFile() as err,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=err) as server,
    ):
        try:
            address = server.stdout.readline().decode().strip()
            began = time.perf_counter()
            replies = [json.load(opener.open(f"{address}api/{name}")) for name in _FRONT_PAGE]
            seconds = time.perf_counter() - began
        finally:
            server.terminate()
    listing, due = (reply["value"] for reply in replies)
    return seconds, json.dumps({"papers": listing["papers"], **due, "due": due["cards"]})
