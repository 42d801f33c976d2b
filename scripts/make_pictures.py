"""Makes the README's pictures from the demo paper: a step of `read`, and that step in the notes.

    python scripts/make_pictures.py PATH/TO/node_modules/katex/dist

Needs tmux, pandoc and Chromium on the path, and a copy of KaTeX.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageOps
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from paperread.notes.editing import read_notes, set_ticks

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
STEP = "read.equation-2"
PAPERREAD = [sys.executable, "-m", "paperread", "demo"]
TERMINAL = """<meta charset="utf-8"><body style="margin:0">
<pre style="display:inline-block;margin:0;
padding:14px;font:14px/17px 'DejaVu Sans Mono',monospace;color:{foreground};background:{background}"
>{code}</pre>"""
STYLE = """<style>
body{font:15px/1.45 sans-serif;max-width:690px;margin:14px;padding:0;color:#1f2328}
ul{list-style:none;padding-left:4px}td,th{border:1px solid #d1d9e0;padding:4px 10px}
table{border-collapse:collapse}a{color:#0969da}p{margin:.6em 0}
blockquote{margin:0;padding-left:1em;border-left:4px solid #d1d9e0;color:#59636e}</style>"""


def output(*command: str | Path, text: str | None = None) -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    return done.stdout


def terminal_page(scratch: Path) -> str:
    tmux = ["tmux", "-u", "-S", str(scratch / "tmux")]
    output(*tmux, "new-session", "-d", "-x", "80", "-y", "24", *PAPERREAD, "read")
    try:
        time.sleep(15)  # so that the clock has something to show
        screen = output(*tmux, "capture-pane", "-pe")
    finally:
        output(*tmux, "kill-server")
    with (scratch / "unused").open("w", encoding="utf-8") as sink:
        console = Console(record=True, width=80, file=sink)
        console.print(Text.from_ansi(screen.rstrip("\n")), soft_wrap=True)
    return console.export_html(theme=MONOKAI, code_format=TERMINAL, inline_styles=True)


def photograph(html: str, page: Path, name: str) -> None:
    page.write_text(html, encoding="utf-8")
    browser = shutil.which("chromium") or shutil.which("google-chrome") or "chromium"
    flags = "headless disable-gpu no-first-run disable-background-networking hide-scrollbars"
    flags += " disable-component-update disable-sync disable-quic virtual-time-budget=3000"
    flags += " window-size=760,1100 force-device-scale-factor=1.5"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    shot, profile = page.with_suffix(".png"), page.with_suffix(".profile")
    places = [f"--screenshot={shot}", f"--user-data-dir={profile}", page.as_uri()]
    output(browser, *(f"--{flag}" for flag in flags.split()), *places)
    image = Image.open(shot).convert("RGB")
    image = image.crop(ImageChops.invert(image).getbbox())
    ImageOps.expand(image, 12, "white").quantize(128).save(PICTURES / name, optimize=True)


def main() -> None:
    katex = Path(sys.argv[1]).resolve().as_uri()
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        notes = Path(output(*PAPERREAD, "plan").strip())
        document = read_notes(notes)
        index = [step.id for step in document.steps].index(STEP)
        set_ticks(notes, [step.id for step in document.steps[:index]])
        photograph(terminal_page(Path(scratch)), notes.with_name("read.html"), "read.png")
        step = document.steps[index]
        excerpt = f"### {step.heading}\n\n" + "".join(document.lines[step.block.start : step.end])
        options = ["--from=gfm+tex_math_dollars", "--standalone", f"--katex={katex}/"]
        html = output("pandoc", *options, "--variable=pagetitle:notes", text=excerpt)
        html = re.sub(r"(?s)<style>.*?</style>", STYLE, html, count=1)
        photograph(html, notes.with_name("notes.html"), "notes.png")


if __name__ == "__main__":
    main()
