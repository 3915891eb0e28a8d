package world

import (
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/trace"
)

// reached gives the Reached and Executables of the [Outcome].
func (w *World) reached() ([]cover.ID, []string) {
	all, latest := cover.Set{}, map[string]string{}
	for _, p := range w.replicas {
		if driver := p.Driver(); driver != nil && p.Source.Role == trace.RoleController {
			executable, points := driver.Reached()
			latest[p.Source.Process] = executable
			all.Add(points)
		}
	}
	return slices.Sorted(maps.Keys(all)), slices.Sorted(maps.Values(latest))
}
