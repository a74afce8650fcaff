import pytest

from verify_refs.web.advice import in_plain_words


@pytest.mark.parametrize(
    ("message", "on_the_page"),
    [
        ("PyPI answered with HTTP 503. Run again later.", "PyPI is not working just now. Check again later."),
        ("arXiv refused the request (HTTP 406).", "arXiv refused the request."),
        (
            "It is too recent. Get a free token at courtlistener.com, and run `verify-refs login courtlistener`.",
            "It is too recent. Choose “Enter a free key” on the page.",
        ),
        (
            "A free key gives ten times the searches: run `verify-refs login openalex`.",
            "A free key gives ten times the searches. Choose “Enter a free key” on the page.",
        ),
        ("It is private. Trust that index, or pass --allow private-index.", "It is private."),
        ("Set VERIFY_REFS_CACHE_DIR.", "This needs a change in how verify-refs is set up. Ask whoever installed it."),
        ("Line 1: `deps` is not a table.\nLine 2: a -- b.", "Line 1: `deps` is not a table.\nLine 2: a -- b."),
    ],
)
def test_advice_needs_no_terminal(message, on_the_page):
    assert in_plain_words(message) == on_the_page
