import pytest

from tests.documents.factories import read, spans


def html(source):
    return read(source, "page.html")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p><i>Roe</i>\n  v. <b>W</b>ade<p>AT&T &amp; Co.&nbsp;&#167;", "Roe v. Wade\n\nAT&T & Co.\u00a0§"),
        ("<style>p{}</style><script>if (a<b) x()</script><!-- c -->a<del>b</del><ins>c</ins>", "ac"),
        ("a<br>b<br><br>c", "a\nb\n\nc"),
        ("544<sup><a href='#n'>12</a></sup> and", "544¹² and"),
        ("<ol start=4><li><p>A</p><li>B<ul><li>C</ul></ol>", "4. A\n\n5. B\n\n- C"),
        ("<table><tr><td>Roe<td><p>410 U.S. 113<tr><td>Next</table>After", "Roe\t410 U.S. 113\n\nNext\n\nAfter"),
        ("Run <code>pip install x</code>.", "Run `pip install x`."),
        (
            'a<pre><code class="language-python">\n<b>import</b> os\n\n  b &lt; 1</code></pre>c',
            "a\n\n```python\nimport os\n\n  b < 1\n```\n\nc",
        ),
        ("<pre><div>one</div><div>two</div></pre><pre></pre>", "```\none\ntwo\n```"),
        ("<![bad]>a &#99999999999999999999;", "a \ufffd"),
    ],
)
def test_text(source, text):
    assert html(source).text == f"{text}\n"


def test_a_comment_that_never_ends_is_reported():
    assert "line 2" in html("<p>Seen\n<!-- Roe v. Wade, 410 U.S. 113").unread[0]


@pytest.mark.parametrize("word", ["Wade", "Celotex", "numpy", "Smith"])
def test_locations_are_those_of_the_source(word):
    source = (
        "<html>\n<p>Roe &amp; Doe v.   <i>Wade</i> and\n  also Celotex</p>\n<pre>a\n  import numpy</pre><ol><li>Smith"
    )
    document = html(source)
    location = document.locate(document.text.index(word), 0)
    assert source.splitlines()[location.line - 1][location.column - 1 :].startswith(word)


def test_links():
    document = html('See <a href="https://example.org/?a=1&amp;b=2">this one</a> or <a href="#x">that</a>.')
    assert (spans(document, document.links), document.links[0].url) == (["this one"], "https://example.org/?a=1&b=2")
