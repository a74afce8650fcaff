import struct

import pytest
from PIL import Image, TiffImagePlugin, TiffTags

from tests.documents.factories import docx, odt, paragraph, saved
from tests.samples import VARGHESE
from verify_refs.documents.scans import pictures


def picture(width, height):
    extent = f'<extent cx="{round(width * 914_400)}" cy="{round(height * 914_400)}"/>'
    return f"<w:p><w:r><w:drawing><inline>{extent}<graphic><blip/></graphic></inline></w:drawing></w:r></w:p>"


def test_a_scanned_page_in_a_word_file_is_reported_and_a_figure_is_not(command):
    old_style = '<w:p><w:r><w:pict><shape style="width:468pt;height:605.4pt"><imagedata/></shape></w:pict></w:r></w:p>'
    scans = {"page": picture(5, 7), "sideways": picture(7, 5), "old": old_style}
    others = {
        "narrow": picture(4.9, 7),
        "short": picture(5, 6.9),
        "figure": picture(6, 8) + paragraph("Figure 2. Cells"),
    }
    outcome = command.extract(
        {f"{name}.docx": docx(paragraph(VARGHESE) + body) for name, body in (scans | others).items()}
    )
    unread = {file["path"] for file in outcome.report["files"] if "page-sized" in (file["error"] or "")}
    assert (outcome.status, unread) == (3, {f"{name}.docx" for name in scans})


def test_a_scanned_page_in_an_odt_file_is_reported_and_a_figure_is_not(command):
    def framed(width, height):
        svg = 'xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"'
        size = f'{svg} svg:width="{width}" svg:height="{height}"'
        return f"<text:p><drawing:frame {size}><drawing:image/></drawing:frame></text:p>"

    bodies = {
        "page": framed("17cm", "24.04cm"),
        "logo": framed("4cm", "2cm"),
        "figure": framed("6in", "8in") + "<text:p>Figure <text:sequence>2</text:sequence>: Cells</text:p>",
    }
    outcome = command.extract({f"{name}.odt": odt(body) for name, body in bodies.items()})
    errors = {file["path"]: file["error"] for file in outcome.report["files"] if file["error"]}
    assert (outcome.status, list(errors), "page-sized" in errors["page.odt"]) == (3, ["page.odt"], True)


@pytest.mark.parametrize(("sort", "height"), [(TiffTags.RATIONAL, 4000), (TiffTags.BYTE, 2000)])
def test_a_faxs_dots_are_made_square_unless_its_resolution_is_damaged(sort, height):
    data = saved([Image.new("L", (2000, 2000), 255)], "TIFF", dpi=(200, 100))
    across = struct.pack("<H", TiffImagePlugin.X_RESOLUTION)
    data = data.replace(across + struct.pack("<H", TiffTags.RATIONAL), across + struct.pack("<H", sort), 1)
    assert pictures.of_picture_file(data, 1)[0].size == (2000, height)
