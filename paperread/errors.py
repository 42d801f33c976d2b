"""Failures that are expected. Anything else that is raised is a bug."""


class PaperreadError(Exception):
    """Something asked for was not done. The message is one line: the cause, then the next step."""

    exit_code = 1


class UsageError(PaperreadError):
    """The command line was wrong."""

    exit_code = 2


class ReportedError(PaperreadError):
    """Something was not done, and the lines that say so have been printed already."""


def describe_os_error(error: OSError, doing: str = "") -> str:
    """Put a file system failure in one line; `doing` is a phrase such as "write refs.bib"."""
    import errno

    advice = {
        errno.ENOSPC: "Free some space and run the command again.",
        errno.EDQUOT: "Free some space and run the command again.",
        errno.EFBIG: "Free some space and run the command again.",
        errno.EACCES: "Check its permissions.",
        errno.EPERM: "Check its permissions.",
        errno.EROFS: "Choose a place that can be written to.",
        errno.EISDIR: "Name a file, not a folder.",
    }.get(error.errno or 0, "Check the path and try again.")
    doing = doing or f"use {error.filename or 'a file'}"
    return f"Could not {doing}: {(error.strerror or str(error)).lower()}. {advice}"
