"""The command lines of Python's installers: which words are verbs, and which options take a value."""

from verify_refs.packages.ecosystem import Installer, Mode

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

_ADD: dict[str, Mode] = {"add": "install", "self add": "install"}
_UV_VERBS: dict[str, Mode] = {
    **dict.fromkeys(["add", "pip install", "tool install"], "install"),
    **dict.fromkeys(["run", "sync", "lock"], "options"),
    "tool run": "run",
}

INSTALLERS = {
    "pip": Installer({"install": "install", "download": "install", "wheel": "install"}, _PIP, ["install"]),
    "uv": Installer(_UV_VERBS, _UV, ["add", "pip install", "tool install"]),
    "uvx": Installer({"": "run"}, _UV),
    "pipx": Installer({"install": "install", "run": "run", "inject": "inject"}, _PIPX, ["install"]),
    "poetry": Installer(_ADD, _POETRY, ["add"]),
    "pdm": Installer(_ADD, _PDM, ["add"]),
    "pipenv": Installer({"install": "install"}, _PIPENV, ["install"]),
}
