package sweep

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
)

// swept runs a plan whose runs take as many seconds as their seed. Seed 20 never converges.
func swept(t *testing.T, axes ...Axis) (dir string, s *Sweep) {
	s = New(Plan{Subjects: []Subject{{"widgets", "default"}}, Axes: axes, FirstSeed: 1, Seeds: 20})
	for number := s.Plan.Size() - 1; number >= 0; number-- {
		seed := s.Plan.Job(number).Seed
		s.Add(number, check.Result{Scenario: "widgets", Variant: "default", Seed: seed, AsExpected: true,
			Converged: seed < 20, ConvergedAfterSeconds: new(float64(seed)), Totals: check.Totals{Writes: 10 * int(seed)}}, nil)
	}
	dir = t.TempDir()
	if err := s.Save(dir, nil); err != nil {
		t.Fatal(err)
	}
	return dir, s
}

func fileText(t *testing.T, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryPointOfTheGridIsSummedUp(t *testing.T) {
	dir, s := swept(t, Axis{Name: "count", Values: []string{"10", "1"}}, Axis{Name: "zone", Values: []string{"a", "b", "c"}})
	seen := map[string]bool{}
	for number := range s.Plan.Size() {
		seen[fmt.Sprint(s.Plan.Job(number))] = true
	}
	if len(seen) != 120 {
		t.Errorf("%d different jobs, want 120", len(seen))
	}
	if points := fileText(t, dir, "sweep.points.csv"); !strings.HasSuffix(points, "\nwidgets,default,1,c,20,20,19,10,19,0,0,0,0,100,190\n") {
		t.Errorf("sweep.points.csv:\n%s", points)
	}
	for _, want := range []string{"zone is a.", "default: runs that never converged", "time to converge (s)"} {
		if !strings.Contains(fileText(t, dir, "sweep.widgets.count.svg"), want) {
			t.Errorf("the plot lacks %q", want)
		}
	}
}

func TestValuesStayTextInCSV(t *testing.T) {
	values := []string{"=SUM(A1)", "@x", " +cmd", "-1+1", "-1.5", "a,\"b\"\nc"}
	dir, _ := swept(t, Axis{Name: "seed", Values: values})
	rows, err := csv.NewReader(strings.NewReader(fileText(t, dir, "sweep.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range rows {
		got = append(got, row[2])
	}
	if want := []string{"set.seed", "'=SUM(A1)", "'@x", "' +cmd", "'-1+1", "-1.5", "a,\"b\"\nc"}; !slices.Equal(slices.Compact(got), want) {
		t.Errorf("cells %q, want %q", slices.Compact(got), want)
	}
}

func TestValuesAreLaidOutInOrder(t *testing.T) {
	for given, want := range map[string]string{"10,2": "[2 10] [2 10]", "1s,0,20ms": "[0 0.02 1] [0 20ms 1s]", "b,1,NaN": "[0 1 2] [b 1 NaN]"} {
		if got := fmt.Sprintln(place(strings.Split(given, ","))); got != want+"\n" {
			t.Errorf("%s: %s, want %s", given, got, want)
		}
	}
}
