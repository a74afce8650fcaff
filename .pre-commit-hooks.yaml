- id: verify-refs
  name: verify-refs
  description: Finds invented packages, papers, court cases and statutes in the files that a commit changes.
  language: python
  entry: verify-refs check --as-in-folder
  # Only an error stops a commit: being offline, or using a private index, does not.
  # After --, no file's name is taken for an option.
  args: [--allow-unchecked, --]
  require_serial: true
  # pre-commit otherwise hides the output of a hook that passes, and with it every warning.
  verbose: true
