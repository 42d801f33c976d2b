"""Runs the system's pandoc. It is under the GPL, so it is not installed with paperread."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from paperread.errors import PaperreadError
from paperread.model.text import one_line, shorten

_OLDEST = (3, 9)  # earlier ones misread the styles of today
_MEMORY = ("+RTS", "-M512m", "-RTS")  # which ends a style whose macros call each other
_LONGEST_REASON = 120


class Refusal(Exception):
    """pandoc did not take its input. The message is its reason."""


def run_pandoc(options: Sequence[str], text: str, folder: Path) -> str:
    """Return what pandoc makes of `text`. It finds its files in `folder`, and nowhere else."""
    program = _program()
    try:
        done = subprocess.run(
            [program, *_MEMORY, "--sandbox", "--data-dir=.", *options],
            input=text.encode(),
            capture_output=True,
            cwd=folder,
        )
    except OSError as error:
        raise PaperreadError(
            f"Could not start {program}: {error.strerror}. Install pandoc again."
        ) from error
    if done.returncode:
        reason = one_line(done.stderr.decode("utf-8", "replace")).rstrip(".")
        raise Refusal(f'pandoc says "{shorten(reason, _LONGEST_REASON)}"')
    return done.stdout.decode("utf-8")


def _program() -> str:
    if program := shutil.which("pandoc"):
        said = subprocess.run([program, "--version"], capture_output=True).stdout
        version = re.search(rb"(\d+)\.(\d+)", said)
        if version and tuple(map(int, version.groups())) >= _OLDEST:
            return str(Path(program).absolute())
    oldest = ".".join(map(str, _OLDEST))
    raise PaperreadError(
        f"--style needs pandoc {oldest} or later. Install it from pandoc.org or conda-forge."
    )
