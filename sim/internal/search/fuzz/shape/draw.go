package shape

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// deepest is how far below a drawn value optional fields are still filled in.
const deepest = 3

// A Drawer draws values. One seed gives the same values.
type Drawer struct {
	random rand.PCG
	// words are strings that mean something to the code under test.
	words []string
}

// NewDrawer gives a Drawer that mixes words among its own strings.
func NewDrawer(seed uint64, words []string) *Drawer {
	return &Drawer{random: *rand.NewPCG(seed, seed^0x9e3779b97f4a7c15), words: words}
}

// Below draws a number from 0 to n-1.
func (d *Drawer) Below(n int) int { return int(d.random.Uint64() >> 1 % uint64(n)) }

// Pick draws one of choices.
func Pick[T any](d *Drawer, choices ...T) T { return choices[d.Below(len(choices))] }

// Minimal gives a plain value with no more than s requires.
func Minimal(s *Shape) any { return NewDrawer(0, nil).minimal(s) }

func (d *Drawer) minimal(s *Shape) any {
	switch {
	case s.usual != nil:
		return s.usual
	case len(s.enum) > 0:
		return s.enum[0]
	}
	switch s.Type {
	case String:
		return d.plainText(s)
	case Integer, Number, IntOrString:
		return s.fit(1)
	case Boolean:
		return false
	case Array:
		return d.grow(s, []any{}, s.fewest, d.minimal)
	}
	fields := map[string]any{}
	for _, name := range s.Required {
		fields[name] = d.minimal(s.Child(name, nil))
	}
	for _, name := range s.Names {
		if len(fields) < s.fewest && fields[name] == nil {
			fields[name] = d.minimal(s.Fields[name])
		}
	}
	for try := 0; len(fields) < s.fewest && s.Items != nil && try < 4*s.fewest; try++ {
		fields[d.key(s)] = d.minimal(s.Items)
	}
	return fields
}

// Empty gives the emptiest value that s allows, with the required parts of old, which may be nil.
func Empty(s *Shape, old any) any {
	switch v := old.(type) {
	case map[string]any:
		emptied, _ := Minimal(s).(map[string]any)
		if emptied = maps.Clone(emptied); s.usual != nil {
			maps.DeleteFunc(emptied, func(name string, _ any) bool { return !s.Needs(name) })
		}
		for name := range emptied {
			if v[name] != nil {
				emptied[name] = v[name]
			}
		}
		return emptied
	case []any:
		return slices.Clip(v[:min(len(v), s.fewest)])
	case string:
		if s.Type == String && len(s.enum) == 0 && s.format == "" && s.allows("") {
			return ""
		}
	case int64:
		if len(s.enum) == 0 {
			return s.fit(0)
		}
	case bool:
		return false
	}
	return Minimal(s)
}

// Change gives a value for s that is most often other than old, which may be nil and is not modified.
func (d *Drawer) Change(s *Shape, old any) any {
	if s.Unchecked && s.Type != Object && d.Below(8) == 0 {
		return Pick[any](d, "text", int64(1), true, []any{}, []any{nil}, map[string]any{})
	}
	if others := Spellings(s, "", old); len(others) > 0 && d.Below(4) == 0 {
		return others[0]
	}
	switch v := old.(type) {
	case bool:
		return !v
	case int64:
		if len(s.enum) == 0 && d.Below(3) == 0 {
			return s.fit(v + Pick(d, s.step, -s.step))
		}
	case string:
		if near := d.nearMiss(v); len(s.enum) == 0 && s.Type == String && s.format == "" && s.allows(near) && d.Below(3) == 0 {
			return near
		}
	case []any:
		return d.resize(s, v)
	case map[string]any:
		if s.Items != nil && len(v) < s.most {
			return content.With(v, d.value(s.Items, 1), d.key(s))
		}
		if len(s.Names) > 0 {
			name := Pick(d, s.Names...)
			return content.With(v, d.Change(s.Child(name, v[name]), v[name]), name)
		}
	}
	return d.value(s, 0)
}

