package source

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
)

// without copies a value, less the fields at the given paths.
func without(value any, path string, paths []string) any {
	switch value := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for key, field := range value {
			if at := diff.Child(path, key); !slices.Contains(paths, at) {
				fields[key] = without(field, at, paths)
			}
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = without(item, fmt.Sprintf("%s[%d]", path, i), paths)
		}
		return items
	}
	return value
}

// Pruned gives the paths of the fields of sent that stored lacks, as [Changes.Without] takes them.
func Pruned(sent, stored map[string]any) []string {
	paths := pruned(sent, stored, "")
	slices.Sort(paths)
	return paths
}

func pruned(sent, stored any, path string) (paths []string) {
	switch sent := sent.(type) {
	case map[string]any:
		fields, _ := stored.(map[string]any)
		for key, field := range sent {
			if kept, ok := fields[key]; ok {
				paths = append(paths, pruned(field, kept, diff.Child(path, key))...)
			} else {
				paths = append(paths, diff.Child(path, key))
			}
		}
	case []any:
		items, _ := stored.([]any)
		for i := range min(len(sent), len(items)) {
			paths = append(paths, pruned(sent[i], items[i], fmt.Sprintf("%s[%d]", path, i))...)
		}
	}
	return paths
}
