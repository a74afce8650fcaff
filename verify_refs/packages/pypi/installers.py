"""The command lines of the installers: which words are verbs, and which options take a value."""

from typing import Literal, NamedTuple

# install: every argument is a package; run: the first is, and the rest are its own; create: the first names a
# "create-" package; inject: all but the first are; options: it installs the project, and the values of options.
Mode = Literal["install", "run", "create", "inject", "options"]


class Installer(NamedTuple):
    ecosystem: str
    verbs: dict[str, Mode]
    valued: frozenset[str]


def _installer(ecosystem: str, valued: str, verbs: dict[Mode, str]) -> Installer:
    modes = {verb: mode for mode, listed in verbs.items() for verb in listed.split(",")}
    return Installer(ecosystem, modes, frozenset(valued.split()))


_PIP = """
    -r --requirement -c --constraint --build-constraint -t --target -d --dest -w --wheel-dir -i -e --editable
    --index-url --extra-index-url -f --find-links -C --config-settings --platform --python-version --implementation
    --abi --root --prefix --src --upgrade-strategy --global-option --install-option --build-option --no-binary
    --only-binary --progress-bar --root-user-action --report --group --python --log --proxy --retries --timeout
    --default-timeout --exists-action --trusted-host --cert --client-cert --cache-dir --use-feature --use-deprecated
    --keyring-provider --resume-retries --uploaded-prior-to --all-releases --only-final --requirements-from-script
"""
_UV = f"""{_PIP}
    -p -P --upgrade-package --reinstall-package --refresh-package --index --default-index --index-strategy --extra
    --optional --package --script --project --directory --config-file --color --from --with --with-editable
    --with-requirements --with-executables-from --constraints --requirements --override --overrides --excludes -b
    --build-constraints --resolution --prerelease --fork-strategy --exclude-newer --exclude-newer-package --link-mode
    --python-platform --python-preference --torch-backend --config-setting --no-build-isolation-package --env-file
    --no-build-package --no-binary-package --allow-insecure-host --rev --tag --branch --marker -m --bounds --no-group
    --only-group --no-extra
"""
_PIPX = "--spec --python --pip-args -i --index-url --suffix --preinstall --with --backend"
_POETRY = "-G --group -E --extras --optional --python --platform --markers --source -C --directory -P --project"
_PDM = "-G --group -e --editable -p --project -L --lockfile --venv -k --skip -C --config-setting --override -c"
_PIPENV = "-r --requirements -e --editable -i --index --python --categories --pypi-mirror --extra-pip-args"
_NODE = """
    --registry --prefix -C --dir --cwd --tag --cache --loglevel --userconfig --omit --include --only --install-strategy
    --before --cpu --os --libc --arch --platform --target --target_arch --target_platform --runtime --location
    --save-prefix --proxy --https-proxy --otp --scope --python --msvs_version --fetch-timeout --maxsockets --config
    --fetch-retries --network-timeout --network-concurrency --mutex --modules-folder --cache-folder --mode --filter
    --reporter --store-dir --allow-build --backend --linker --package --node-options --min-release-age --dist-url
    --save-catalog-name --global-dir --global-folder --virtual-store-dir
"""
_NPM = f"{_NODE} -w --workspace -c --call"

INSTALLERS = {
    "pip": _installer("pypi", _PIP, {"install": "install,download,wheel"}),
    "uv": _installer(
        "pypi", _UV, {"install": "add,pip install,tool install", "run": "tool run", "options": "run,sync,lock"}
    ),
    "uvx": _installer("pypi", _UV, {"run": ""}),
    "pipx": _installer("pypi", _PIPX, {"install": "install", "run": "run", "inject": "inject"}),
    "poetry": _installer("pypi", _POETRY, {"install": "add,self add"}),
    "pdm": _installer("pypi", _PDM, {"install": "add,self add"}),
    "pipenv": _installer("pypi", _PIPENV, {"install": "install"}),
    "npm": _installer(
        "npm", _NPM, {"install": "install,i,add", "options": "ci", "run": "exec,x", "create": "init,create"}
    ),
    "pnpm": _installer("npm", f"{_NODE} -F", {"install": "add,install,i", "run": "dlx", "create": "create"}),
    "yarn": _installer(
        "npm",
        _NODE,
        {"install": "add,global add,workspace * add", "options": "install", "run": "dlx", "create": "create"},
    ),
    "bun": _installer("npm", _NODE, {"install": "add,a,install,i", "run": "x", "create": "create"}),
    **dict.fromkeys(["npx", "pnpx", "bunx"], _installer("npm", f"{_NPM} --shell -n --node-arg", {"run": ""})),
}
