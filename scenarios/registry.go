// Package scenarios holds the bundled scenarios, and names the programs and models that they run.
package scenarios

import (
	"embed"
	"io/fs"

	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

//go:embed data
var data embed.FS

// Registry returns the OpenShift regressions and the failure catalogue. The caller may add to its maps.
func Registry() scenario.Registry {
	files, err := fs.Sub(data, "data")
	if err != nil {
		panic(err) // Sub fails only for an invalid path.
	}
	r := scenario.Registry{Programs: map[string]program.Program{}, Models: map[string]program.Model{}, Scenarios: files}
	addRegressions(r)
	addCatalogue(r)
	return r
}
