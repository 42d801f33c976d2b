"""Runs the real command, in scratch folders and against loopback alone."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from unittest import mock

from paperread.cli.main import run


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def error(self):
        """The one line that a failure is allowed."""
        lines = [line for line in self.err.splitlines() if line.startswith("Error: ")]
        assert len(lines) == 1, self.err
        return lines[0]


class Paperread:
    """Call it with the arguments. It fails the test on a traceback or an exit code not `code`."""

    def __init__(self, folder, url):
        self.cwd = folder / "work"
        self.cwd.mkdir()
        self.home = folder / "library"
        self.cache = folder / "cache"
        ours = ("PAPERREAD_", "S2_API_KEY", "EDITOR", "VISUAL", "NO_COLOR", "COLUMNS", "LINES")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "PAPERREAD_HOME": str(self.home),
            "XDG_CACHE_HOME": str(self.cache),
            "PAPERREAD_ARXIV_API_URL": f"{url}/api/query",
            "PAPERREAD_ARXIV_URL": url,
            "PAPERREAD_S2_URL": f"{url}/s2",
            "PAPERREAD_HF_URL": f"{url}/hf",
            "PAPERREAD_CROSSREF_URL": f"{url}/crossref",
            "PAPERREAD_ARXIV_OAI_URL": f"{url}/oai",
            "PAPERREAD_DATACITE_URL": f"{url}/datacite",
            "PAPERREAD_ARXIV_DELAY": "0",
            "no_proxy": "127.0.0.1",
        }

    def command(self, *arguments):
        return [sys.executable, "-m", "paperread", *map(str, arguments)]

    def start(self, *arguments, env=None, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = self.env | (env or {})
        command = self.command(*arguments)
        return subprocess.Popen(command, env=environment, cwd=self.cwd, **(streams | options))

    @contextmanager
    def in_this_process(self, env=None):
        """Give this process the command's environment and folder."""
        with mock.patch.dict(os.environ, self.env | (env or {}), clear=True), chdir(self.cwd):
            yield

    def __call__(self, *arguments, code=0, stdin=b"", env=None):
        """Run the command in this process, which is quicker and has the test's clock."""
        given = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
        out, err = io.StringIO(), io.StringIO()
        streams = {"stdin": io.TextIOWrapper(given, "utf-8"), "stdout": out, "stderr": err}
        with self.in_this_process(env), mock.patch.multiple(sys, **streams):
            exit_code = run([str(argument) for argument in arguments])
        return self._checked(Done(exit_code, out.getvalue(), err.getvalue()), code)

    def in_a_process(self, *arguments, code=0, **options):
        with self.start(*arguments, **options) as process:
            try:
                streams = process.communicate(timeout=180)
            finally:
                process.kill()
        texts = (stream.decode().replace("\r\n", "\n") for stream in streams)
        return self._checked(Done(process.returncode, *texts), code)

    @staticmethod
    def _checked(done, code):
        assert "Traceback" not in done.err, done.err
        assert code in (None, done.code), f"exit {done.code}\n{done.out}\n{done.err}"
        return done

    def folder(self, name):
        return self.home / "papers" / name

    def files(self, name):
        return sorted(path.name for path in self.folder(name).iterdir())
