"""The server and the scripts agree on what each route takes and gives."""

from pathlib import Path

import paperread.web
from scripts.declare_routes import declarations


def test_the_scripts_are_checked_against_the_routes_as_they_are():
    written = Path(paperread.web.__file__).parent / "static/routes.d.ts"
    assert written.read_text("utf-8") == declarations(), "Run scripts/declare_routes.py."


def test_a_request_of_another_shape_than_the_route_takes_is_refused(demo, client):
    refused = {
        "page": client.send("spots", page="1.5"),
        "skip": client.send("library", skip="some", count=1),
        "step": client.send("tick", {"step": 7}),
        "equation": client.send("walk", {"equation": True}),
        "text": client.send("answer", {"step": "survey.abstract", "question": "survey.problem"}),
    }
    for name, response in refused.items():
        assert response.status_code == 400 and f"no proper {name}" in response.text
