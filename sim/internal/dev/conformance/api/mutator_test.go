package api

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// mutator damages objects at random. It keeps each field's JSON type, so that most results reach validation.
type mutator struct{ *rand.Rand }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// site is a field of an object, or one that only its model has.
type site struct {
	parent object
	key    string
	model  any
}

// spared are the fields whose damage leads to differences that docs/fidelity.md lists.
var spared = []string{"deprecated.daemonset.template.generation", "allocatable", "seLinuxChangePolicy"}

func sitesIn(value, model any) (sites []site) {
	switch value := value.(type) {
	case object:
		fields, _ := model.(object)
		keys := slices.Concat(slices.Collect(maps.Keys(value)), slices.Collect(maps.Keys(fields)))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if slices.Contains(spared, key) {
				continue
			}
			sites = append(sites, site{value, key, fields[key]})
			sites = append(sites, sitesIn(value[key], fields[key])...)
		}
	case []any:
		items, _ := model.([]any)
		for i := range value {
			var item any
			if i < len(items) {
				item = items[i]
			}
			sites = append(sites, sitesIn(value[i], item)...)
		}
	}
	return sites
}

// sites returns the fields of the status, or all the others. It leaves out the object's identity, which the rules
// cover and which would end most calls early.
func sites(obj, model object, part string) (sites []site) {
	for _, key := range slices.Sorted(maps.Keys(overlay(model, obj).(object))) {
		switch {
		case key == "kind" || key == "apiVersion" || (key == "status") != (part == "status"):
		case key == "metadata":
			metadata, _ := obj[key].(object)
			for _, field := range []string{"labels", "annotations"} {
				if metadata != nil {
					sites = append(sites, site{metadata, field, lookup(model, "metadata."+field)})
					sites = append(sites, sitesIn(metadata[field], lookup(model, "metadata."+field))...)
				}
			}
		default:
			sites = append(append(sites, site{obj, key, model[key]}), sitesIn(obj[key], model[key])...)
		}
	}
	return sites
}

func (m mutator) drop(obj object) {
	if all := sites(obj, nil, ""); len(all) > 0 {
		s := pick(m.Rand, all...)
		delete(s.parent, s.key)
	}
}

func (m mutator) mutate(obj, model object, part string) {
	all := sites(obj, model, part)
	if len(all) == 0 {
		return
	}
	s := pick(m.Rand, all...)
	switch value := s.parent[s.key].(type) {
	case nil:
		if s.model != nil {
			s.parent[s.key] = clone(s.model)
		}
	case bool:
		s.parent[s.key] = !value
	case int64:
		s.parent[s.key] = pick[int64](m.Rand, -1, 0, 1, 2, 3, 70000)
	case string:
		s.parent[s.key] = pick(m.Rand, append(alternatives(s.key), "", "other", "Not Valid!")...)
	case []any:
		if s.parent[s.key] = []any{}; len(value) > 0 {
			s.parent[s.key] = pick(m.Rand, value[1:], value[:len(value)-1], append(slices.Clone(value), clone(value[0])))
		}
	case object:
		s.parent[s.key] = object{}
	}
	if m.IntN(6) == 0 {
		delete(s.parent, s.key)
	}
}

// alternatives are other meaningful values for the fields with this name.
func alternatives(key string) (values []string) {
	all, _ := rich() // Its error ended the sequence before any mutation.
	listed, _ := lookup(all, "alternatives").(object)[key].([]any)
	for _, value := range listed {
		values = append(values, value.(string))
	}
	return values
}
