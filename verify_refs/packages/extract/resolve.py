"""Deciding, before anything is sent, what a name stands for: something local, something private, or a package.

A popular name is no secret, so the guesses that keep a name at home are mostly not applied to one.
"""

from msgspec.structs import replace

from verify_refs.packages.claim import OUT_OF_REACH, Route, Wanted
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import path_roles as places
from verify_refs.packages.extract.surroundings import OWN, Surroundings
from verify_refs.packages.extract.survey.declared import privacy
from verify_refs.packages.extract.survey.scripts import SCRIPTS, NpmSettings, PythonSettings
from verify_refs.packages.pypi.namespaces import parts_of
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

__all__ = ["Surroundings", "resolve"]
_JSR_SCOPE = "@jsr/"  # under which npm's clients fetch JSR's packages


def resolve(wanted: Wanted, around: Surroundings) -> list[Wanted]:
    """The claims that a sighting makes: none for a bundler's virtual module, and several for parts of a namespace."""
    resolved = filter(None, (_resolved(part, around) for part in parts_of(wanted)))
    if wanted.unread:
        return [_if_known(each, around) for each in resolved if _may_be_a_package(each)]
    return list(dict.fromkeys(replace(each, module="", members=()) if each.module else each for each in resolved))


def _may_be_a_package(wanted: Wanted) -> bool:
    from verify_refs.packages.extract.placeholders import is_placeholder

    is_popular = REGISTRIES[wanted.ecosystem].is_popular(wanted.name)
    return not wanted.elsewhere and (is_popular or not is_placeholder(wanted.name))


def _if_known(wanted: Wanted, around: Surroundings) -> Wanted:
    """Text that no reader understood is sent only if it is a popular name, or one that is sent anyway."""
    registry = REGISTRIES[wanted.ecosystem]
    if registry.is_popular(wanted.name) or around.declares(wanted.ecosystem, registry.canonical(wanted.name)):
        return replace(wanted, unread=False, doubt="it stands in a form that verify-refs doesn't read")
    return wanted


def _resolved(wanted: Wanted, around: Surroundings) -> Wanted | None:
    resolved = wanted if wanted.elsewhere or wanted.via == "lock" else _identified(wanted, around)
    if not resolved or resolved.elsewhere:
        return resolved
    if not REGISTRIES[resolved.ecosystem].is_name(resolved.project):
        return replace(resolved, elsewhere="No registry allows such a name.")
    if resolved.project.startswith(_JSR_SCOPE):
        return replace(resolved, elsewhere="It comes from JSR, which verify-refs doesn't check.")
    routed = _routed(replace(resolved, doubt=resolved.doubt or _doubt(resolved, around)), around)
    if routed.doubt == places.FIXTURE and routed.route and routed.route.default == "never" and not around.file.named:
        return replace(routed, elsewhere="It is in a test's fixture that names an index of its own.")
    return routed


def _identified(wanted: Wanted, around: Surroundings) -> Wanted | None:
    registry = REGISTRIES[wanted.ecosystem]
    if wanted.via == "import":
        from verify_refs.packages.pypi.imports import imported

        return imported(wanted, around)
    if around.has_package(wanted.ecosystem, registry.canonical(wanted.name)):
        # pip would fetch the project's published self, though perhaps not yet at this version.
        is_fetched = wanted.ecosystem == "pypi" and wanted.via == "manifest" and registry.is_popular(wanted.name)
        return replace(wanted, vouched=True, extras=()) if is_fetched else replace(wanted, elsewhere=OWN)
    if wanted.program:
        from verify_refs.packages.npm.programs import is_declared_program

        if is_declared_program(wanted, around):
            return replace(wanted, elsewhere="It is a program of a package that the project declares.")
    return around.unless_placeholder(wanted)


