"""Failures that are expected. Anything else that is raised is a bug."""

import errno
import shlex
from collections.abc import Sequence
from typing import Any, ClassVar, Self


class Remedy:
    """The use case that would help. A front end words it: as a command, a button or a call."""

    def __init__(self, purpose: str, action: str, *arguments: str, **options: str | bool) -> None:
        self.purpose = purpose  # such as "Get it"
        self.action = action  # a method of the Python API, such as "fetch" or "bib_check"
        self.arguments, self.options = arguments, options

    @property
    def command(self) -> str:
        """As it is typed in a shell."""
        words = ["paperread", *self.action.split("_"), *self.arguments]
        for name, value in self.options.items():
            flag = f"--{name.replace('_', '-')}"
            words += [flag, value] if isinstance(value, str) else [flag]
        return shlex.join(words)


class PaperreadError(Exception):
    """Something asked for was not done. The message is one line that names the cause."""

    kind: ClassVar[str] = "failed"

    def __init__(
        self, message: str, paper_id: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.paper_id, self.remedy = paper_id, remedy


class UsageError(PaperreadError):
    """The arguments make no sense."""

    kind = "usage"


class NotHeldError(PaperreadError):
    """The library has no such paper."""

    kind = "not_held"


class AmbiguousError(PaperreadError):
    """A name fits several papers. Where they are not held, they are its `candidates`."""

    kind = "ambiguous"

    def __init__(
        self,
        message: str,
        paper_id: str | None = None,
        remedy: Remedy | None = None,
        candidates: Sequence[Any] = (),
    ) -> None:
        super().__init__(message, paper_id, remedy)
        self.candidates = candidates


class NotFoundError(PaperreadError):
    """There is no such paper at the services, or no such thing in the paper."""

    kind = "not_found"


class MissingFileError(PaperreadError):
    """The paper is held, but not its PDF, its notes or its workspace."""

    kind = "missing_file"


class FileError(PaperreadError):
    """A file cannot be read or written, or does not hold what it should."""

    kind = "file"


class ServiceError(PaperreadError):
    """A service did not give what was asked for. `cause` is the message without the advice."""

    kind = "service"

    def __init__(
        self, cause: str, advice: str = "Try again in a few minutes.", remedy: Remedy | None = None
    ) -> None:
        super().__init__(f"{cause}. {advice}".rstrip(), remedy=remedy)
        self.cause = cause

    def __copy__(self) -> Self:
        """One failure of a service is that of several papers, each with its own id."""
        twin = Exception.__new__(type(self), *self.args)
        vars(twin).update(vars(self))
        return twin


class UnavailableError(ServiceError):
    """The service as a whole is out of reach or refusing, so further requests are pointless."""

    kind = "unavailable"


class PartlyDoneError(PaperreadError):
    """A use case for several papers met `failures`. What it did all the same is in `results`."""

    kind = "partly_done"

    def __init__(self, failures: Sequence[PaperreadError], results: Sequence[object]) -> None:
        super().__init__(
            " ".join(dict.fromkeys(map(str, failures))), failures[0].paper_id, failures[0].remedy
        )
        self.failures, self.results = failures, results


def describe_os_error(error: OSError, doing: str = "") -> str:
    """Put a file system failure in one line; `doing` is a phrase such as "write refs.bib"."""
    advice = {
        errno.ENOSPC: "Free some space and try again.",
        errno.EDQUOT: "Free some space and try again.",
        errno.EFBIG: "Free some space and try again.",
        errno.EACCES: "Check its permissions.",
        errno.EPERM: "Check its permissions.",
        errno.EROFS: "Choose a place that can be written to.",
        errno.EISDIR: "Name a file, not a folder.",
    }.get(error.errno or 0, "Check the path and try again.")
    doing = doing or f"use {error.filename or 'a file'}"
    return f"Could not {doing}: {(error.strerror or str(error)).lower()}. {advice}"
