"""The ecosystems that are checked. To add one, list it here."""

from verify_refs.packages import cargo, composer, gem, golang, maven, npm, nuget, pypi
from verify_refs.packages.ecosystem import Ecosystem, Format

ECOSYSTEMS: dict[str, Ecosystem] = {
    "pypi": pypi.ECOSYSTEM,
    "npm": npm.ECOSYSTEM,
    "cargo": cargo.ECOSYSTEM,
    "golang": golang.ECOSYSTEM,
    "gem": gem.ECOSYSTEM,
    "maven": maven.ECOSYSTEM,
    "nuget": nuget.ECOSYSTEM,
    "composer": composer.ECOSYSTEM,
}


def ecosystem_formats() -> list[Format]:
    return [format_ for ecosystem in ECOSYSTEMS.values() for format_ in ecosystem.formats]


def installer_names() -> list[str]:
    """Returns texts of which every install command holds one: a name, also as in $(PIP), or a name and its verb."""
    names: list[str] = []
    for ecosystem in ECOSYSTEMS.values():
        for name, installer in ecosystem.installers.items():
            if installer.is_a_word:
                names += [*(f"{name} {verb}" for verb in installer.verbs), f"{name} -", f"{name}.exe"]
            else:
                names.append(name)
            names += [name.upper(), name.title()] if "-" in name else [name.upper()]  # as in Install-Package
    return names
