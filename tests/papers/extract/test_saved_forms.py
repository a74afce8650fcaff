import unicodedata

import pytest

NOTE = "[^1]: See Dollár, P., & He, K. (2017). Focal loss for dense object detection. Proc. ICCV, 2980-2988."


@pytest.mark.parametrize("note", [NOTE, unicodedata.normalize("NFD", NOTE), f"\x1b[32m{NOTE}\x1b[0m"])
def test_decomposed_accents_and_colour_codes_lose_no_reference(command, note):
    (reference,) = command.extract({"notes.md": f"# Notes\n\nA claim.[^1]\n\n{note}\n"}).references
    assert reference["cited"]["title"] == "Focal loss for dense object detection"
