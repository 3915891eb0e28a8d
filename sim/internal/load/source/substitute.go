package source

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Variable matches "${NAME}", "${NAME:=default}" and "${NAME:-default}", with or without the colon.
// Its groups are the name, the operator and the default.
var Variable = regexp.MustCompile(`\$\{([A-Za-z_]\w*)(?:(:?[=-])([^{}]*))?\}`)

// substitute leaves a variable that has neither a value nor a default, since it may be a script's own.
func (c Changes) substitute(o manifest.Object) manifest.Object {
	if c.Variables == nil && len(c.Replace) == 0 || !o.Defines().Empty() {
		return o
	}
	var pairs []string
	// Longer placeholders come first, so that one which begins with another is replaced whole.
	for _, old := range slices.SortedFunc(maps.Keys(c.Replace), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		if old != "" {
			pairs = append(pairs, old, c.Replace[old])
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return with(o, MapTexts(o.Object, func(text string) string {
		if c.Variables != nil {
			text = Variable.ReplaceAllStringFunc(text, c.valueOf)
		}
		return replacer.Replace(text)
	}).(map[string]any))
}

func (c Changes) valueOf(variable string) string {
	parts := Variable.FindStringSubmatch(variable)
	if value, given := c.Variables[parts[1]]; given {
		return value
	}
	if parts[2] == "" {
		return variable
	}
	return strings.Trim(parts[3], `"`)
}

// MapTexts gives a copy of a JSON value in which f has replaced each text. Keys stay.
func MapTexts(value any, f func(string) string) any {
	switch v := value.(type) {
	case string:
		return f(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = MapTexts(item, f)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for key, field := range v {
			fields[key] = MapTexts(field, f)
		}
		return fields
	}
	return value
}
