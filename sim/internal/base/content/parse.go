package content

import kjson "sigs.k8s.io/json"

// Parse reads one JSON value as the API server does. It reports false for bad syntax or a duplicate key.
func Parse(data []byte) (any, bool) {
	var v any
	if duplicates, err := kjson.UnmarshalStrict(data, &v, kjson.DisallowDuplicateFields); err != nil || len(duplicates) > 0 {
		return nil, false
	}
	return withIntegers(v), true
}

// ParseMap is [Parse] for an object.
func ParseMap(data []byte) (map[string]any, bool) {
	v, _ := Parse(data)
	m, ok := v.(map[string]any)
	return m, ok
}

// withIntegers makes each whole float an integer, in place.
func withIntegers(v any) any {
	switch v := v.(type) {
	case float64:
		return number(v)
	case map[string]any:
		for key, item := range v {
			v[key] = withIntegers(item)
		}
	case []any:
		for i, item := range v {
			v[i] = withIntegers(item)
		}
	}
	return v
}
