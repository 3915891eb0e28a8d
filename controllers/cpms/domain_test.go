package cpms

import (
	"slices"
	"testing"
)

// zones reads "aab" as three domains, and a dash as an index with no Machine.
func zones(letters string) []domain {
	domains := make([]domain, len(letters))
	for i, letter := range letters {
		if letter != '-' {
			domains[i] = domain{zone: string(letter), subnet: "subnet"}
		}
	}
	return domains
}

func TestAssign(t *testing.T) {
	for _, c := range []struct{ name, listed, current, buggy, fixed string }{
		{"the report", "acab", "abc", "aba", "abc"},
		{"a repeat in the middle", "acbb", "abc", "abb", "abc"},
		{"a repeat that falls off", "accb", "abc", "abc", "abc"},
		{"masters in another order", "abc", "cab", "cab", "cab"},
		{"an index with no Machine", "abc", "c-a", "cba", "cba"},
		{"no Machine at all", "cb", "---", "bcb", "bcb"},
		{"two zones, either may have two", "ab", "abb", "abb", "abb"},
		{"two zones, one with three", "ab", "bbb", "bab", "bab"},
		{"three zones, one with two", "abc", "aab", "acb", "acb"},
		{"a zone that is no longer listed", "abd", "abc", "abd", "abd"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := assign(buggy.order(zones(c.listed)), zones(c.current)); !slices.Equal(got, zones(c.buggy)) {
				t.Errorf("buggy: got %v, want %s", got, c.buggy)
			}
			if got := assign(fixed.order(zones(c.listed)), zones(c.current)); !slices.Equal(got, zones(c.fixed)) {
				t.Errorf("fixed: got %v, want %s", got, c.fixed)
			}
		})
	}
}

func TestFixedLeavesSpreadMastersAlone(t *testing.T) {
	for _, masters := range []string{"abc", "acb", "bac", "bca", "cab", "cba"} {
		for _, sets := range []string{"", "a", "aa", "bb", "acab", "aaabc", "ccbbaa"} {
			if got := assign(fixed.order(fixed.list(zones(sets), zones(masters))), zones(masters)); !slices.Equal(got, zones(masters)) {
				t.Errorf("with MachineSets in %q, masters in %s were mapped to %v", sets, masters, got)
			}
		}
	}
}
