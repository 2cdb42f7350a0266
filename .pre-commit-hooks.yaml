- id: rcg
  name: rcg (contradictions in rules for AI agents)
  description: Stops a commit that adds a contradiction to AGENTS.md, CLAUDE.md and the like. Fetches rcg on its first run.
  entry: packaging/pre-commit.sh
  language: script
  # Imports, symlinks and deletions change the rules too, so rcg decides for itself what matters.
  always_run: true
  pass_filenames: false
  # Otherwise the warnings on a commit that passes are hidden.
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
