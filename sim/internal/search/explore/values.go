package explore

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// mostChanges bounds the edits to one spec, which may embed a whole pod template.
const mostChanges = 150

// mostChoices bounds the values of an enum that are tried.
const mostChoices = 6

// schema is the part of OpenAPI that says which values a field can take.
type schema struct {
	Type       string             `json:"type"`
	Format     string             `json:"format"`
	Properties map[string]*schema `json:"properties"`
	Items      *schema            `json:"items"`
	Required   []string           `json:"required"`
	Enum       []any              `json:"enum"`
	Minimum    *float64           `json:"minimum"`
	Maximum    *float64           `json:"maximum"`
	// AdditionalProperties is a schema or a boolean.
	AdditionalProperties any  `json:"additionalProperties"`
	IntOrString          bool `json:"x-kubernetes-int-or-string"`
}

// A change gives a field another value. Either value is nil where the field is absent.
type change struct {
	path       []string
	old, value any
	// absent is how many of the path's last segments lead to nothing that exists.
	absent int
	rank   int
}

// revertPath is the field whose old value undoes the change, along with the maps that it made.
func (c change) revertPath() []string { return c.path[:len(c.path)-max(c.absent-1, 0)] }

// dropsSection reports whether the change unsets or empties a map or a list.
func (c change) dropsSection() bool {
	list, _ := c.value.([]any)
	switch c.old.(type) {
	case map[string]any, []any:
		return c.value == nil || list != nil && len(list) == 0
	}
	return false
}

// specChanges lists ways to set, change and unset each field of a spec.
func specChanges(content map[string]any, spec *schema) []change {
	var changes []change
	if value, has := content["spec"]; has || spec.Type != "" {
		changes = changesUnder([]string{"spec"}, value, spec, 0)
		if has {
			changes = append(changes, change{path: []string{"spec"}, old: value, rank: 2})
		}
	} else {
		changes = changesUnder([]string{"data"}, content["data"], &schema{}, 0)
	}
	if content["kind"] == "Secret" {
		// A revert would need its values.
		return nil
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.rank - b.rank })
	return changes[:min(len(changes), mostChanges)]
}

func changesUnder(path []string, value any, s *schema, absent int) []change {
	if s == nil {
		s = &schema{}
	}
	var changes []change
	at := func(key string) []string { return append(slices.Clip(path), key) }
	depth := max(len(path)-3, 0)
	switch v := value.(type) {
	case []any:
		if len(v) > 0 {
			changes = append(changesUnder(at("0"), v[0], s.Items, 0), change{path: path, old: v, value: v[:len(v)-1], rank: depth})
		}
		if len(v) > 1 {
			changes = append(changes, change{path: path, old: v, value: []any{}, rank: depth + 1})
		}
	case map[string]any, nil:
		fields, _ := v.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if !slices.Contains(s.Required, key) {
				changes = append(changes, change{path: at(key), old: fields[key], rank: depth})
			}
			changes = append(changes, changesUnder(at(key), fields[key], s.Properties[key], 0)...)
		}
		if v == nil {
			absent++
		}
		for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
			if _, has := fields[key]; has || absent > 1 || absent == 1 && len(s.Required) > 0 {
				continue
			}
			if value := fitting(key, example(s.Properties[key])); value != nil {
				changes = append(changes, change{path: at(key), value: value, absent: absent + 1, rank: depth + 2*absent})
			}
			changes = append(changes, changesUnder(at(key), nil, s.Properties[key], absent)...)
		}
		if entry, _ := s.AdditionalProperties.(map[string]any); entry["type"] == "string" && v != nil {
			changes = append(changes, change{path: at("example"), value: "example", absent: 1, rank: depth + 1})
		}
	default:
		if other := another(v, s); other != nil {
			changes = append(changes, change{path: path, old: v, value: other, rank: depth})
		}
		if n, isWhole := v.(int64); isWhole && n > 0 && len(s.Enum) == 0 && (s.Minimum == nil || float64(n) > *s.Minimum) {
			changes = append(changes, change{path: path, old: v, value: n - 1, rank: depth})
			if n > 1 && (s.Minimum == nil || *s.Minimum <= 0) {
				changes = append(changes, change{path: path, old: v, value: int64(0), rank: depth + 1})
			}
		}
		for _, choice := range s.Enum[:min(len(s.Enum), mostChoices)] {
			if _, isText := choice.(string); isText && choice != v && choice != another(v, s) {
				changes = append(changes, change{path: path, old: v, value: choice, rank: depth + 1})
			}
		}
	}
	return changes
}

