"""A whole ecosystem: a registry with one JSON list of versions for each name, a manifest and an installer."""

import re

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystem import Ecosystem, Format, Installer
from verify_refs.packages.extract.items import Occurrence
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import Registry


class Cellar(Registry):
    control = "barrel"

    def origin(self):
        return "https://cellar.example"

    def page(self, name):
        return f"{self.origin()}/about/{name}"

    def is_name(self, name):
        return re.fullmatch(r"[a-z][a-z-]*", name) is not None

    def parse(self, argument, via):
        name, _, version = argument.partition("@")
        return PackageClaim("toy", name, via, version) if self.is_name(name) else None

    def fetch(self, client, name):
        return client.get(name, "application/json", lambda reply: Package("toy", name, reply.json(tuple[str, ...])))

    def choose(self, package, constraint):
        return next((version for version in package.versions if constraint in ("", version)), None)


def read_manifest(file):
    for line in re.finditer(r"\S+", file.text):
        if claim := ECOSYSTEM.registry.parse(line[0], "manifest"):
            yield Occurrence(claim, line.start())


class Toy(Ecosystem):
    name = "toy"
    title = "The Cellar"
    registry = Cellar()
    formats = (Format(read_manifest, "manifest", names="casks.list"),)
    installers = {"cooper": Installer({"fetch": "install"}, valued_options="--shelf", worded_verbs=["fetch"])}


ECOSYSTEM = Toy()
