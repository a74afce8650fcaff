name: verify-refs
description: Find invented packages, papers, court cases and statutes, and show the evidence.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files and folders to check, one a line or separated by spaces.
    default: .
  kinds:
    description: Some of cases, statutes, papers and packages. Empty leaves it to the project's settings, or means all.
    default: ""
  allow:
    description: >-
      The reasons for which a reference may stay unchecked with only a warning, or "all" or "none".
      The default is every reason but outage. A crash in verify-refs never passes.
    default: quota, no-key, offline, coverage, private-index, by-hand, nothing-found
  only-changes:
    description: On a pull request, report only what it adds or changes.
    default: "true"
  courtlistener-token:
    description: Your CourtListener token, from a secret. Optional.
    default: ""
  openalex-key:
    description: Your OpenAlex key, from a secret. Optional.
    default: ""
  mailto:
    description: Your e-mail address, which raises Crossref's rate limit. DataCite, PubMed and the eCFR get it too. Optional.
    default: ""
  offline:
    description: Ask no public service; use only the indexes and the cache.
    default: "false"
  index:
    description: Offline indexes to ask first, one a line. Each is a path, or the URL of one in OpenSearch.
    default: ""
  trusted-indexes:
    description: Private package indexes that may be asked when the project names them, one a line.
    default: ""
  upload-sarif:
    description: Upload the findings to code scanning. It needs the permission security-events write.
    default: "false"

outputs:
  exit-status:
    description: 0 all is well, 1 an error, 2 wrong usage, 3 incomplete.
    value: ${{ steps.check.outputs.exit-status }}
  errors:
    description: References with an error.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: References with a warning and no error.
    value: ${{ steps.check.outputs.warnings }}
  verified:
    description: References that were found and agree with their record.
    value: ${{ steps.check.outputs.verified }}
  miscited:
    description: References that exist, but not as cited.
    value: ${{ steps.check.outputs.miscited }}
  nonexistent:
    description: References with positive evidence against them.
    value: ${{ steps.check.outputs.nonexistent }}
  not-found:
    description: References that no source has.
    value: ${{ steps.check.outputs.not-found }}
  unchecked:
    description: References that could not be checked.
    value: ${{ steps.check.outputs.unchecked }}
  skipped:
    description: References that these sources can't judge.
    value: ${{ steps.check.outputs.skipped }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.json }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
      with:
        python-version: "3.13"
        update-environment: false

    - id: prepare
      name: Name the environment
      shell: bash
      # Away from the checkout, and with -I, so that no module of the project's is imported in place of Python's own.
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INDEX: ${{ inputs.index }}
      run: |
        # In a container, or on a self-hosted runner, this Python doesn't find its own shared library.
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        key=$("$PYTHON" -I "$GITHUB_ACTION_PATH/scripts/environment_key.py")
        extra=""
        if [[ "$INDEX" == *://* ]]; then extra=opensearch; fi
        {
          echo "libraries=$LD_LIBRARY_PATH"
          echo "extra=$extra"
          echo "key=$key$extra"
        } >> "$GITHUB_OUTPUT"

    - id: environment
      uses: actions/cache/restore@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ runner.temp }}/verify-refs-venv
        key: ${{ steps.prepare.outputs.key }}

    - id: install
      name: Install verify-refs
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        LIBRARIES: ${{ steps.prepare.outputs.libraries }}
        EXTRA: ${{ steps.prepare.outputs.extra }}
        RESTORED: ${{ steps.environment.outputs.cache-hit }}
      run: |
        export LD_LIBRARY_PATH="$LIBRARIES"
        scripts="$RUNNER_TEMP/verify-refs-venv/bin"
        if [ "$RUNNER_OS" = Windows ]; then scripts="$RUNNER_TEMP/verify-refs-venv/Scripts"; fi
        if [ "$RESTORED" != true ]; then
          "$PYTHON" -I -m venv --clear --without-pip "$RUNNER_TEMP/verify-refs-venv"
          "$PYTHON" -I -m pip --python "$RUNNER_TEMP/verify-refs-venv" \
            install --quiet --disable-pip-version-check --no-compile "$GITHUB_ACTION_PATH${EXTRA:+[$EXTRA]}"
        fi
        {
          echo "program=$scripts/verify-refs-action"
          echo "cache-key=verify-refs-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT-$RANDOM"
        } >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ runner.temp }}/verify-refs-cache
        key: ${{ steps.install.outputs.cache-key }}
        restore-keys: verify-refs-

    - id: check
      name: Check references
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        LIBRARIES: ${{ steps.prepare.outputs.libraries }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_KINDS: ${{ inputs.kinds }}
        INPUT_ALLOW: ${{ inputs.allow }}
        INPUT_ONLY_CHANGES: ${{ inputs.only-changes }}
        INPUT_OFFLINE: ${{ inputs.offline }}
        INPUT_INDEX: ${{ inputs.index }}
        INPUT_TRUSTED_INDEXES: ${{ inputs.trusted-indexes }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        COURTLISTENER_API_TOKEN: ${{ inputs.courtlistener-token || env.COURTLISTENER_API_TOKEN }}
        OPENALEX_API_KEY: ${{ inputs.openalex-key || env.OPENALEX_API_KEY }}
        VERIFY_REFS_MAILTO: ${{ inputs.mailto || env.VERIFY_REFS_MAILTO }}
        VERIFY_REFS_CACHE_DIR: ${{ runner.temp }}/verify-refs-cache
      run: |
        LD_LIBRARY_PATH="$LIBRARIES" "$PROGRAM"

    # Saved after the check, so that it holds the modules that Python has compiled.
    - if: ${{ !cancelled() && steps.check.outputs.json && steps.environment.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ runner.temp }}/verify-refs-venv
        key: ${{ steps.prepare.outputs.key }}

    # Saved when the check fails too, so that a run that met a quota goes on from there.
    - if: ${{ !cancelled() && steps.check.outputs.json }}
      uses: actions/cache/save@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ runner.temp }}/verify-refs-cache
        key: ${{ steps.install.outputs.cache-key }}

    - if: ${{ !cancelled() && steps.check.outputs.sarif }}
      uses: github/codeql-action/upload-sarif@54f647b7e1bb85c95cddabcd46b0c578ec92bc1a # v4.36.3
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: verify-refs
