"""The artifact that `mvn dependency:get` is given."""

from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.maven import routes
from verify_refs.packages.maven.registry import CENTRAL, stated


class MavenCommand(Command):
    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        defined = {word.text.partition("=")[0]: word for word in self._values("-D", "--define")}
        values = {key: word.text.partition("=")[2] for key, word in defined.items()}
        written = values.get("artifact") or ":".join(
            values.get(key, "") for key in ("groupId", "artifactId", "version")
        )
        if not self._mode or not (claim := CENTRAL.parse(written, "command")):
            return
        claim = replace(claim, constraint=stated(claim.constraint))
        if repositories := values.get("remoteRepositories") or values.get("repoUrl"):
            urls = [each.rpartition("::")[2] for each in repositories.split(",")]
            claim = replace(claim, route=routes.route(claim, urls))
        key = "artifact" if values.get("artifact") else "artifactId"
        yield Occurrence(claim, defined[key].start + len(f"{key}="))