// example gives a plain value that fits s, with only what s requires.
func example(s *schema) any {
	switch {
	case s == nil:
		return nil
	case len(s.Enum) > 0:
		return s.Enum[len(s.Enum)-1]
	case s.Type == "integer" || s.Type == "number" || s.IntOrString:
		if s.Minimum != nil && *s.Minimum > 1 {
			return int64(*s.Minimum) + 1
		}
		return int64(1)
	case s.Type == "boolean":
		return true
	case s.Type == "string" && s.Format == "date-time":
		return "2030-01-01T00:00:00Z"
	case s.Type == "string" && s.Format == "duration":
		return "1h"
	case s.Type == "string":
		return "example"
	case s.Type == "array":
		if item := example(s.Items); item != nil {
			return []any{item}
		}
	case s.Type == "object":
		fields := map[string]any{}
		for _, key := range s.Required {
			fields[key] = example(s.Properties[key])
		}
		if entry, _ := s.AdditionalProperties.(map[string]any); entry["type"] == "string" {
			fields["example"] = "example"
		}
		return fields
	}
	return nil
}

// textsByName are texts for fields whose schema says only "string", but whose name says more.
var textsByName = []struct {
	name *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`(?i)(interval|timeout|period|duration|ttl|delay)$`), "10m"},
	{regexp.MustCompile(`(?i)(size|memory|storage|capacity)$`), "1Gi"},
	{regexp.MustCompile(`(?i)schedule$`), "0 * * * *"},
}

// fitting swaps an example text for one that a field of that name is likely to accept.
func fitting(name string, value any) any {
	for _, t := range textsByName {
		if value == "example" && t.name.MatchString(name) {
			return t.text
		}
	}
	return value
}

var lastNumber = regexp.MustCompile(`^(.*?)(\d{1,9})(\D*)$`)

// another gives a scalar that is near value and likely to mean the same sort of thing:
// 2Gi for 1Gi, v1.3 for v1.2. It gives nil if there is none.
func another(value any, s *schema) any {
	if s != nil && len(s.Enum) > 0 {
		for _, choice := range s.Enum {
			if n, isWhole := value.(int64); choice != value && (!isWhole || choice != float64(n)) {
				return choice
			}
		}
		return nil
	}
	switch v := value.(type) {
	case bool:
		return !v
	case int64:
		if s != nil && s.Maximum != nil && float64(v) >= *s.Maximum {
			return nil
		}
		return v + 1
	case float64:
		return v / 2
	case string:
		if m := lastNumber.FindStringSubmatch(v); m != nil {
			n, _ := strconv.Atoi(m[2])
			return m[1] + strconv.Itoa(n+1) + m[3]
		}
		return v + "2"
	}
	return nil
}

// leaves lists the scalars under value as changes that have only a path and an old value.
// Of a list it takes the first item.
func leaves(path []string, value any) []change {
	switch v := value.(type) {
	case map[string]any:
		var found []change
		for _, key := range slices.Sorted(maps.Keys(v)) {
			found = append(found, leaves(append(slices.Clip(path), key), v[key])...)
		}
		return found
	case []any:
		if len(v) == 0 {
			return nil
		}
		return leaves(append(slices.Clip(path), "0"), v[0])
	}
	return []change{{path: path, old: value}}
}
