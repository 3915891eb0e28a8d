# Fails a pull request only for what is new or worse than in its base. "reconsim init --ci github" wrote this; edit it freely.
name: [[.Name]]-pull-request

on:
  pull_request:

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

[[template "env" .]]

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # This checks out the pull request as merged, so the first parent is its base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      [[template "install" .]]
      - name: Compare with the base
        run: reconsim check "$OPERATOR" --against HEAD^1 --out "$RUNNER_TEMP/reconsim"
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          { cat "$RUNNER_TEMP/reconsim/summary.md" || echo "There is no verdict. The log says why."; } >> "$GITHUB_STEP_SUMMARY"
      - name: Upload the plots, reports and reproducers
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: [[.Name]]
          path: ${{ runner.temp }}/reconsim
          overwrite: true
      [[template "keep builds" .]]
