"""Open Library: books. It answers an error of its own as it does a miss, so it only confirms."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from verify_refs.lookup import DAY, Lookup, Question, one_by_one, whole_page
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.compare import titles
from verify_refs.papers.services import OPEN_LIBRARY
from verify_refs.papers.sources.queries import Answers, Records, searchable
from verify_refs.papers.terms import Terms
from verify_refs.papers.work import Work, distinct, years_in

_POOL = Pool(OPEN_LIBRARY, rates=(Rate(1, 1),))
_PAGE = 5


class _Named(Struct):
    name: str = ""


class _Edition(Struct):
    title: str = ""
    subtitle: str = ""
    authors: list[_Named] = []
    publish_date: str = ""


class _Book(Struct):
    key: str
    title: str = ""
    subtitle: str = ""
    author_name: list[str] = []
    publish_year: list[int] = []


class _Books(Struct, rename="camel"):
    docs: list[_Book]
    num_found: int | None = None


def _work(book: _Book | _Edition, authors: Sequence[str], years: Sequence[object], path: str) -> Work:
    title = ": ".join(distinct([book.title, book.subtitle]))
    return Work(
        OPEN_LIBRARY.id, title, (), distinct(authors), (), years_in(*years), type="book", url=OPEN_LIBRARY.origin + path
    )


def _parse_books(reply: Reply) -> Records:
    page = reply.json(_Books)
    books = whole_page(page.docs, page.num_found, _PAGE)
    return Records(tuple(_work(book, book.author_name, sorted(book.publish_year), book.key) for book in books), False)


def _by_isbn(lookup: Lookup, isbns: Sequence[str]) -> Answers:
    request = Request("/api/books.json", {"bibkeys": ",".join(f"ISBN:{isbn}" for isbn in isbns), "jscmd": "data"})
    editions = lookup.network.fetch(_POOL, request, lambda reply: reply.json(dict[str, _Edition]))

    def works(isbn: str) -> tuple[Work, ...]:
        if not (edition := editions.get(f"ISBN:{isbn}")):
            return ()
        names, years = [author.name for author in edition.authors], re.findall(r"\d{4}", edition.publish_date)
        return (_work(edition, names, years, f"/isbn/{isbn}"),)

    return [(isbn, Records(works(isbn), complete=False)) for isbn in isbns]


def title_query(terms: Terms) -> str:
    title = searchable(titles.main_part(titles.without_edition(terms.title)), 200)
    return f"{searchable(terms.first_surname, 60)}|{title}" if title else ""


def _search(lookup: Lookup, query: str) -> Records:
    surname, _, title = query.partition("|")
    fields, author = "key,title,subtitle,author_name,publish_year", {"author": surname} if surname else {}
    request = Request("/search.json", {"title": title, **author, "fields": fields, "limit": _PAGE})
    return lookup.network.fetch(_POOL, request, _parse_books)


BY_ISBN = Question("openlibrary-isbn", OPEN_LIBRARY, Records, _by_isbn, None, batch=40, hits_last=30 * DAY)
BY_TITLE = Question("openlibrary-title", OPEN_LIBRARY, Records, one_by_one(_search), None, hits_last=30 * DAY)
# Only `doctor` needs a control, as a book that is missing here is never accused.
KNOWN_BOOK = replace(BY_TITLE, control="kuhn|the structure of scientific revolutions")
