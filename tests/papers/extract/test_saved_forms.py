import unicodedata

import pytest

from tests.papers.extract.reading import found_in

NOTE = "[^1]: See Dollár, P., & He, K. (2017). Focal loss for dense object detection. Proc. ICCV, 2980-2988."


@pytest.mark.parametrize("note", [NOTE, unicodedata.normalize("NFD", NOTE), f"\x1b[32m{NOTE}\x1b[0m"])
def test_decomposed_accents_and_colour_codes_lose_no_reference(command, note):
    (reference,) = command.extract({"notes.md": f"# Notes\n\nA claim.[^1]\n\n{note}\n"}).references
    assert reference["cited"]["title"] == "Focal loss for dense object detection"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("savedrecs.txt", "FN Clarivate  \nPT J  \nAU Lee, A  \nTI Salt marshes  \nSO SLEEP  \nER  \n"),
        ("a.yml", "```yaml\n- title:\xa0Salt marshes\n  journal: Sleep\n```\n"),
        ("a.csv", "```csv\nTitle,Journal\nSalt marshes,Sleep\n```\n"),
    ],
)
def test_trailing_spaces_and_fences_change_nothing(name, text):
    assert [found.claim.title for found in found_in(text, name)] == ["Salt marshes"]
