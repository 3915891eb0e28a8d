package campaign

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryTargetHasAShardAndEveryShardATarget(t *testing.T) {
	targets := []Target{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	for count, want := range map[int]string{1: "abc", 2: "ac b", 3: "a b c", 5: "a b c a b"} {
		shares := make([]string, count)
		for i := range shares {
			for _, target := range Share(targets, i+1, count) {
				shares[i] += target.Name
			}
		}
		if got := strings.Join(shares, " "); got != want {
			t.Errorf("%d shards take %q, want %q", count, got, want)
		}
	}
}

func TestATestFileGivesItsTargetsDirectivesAndSeeds(t *testing.T) {
	const source = `package a
//reconsim:instrument x/... y
func FuzzA(z *testing.F) { %s(1); wg.Add(1) }
func Fuzzy(f *testing.F) { %s(2) }
func FuzzB(t *testing.T) {}
`
	file, p := filepath.Join(t.TempDir(), "a_test.go"), &Package{seedless: map[string][]byte{}}
	if err := os.WriteFile(file, fmt.Appendf(nil, source, "z.Add", "f.Add"), 0o600); err != nil {
		t.Fatal(err)
	}
	names, err := p.read(file)
	const nothing = "(func(...interface{}) {})"
	if err != nil || !slices.Equal(names, []string{"FuzzA"}) || !slices.Equal(p.instrument, []string{"x/...", "y"}) ||
		string(p.seedless[file]) != fmt.Sprintf(source, nothing, nothing) {
		t.Errorf("got %v, %v, %v and\n%s", err, names, p.instrument, p.seedless[file])
	}
}
