"""From what Python code imports to the package that provides it, if a package does."""

from msgspec.structs import replace

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.surroundings import LOCAL, SUPPLIED, Surroundings
from verify_refs.packages.pypi import import_names
from verify_refs.packages.pypi.builtin_modules import HOSTED
from verify_refs.packages.pypi.generated import is_generated
from verify_refs.packages.pypi.local_modules import PythonModules
from verify_refs.packages.pypi.namespaces import in_namespace, parts_of
from verify_refs.packages.pypi.registry import PYPI

_PROVIDED = "A known or declared package of another name provides it."
_BUILT = "It has the name of a module that the project builds, generates or clones."
_FROM_PROTOBUF = ("_pb2", "_pb2_grpc")


def resolve_import(claim: PackageClaim, around: Surroundings) -> list[PackageClaim]:
    return [replace(_resolved(part, around), module="", members=()) for part in parts_of(claim)]


def _resolved(claim: PackageClaim, around: Surroundings) -> PackageClaim:
    module, name = claim.name, PYPI.canonical(claim.name)
    modules = around.file.project.survey(PythonModules)
    providers = [*filter(None, import_names.providers().get(module, "").split(","))]
    declared = next((project for project in (name, *providers) if around.declares("pypi", project)), None)
    if around.defines("pypi", name) or modules.holds(claim, around.file, is_declared=bool(declared)):
        return replace(claim, elsewhere=LOCAL)
    if module in HOSTED and not declared:
        return replace(claim, elsewhere=SUPPLIED)
    if part := in_namespace(claim, around.nearby("pypi")):
        return part
    if providers:
        provider = declared or providers[0]
        return replace(claim, provider="" if provider == name else provider, vouched=True)
    if module.startswith("_") or module.endswith(_FROM_PROTOBUF):
        return _as_built(claim, around, is_declared=bool(declared))
    if PYPI.is_popular(name):
        if (name in import_names.renamed() or not module.islower()) and module not in import_names.obscure():
            question = f"The package {name} exists, but is not known to have a module of this name. Check its docs."
            return replace(claim, question=question)
        return replace(claim, vouched=True)
    is_known = module in import_names.obscure()
    if declared:
        return around.unless_placeholder(replace(claim, vouched=is_known))
    if is_known or any(_is_named_for(project, name) for project in around.nearby("pypi")):
        return replace(claim, elsewhere=_PROVIDED)
    if is_generated(module, around.file) or _is_from_protobuf(claim, around):
        return replace(claim, elsewhere=_BUILT)
    return around.unless_placeholder(claim)


def _as_built(claim: PackageClaim, around: Surroundings, *, is_declared: bool) -> PackageClaim:
    """Decides on a name that is shaped like a generated or compiled module's."""
    if is_declared or is_generated(claim.name, around.file):
        return replace(claim, elsewhere=_BUILT)
    if claim.name.endswith(_FROM_PROTOBUF):
        return replace(claim, question="No .proto file of the project gives this module. Find what provides it.")
    if claim.doubt or claim.name in import_names.obscure():
        return replace(claim, elsewhere=_BUILT)
    return replace(claim, question="Nothing that the project builds has this name. Find what provides it.")


def _is_from_protobuf(claim: PackageClaim, around: Surroundings) -> bool:
    """Tells whether an import takes a module that one of the project's .proto files gives, in any package."""
    parts = (*claim.module.split("."), *claim.members)
    return any(part.endswith(_FROM_PROTOBUF) and is_generated(part, around.file) for part in parts)


def _is_named_for(project: str, module: str) -> bool:
    """Tells whether a project is named for a module, as python-x, django-x-y and pyx are for x."""
    squashed = project.replace("-", "")
    spellings = (squashed, squashed.removeprefix("py"), squashed.removesuffix("py"), squashed.rstrip("23"))
    return f"-{module}-" in f"-{project}-" or module.replace("-", "") in spellings