func (d *Drawer) resize(s *Shape, items []any) []any {
	if len(items) > s.fewest && d.Below(3) == 0 {
		drop := d.Below(len(items))
		return append(append([]any{}, items[:drop]...), items[drop+1:]...)
	}
	if items = slices.Clone(items); len(items) > 1 && d.Below(4) == 0 {
		slices.Reverse(items)
		return items
	}
	return d.grow(s, items, len(items)+Pick(d, 1, 1, 1, 2, 9), func(item *Shape) any {
		if len(items) > 0 && !s.unique && d.Below(2) == 0 {
			return Pick(d, items...)
		}
		return d.value(item, 1)
	})
}

func (d *Drawer) value(s *Shape, depth int) any {
	if len(s.enum) > 0 {
		return Pick(d, s.enum...)
	}
	switch s.Type {
	case Any:
		return Pick[any](d, d.text(of(String)), d.integer(of(Integer)), map[string]any{}, []any{})
	case String:
		return d.text(s)
	case Integer:
		return d.integer(s)
	case Number:
		if n := s.fit(Pick[int64](d, -1, 0, 1, 100)); n < s.high && s.step == 1 && d.Below(2) == 0 {
			return float64(n) + 0.5
		}
		return d.integer(s)
	case IntOrString:
		if text := Pick(d, "0%", "50%", "100%", "http", "1", "100m", "1Gi"); s.allows(text) && d.Below(2) == 0 {
			return text
		}
		return d.integer(s)
	case Boolean:
		return d.Below(2) == 0
	case Array:
		length := s.fewest
		if depth < deepest {
			length = max(length, Pick(d, 0, 1, 1, 1, 2, 3))
		}
		return d.grow(s, []any{}, length, func(item *Shape) any { return d.value(item, depth+1) })
	}
	return d.object(s, depth)
}

func (d *Drawer) object(s *Shape, depth int) map[string]any {
	plain, _ := d.minimal(s).(map[string]any)
	if depth >= deepest || s.hasRules && depth > 0 {
		return plain
	}
	fields := maps.Clone(plain)
	for _, name := range s.Names {
		// A large object gets about two optional fields.
		if s.Needs(name) || !s.hasRules && len(fields) < s.most && d.Below(max(3, len(s.Names)/2)) == 0 {
			fields[name] = d.value(s.Fields[name], depth+1)
		}
	}
	for n := d.Below(3); s.Items != nil && n > 0 && len(fields) < s.most; n-- {
		fields[d.key(s)] = d.value(s.Items, depth+1)
	}
	return fields
}

// grow adds items up to length, as far as the list's limits allow.
func (d *Drawer) grow(s *Shape, items []any, length int, draw func(*Shape) any) []any {
	length = min(length, s.most)
	for try := 0; len(items) < length && try < 4*length; try++ {
		item := draw(s.Child("", nil))
		if !s.unique || !slices.ContainsFunc(items, func(other any) bool { return s.sameItem(item, other) }) {
			items = append(items, item)
		}
	}
	return items
}

func (s *Shape) sameItem(a, b any) bool {
	x, _ := a.(map[string]any)
	y, _ := b.(map[string]any)
	if len(s.keys) == 0 {
		return content.Equal(a, b)
	}
	return !slices.ContainsFunc(s.keys, func(key string) bool { return !content.Equal(x[key], y[key]) })
}

func (d *Drawer) integer(s *Shape) int64 {
	if d.Below(2) == 0 {
		return s.fit(int64(d.Below(6)))
	}
	return s.fit(Pick(d, 0, -1, s.low, s.high, 7, 10, 64, 100, 255, 256, 1000, 65535, 65536, math.MaxInt32))
}

// fit gives the allowed number that is nearest to n.
func (s *Shape) fit(n int64) int64 {
	n = max(s.low, min(n, s.high))
	if n -= n % s.step; n < s.low {
		n += s.step
	} else if n > s.high {
		n -= s.step
	}
	return n
}
