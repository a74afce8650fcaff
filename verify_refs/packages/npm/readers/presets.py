"""The packages that the settings of ESLint, Babel, Prettier and TypeScript load, in full or in short."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.text.spans import blank

# By tool and key, what the tool puts before a short name.
_PREFIXES = {
    "eslint": {"extends": "eslint-config", "plugins": "eslint-plugin", "parser": ""},
    "babel": {"presets": "babel-preset", "plugins": "babel-plugin"},
    "prettier": {"plugins": ""},
    "tsconfig": {"types": "", "extends": ""},
    "jsconfig": {"types": "", "extends": ""},
}
_TOKEN = re.compile(
    r"""(?:\#|//).*+ | /\*(?s:.*?)(?:\*/|\Z) | (?P<mark>[\[\]{}()])
      | (?: "(?P<double>(?:[^"\\\n]|\\.)*+)"? | '(?P<single>[^'\n]*+)'? | (?P<bare>[@\w](?:[\w./@-]|:(?=[\w@]))*+) )
        (?P<colon>[ \t]*+:)?""",
    re.VERBOSE,
)
# What stands under these is for a rule, a parser or a plugin to read, and its `plugins` are no packages of the tool's.
_OPTIONS = ("rules", "settings", "parserOpts", "babelOptions", "paths", "plugins", "presets")
_YAML_OPTIONS = r"(?m)^( *+)(?:rules|settings|parserOpts|babelOptions):.*+(?:\n(?:\1 .*+| *+(?:#.*+)?$))*+"
_END_OF_A_VALUE = re.compile(r"\s*+(?:[,\]}]|/[/*])")
_NO_PACKAGE = re.compile(r"[./]|eslint:|[\w-]++\.(?:json|[cm]?js)$|$|.{300}")


def read(file: File) -> Iterator[Occurrence]:
    name = file.path.rpartition("/")[2].lower()
    tool = next((tool for tool in _PREFIXES if tool in name), "")
    # In ESLint's newer file a plugin is imported, and `extends` names a part of one.
    if name.startswith("eslint.config") and "FlatCompat" not in file.text:
        return
    is_yaml = name.endswith((".yml", ".yaml")) or not (
        name.endswith(("js", "ts", "json", "jsonc")) or re.search(r"(?m)^\{", file.text)
    )
    text = re.sub(_YAML_OPTIONS, lambda options: blank(options[0]), file.text) if is_yaml else file.text
    for key, value, start in _values(text, is_yaml=is_yaml):
        if key in _PREFIXES.get(tool, ()) and not _NO_PACKAGE.match(value):
            # With roots of its own, a name in `types` may be a folder there.
            is_unsure = key == "types" and "typeRoots" in file.text
            full = "@types/node" if value == "node" and key == "types" else _in_full(value, _PREFIXES[tool][key])
            yield Occurrence(PackageClaim("npm", full, "import", unread=is_unsure), start)


def read_in_manifest(file: File) -> Iterator[Occurrence]:
    """Reads the settings that package.json holds for ESLint."""
    start = file.text.find('"eslintConfig"')
    for key, value, offset in _values(file.text[start:], is_yaml=False) if start >= 0 else ():
        if key in _PREFIXES["eslint"] and not _NO_PACKAGE.match(value):
            yield Occurrence(PackageClaim("npm", _in_full(value, _PREFIXES["eslint"][key]), "import"), start + offset)


def _values(text: str, *, is_yaml: bool) -> Iterator[tuple[str, str, int]]:
    """Yields each string with its key: alone, in a list, or first in an inner list, where its options follow."""
    keys, marks, in_options, previous = [""], [""], [False], ""
    for token in _TOKEN.finditer(text):
        group = next((each for each in ("double", "single", "bare") if token[each] is not None), "")
        if (mark := token["mark"]) and mark in "[{(":
            in_options.append(in_options[-1] or (mark == "{" and keys[-1] in _OPTIONS))
            keys.append(keys[-1] if mark == "[" else "")
            marks.append(mark)
        elif mark and len(keys) > 1:
            del keys[-1], marks[-1], in_options[-1]
            if len(keys) == 1 and text.startswith('"'):  # the end of one table of a manifest
                return
        elif token["colon"]:
            keys[-1] = token[group]
        elif group and (is_yaml or group != "bare") and (marks[-2:] != ["[", "["] or previous == "["):
            # In a program, a string may be only a part of the name, or something that it is compared with.
            is_whole = is_yaml or _END_OF_A_VALUE.match(text, token.end())
            if is_whole and not in_options[-1]:
                yield keys[-1], token[group], token.start(group)
        previous = token[0] if mark or group else previous


def _in_full(name: str, prefix: str) -> str:
    if name.startswith("plugin:"):  # a plugin's own set of rules
        name, prefix = name.removeprefix("plugin:").rpartition("/")[0], "eslint-plugin"
    if name.startswith("module:") or not prefix or (prefix.startswith("babel") and re.match(r"[^@/]++/", name)):
        return name.removeprefix("module:")
    scope, _, rest = name.partition("/") if name.startswith("@") else ("", "", name)
    prefix = prefix.removeprefix("babel-") if scope == "@babel" else prefix
    is_whole = prefix in rest if scope else rest.startswith(f"{prefix}-")
    return "/".join(filter(None, (scope, rest if is_whole else f"{prefix}-{rest}".rstrip("-"))))
