# Makes the folder "operator" a user's module that holds the planted panics.
set -e
cp -R "$CHECKOUT/sim/internal/search/fuzz/testdata/planted" operator
cp "$CHECKOUT/go.mod" "$CHECKOUT/go.sum" operator
cd operator
go mod edit -module example.com/planted -require github.com/reconsim/reconsim@v0.0.0 -replace "github.com/reconsim/reconsim=$CHECKOUT"
