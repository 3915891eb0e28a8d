// Package spelling turns a name that does not exist into a useful error.
package spelling

import (
	"fmt"
	"slices"
	"strings"
)

// listed is the most names that an error spells out.
const listed = 16

// Unknown gives an error such as `unknown variant "bugy"; did you mean "buggy"?`.
// When no valid name is near, it lists them.
func Unknown(what, name string, valid []string) error {
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q; there are none", what, name)
	}
	valid = slices.Compact(slices.Sorted(slices.Values(valid)))
	nearest, near := Nearest(name, valid)
	switch {
	case near:
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	case len(valid) > listed:
		return fmt.Errorf("unknown %s %q; the nearest of %d is %q", what, name, len(valid), nearest)
	}
	return fmt.Errorf("unknown %s %q; want one of: %s", what, name, strings.Join(valid, ", "))
}

// Nearest gives the valid name most like name, and whether name may be a slip for it.
func Nearest(name string, valid []string) (nearest string, near bool) {
	const longest = 100
	typed := strings.ToLower(name[:min(len(name), longest)])
	best := -1
	for _, candidate := range valid {
		lower := strings.ToLower(candidate)
		d := distance(typed, lower[:min(len(lower), longest)])
		if len(typed) >= 3 && strings.HasPrefix(lower, typed) {
			d = min(d, 1)
		}
		if best < 0 || d < best {
			nearest, best = candidate, d
		}
	}
	return nearest, best >= 0 && best <= max(1, (len(typed)+1)/3)
}

// distance counts the insertions, deletions, substitutions and swaps that turn a into b.
func distance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			substitute := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			rows[i][j] = min(rows[i-1][j]+1, rows[i][j-1]+1, substitute)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}
