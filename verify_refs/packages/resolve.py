"""Deciding, before anything is sent, what a name stands for: something local, something private, or a package.

A popular name is no secret, so the guesses that keep a name at home are mostly not applied to one.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from verify_refs.packages import placeholders, tables
from verify_refs.packages.model import Route, Wanted
from verify_refs.packages.readers import File, Item, upwards
from verify_refs.packages.registries import REGISTRIES
from verify_refs.packages.registries.npm import NPM
from verify_refs.packages.registries.pypi import PYPI
from verify_refs.packages.survey import builtins
from verify_refs.packages.survey.declared import Declarations, Declared, privacy
from verify_refs.packages.survey.indexes import NpmSettings, PythonSettings

_OWN = "It is one of the project's own packages."
_LOCAL = "It is a module of the project, or an alias for one."
_HOSTED = "A host program or framework supplies it."
_PLACEHOLDER = "It is a placeholder for the reader's own name."
_PROGRAM = "It is a program of a package that the project declares."
_PROVIDED = "A known or declared package of another name provides it."
# Programs whose packages have quite another name.
_PROGRAMS = {
    "tsc": "typescript",
    "tsserver": "typescript",
    "ng": "@angular/cli",
    "cap": "@capacitor/cli",
    "sb": "storybook",
    "lhci": "@lhci/cli",
    "cdk": "aws-cdk",
    "sls": "serverless",
    "run-p": "npm-run-all",
    "run-s": "npm-run-all",
    "ncu": "npm-check-updates",
    "cz": "commitizen",
    "git-cz": "commitizen",
    "changeset": "@changesets/cli",
    "biome": "@biomejs/biome",
    "nest": "@nestjs/cli",
    "nuxi": "nuxt",
    "svelte-kit": "@sveltejs/kit",
    "attw": "@arethetypeswrong/cli",
    "depcruise": "dependency-cruiser",
    "ember": "ember-cli",
    "vue-cli-service": "@vue/cli-service",
}


class Resolver:
    """For the names in one file."""

    def __init__(self, file: File, items: Sequence[Item], *, is_document: bool) -> None:
        self._file = file
        self._items = items
        self._is_document = is_document
        self._declared: dict[str, tuple[Declared, Declared]] = {}

    def resolve(self, wanted: Wanted) -> Wanted | None:
        """None for what is no reference at all, such as a bundler's virtual module."""
        if wanted.elsewhere:
            return wanted
        if wanted.via != "import":
            resolved: Wanted | None = self._installed(wanted)
        else:
            resolved = self._python_import(wanted) if wanted.ecosystem == "pypi" else self._javascript_import(wanted)
        if not resolved or resolved.elsewhere:
            return resolved
        if not REGISTRIES[resolved.ecosystem].is_name(resolved.project):
            return replace(resolved, elsewhere="No registry allows such a name.")
        return self._routed(replace(resolved, doubt=resolved.doubt or self._doubt(resolved)))

    def _sources(self, ecosystem: str) -> tuple[Declared, Declared]:
        """What this file declares, and what the project does."""
        if ecosystem not in self._declared:
            here = Declared(ecosystem).add(self._items)
            self._declared[ecosystem] = here, self._file.project.survey(Declarations).of(ecosystem)
        return self._declared[ecosystem]

    def _is_own(self, ecosystem: str, name: str) -> bool:
        name, (here, project) = REGISTRIES[ecosystem].canonical(name), self._sources(ecosystem)
        # A document that names x.py and also installs x means the package.
        is_module = name in project.own["module"] or (name in here.own["module"] and name not in here.dependencies)
        return is_module or name in project.own["package"] or name in here.own["package"]

    def _is_declared(self, ecosystem: str, name: str) -> bool:
        return any(REGISTRIES[ecosystem].canonical(name) in source.dependencies for source in self._sources(ecosystem))

    def _nearby(self, ecosystem: str) -> set[str]:
        """The direct dependencies of this file and of the manifests above it."""
        here, project = self._sources(ecosystem)
        return set(here.dependencies).union(*(project.direct.get(prefix, ()) for prefix in self._folders))

    @cached_property
    def _folders(self) -> list[str]:
        return upwards(self._file.folder)

    def _installed(self, wanted: Wanted) -> Wanted:
        if wanted.via == "lock":
            return wanted
        registry = REGISTRIES[wanted.ecosystem]
        if registry.canonical(wanted.name) in self._sources(wanted.ecosystem)[1].own["package"]:
            # pip would fetch the project's published self, though perhaps not yet at this version.
            is_fetched = registry is PYPI and wanted.via == "manifest" and registry.is_popular(wanted.name)
            return replace(wanted, vouched=True, extras=()) if is_fetched else replace(wanted, elsewhere=_OWN)
        if wanted.program and self._is_declared_program(wanted):
            return replace(wanted, elsewhere=_PROGRAM)
        if wanted.via == "command" and self._is_placeholder(wanted):
            return replace(wanted, elsewhere=_PLACEHOLDER)
        return wanted

    def _is_placeholder(self, wanted: Wanted) -> bool:
        if not self._is_document or not placeholders.is_placeholder(wanted.name):
            return False
        rank = tables.ranks(wanted.ecosystem).get(REGISTRIES[wanted.ecosystem].canonical(wanted.name))
        return rank is None

    def _is_declared_program(self, wanted: Wanted) -> bool:
        ecosystem, name = wanted.ecosystem, wanted.name
        if self._is_declared(ecosystem, name):
            return False
        if any(name in source.own["program"] for source in self._sources(ecosystem)):
            return True
        if ecosystem != "npm" or name.startswith("@"):
            return False
        if self._is_declared(ecosystem, _PROGRAMS.get(name, "")) or self._file.project.file(
            f"node_modules/.bin/{name}"
        ):
            return True
        likely = re.compile(rf"@{re.escape(name)}(js|-\w+)?/.*|(@[^/]+/)?{re.escape(name)}(-cli|js|\.js)?")
        return any(map(likely.fullmatch, self._nearby(ecosystem)))

    def _python_import(self, wanted: Wanted) -> Wanted:
        from verify_refs.packages.survey.modules import PythonModules

        module, name = wanted.name, PYPI.canonical(wanted.name)
        is_made = module.startswith("_") or module.endswith(("_pb2", "_pb2_grpc"))  # compiled or generated
        if self._file.project.survey(PythonModules).holds(module, self._file.path) or is_made:
            return replace(wanted, elsewhere=_LOCAL)
        if self._is_own("pypi", name):
            return replace(wanted, elsewhere=_LOCAL)
        if module in builtins.PYTHON_HOSTS and not self._is_declared("pypi", name):
            return replace(wanted, elsewhere=_HOSTED)
        if providers := tables.providers().get(module):
            listed = providers.split(",")
            provider = next((each for each in listed if self._is_declared("pypi", each)), listed[0])
            return replace(wanted, provider="" if provider == name else provider, vouched=True)
        is_known = module in tables.obscure_imports()
        if self._is_declared("pypi", name) or PYPI.is_popular(name):
            return replace(wanted, vouched=is_known or PYPI.is_popular(name))
        if is_known or any(_may_provide(project, name) for project in self._nearby("pypi")):
            return replace(wanted, elsewhere=_PROVIDED)
        return replace(wanted, elsewhere=_PLACEHOLDER) if self._is_placeholder(wanted) else wanted

    def _javascript_import(self, wanted: Wanted) -> Wanted | None:
        from verify_refs.packages.survey.modules import JavaScriptModules

        specifier = wanted.name.partition("?")[0]
        from_npm = specifier.startswith("npm:")
        name = "/".join(specifier.removeprefix("npm:").split("/")[: 1 + specifier.removeprefix("npm:").startswith("@")])
        if from_npm:  # Deno's form, which may carry a version
            return NPM.parse(name, "import")
        if not NPM.is_name(name) or re.search(r"[:!$*]", specifier):
            return None
        wanted = replace(wanted, name=name)
        modules = self._file.project.survey(JavaScriptModules)
        if self._is_own("npm", name):
            return replace(wanted, elsewhere=_OWN)
        if name in self._nearby_npm:
            return wanted
        if modules.is_alias(specifier) or (modules.is_below_a_base(specifier) and not self._is_declared("npm", name)):
            return replace(wanted, elsewhere=_LOCAL)
        if self._is_declared("npm", name):
            return wanted
        if builtins.JAVASCRIPT_HOSTS.match(specifier):
            return replace(wanted, elsewhere=_HOSTED)
        return wanted if NPM.is_popular(name) else self._unknown_specifier(wanted, modules.is_a_folder(specifier))

    @cached_property
    def _nearby_npm(self) -> set[str]:
        return self._nearby("npm")

    def _unknown_specifier(self, wanted: Wanted, is_a_folder: bool) -> Wanted:
        types = "@types/" + wanted.name.lstrip("@").replace("/", "__")
        if self._is_declared("npm", types) or NPM.is_popular(types):
            return replace(wanted, provider=types, vouched=True)
        # No new package has a capital letter, or the name of a file.
        if is_a_folder or re.match(r"@?[A-Z]|[^/]*\.(css|scss|json|svg|png|html|vue|[jt]sx|ts)$", wanted.name):
            return replace(wanted, elsewhere=_LOCAL)
        return replace(wanted, elsewhere=_PLACEHOLDER) if self._is_placeholder(wanted) else wanted

    def _doubt(self, wanted: Wanted) -> str:
        if doubt := placeholders.doubt_about(self._file.path, wanted.via):
            return doubt
        is_manual = self._is_document and not self._file.named and self._sources(wanted.ecosystem)[1].own["package"]
        if (
            is_manual
            and wanted.via == "import"
            and re.search(r"(^|/)(docs?|website|site|guides?)/|\.rst$", self._file.path)
        ):
            return "an example in the docs may import the reader's own modules"
        return ""

    def _routed(self, wanted: Wanted) -> Wanted:
        """With the index that the project binds the name to, here or anywhere else."""
        registry = REGISTRIES[wanted.ecosystem]
        route = wanted.route or self._usual_route(wanted) or Route()
        if wanted.via == "lock" or route.default == "never":
            return replace(wanted, route=route)
        for source in self._sources(wanted.ecosystem):
            other = source.dependencies.get(registry.canonical(wanted.project))
            if other and privacy(other) and not registry.is_popular(wanted.project):
                if not other.elsewhere:
                    return replace(wanted, route=other.route)
                if wanted.via != "manifest" or other.via == "lock":
                    return replace(wanted, elsewhere=other.elsewhere)
        return replace(wanted, route=route)

    def _usual_route(self, wanted: Wanted) -> Route | None:
        if wanted.ecosystem == "npm":
            return self._file.project.survey(NpmSettings).route(self._file.folder, wanted.project)
        settings = self._file.project.survey(PythonSettings)
        route = settings.route(settings.above(self._file.folder))
        if route and route.default == "never":
            return route
        # What no manifest declares doesn't come from an extra index, but it can't come from a shut-out one either.
        private = self._sources(wanted.ecosystem)[1].private
        return next((private[f] for f in self._folders if f in private), None) if wanted.via == "import" else None


def _may_provide(project: str, module: str) -> bool:
    """Whether a project is named for the module, as python-x, django-x-y and pyx are."""
    squashed = project.replace("-", "")
    return f"-{module}-" in f"-{project}-" or module.replace("-", "") in (
        squashed,
        re.sub(r"^py(thon)?|py$|\d$", "", squashed),
    )
