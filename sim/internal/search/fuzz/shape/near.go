package shape

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mostChoices bounds the values of an enum that [Neighbours] gives.
const mostChoices = 6

// Example gives an everyday value for a field of that name, unlike its zero where s allows
// that, or nil if s does not say what the field holds.
func Example(s *Shape, name string) any {
	switch {
	case len(s.enum) > 0:
		return s.enum[len(s.enum)-1]
	case s.Type == Any:
		return nil
	case s.Type == Boolean:
		return true
	case s.Type == Array && s.fewest <= 1 && s.usual == nil:
		if item := Example(s.Child("", nil), name); item != nil {
			return []any{item}
		}
		return nil
	case s.Type == Object && s.usual == nil:
		fields, _ := Minimal(s).(map[string]any)
		keys := s.Required
		if s.Items != nil && len(fields) == 0 {
			keys = s.entryKeys()[:min(2, s.most)]
		}
		for _, key := range keys {
			if value := Example(s.Child(key, nil), key); value != nil {
				fields[key] = value
			}
		}
		return fields
	case s.Type == String && s.format == "", s.holdsQuantity():
		for _, t := range textsByName {
			if t.name.MatchString(name) && s.allows(t.text) {
				return t.text
			}
		}
	case s.Type == Integer && s.usual == nil && strings.HasSuffix(strings.ToLower(name), "port"):
		return s.fit(8080)
	}
	return Minimal(s)
}

// entryKeys gives two keys for a map.
func (s *Shape) entryKeys() []string {
	if s.Items != nil && s.Items.holdsQuantity() {
		return []string{"cpu", "memory"}
	}
	return []string{"example", "team"}
}

// textsByName are texts for fields whose schema says only "string", but whose name says more.
var textsByName = []struct {
	name *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`(?i)(interval|timeout|period|duration|ttl|delay)$`), "10m"},
	{regexp.MustCompile(`(?i)(size|memory|storage|capacity)(limit|request)?$`), "1Gi"},
	{cpuName, "500m"},
	{imageName, "example:1.0"},
	{regexp.MustCompile(`(?i)version$`), "1.2.3"},
	{regexp.MustCompile(`(?i)schedule$`), "0 * * * *"},
}

var lastNumber = regexp.MustCompile(`^(.*?)(\d{1,9})(\D*)$`)

// Neighbours gives scalars that s allows and that are likely to mean the same sort of thing
// as value, the nearest first: 2Gi for 1Gi, v1.3 for v1.2, and 4, 2 and 0 for 3.
func Neighbours(s *Shape, value any) []any {
	var near []any
	switch v := value.(type) {
	case bool:
		near = []any{!v}
	case int64:
		if near = []any{s.fit(v + s.step)}; v > 0 {
			near = append(near, s.fit(v-s.step), s.fit(0))
		}
	case float64:
		near = []any{v / 2}
	case string:
		text := v + "2"
		if m := lastNumber.FindStringSubmatch(v); m != nil {
			n, _ := strconv.Atoi(m[2])
			text = m[1] + strconv.Itoa(n+1) + m[3]
		}
		if !s.allows(text) {
			text = NewDrawer(0, nil).plainText(s)
		}
		near = []any{text}
	default:
		return nil
	}
	if len(s.enum) > 0 {
		near = slices.Clone(s.enum[:min(len(s.enum), mostChoices)])
	}
	return slices.DeleteFunc(slices.Compact(near), func(other any) bool { return other == value })
}
