package guest

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
)

// ownPackages tells the operator's code from its dependencies, which stay as the build cache has
// them. It is that of the main package's module, of the workspace, and of modules on disk that lie within that one or around it.
func (b *builder) ownPackages(packages []listed) func(listed) bool {
	main := slices.IndexFunc(packages, func(pkg listed) bool { return !pkg.DepOnly && pkg.Module != nil })
	return func(pkg listed) bool {
		if main < 0 || pkg.Module == nil {
			return false
		}
		module := packages[main].Module
		nested := strings.HasPrefix(pkg.Module.Path, module.Path+"/") || strings.HasPrefix(module.Path, pkg.Module.Path+"/")
		return pkg.Module.Path == module.Path || pkg.Module.Main || nested && !b.toolchain.InModuleCache(pkg.Dir)
	}
}

func (b *builder) instrument(pkg listed) error {
	own := cover.Package{ImportPath: pkg.ImportPath, Name: pkg.Name, Dir: pkg.Dir, GoFiles: pkg.GoFiles}
	own.Module.Path = pkg.Module.Path
	points, err := cover.Instrument(b.files, own, "reconsim/agent.Reached")
	b.points = append(b.points, points...)
	return err
}
