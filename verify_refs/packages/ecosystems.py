"""The ecosystems that are checked. To add one, list it here."""

from verify_refs.packages import npm, pypi
from verify_refs.packages.ecosystem import Ecosystem, Format

ECOSYSTEMS: dict[str, Ecosystem] = {
    "pypi": pypi.ECOSYSTEM,
    "npm": npm.ECOSYSTEM,
}


def ecosystem_formats() -> list[Format]:
    return [format_ for ecosystem in ECOSYSTEMS.values() for format_ in ecosystem.formats]


def installer_names() -> list[str]:
    """Returns each installer's name, also in the capitals of a variable such as $(PIP)."""
    names = [name for ecosystem in ECOSYSTEMS.values() for name in ecosystem.installers]
    return [*names, *map(str.upper, names)]
