package main

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

func TestTheBenchmarksOwnScenariosDoTheirWork(t *testing.T) {
	t.Setenv("GOGC", "100")
	if r, err := referenceProbe(1, new(stopwatch)); err != nil || r.Requests < 5*referenceMachines {
		t.Errorf("the reference work made %v requests: %v", r.Requests, err)
	}
	for name, take := range map[string]probe{"simulated": simulatedUpdateProbe, "fake": fakeUpdateProbe} {
		if _, err := take(3, new(stopwatch)); err != nil {
			t.Errorf("the %s updates: %v", name, err)
		}
	}
}

func TestUnfinishedWorkGivesNoFigure(t *testing.T) {
	t.Setenv("GOGC", "100")
	registry, err := ownRegistry(1)
	if err != nil {
		t.Fatal(err)
	}
	_, err = simulate(registry, "reference", "", map[string]string{"machines": "2"}).timed(1, new(stopwatch))
	if err == nil || !strings.Contains(err.Error(), "no-convergence") {
		t.Errorf("one Machine passed for two: %v", err)
	}
}

func TestTimeIsChargedToTheInnermostOwner(t *testing.T) {
	const (
		transport  = "github.com/reconsim/reconsim/sim/internal/engine/world.(*link).RoundTrip"
		wrapper    = "github.com/reconsim/reconsim/sim/internal/engine/process.(*reconciler).Reconcile"
		client     = "k8s.io/client-go/rest.(*Request).Do"
		machineSet = "github.com/openshift/machine-api-operator/pkg/controller/machineset.(*ReconcileMachineSet).Reconcile"
	)
	for _, c := range []struct {
		stack     []string
		inProgram bool
		want      share
	}{
		{[]string{"runtime.mallocgc", client, machineSet, wrapper}, true, share{Controllers: 1, MachineSet: 1}},
		{[]string{"runtime.mallocgc", transport, client, machineSet, wrapper}, true, share{Simulator: 1}},
		{[]string{"k8s.io/apimachinery/pkg/watch.(*StreamWatcher).receive"}, true, share{Controllers: 1}},
		{[]string{client, transport}, false, share{Simulator: 1}},
		{[]string{"runtime.gcBgMarkWorker"}, false, share{Runtime: 1}},
		{[]string{"runtime.schedule"}, true, share{Runtime: 1}},
	} {
		var got share
		if got.add(c.stack, c.inProgram, 1); got != c.want {
			t.Errorf("%v: got %+v, want %+v", c.stack, got, c.want)
		}
	}
}

func TestTheExponentOfAParabolaIsTwo(t *testing.T) {
	if got := exponent([]chart.Point{{X: 1, Y: 0}, {X: 2, Y: 12}, {X: 4, Y: 48}, {X: 10, Y: 300}}); math.Abs(got-2) > 1e-9 {
		t.Errorf("got %v", got)
	}
}

func TestKeysChooseExperiments(t *testing.T) {
	if chosen, err := choose("envtestWarm,machineSetPlot"); err != nil || len(chosen) != 2 || !slices.Contains(chosen[0].keys, "envtestCold") {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := choose("envtestHot"); err == nil || !strings.Contains(err.Error(), `"envtestHot"`) {
		t.Errorf("an unknown key gave %v", err)
	}
}

func TestASheetSaysWhatIsMissed(t *testing.T) {
	dir := t.TempDir()
	folder, err := outdir.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	s := sheet{figures: []figure{{"fast", 39.99, atLeast(40), "the middle run"}, {"lean", 0.4, atMost(0.4), ""}, {"fast", 50, atLeast(40), ""}, {"fast", 30, atLeast(40), ""}}}
	if err := s.save(folder); err != nil {
		t.Fatal(err)
	}
	var got map[string]float64
	data, _ := os.ReadFile(filepath.Join(dir, jsonFile))
	if err := json.Unmarshal(data, &got); err != nil || !maps.Equal(got, map[string]float64{"format": 1, "fast": 39.99, "lean": 0.4}) {
		t.Errorf("got %s, %v", data, err)
	}
	if text := s.text(); !strings.Contains(text, "≥ 40, missed") || !strings.Contains(text, "≤ 0.4, met") || !strings.Contains(text, "30 to 50") || !strings.Contains(text, "the middle run") {
		t.Errorf("got\n%s", text)
	}
}
