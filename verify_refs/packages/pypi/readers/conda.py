"""conda's environment files. Only their `pip:` list comes from a Python index."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract import formats
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.structured import yaml_scalars
from verify_refs.packages.pypi import requirement_lines

_FROM_A_CHANNEL = "It comes from a conda channel, which verify-refs doesn't check."


def read(file: File) -> Iterator[Item]:
    if not re.search(r"^dependencies:", file.text, re.MULTILINE):  # some other file about an environment
        yield from formats.YAML.read(file)
        return
    pip = []
    for scalar in yaml_scalars(file.text):
        start = scalar.value_start
        if scalar.path == ("dependencies", "-", "pip", "-"):
            pip.append((scalar.value, start))
        elif scalar.path == ("dependencies", "-") and (name := re.match(r"(?:[\w./-]++::)?([\w.-]+)", scalar.value)):
            yield Occurrence(
                PackageClaim("pypi", name[1], "manifest", elsewhere=_FROM_A_CHANNEL, vouched=True),
                start + name.start(1),
            )
    yield from requirement_lines.read_list(file, pip)
