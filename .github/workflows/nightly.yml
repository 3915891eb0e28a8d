name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/4
      NIGHTLY_SEED: ${{ github.run_number }}
      CORPUS: reconsim-out/corpus
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.CORPUS }}
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: make nightly
      # A night that finds something has a corpus worth keeping too.
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: ${{ env.CORPUS }}
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: reconsim-out/nightly
          overwrite: true
          retention-days: 3

  verdict:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: reconsim-out/nightly
          merge-multiple: true
      - run: make nightly-merge
      - name: Write the summary
        if: always()
        run: |
          for half in fuzz explore; do
            echo "# $half"
            cat "reconsim-out/nightly/$half/all/summary.md" || echo "There is no verdict. The log of the merge names the shard that is missing or cut off."
          done >> "$GITHUB_STEP_SUMMARY"
      - name: Upload the reproducers, JUnit and reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: reconsim-out/nightly/*/all
          overwrite: true
