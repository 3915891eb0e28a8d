package input

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

const (
	// mostAbsent bounds the sites that a sample lacks: a pod template alone has a thousand.
	mostAbsent = 600
	mostItems  = 3
)

// A site is a place in an object, whether or not the sample has a value there.
type site struct {
	parent *site
	path   []string
	shape  *shape.Shape
	// sample is the sample's value, and absent how many of the path's last segments it lacks.
	sample any
	absent int
}

// sites hold each site as often as it should be chosen. They depend on the sample and
// the schema alone, so that one record of an input does not move the aim of another.
type sites struct{ all, present, optional []*site }

func sitesOf(whole *shape.Shape, sample map[string]any) (s sites) {
	absent := 0
	for queue := []*site{{shape: whole, sample: sample}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, key := range at.keys() {
			child := &site{parent: at, path: append(slices.Clip(at.path), key), sample: content.Step(at.sample, key)}
			if child.shape = at.shape.Child(key, child.sample); child.sample == nil {
				child.absent = at.absent + 1
				if absent++; absent > mostAbsent && child.absent > 1 {
					continue
				}
			}
			queue = append(queue, child)
			if len(child.path) == 1 && key == "metadata" {
				continue
			}
			if !child.shape.Fixed() || child.sample == nil {
				s.all = append(s.all, slices.Repeat([]*site{child}, max(1, 4-child.absent))...)
			}
			if child.sample != nil {
				s.present = append(s.present, child)
			}
			if child.sample != nil && at.shape.Type == shape.Object && !at.shape.Needs(key) {
				s.optional = append(s.optional, child)
			}
		}
	}
	return s
}

func (at *site) keys() []string {
	if at.shape.Type == shape.Array {
		items, _ := at.sample.([]any)
		return []string{"0", "1", "2"}[:min(max(len(items), 1), mostItems)]
	}
	fields, _ := at.sample.(map[string]any)
	if at.shape.Items == nil && !at.shape.Unchecked {
		return at.shape.Names
	}
	keys := slices.AppendSeq(slices.Clone(at.shape.Names), maps.Keys(fields))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return at.parent == nil && (key == "apiVersion" || key == "kind") })
}

var errNoPlace = errors.New("the object has no such place")

// Edited gives object with e, a Set, done to it. It shares with object what it leaves alone.
func Edited(object map[string]any, e plan.Edit) (map[string]any, error) {
	var value any
	if len(e.Value) > 0 {
		value, _ = content.Parse(e.Value)
	}
	edited, ok := with(object, e.Path(), value)
	if !ok {
		return nil, errNoPlace
	}
	return edited.(map[string]any), nil
}

// with makes the maps that lead to path, but no list or item. A nil value removes a field.
func with(container any, path []string, value any) (_ any, ok bool) {
	if len(path) == 0 {
		return value, true
	}
	inner := content.Step(container, path[0])
	if inner == nil && value == nil {
		return container, true
	}
	changed, ok := with(inner, path[1:], value)
	switch v := container.(type) {
	case []any:
		if inner == nil || changed == nil {
			return nil, false
		}
		i, _ := strconv.Atoi(path[0])
		v = slices.Clone(v)
		v[i] = changed
		return v, ok
	case map[string]any, nil:
		fields, _ := v.(map[string]any)
		return content.With(fields, changed, path[0]), ok
	}
	return nil, false
}
