package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
)

// In gives the options for a revision: root is the top of the working tree, and checkout that of
// the revision's files. Each path within the one then leads into the other. Code and install must be
// the revision's own, but samples, stubs, values or a dump that it lacks stay the working tree's.
func (o Options) In(root, checkout string) (Options, error) {
	if err := o.locateDir(); err != nil {
		return o, err
	}
	moved := func(path string) string {
		if within(root, path) {
			return filepath.Join(checkout, relative(root, path))
		}
		return path
	}
	err := o.eachPath(func(flag string, path *string) error {
		places, err := o.places(*path)
		if err != nil {
			return err
		}
		for i, place := range places {
			// What the working tree lacks stays as it is spelt.
			real, _ := filepath.EvalSymlinks(place)
			places[i] = cmp.Or(real, place)
		}
		candidates := collect(places, moved)
		if slices.Contains([]string{"samples", "stubs", "values", "dump"}, flag) {
			candidates = append(candidates, places...)
		}
		i := slices.IndexFunc(candidates, exists)
		if i < 0 {
			return fmt.Errorf("--%s %s: no such file or folder", flag, *path)
		}
		*path = candidates[i]
		return nil
	})
	o.Dir = moved(o.Dir)
	return o, err
}
