"""How long work tells a front end what it is doing."""


class Progress:
    """Says nothing. Front ends override the methods, which any thread may call."""

    def expect(self, task: str, count: int) -> None:
        """Add `count` steps to a task, such as "Reading files" or "Crossref"."""

    def advance(self, task: str, count: int = 1) -> None:
        """Finish `count` steps of a task."""

    def wait(self, service: str, seconds: float) -> None:
        """A rate limit holds up a service for this long, starting now."""
