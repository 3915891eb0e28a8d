package project

import (
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/reconsim/reconsim/sim/internal/load/removed"
)

// clientVersion matches client-go's version in a go.mod: as it is required, or what it is replaced by.
var clientVersion = regexp.MustCompile(`(?m)^\W*(?:require |replace )?k8s\.io/client-go\b(.*=>)?.* v(\d+)\.(\d+)\.`)

// findRelease has the cluster serve the API versions that the operator was written for.
func (p *Project) findRelease() error {
	// Before this release, client-go's versions did not follow Kubernetes'.
	const oldest = 15
	for _, match := range clientVersion.FindAllSubmatch(readSmall(filepath.Join(p.main.moduleDir, "go.mod")), -1) {
		if isReplacement := match[1] != nil; isReplacement || p.apisOf == 0 {
			minor, _ := strconv.Atoi(string(match[3]))
			p.apisOf = max(minor*count(string(match[2]) == "0"), oldest)
		}
	}
	if p.apisOf >= removed.Last {
		p.apisOf = 0
	} else if p.apisOf > 0 {
		p.note("its client-go is of Kubernetes 1.%d, so the cluster also serves the API versions that have been removed since", p.apisOf)
	}
	return nil
}
