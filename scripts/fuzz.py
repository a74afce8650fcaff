"""Fuzzes the parsers with atheris: `python scripts/fuzz.py NAME [SEED_FOLDER] [-max_total_time=60]`.

NAME is a file name, such as refs.bib, brief.txt or yarn.lock; each input is read as a file of that name. Seed it with a
folder of small, real files of that sort. Anything but a refusal that names its cause is a crash.
"""

import sys

import atheris

with atheris.instrument_imports(include=["verify_refs"], enable_loader_override=False):
    import pkgutil
    from importlib import import_module

    import verify_refs

    for part in ("documents", "cases", "papers", "packages"):
        for module in pkgutil.walk_packages([f"{verify_refs.__path__[0]}/{part}"], f"verify_refs.{part}."):
            import_module(module.name)

from verify_refs.catalogue import KINDS
from verify_refs.core.errors import UnreadableError
from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network

OFFLINE = Settings(offline=True)
LOOKUP = Lookup(OFFLINE, Network(OFFLINE), Cache(None))


def read(name: str, data: bytes) -> None:
    source = Source(name, data)
    for kind in KINDS.values():
        try:
            mentions = [found for found in kind.extract(source, Project(None)) if isinstance(found, Mention)]
        except UnreadableError:
            continue
        for mention in mentions:
            assert 0 <= mention.location.start <= mention.location.end <= len(source.document.text), mention
        kind.check([each for each in mentions if not (each.decided and each.decided.verdict)], LOOKUP)


if __name__ == "__main__":
    file_name = sys.argv.pop(1)
    atheris.Setup(sys.argv, lambda data: read(file_name, data))
    atheris.Fuzz()
