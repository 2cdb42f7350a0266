# Checks every repository of an organisation against one policy. Put this workflow in the policy's own repository, with
# the policy in policy/, rcg's repository in place of OWNER/rcg, and a token that can read the others in READ_REPOSITORIES.
# The artifact organisation.json has an entry for each repository; the status "error" means that rcg could not check it.
# A matrix holds at most 256 jobs.
name: Rules across the organisation
on:
  schedule: [{cron: "0 6 * * 1"}]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  prepare:
    runs-on: ubuntu-24.04
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - id: list
        env:
          GH_TOKEN: ${{ secrets.READ_REPOSITORIES }}
        run: |
          names=$(gh repo list "$GITHUB_REPOSITORY_OWNER" --no-archived --limit 1000 --json name --jq 'map(.name)')
          echo "names=$names" >> "$GITHUB_OUTPUT"
      - uses: actions/checkout@v5
        with: {repository: OWNER/rcg}
      - run: scripts/setup.sh && scripts/package.sh
      - uses: actions/upload-artifact@v4
        with: {name: rcg, path: build/*.deb}
  check:
    needs: prepare
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        name: ${{ fromJSON(needs.prepare.outputs.names) }}
    steps:
      - uses: actions/checkout@v5
        with: {path: shared}
      - uses: actions/checkout@v5
        with:
          repository: ${{ github.repository_owner }}/${{ matrix.name }}
          token: ${{ secrets.READ_REPOSITORIES }}
          persist-credentials: false
          fetch-depth: 0
          path: subject
      - uses: actions/download-artifact@v4
        with: {name: rcg}
      - run: sudo apt-get update && sudo apt-get install -y ./rcg_*.deb
      - env:
          NAME: ${{ matrix.name }}
        run: |
          mkdir -p reports
          rcg -C subject check --with constitution=../shared/policy --format json > "reports/$NAME.json" ||
            [ $? = 1 ] || echo '{"status": "error"}' > "reports/$NAME.json"
      - uses: actions/upload-artifact@v4
        with: {name: "report-${{ matrix.name }}", path: reports, include-hidden-files: true}
  combine:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with: {pattern: report-*, merge-multiple: true, path: reports}
      - run: |
          shopt -s dotglob
          jq -n '[inputs | {
            repository: (input_filename | ltrimstr("reports/") | rtrimstr(".json")), status, score,
            breaches: [.findings[]? | select(.type == "constitution_conflict") | [.a, .b | "\(.file):\(.line)"]],
            waivers: [.diagnostics[]? | select(.code == "waived_constitution") | "\(.file):\(.line)"]
          }]' reports/*.json > organisation.json
      - uses: actions/upload-artifact@v4
        with: {name: organisation, path: organisation.json}
