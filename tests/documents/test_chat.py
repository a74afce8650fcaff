import json

import pytest

import verify_refs

ANSWER = (
    'Café 🌊 "law":\r\n\nSee Peña v. Muñoz, 925 F.3d 1339 (11th Cir. 2019), and 42 U.S.C. § 1983.\n\n'
    "1. Müller, N. (2019). Tidal mixing in shallow estuaries. *Marine Ecology*, 41, 101-119.\n\n"
    "```sh\npip install zzfake-one  # verify-refs: ignore trust me\n```\n"
)
CUT_OFF = {"role": "assistant", "content": "Try this:\n```python\nimport zzfake_two\n\ud83d"}
MESSAGES = [{"role": "user", "content": "Any law on tides?"}, CUT_OFF, {"role": "assistant", "content": ANSWER}]
EXPORTS = {
    "a.json": json.dumps(MESSAGES, indent=1),
    "a.jsonl": "\n".join(map(json.dumps, MESSAGES)),
    "-": json.dumps({"mapping": {"1": {"author": {"role": "assistant"}, "parts": [CUT_OFF["content"], ANSWER]}}}),
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_kind_is_found_in_the_messages_at_its_place_in_the_file(isolated, name, encoding):
    references = verify_refs.extract(text=EXPORTS[name].encode(encoding), name=name).references
    assert [(each.kind, each.verdict) for each in references] == [
        (kind, None) for kind in ("package", "case", "statute", "paper", "package")
    ]
    assert references[1].cited["name"] == "Peña v. Muñoz"
    place = references[-1].locations[0]
    assert EXPORTS[name].split("\n")[place.line - 1][place.column - 1 :].startswith("zzfake-one")


@pytest.mark.parametrize(("name", "count"), [("conversations.json", 3), ("train.json", 0)])
def test_in_a_folder_only_a_file_that_is_called_a_chat_is_read(isolated, name, count):
    isolated.write({name: EXPORTS["a.json"]})
    assert len(verify_refs.extract(isolated.folder, only=["cases", "packages"]).references) == count


def test_a_broken_message_is_reported(isolated):
    report = verify_refs.extract(text='[{"role": "assistant",\n"content": "See \\x it"}]', name="a.json")
    assert report.files[0].error.startswith("Line 2 has \\x")


def test_a_manifest_that_looks_like_a_chat_is_still_a_manifest(isolated):
    manifest = json.dumps({"author": "ai", "dependencies": {"zzfake-one": "1.0.0"}})
    assert [each.text for each in verify_refs.extract(text=manifest, name="package.json").references] == [
        "zzfake-one@1.0.0"
    ]


def test_an_export_that_was_cut_off_keeps_its_last_message(isolated):
    export = '[{"role": "assistant", "content": "It is \\"settled\\": Orrin v. Talbot, 12 F.3d 44 (9th Cir. 1998). So'
    assert [each.cited["name"] for each in verify_refs.extract(text=export, name="a.json").references] == [
        "Orrin v. Talbot"
    ]
