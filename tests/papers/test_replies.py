import pytest

from verify_refs.net import Reply
from verify_refs.papers.sources import arxiv, doi

FEED = '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>'


@pytest.mark.parametrize(
    "body",
    [
        '<?xml version="1.0" encoding="none"?>' + FEED.format(""),
        FEED.format("<entry><id>https://arxiv.org/api/errors#bad_id</id><title>Error</title></entry>"),
        "<html><title>Rate exceeded</title></html>",
        FEED[:20],
    ],
)
def test_what_is_no_list_of_preprints_is_a_failure(body):
    with pytest.raises(ValueError, match=r"not XML|not a feed|an error"):
        arxiv.parse_feed(Reply(200, {}, body.encode()), 1)


@pytest.mark.parametrize(
    ("status", "code", "exists"), [(200, 1, True), (200, 200, True), (404, 100, False), (400, 301, False)]
)
def test_whether_a_doi_exists(status, code, exists):
    assert doi.parse_handle(Reply(status, {}, b'{"responseCode": %d}' % code)) is exists


def test_a_handle_server_that_fails_refutes_nothing():
    with pytest.raises(ValueError, match="failed"):
        doi.parse_handle(Reply(404, {}, b'{"responseCode": 2}'))
