[[define "env" -]]
permissions:
  contents: read

env:
  RECONSIM_VERSION: [[.Version]]
  OPERATOR: [[.Folder]]
[[- end]]

[[define "install" -]]
      - uses: actions/setup-go@v5
        with:
          go-version: "[[.Go]]"
          cache: false
      # The first build of an operator takes minutes. Later ones compile only what has changed.
      - uses: actions/cache/restore@v4
        id: builds
        with:
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod
          key: [[.Name]]-go-${{ runner.os }}-${{ env.RECONSIM_VERSION }}-${{ hashFiles('**/go.sum') }}
          restore-keys: [[.Name]]-go-${{ runner.os }}-
      - name: Install reconsim
        run: go install "github.com/reconsim/reconsim/cmd/reconsim@$RECONSIM_VERSION"
[[- end]]

[[define "keep builds" -]]
      # A run that finds something has builds worth keeping too.
      - if: ${{ !cancelled() && steps.builds.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v4
        with:
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod
          key: ${{ steps.builds.outputs.cache-primary-key }}
[[- end]]
