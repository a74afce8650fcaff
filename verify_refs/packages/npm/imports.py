"""From what JavaScript imports to the package that provides it, if a package does."""

import re

from msgspec.structs import replace

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.surroundings import LOCAL, OWN, SUPPLIED, Surroundings
from verify_refs.packages.npm.builtin_modules import HOSTED
from verify_refs.packages.npm.import_maps import is_bound
from verify_refs.packages.npm.local_modules import JavaScriptModules
from verify_refs.packages.npm.registry import NPM

_BOUND = "An import map or JSR supplies it, not npm."
_NOT_IN_NODE = "Node has no module of this name that verify-refs knows. Check Node's docs."
_UNBOUND = "It looks like a part of Deno's library, but no import map binds it. Look for it on JSR."
_NO_ALIAS = "It looks like an alias, but none was found for it. If it is a package, check it with `check --package`."
_LOADER_SYNTAX = re.compile(r"[:!$*]")
_NEVER_A_NEW_PACKAGE = re.compile(r"[^/]*\.(css|scss|json|svg|png|html|vue|[jt]sx|ts)$")


def resolve_import(claim: PackageClaim, around: Surroundings) -> list[PackageClaim]:
    resolved = _resolved(claim, around)
    return [resolved] if resolved else []


def _resolved(claim: PackageClaim, around: Surroundings) -> PackageClaim | None:
    specifier = claim.name.partition("?")[0]
    if specifier.startswith("node:"):  # the reader has left out those that Node has
        return replace(claim, question=_NOT_IN_NODE)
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
        return replace(claim, elsewhere=LOCAL)
    if HOSTED.match(specifier) and not is_declared:
        return replace(claim, elsewhere=SUPPLIED)
    if is_declared or NPM.is_popular(name):
        return claim
    return _unknown(claim, specifier, around, modules)


def _unknown(claim: PackageClaim, specifier: str, around: Surroundings, modules: JavaScriptModules) -> PackageClaim:
    types = "@types/" + claim.name.lstrip("@").replace("/", "__")
    if around.declares("npm", types) or NPM.is_popular(types):
        return replace(claim, provider=types, vouched=True)
    if is_bound(specifier, around.file):
        return replace(claim, elsewhere=_BOUND)
    if claim.name.startswith("@std/"):
        return replace(claim, question=_UNBOUND)
    is_aliased = modules.ends_a_path(specifier, around.file.path) and specifier.split("/")[0] not in NPM.popular_scopes
    # A folder that is named like a scope is only a hint, and npm has no scopes with capitals.
    if claim.name.startswith("@") and (claim.name.islower() if is_aliased else claim.name[1].isupper()):
        return replace(claim, elsewhere=LOCAL) if claim.doubt else replace(claim, question=_NO_ALIAS)
    # npm takes no new names with capitals, so one that a file has is the project's own.
    is_aliased = is_aliased or (claim.name[0].isupper() and modules.has_name(claim.name))
    if is_aliased or _NEVER_A_NEW_PACKAGE.match(claim.name):
        return replace(claim, elsewhere=LOCAL)
    return around.unless_placeholder(claim)
