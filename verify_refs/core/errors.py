"""The failures that users are told about in one sentence, never with a traceback."""


class UsageError(Exception):
    """A wrong path, option or setting. The run does not start."""


class UnreadableError(Exception):
    """A file that can't be read. The message names the cause and, where there is one, the remedy."""


def describe_crash(error: BaseException) -> str:
    """A fault of ours, in one sentence. With VERIFY_REFS_DEBUG=1 its traceback goes to standard error."""
    import os
    import traceback

    if os.environ.get("VERIFY_REFS_DEBUG") == "1":
        traceback.print_exception(error)
    return f"This is a fault in verify-refs ({type(error).__name__}); VERIFY_REFS_DEBUG=1 shows where."
