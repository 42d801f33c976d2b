"""The corpus's cases: each is a fault that users of a similar tool have reported."""

import subprocess
import sys
from pathlib import Path

from tests.conftest import require


def test_every_case_passes(shared):
    command = Path(sys.executable).with_name("paperread")
    require(command.exists(), "needs the installed command")
    scripts = [*sorted(shared.glob("cases/*/run.sh")), *sorted(shared.glob("new-cases/*/run.sh"))]
    runs = [subprocess.run(["bash", s, command], capture_output=True, text=True) for s in scripts]
    assert scripts
    assert [(run.args[1], run.stdout, run.stderr) for run in runs if run.returncode] == []
