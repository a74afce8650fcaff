import pytest

from verify_refs.cases import BRIEFS
from verify_refs.documents import Source

PINS = (
    "-r base.txt\n--index-url https://packages.example/simple\nsix==1.16.0  # via my app\nidna >= 3; os_name == 'nt'\n"
)
CASE = "See Roe v. Wade, 410 U.S. 113 (1973).\n"


@pytest.mark.parametrize("name", ["requirements.txt", "dev-Requirements.txt", "constraints", "requirements-ci.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_list_of_requirements_is_no_prose(name, encoding):
    assert Source(name, PINS.encode(encoding)).is_package_list


@pytest.mark.parametrize("text", [CASE, PINS + CASE, f"{PINS}- {CASE}", "Uptime >= 99%\n410 U.S. 113 (1973)\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_document_about_requirements_is_still_read_for_cases(text, encoding):
    assert BRIEFS.read(Source("requirements.txt", text.encode(encoding)))


@pytest.mark.parametrize("name", ["notes.txt", "requirements.md"])
def test_only_a_list_s_usual_name_counts(name):
    assert not Source(name, PINS.encode()).is_package_list
