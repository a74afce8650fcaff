"""Python modules that have no source file, since a build, a test or each developer makes or fetches them."""

import posixpath
import re
from functools import lru_cache

from verify_refs.core.project import Project
from verify_refs.packages.extract.formats import SHELL, YAML, format_of
from verify_refs.packages.extract.items import File, text_of

# The first argument of a function such as Extension, extension_module or build_and_import_extension.
_MADE_BY_A_CALL = r"""(?:[eE]xtension(?:_module)?|ModuleType|new_module|set_source)\(\s*+(?:name ?= ?)?["'](\w+)"""
_MADE_IN_CODE = rf"""{_MADE_BY_A_CALL}|sys\.modules\[["'](\w+)["']\] = """
_BUILD_FILES = {
    "setup.py": rf"""{_MADE_BY_A_CALL}|package_dir\s*+=\s*+\{{\s*+["'](\w+)""",
    "meson.build": _MADE_BY_A_CALL,
    "CMakeLists.txt": r"(?i)(?:_add_module|python3?_add_library|swig_add_library)\(\s*+(\w+)",
    "Cargo.toml": r"""(?m)^\[(?:lib|package)\]\n(?:\w.*+\n){0,20}?name *= *["']([\w-]+)""",
    "pyproject.toml": r"""(?m)^module-name *= *["'](\w+)""",
    "package.xml": r"<(?:name|\w*depend)\b[^<>]*+>\s*+([\w-]+)",  # ROS builds or installs each of these itself
    ".gitignore": r"(?m)^[^#!\n]{0,200}?(?<![\w*.-])(\w++)\.py$",
}
# Interface files, with the statement that names the module to be generated.
_INTERFACES = {
    ".proto": r"(?m)^[ \t]*+package\s++(\w+)",
    ".thrift": r"(?m)^[ \t]*+namespace\s++(?:py[\w.]*+|\*)\s++(\w+)",
    ".fbs": r"(?m)^[ \t]*+namespace\s++(\w+)",
    ".idl": r"(?m)^[ \t]*+module\s++(\w+)",
    ".avsc": r'"namespace"\s*+:\s*+"(\w+)',
    ".i": r"%module(?:\([^)]*+\))?\s++(\w+)",
}
# What generators call the module that they make from a file, by the file's suffix.
_NAMED_AFTER = {
    ".proto": "{}_pb2 {}_pb2_grpc {}_grpc",
    ".thrift": "{}",
    ".capnp": "{}_capnp",
    ".ui": "ui_{} {}_ui",
    ".qrc": "{}_rc rc_{}",
    ".g4": "{} {}Lexer {}Parser {}Listener {}Visitor",
}
_ROS_INTERFACE = re.compile(r"(?:^|/)(\w+)/(?:msg|srv|action)/\w+\.(?:msg|srv|action)$")
_CLONED = r"git clone [^\n;&]{0,200}/([\w-]++)(?:\.git)?(?!\S)"
_TEMPLATE = re.compile(r"(\w+)\.py[._-]\w+")  # config.py.in, settings.py.example


def is_generated(module: str, importer: File) -> bool:
    return module in _made_in(importer.text) or module in importer.project.survey(_made_by_the_build)


@lru_cache(maxsize=1)
def _made_in(code: str) -> set[str]:
    return _names(_MADE_IN_CODE, code)


def _made_by_the_build(project: Project) -> set[str]:
    names: set[str] = set()
    for path in project.files:
        name = posixpath.basename(path)
        if name in _BUILD_FILES:
            names |= _names(_BUILD_FILES[name], text_of(project, path))
        elif package := _ROS_INTERFACE.search(path):
            names.add(package[1])
        elif template := _TEMPLATE.fullmatch(name):
            names.add(template[1])
        if format_of(path) in (SHELL, YAML) and "git clone" in (script := text_of(project, path)):
            names |= _names(_CLONED, script)
        stem, suffix = posixpath.splitext(name)
        names.update(_NAMED_AFTER.get(suffix, "").replace("{}", stem).split())
        if suffix in _INTERFACES:
            names |= _names(_INTERFACES[suffix], text_of(project, path))
    return names


def _names(pattern: str, text: str) -> set[str]:
    return {found[found.lastindex or 0].replace("-", "_") for found in re.finditer(pattern, text)}
