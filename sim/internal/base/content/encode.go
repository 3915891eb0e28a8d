package content

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Marshal returns the bytes that encoding/json gives for v.
func Marshal(v any) []byte {
	buffer := buffers.Get().(*[]byte)
	*buffer = Append((*buffer)[:0], v)
	out := slices.Clone(*buffer)
	buffers.Put(buffer)
	return out
}

type member struct {
	key   string
	value any
}

// Append appends v as JSON, with keys sorted.
func Append(out []byte, v any) []byte {
	switch v := v.(type) {
	case string:
		return AppendString(out, v)
	case map[string]any:
		if v == nil {
			return append(out, "null"...)
		}
		if len(v) == 0 {
			return append(out, "{}"...)
		}
		members := make([]member, 0, 12)
		for key, value := range v {
			members = append(members, member{key, value})
		}
		slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
		separator := byte('{')
		for _, m := range members {
			out = append(AppendString(append(out, separator), m.key), ':')
			out = Append(out, m.value)
			separator = ','
		}
		return append(out, '}')
	case []any:
		if v == nil {
			return append(out, "null"...)
		}
		out = append(out, '[')
		for i, item := range v {
			if i > 0 {
				out = append(out, ',')
			}
			out = Append(out, item)
		}
		return append(out, ']')
	case int64:
		return strconv.AppendInt(out, v, 10)
	case bool:
		return strconv.AppendBool(out, v)
	case nil:
		return append(out, "null"...)
	}
	data, err := json.Marshal(v)
	if err != nil {
		return append(out, "null"...)
	}
	return append(out, data...)
}

// plain marks the bytes that stand for themselves inside a JSON string.
var plain = func() (table [256]bool) {
	for c := ' '; c < 0x80; c++ {
		table[c] = !strings.ContainsRune(`"\<>&`, c)
	}
	return table
}()

// AppendString appends s as a JSON string.
func AppendString(out []byte, s string) []byte {
	start, done := len(out), 0
	out = append(out, '"')
	for i := range len(s) {
		c := s[i]
		if plain[c] {
			continue
		}
		out = append(out, s[done:i]...)
		done = i + 1
		switch c {
		case '"', '\\':
			out = append(out, '\\', c)
		case '\n':
			out = append(out, '\\', 'n')
		default:
			data, _ := json.Marshal(s) // a string always encodes
			return append(out[:start], data...)
		}
	}
	return append(append(out, s[done:]...), '"')
}
