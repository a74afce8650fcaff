import re
from pathlib import PurePosixPath

import pytest

from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.packages.kind import KIND


class Found(list):
    """Everything that was extracted."""

    @property
    def mentions(self):
        return [each for each in self if isinstance(each, Mention)]

    @property
    def asked(self):
        """The text of each mention that needs a look-up."""
        return [mention.text for mention in self.mentions if not mention.decided]

    @property
    def skipped(self):
        return [mention.text for mention in self.mentions if mention.decided]

    @property
    def others(self):
        return [each for each in self if not isinstance(each, Mention)]

    def claim(self, name):
        return next(mention.claim for mention in self.mentions if mention.cited["name"] == name)


@pytest.fixture
def extract(tmp_path):
    """Write a project, and extract from its first file."""

    def run(files, *, named=False):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        name = next(iter(files))
        assert named or KIND.wants(PurePosixPath(name))
        source = Source(name, (tmp_path / name).read_bytes(), tmp_path / name, named)
        path = name
        found = Found(KIND.extract(source, Project(tmp_path.resolve())))
        for mention in found.mentions:  # each is placed on the line that names it
            line = (files[path] if path.endswith(".html") else source.document.text).split("\n")[
                mention.location.line - 1
            ]
            name = mention.cited["name"].partition(".")[0] if mention.claim.is_guess else mention.cited["name"]
            if mention.claim.ecosystem == "maven":  # its group may be elsewhere, and a helper may add a prefix
                name = name.partition(":")[2].removesuffix(".gradle.plugin").removeprefix("kotlin-")
            name = re.sub(r"/?(?:eslint-|babel-|(?<=@babel/))(?:config|plugin|preset)$", "", name)  # a tool adds these
            name = re.sub(r"^(.*/)?(?:eslint-|babel-)?(?:config|plugin|preset)-", "", name)
            assert name == mention.location.path or name.rpartition("/")[2].removeprefix("create").lstrip("-") in line
        return found

    return run


@pytest.fixture
def paste():
    return lambda text: Found(KIND.extract(Source("-", text.encode()), Project(None)))
