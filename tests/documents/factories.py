"""Small PDF, DOCX and ODT files, written by hand so that a test says exactly what is in them."""

# ruff: noqa: E501 (XML namespaces are long)
import io
import zipfile
from dataclasses import dataclass

from verify_refs.documents import Source
from verify_refs.documents.scans import Scan

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_WORD_NAMES = (
    f'xmlns:w="{WORD}" xmlns:r="{RELATED}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
_OPEN_NAMES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "style", "drawing")
)
SCAN = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q\n"


def read(data, name="file"):
    return Source(name, data.encode() if isinstance(data, str) else data).document


def text(x, y, *pieces, size=12, turned=False):
    """Drawing commands for a line that is `y` points from the top. A piece in a tuple is raised, as a mark is."""
    matrix = f"0 1 -1 0 {y} {x}" if turned else f"1 0 0 1 {x} {792 - y}"
    commands = f"BT {matrix} Tm "
    for piece in pieces:
        raised = isinstance(piece, tuple)
        encoded = (piece[0] if raised else piece).encode("cp1252").hex()
        commands += f"/F {size * (0.65 if raised else 1)} Tf {size * 0.35 * raised} Ts <{encoded}> Tj "
    return f"{commands}ET\n".encode()


def lines(rows, x=72, y=100, step=14, size=12):
    return b"".join(text(x, y + step * place, row, size=size) for place, row in enumerate(rows))


@dataclass
class Page:
    content: bytes
    entries: str = ""


def link(left, top, right, bottom, url):
    return f"/Annots [<< /Subtype /Link /Rect [{left} {792 - bottom} {right} {792 - top}] /A << /S /URI /URI ({url}) >> >>]"


def pdf(*pages, trailer=""):
    kids = " ".join(f"{4 + 2 * place} 0 R" for place in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        page = page if isinstance(page, Page) else Page(page)
        shared = "/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< {shared} /Contents {len(objects) + 2} 0 R {page.entries} >>".encode())
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(page.content), page.content))
    data, table = bytearray(b"%PDF-1.4\n"), f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + (table + ending).encode()


def archive(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return data.getvalue()


def run(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(*content, properties=""):
    inner = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def note_mark(number, sort="footnote"):
    return f'<w:r><w:{sort}Reference w:id="{number}"/></w:r>'


def note(number, *content, sort="footnote"):
    return f'<w:{sort} w:id="{number}">{paragraph(*content)}</w:{sort}>'


def docx(*body, links=None, **parts):
    """`parts` are the contents of footnotes, endnotes, numbering, styles or comments."""

    def relationships(*entries):
        listed = "".join(
            f'<Relationship Id="{key}" Type="{RELATED}/{sort}" Target="{to}"/>' for key, sort, to in entries
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'

    sorts = {"document": "document.main", **{name: name for name in parts}}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{sort}+xml"/>'
        for name, sort in sorts.items()
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    contents = {"document": f"<w:body>{''.join(body)}</w:body>", **parts}
    return archive(
        {
            "[Content_Types].xml": f'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">{types}</Types>',
            "_rels/.rels": relationships(("main", "officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": relationships(
                *((name, name, f"{name}.xml") for name in parts),
                *((key, "hyperlink", url) for key, url in (links or {}).items()),
            ),
            **{f"word/{name}.xml": f"<w:{name} {_WORD_NAMES}>{xml}</w:{name}>" for name, xml in contents.items()},
        }
    )


def odt(body, styles="", manifest=""):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
    return archive(
        {
            "content.xml": f'<office:document-content {_OPEN_NAMES} xmlns:xlink="http://www.w3.org/1999/xlink">{content}</office:document-content>',
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )


def spans(document, found):
    return [document.text[each.start : each.end] for each in found]


def scanned(data, skew=0.8):
    """A PDF's pages as a scanner gives them: grey pictures of 200 dpi, each a little askew."""
    import pypdfium2 as pdfium
    from PIL import Image

    pictures = [page.render(200 / 72).to_pil().convert("L") for page in pdfium.PdfDocument(data)]
    return [picture.rotate(skew, Image.Resampling.BILINEAR, fillcolor=255) for picture in pictures]


def saved(pictures, format, **options):
    more = {"save_all": True, "append_images": pictures[1:]} if len(pictures) > 1 else {}
    pictures[0].save(data := io.BytesIO(), format, resolution=200, **more, **options)
    return data.getvalue()


def hocr(*rows):
    """Tesseract's account of a page. A row is its text, or (x, y, text, size); "word<40>" has that confidence."""
    spans = []
    for number, row in enumerate(rows):
        x, y, words, size = (72, 100 + 24 * number, row, 12) if isinstance(row, str) else row
        title, inner = f"bbox {x} {y - size} 540 {y}; baseline 0 0; x_size {0.9 * size}", ""
        for word in words.split():
            word, _, confidence = word.removesuffix(">").partition("<")
            right = x + len(word) * size // 2
            inner += f"<span title='bbox {x} {y - size} {right} {y}; x_wconf {confidence or 96}'>{word}</span>"
            x = right + size // 4
        spans.append(f"<span title='{title}'>{inner}</span>")
    return f"<html><div class='ocr_page' title='bbox 0 0 612 792'><p>{''.join(spans)}</p></div></html>".encode()


def read_scan(*pages):
    """The source that a picture file is, once each page's `hocr` has been recognised."""
    from PIL import Image

    data = saved([Image.new("L", (8, 8)) for _ in pages], "TIFF")
    return Source("scan.tif", data, scans={number: Scan(page, dpi=72) for number, page in enumerate(pages, 1)})
