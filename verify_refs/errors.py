"""The failures that users are told about in one sentence, never with a traceback."""


class UsageError(Exception):
    """A wrong path, option or setting. The run does not start."""


class UnreadableError(Exception):
    """A file that can't be read. The message names the cause and, where there is one, the remedy."""
