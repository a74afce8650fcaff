"""From what a program imports to the package that provides it, if a package does."""

import re
from functools import cache

from msgspec.structs import replace

from verify_refs.packages import tables
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.surroundings import OWN, Surroundings
from verify_refs.packages.npm.local_modules import JavaScriptModules
from verify_refs.packages.npm.registry import NPM
from verify_refs.packages.pypi import builtin_modules as builtins
from verify_refs.packages.pypi.local_modules import PythonModules
from verify_refs.packages.pypi.namespaces import in_namespace
from verify_refs.packages.pypi.registry import PYPI

_LOCAL = "It is a module of the project, or an alias for one."
_HOSTED = "A host program or framework supplies it."
_PROVIDED = "A known or declared package of another name provides it."
_BUILT = "It has the name of a compiled or generated module."
_BOUND = "An import map or JSR supplies it, not npm."
_FROM_PROTOBUF = ("_pb2", "_pb2_grpc")
_LOADER_SYNTAX = re.compile(r"[:!$*]")
_NEVER_A_NEW_PACKAGE = re.compile(r"@[A-Z]|[^/]*\.(css|scss|json|svg|png|html|vue|[jt]sx|ts)$")


def imported(claim: PackageClaim, around: Surroundings) -> PackageClaim | None:
    return _in_python(claim, around) if claim.ecosystem == "pypi" else _in_javascript(claim, around)


def _in_python(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    module, name = claim.name, PYPI.canonical(claim.name)
    modules = around.file.project.survey(PythonModules)
    providers = [*filter(None, tables.providers().get(module, "").split(","))]
    declared = next((project for project in (name, *providers) if around.declares("pypi", project)), None)
    if around.defines("pypi", name) or modules.holds(claim, around.file, is_declared=bool(declared)):
        return replace(claim, elsewhere=_LOCAL)
    if module in builtins.PYTHON_HOSTS and not declared:
        return replace(claim, elsewhere=_HOSTED)
    if part := in_namespace(claim, around.nearby("pypi")):
        return part
    if providers:
        provider = declared or providers[0]
        return replace(claim, provider="" if provider == name else provider, vouched=True)
    if module.startswith("_") or module.endswith(_FROM_PROTOBUF):
        return replace(claim, elsewhere=_BUILT)
    if PYPI.is_popular(name):
        return replace(claim, vouched=True)
    is_known = module in tables.obscure_imports()
    if declared:
        return around.unless_placeholder(replace(claim, vouched=is_known))
    if is_known or any(_is_named_for(project, name) for project in around.nearby("pypi")):
        return replace(claim, elsewhere=_PROVIDED)
    if around.generates(module) or _is_from_protobuf(claim, around):
        return replace(claim, elsewhere=_BUILT)
    return around.unless_placeholder(claim)


def _is_from_protobuf(claim: PackageClaim, around: Surroundings) -> bool:
    """Whether it takes a module that one of the project's .proto files gives, in whatever package that is put."""
    parts = (*claim.module.split("."), *claim.members)
    return any(part.endswith(_FROM_PROTOBUF) and around.generates(part) for part in parts)


def _is_named_for(project: str, module: str) -> bool:
    """As python-x, django-x-y and pyx are."""
    squashed = project.replace("-", "")
    spellings = (squashed, squashed.removeprefix("py"), squashed.removesuffix("py"), squashed.rstrip("23"))
    return f"-{module}-" in f"-{project}-" or module.replace("-", "") in spellings


def _in_javascript(claim: PackageClaim, around: Surroundings) -> PackageClaim | None:
    specifier = claim.name.partition("?")[0]
    bare = specifier.removeprefix("npm:")
    name = "/".join(bare.split("/")[: 2 if bare.startswith("@") else 1])
    if bare != specifier:  # Deno's form, which may carry a version
        return NPM.parse(name, "import")
    if not NPM.is_name(name) or _LOADER_SYNTAX.search(specifier):
        return None
    claim, modules = replace(claim, name=name), around.file.project.survey(JavaScriptModules)
    if around.defines("npm", name):
        return replace(claim, elsewhere=OWN)
    if name in around.nearby("npm"):
        return around.unless_placeholder(claim)
    is_declared = around.declares("npm", name)
    if modules.is_alias(specifier) or (modules.is_below_a_base(specifier, around.file.path) and not is_declared):
        return replace(claim, elsewhere=_LOCAL)
    if builtins.JAVASCRIPT_HOSTS.match(specifier) and not is_declared:
        return replace(claim, elsewhere=_HOSTED)
    if is_declared or NPM.is_popular(name):
        return claim
    return _unknown_in_javascript(claim, specifier, around, modules)


def _unknown_in_javascript(
    claim: PackageClaim, specifier: str, around: Surroundings, modules: JavaScriptModules
) -> PackageClaim:
    types = "@types/" + claim.name.lstrip("@").replace("/", "__")
    if around.declares("npm", types) or NPM.is_popular(types):
        return replace(claim, provider=types, vouched=True)
    if claim.name.startswith("@std/") or around.binds(specifier):  # @std is Deno's own library
        return replace(claim, elsewhere=_BOUND)
    is_aliased = modules.ends_a_path(specifier, around.file.path) and specifier.split("/")[0] not in _popular_scopes()
    # npm takes no new names with capitals, so one that a file has is the project's own.
    is_aliased = is_aliased or (claim.name[0].isupper() and modules.has_name(claim.name))
    if is_aliased or _NEVER_A_NEW_PACKAGE.match(claim.name):
        return replace(claim, elsewhere=_LOCAL)
    return around.unless_placeholder(claim)


@cache
def _popular_scopes() -> frozenset[str]:
    return frozenset(name.partition("/")[0] for name in tables.ranks("npm") if name.startswith("@"))
