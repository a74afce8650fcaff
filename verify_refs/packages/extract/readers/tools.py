"""Tools whose YAML lists packages for any installer: pre-commit's hooks, and Ansible's modules."""

import re
from collections.abc import Iterator
from itertools import groupby

from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Item, Occurrence, unread
from verify_refs.packages.extract.readers.commands import read_command
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.extract.readers.variables import VARIABLE, Variables
from verify_refs.packages.extract.structured import Scalar

_INSTALLERS = {name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.installers}
_LOOPS = ("loop", "with_items")


def hook_dependencies(file: File, scalars: list[Scalar]) -> Iterator[Item]:
    repository = ""
    hooks: list[list[Scalar]] = [[]]
    for scalar in scalars:
        if scalar.path[-1] == "repo" or (scalar.path[-1] == "id" and any(it.path[-1] == "id" for it in hooks[-1])):
            hooks.append([])
        hooks[-1].append(scalar)
    for hook in hooks:
        settings = {scalar.path[-1]: scalar.value for scalar in hook}
        repository = settings.get("repo", repository)
        if listed := [scalar for scalar in hook if "additional_dependencies" in scalar.path]:
            yield from _dependencies(file, listed, settings.get("language") or f"{repository} {settings.get('id')}")


def _dependencies(file: File, listed: list[Scalar], hook: str) -> Iterator[Item]:
    """Gives a hook's list to the ecosystem that its language or tool shows, or else its popular names do."""
    ecosystems = [each for each in ECOSYSTEMS.values() if each.installers]
    told = [each for each in ecosystems if re.search(each.hook_words, hook)]
    popular = {}
    for ecosystem in told or ecosystems:
        claims = (ecosystem.registry.parse(scalar.value, "manifest") for scalar in listed)
        popular[ecosystem] = sum(ecosystem.registry.is_popular(claim.name) for claim in claims if claim)
    fitting = [each for each in popular if any(each.registry.parse(scalar.value, "manifest") for scalar in listed)]
    if not fitting:
        return
    best = max(fitting, key=popular.__getitem__)
    is_certain = told or sum(map(bool, popular.values())) == 1
    words = [Word(scalar.value, scalar.value_start, quoted=True) for scalar in listed]
    items = _installed(file, next(iter(best.installers)), words)
    yield from items if is_certain else map(unread, items)


def modules(file: File, scalars: list[Scalar]) -> Iterator[Item]:
    """Reads each key that is named for an installer and holds a `name`, as `ansible.builtin.pip` does."""
    groups = [(key, list(group)) for key, group in groupby(scalars, _module_or_loop)]
    variables = Variables(file.text)
    for (program, settings), (after, looped) in zip(groups, [*groups[1:], ("", [])], strict=False):
        if program in ("", *_LOOPS):
            continue
        words = [word for scalar in settings for word in _words(scalar)]
        for variable in [found["name"] for word in words if (found := VARIABLE.fullmatch(word.text))]:
            if variable == "item" and after in _LOOPS:
                words += (Word(it.value, it.value_start, quoted=True) for it in looped if it.path[-1] == "-")
            for value in variables.values(variable, program):
                words += _split(value.text, value.start)
        yield from _installed(file, program, words)


def _module_or_loop(scalar: Scalar) -> str:
    keys = (key.rpartition(".")[2] for item, key in zip(scalar.path, scalar.path[1:], strict=False) if item == "-")
    return next((key for key in keys if key in _LOOPS or key in _INSTALLERS), "")


def _words(scalar: Scalar) -> list[Word]:
    key = next(key for key in reversed(scalar.path) if key != "-")
    if key == "extra_args":
        return _split(scalar.value, scalar.value_start)
    if key in ("registry", "index_url", "source"):
        return [Word(f"--{key.replace('_', '-')}={scalar.value}", scalar.value_start)]
    if key == "name":
        return [Word(scalar.value, scalar.value_start, quoted=True)]
    inline = re.search(r"\bname=([\w@][^\s,]*+)", scalar.value) if "extra_args" not in scalar.value else None
    return [Word(inline[1], scalar.value_start + inline.start(1), quoted=True)] if inline else []


def _split(text: str, start: int) -> list[Word]:
    return [Word(word[0], start + word.start(), quoted=True) for word in re.finditer(r"\S++", text)]


def _installed(file: File, program: str, words: list[Word]) -> Iterator[Item]:
    verbs = next((each.installers[program].verbs for each in ECOSYSTEMS.values() if program in each.installers), {})
    verb = next((verb for verb, mode in verbs.items() if mode == "install"), "")
    items = read_command(file, [*_split(f"{program} {verb}", 0), *words]) if verb else ()
    return (item for item in items if isinstance(item, Occurrence))
