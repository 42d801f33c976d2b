"""How a long action tells its caller what it is doing."""


class Watcher:
    """Hears nothing by itself. The command line gives it a progress bar."""

    def status(self, text: str) -> None:
        """What is being done or waited for."""

    def progress(self, label: str, done: int, total: int | None) -> None:
        """How many bytes of a download have arrived."""