def _doubt(wanted: Wanted, around: Surroundings) -> str:
    """Why a miss in this file is only a warning, if it is."""
    path = around.file.path
    if around.is_document and wanted.via != "manifest" and places.is_history(path):
        return "this is a record of the past"
    if wanted.via == "import":
        return _doubt_about_import(wanted, around)
    if wanted.via == "command":
        return places.FIXTURE if places.is_fixture(path) else ""
    if places.is_for_another_manager(path):
        return "the file seems meant for another package manager"
    return places.FIXTURE if around.is_made_up else ""


def _doubt_about_import(wanted: Wanted, around: Surroundings) -> str:
    file = around.file
    is_manual = around.is_document and not file.named and around.in_project(wanted.ecosystem).own["package"]
    if is_manual and places.is_documentation(file.path):
        return "an example in the docs may import the reader's own modules"
    if places.is_fixture(file.path):
        return places.FIXTURE
    if around.is_borrowed:
        return "this is copied or built code"
    return "this is a template" if "{{" in file.path else ""


def _routed(wanted: Wanted, around: Surroundings) -> Wanted:
    """With the source that the project binds the name to, here or anywhere else."""
    registry = REGISTRIES[wanted.ecosystem]
    route = wanted.route or _usual_route(wanted, around) or _scripted_route(wanted, around) or Route()
    route = _hinted_route(wanted, route, around) or route
    if wanted.via == "lock" or route.default == "never" or registry.is_popular(wanted.project):
        return replace(wanted, route=route)
    name = registry.canonical(wanted.project)
    if wanted.ecosystem == "pypi" and name in around.in_project("pypi").own["module"]:
        return replace(wanted, elsewhere=FROM_ELSEWHERE)
    if around.is_submodule(name):
        return replace(wanted, elsewhere="It has the name of one of the project's git submodules.")
    for declared in around.declarations(wanted.ecosystem):
        other = declared.dependencies.get(name)
        if other and privacy(other) and name not in declared.locked_in_public:
            if not other.elsewhere:
                return replace(wanted, route=other.route)
            if not (other.vouched and wanted.via == "manifest"):  # a conda package may be on the index as well
                return replace(wanted, elsewhere=other.elsewhere)
    return replace(wanted, route=route)


def _scripted_route(wanted: Wanted, around: Surroundings) -> Route | None:
    registry, file = REGISTRIES[wanted.ecosystem], around.file
    if registry.is_popular(wanted.project):
        return None
    scripts, name = file.project.survey(SCRIPTS[wanted.ecosystem]), registry.canonical(wanted.project)
    shared = scripts.of_folder(file.folder)
    is_served = shared and (shared.default != "also" or wanted.via in ("manifest", "lock"))
    route = scripts.of_name(name) or (shared if is_served else None)
    return None if not route or name in around.in_project(wanted.ecosystem).resolved_in_public else route


def _hinted_route(wanted: Wanted, known: Route, around: Surroundings) -> Route | None:
    """The route of a little-used name that has no private one so far, in a project with signs of a private index."""
    registry = REGISTRIES[wanted.ecosystem]
    if registry.is_popular(wanted.project) or registry.is_private(known) or (wanted.via == "lock" and wanted.route):
        return None
    from verify_refs.packages.extract.survey.index_hints import SIGNS

    name = registry.canonical(wanted.project)
    route = around.file.project.survey(SIGNS[wanted.ecosystem]).route(around.file.folder, name)
    if around.file.project.is_partial:
        route = Route(default="after", opaque=True, sign=OUT_OF_REACH)
    if route and route.default == "also" and wanted.via not in ("manifest", "lock"):
        return None
    return None if not route or name in around.in_project(wanted.ecosystem).resolved_in_public else route


def _usual_route(wanted: Wanted, around: Surroundings) -> Route | None:
    file = around.file
    if wanted.ecosystem == "npm":
        return file.project.survey(NpmSettings).route(file.folder, wanted.project)
    settings = file.project.survey(PythonSettings)
    route = settings.route(settings.above(file.folder))
    # An extra index serves only what is declared with it, but a replaced one shuts out the public registry for all.
    if route and route.default == "never":
        return route
    private = around.in_project(wanted.ecosystem).private if wanted.via == "import" else {}
    return next((private[folder] for folder in around.folders if folder in private), None)
