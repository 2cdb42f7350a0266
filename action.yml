name: Rule coherence
description: Fails a pull request that makes the rules for AI coding agents contradict each other.

inputs:
  policy-from:
    description: '`base` honours no acceptance, exclusion or loosened setting that the change adds, but for acceptances that a maintainer has approved; `head` honours them all.'
    default: base
  comment:
    description: Keep one comment on the pull request up to date, and suggest corrections. Needs `pull-requests` write permission.
    default: 'true'
  fail:
    description: Fail the step when the change introduces a blocking finding.
    default: 'true'
  sarif-file:
    description: Also write findings to this file, as SARIF.
    default: ''
  sarif-scope:
    description: '`change` puts the introduced findings in that file; `corpus` puts in all that are open, as code scanning needs.'
    default: change
  review:
    description: A model that reads the change first, as PROVIDER[:MODEL]. With only `review-key`, it is anthropic.
    default: ''
  review-key:
    description: That provider's key. Forks get no secrets, so their pull requests get the offline checks alone.
    default: ''
  with:
    description: Rules from outside the repository, one [NAME=]PATH a line, as `rcg --with` takes them.
    default: ''
  working-directory:
    description: Where the repository is checked out.
    default: .
  rcg:
    description: The path of an rcg program. Without one, the action downloads its release, or else compiles itself, on Debian or Ubuntu.
    default: ''
  sha256:
    description: The digest of the release's SHA256SUMS file. With it, the action runs that release or fails.
    default: ''
  token:
    description: For comments, for reading approvals, and for fetching the history that a shallow checkout lacks.
    default: ${{ github.token }}

outputs:
  status:
    description: pass, warn or fail
    value: ${{ steps.diff.outputs.status }}
  report:
    description: The path of the report as JSON.
    value: ${{ steps.diff.outputs.report }}

runs:
  using: composite
  steps:
    - id: source
      if: inputs.rcg == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/build.sh" fetch'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_SHA256: ${{ inputs.sha256 }}
    - if: steps.source.outputs.key
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/rcg-program
        key: ${{ steps.source.outputs.key }}
    - if: steps.source.outputs.key
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/build.sh" compile'
    - id: diff
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/action/run.sh"'
      env:
        INPUT_RCG: ${{ inputs.rcg || format('{0}/rcg-program/bin/rcg', runner.temp) }}
        INPUT_POLICY_FROM: ${{ inputs.policy-from }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_FAIL: ${{ inputs.fail }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_SARIF_SCOPE: ${{ inputs.sarif-scope }}
        INPUT_REVIEW: ${{ inputs.review }}
        INPUT_REVIEW_KEY: ${{ inputs.review-key }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_TOKEN: ${{ inputs.token }}
