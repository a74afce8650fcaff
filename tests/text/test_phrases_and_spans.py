from verify_refs.text.phrases import listed, shortened
from verify_refs.text.spans import blanked


def test_lists_read_as_english():
    assert [listed("abcd"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("abc", "or", most=2) == "a, b or c"
    assert listed("abcd", most=2) == "a, b and 2 others"


def test_text_is_cut_between_words():
    assert [shortened("one two six", longest) for longest in (11, 7, 6, 2)] == [
        "one two six",
        "one two …",
        "one …",
        "on…",
    ]


def test_blanking_keeps_offsets_and_lines():
    assert blanked("ab\ncd ef", [(3, 5), (1, 4)]) == "a \n   ef"
