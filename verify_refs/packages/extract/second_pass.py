"""What a file's own reader passes over: commands in its strings, files that it writes, addresses and lists.

Each search is made only if the file's bytes hold one of its keywords.
"""

import re
from collections.abc import Iterator
from functools import cache

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, Installed, Item, Occurrence, unread
from verify_refs.packages.extract.keywords import Keywords

_PLAIN_COMMAND = r"[\w .=@/^~-]++\n?"  # with no string, variable or comment, as an agent mostly writes one
_WRITING_MARKS = (b"<<", b": |", b"%%file")
_WRITING_WORDS = (b"echo", b"printf", b"write", b"writefile", b"writefilesync")


class SecondPass:
    """The searches that are worth making in one file. It is false if there are none."""

    def __init__(self, path: str, data: bytes, *, named: bool) -> None:
        format_ = formats.format_of(path)
        sort = format_.sort if format_ else "other"
        is_test_code = sort == "code" and path_roles.is_test(path)  # tests of tools are full of made-up commands
        is_history = path_roles.is_history(path, lambda: data.decode("latin-1"))
        is_made_up = is_test_code or path_roles.is_fixture(path) or is_history
        if sort == "lock" or (format_ and format_.role) or (is_made_up and not named):
            data = b""
        self.applies = bool(data)
        self.keywords = Keywords(data)
        self._openings = self.keywords.command_openings()
        self._writes = self.keywords.hold_any(_WRITING_WORDS) or any(mark in data for mark in _WRITING_MARKS)
        self._with_addresses = [it for it in ECOSYSTEMS.values() if any(word in data for word in it.address_keywords)]
        self._with_links = [
            it for it in ECOSYSTEMS.values() if sort == "other" and it.page_folder and it.page_folder.encode() in data
        ]
        self._with_lists = [
            each
            for each in ECOSYSTEMS.values()
            if (sort == "other" or path.endswith(each.code_with_lists))
            and any(word in data for word in each.list_keywords)
        ]

    def __bool__(self) -> bool:
        return bool(self._openings or self._writes or self._with_addresses or self._with_links or self._with_lists)

    def missed(self, file: File, items: list[Item], *, is_document: bool) -> Iterator[Item]:
        """Yields what the searches find, less the names that the file's own reader has seen."""
        if not self:
            return
        seen = {_key(item.claim) for item in items if isinstance(item, Occurrence) and item.claim.via != "import"}
        found = list(self._found(file, items, is_document=is_document))
        placed = {item.start for item in items if isinstance(item, Occurrence)}
        found = [item for item in found if not (isinstance(item, Occurrence) and item.start in placed)]
        for item in sorted(found, key=lambda item: isinstance(item, Occurrence) and item.claim.unread):
            if not isinstance(item, Occurrence) or item.claim.via == "import":
                yield item
            elif _key(item.claim) not in seen:
                seen.add(_key(item.claim))
                yield item

    def _found(self, file: File, items: list[Item], *, is_document: bool) -> Iterator[Item]:
        if self._writes and not file.path.endswith(".ipynb"):  # a notebook's reader decodes each cell first
            from verify_refs.packages.extract.readers import embedded
            from verify_refs.packages.extract.readers.commands import ScriptIndexes

            installs = [item for item in items if isinstance(item, Installed)]
            bound = ScriptIndexes(file.text, is_advice=True).bind([*embedded.written(file), *installs])
            yield from (item for item in bound if not isinstance(item, Installed))
        is_read = any(isinstance(item, Occurrence) for item in items) and re.fullmatch(_PLAIN_COMMAND, file.text)
        if self._openings and (is_document or not is_read):
            from verify_refs.packages.extract.placeholders import is_placeholder
            from verify_refs.packages.extract.readers import anywhere

            names_an_index = cache(lambda name: _names_an_index(ECOSYSTEMS[name], file))
            for item in anywhere.commands(file, self._openings, is_document=is_document):
                claim = item.claim
                may_be_private = not claim.route and names_an_index(claim.ecosystem)
                yield unread(item) if may_be_private or is_placeholder(claim.name) else item
        for ecosystem in self._with_addresses:
            yield from ecosystem.named_by_address(file)
        for ecosystem in self._with_links if is_document else ():
            yield from _linked(ecosystem, file)
        for ecosystem in self._with_lists:
            yield from (unread(item) for item in ecosystem.unread_lists(file) if not item.claim.elsewhere)


def _linked(ecosystem: Ecosystem, file: File) -> Iterator[Occurrence]:
    """Finds the links to a package's page on the public registry's site."""
    address = rf"//(?:www\.)?([\w.]++){ecosystem.page_folder}((?:@[\w.-]++/)?\w(?:[.-]*+\w)*+)(?![-.]?[$<{{%*])"
    for link in re.finditer(address, file.text):
        if ecosystem.registry.page("x").split("/")[2].removeprefix("www.") == link[1]:
            yield Occurrence(PackageClaim(ecosystem.name, link[2], "command"), link.start(2))


def _names_an_index(ecosystem: Ecosystem, file: File) -> bool:
    """Tells whether a program may hand its installer an index, in a way that no command line shows."""
    settings = ecosystem.index_settings
    if not re.search(settings.hint_words, file.text, re.IGNORECASE):
        return False
    as_argument = re.search(r"""(?:index_url|find_links|registry)["'\]]*+ *+[=:]""", file.text.lower())
    return bool(as_argument) or (not formats.is_configuration(file.path) and settings.has_address(file.text, ""))


def _key(claim: PackageClaim) -> tuple[str, str]:
    return claim.ecosystem, ECOSYSTEMS[claim.ecosystem].registry.canonical(claim.name)
