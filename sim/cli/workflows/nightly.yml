# Explores and fuzzes the operator each night, and fails for a finding that is not in its reconsim-baseline.yaml.
# "reconsim init --ci github" wrote this; edit it freely.
name: [[.Name]]-nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: [[.Name]]-nightly

[[template "env" .]]
  # For each shard.
  EXPLORE_TIME: 20m
  FUZZ_TIME: 20m

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      [[template "install" .]]
      - uses: actions/cache/restore@v4
        id: corpus
        with:
          path: ${{ runner.temp }}/corpus
          key: [[.Name]]-corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: [[.Name]]-corpus-${{ matrix.shard }}-
      - name: Explore
        run: >-
          reconsim check "$OPERATOR" --time "$EXPLORE_TIME" --seed "$GITHUB_RUN_NUMBER"
          --shard "$SHARD/$SHARDS" --out "$RUNNER_TEMP/reconsim/explore/shard-$SHARD"
      - name: Fuzz
        if: ${{ !cancelled() }}
        run: >-
          reconsim fuzz "$OPERATOR" --operator --time "$FUZZ_TIME" --keep-going --corpus "$RUNNER_TEMP/corpus"
          --shard "$SHARD/$SHARDS" --out "$RUNNER_TEMP/reconsim/fuzz/shard-$SHARD"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/reconsim
          overwrite: true
          retention-days: 3
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: ${{ runner.temp }}/corpus
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      [[template "keep builds" .]]

  verdict:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      [[template "install" .]]
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/reconsim
          merge-multiple: true
      - name: Merge the shards, and write the summary
        run: |
          status=0
          for half in explore fuzz; do
            reconsim merge "$RUNNER_TEMP/reconsim/$half"/shard-* --out "$RUNNER_TEMP/reconsim/$half/all" || status=$?
            {
              echo "# $half"
              cat "$RUNNER_TEMP/reconsim/$half/all/summary.md" || echo "There is no verdict. The log names the shard that is missing or cut off."
            } >> "$GITHUB_STEP_SUMMARY"
          done
          exit "$status"
      - name: Upload the reports and reproducers
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: [[.Name]]
          path: ${{ runner.temp }}/reconsim/*/all
          overwrite: true
