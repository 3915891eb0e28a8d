package content

// Merge applies a JSON merge patch (RFC 7386) to target, in place. It shares nothing with patch.
func Merge(target, patch map[string]any) {
	for key, value := range patch {
		changes, isMap := value.(map[string]any)
		current, wasMap := target[key].(map[string]any)
		switch {
		case value == nil:
			delete(target, key)
		case isMap && wasMap:
			Merge(current, changes)
		default:
			target[key] = withoutNulls(value)
		}
	}
}

// withoutNulls copies v less its null fields, which the real server drops even inside lists.
func withoutNulls(v any) any {
	switch v := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, item := range v {
			if item != nil {
				out[key] = withoutNulls(item)
			}
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = withoutNulls(item)
		}
		return out
	}
	return v
}
