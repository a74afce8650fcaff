import json

RECORD = {
    "name": "Quill v. Lake Dunmore Land Co.",
    "citations": ["857 F.3d 246"],
    "date": "2017-05-01",
    "court": "ca5",
    "opinions": [{"type": "majority", "text": "Claims on the Tidewater Venture fund were paid to Harlow."}],
}
LINES = [
    {"format": "verify-refs-index", "version": 1, "source": "ours", "date": "2027-01-01"},
    {"kind": "case", "record": RECORD},
    {"kind": "case", "scope": "opinions"},
]
CITED = {
    "In re Tidewater Venture, 857 F.3d 246 (5th Cir. 2017)": "unchecked",
    "In re Tidewater Venture, 857 F.3d 246 (2d Cir. 2009)": "nonexistent",
    "In re Moonrise Venture, 857 F.3d 246 (5th Cir. 2017)": "nonexistent",
    "In re Harlow, 857 F.3d 246 (5th Cir. 2017)": "nonexistent",
}


def test_a_matter_that_the_opinion_at_that_page_speaks_of_is_left_to_a_person(command):
    command.write({"../index.jsonl": "\n".join(map(json.dumps, LINES))})
    files = {f"{number}.txt": f"See {cited}." for number, cited in enumerate(CITED)}
    run = command.check(files, "--offline", "--index", "../index.jsonl")
    assert {each["text"]: each["verdict"] for each in run.references} == CITED
