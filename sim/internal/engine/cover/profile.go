package cover

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

func (p Position) compare(other Position) int {
	return cmp.Or(p.Line-other.Line, p.Column-other.Column)
}

// Read sums up a profile of "go test", with the sources that the go command finds from dir.
// It leaves out the packages in which nothing ran: they are there for the sake of other tests.
func Read(ctx context.Context, dir string, profile []byte) (*check.Code, error) {
	type block struct{ from, to Position }
	ran, packages := map[string][]block{}, map[string]bool{}
	for line := range strings.Lines(string(profile)) {
		var b block
		var statements, count int
		file, numbers, _ := strings.Cut(line, ".go:")
		if _, err := fmt.Sscanf(numbers, "%d.%d,%d.%d %d %d", &b.from.Line, &b.from.Column, &b.to.Line, &b.to.Column, &statements, &count); err == nil && count > 0 {
			ran[file+".go"], packages[path.Dir(file)] = append(ran[file+".go"], b), true
		}
	}
	if len(packages) == 0 {
		return nil, nil
	}
	list := exec.CommandContext(ctx, "go", append([]string{"list", "-json=ImportPath,Name,Dir,GoFiles,Module", "--"}, slices.Sorted(maps.Keys(packages))...)...)
	list.Dir = dir
	listed, err := overlay.Output(list)
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	var all Map
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var pkg Package
		if err := decoder.Decode(&pkg); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		m, _, err := pkg.scan(nil)
		if err != nil {
			return nil, err
		}
		all = append(all, m...)
	}
	reached := Set{}
	for _, f := range all {
		for _, p := range f.Points {
			// Go's blocks may start earlier than ours, or within the first statement if that has a label.
			reached[p.ID] = slices.ContainsFunc(ran[f.Package+"/"+path.Base(f.Name)], func(b block) bool {
				return b.from.compare(p.From) <= 0 && p.From.compare(b.to) < 0 || p.From.compare(b.from) <= 0 && b.from.compare(p.To) < 0
			})
		}
	}
	return all.Code(reached), nil
}
