"""`npx x` runs a program x of the project's dependencies if there is one, and fetches the package x only otherwise."""

import re
from functools import cache

from verify_refs.packages.extract.surroundings import Surroundings
from verify_refs.packages.npm.registry import NPM

# Programs whose packages have quite another name.
_PACKAGES = {
    "attw": "@arethetypeswrong/cli",
    "cap": "@capacitor/cli",
    "cdk": "aws-cdk",
    "changeset": "@changesets/cli",
    "cz": "commitizen",
    "depcruise": "dependency-cruiser",
    "git-cz": "commitizen",
    "ncu": "npm-check-updates",
    "ng": "@angular/cli",
    "nuxi": "nuxt",
    "run-p": "npm-run-all",
    "run-s": "npm-run-all",
    "sb": "storybook",
    "sls": "serverless",
    "svelte-kit": "@sveltejs/kit",
    "tsc": "typescript",
    "tsserver": "typescript",
}


def provides_program(name: str, around: Surroundings) -> bool:
    if NPM.scope(name):
        return False
    if around.declares("npm", _PACKAGES.get(name, "")) or around.file.project.file(f"node_modules/.bin/{name}"):
        return True
    # A command in a workflow or a README may be meant for any folder of the project.
    direct = around.nearby("npm").union(*around.in_project("npm").direct.values())
    return any(_letters(name) in _likely_programs(package) for package in direct)


@cache
def _likely_programs(package: str) -> set[str]:
    """Guesses a package's programs from its name, as with @playwright/test, @nestjs/cli and ember-cli."""
    parts = [_letters(part) for part in (package, *package.split("/"))]
    return {program for part in parts for program in (part, part.removesuffix("cli"), part.removesuffix("js"))}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)
