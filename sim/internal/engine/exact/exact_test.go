package exact_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/internal/engine/exact"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

var (
	runs  = flag.Int("runs", 20, "the number of runs of one seed in exact mode")
	child = flag.Int("child", -1, "run as this child of TestOneSeedOneTrace")
)

const configMaps = 12

// play returns the hash of a run, and the data that the controller wrote.
func play(t testing.TB, seed uint64) (hash string, written []map[string]string) {
	result := sim.Run(t, func(w *sim.World) {
		for i := range configMaps {
			w.ApplyYAML(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: c%d, labels: {fill: 'yes'}}}", i))
		}
		w.Start(sim.Process{Name: "disorderly", Program: sim.Manager(scheme.Scheme, (&disorderly{lock: new(sync.Mutex)}).setup)})
		w.Settle()
		var list corev1.ConfigMapList
		if err := w.Client(nil).List(t.Context(), &list, client.HasLabels{"fill"}); err != nil {
			t.Fatalf("%v", err)
		}
		for _, c := range list.Items {
			written = append(written, c.Data)
		}
	}, sim.Seed(seed))
	if !result.Exact || result.Totals.Writes < configMaps || len(written) != configMaps {
		t.Fatalf("got %+v", result)
	}
	return result.TraceHash, written
}

func needExactMode(t *testing.T) {
	if !exact.Enabled() {
		t.Skip("needs exact mode: run `make exact-proof`")
	}
}

func TestOneSeedOneTrace(t *testing.T) {
	needExactMode(t)
	const processes = 10
	if *child >= 0 {
		for run := range *runs / processes {
			// Other seeds come between, and in every second process before.
			if (run+*child)%10 == 1 || run == 0 && *child%2 == 1 {
				play(t, uint64(100+run+*child))
				runtime.GC()
			}
			hash, written := play(t, 1)
			fmt.Println("trace", hash, written)
		}
		return
	}
	settings := []string{"GOGC=100", "GOGC=5", "GOGC=off", "GOMAXPROCS=1", "GOMAXPROCS=8"}
	counts := map[string]int{}
	for i := range processes {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestOneSeedOneTrace$", fmt.Sprint("-child=", i), fmt.Sprint("-runs=", *runs))
		cmd.Env = append(os.Environ(), settings[i%len(settings)])
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		for _, line := range regexp.MustCompile(`(?m)^trace .*`).FindAllString(string(out), -1) {
			counts[line]++
		}
	}
	for line, count := range counts {
		if t.Logf("%d runs in %d processes: %.22s", count, processes, line); count != *runs/processes*processes {
			t.Fail()
		}
	}
	if len(counts) == 0 {
		t.Error("nothing ran")
	}
}

func TestSeedsAndDrawsDiffer(t *testing.T) {
	needExactMode(t)
	const seeds = 10
	orders, selections, draws := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for seed := range uint64(seeds) {
		_, written := play(t, seed)
		orders[written[0]["order"]], selections[written[0]["select"]] = true, true
		for _, data := range written {
			for _, key := range []string{"draw-1", "draw-2", "token-1", "token-2"} {
				draws[data[key]] = true
			}
		}
	}
	t.Logf("%d seeds gave %d map orders, %d sequences of selects and %d draws", seeds, len(orders), len(selections), len(draws))
	if len(orders) < seeds/2 || len(selections) < seeds/2 || len(draws) != seeds*configMaps*4 {
		t.Fail()
	}
}

// failures collects what a test is told, in place of failing it.
type failures struct {
	testing.TB
	text strings.Builder
}

func (f *failures) Errorf(format string, args ...any) { fmt.Fprintf(&f.text, format+"\n", args...) }

func (f *failures) Fatalf(format string, args ...any) {
	f.Errorf(format, args...)
	runtime.Goexit()
}

func failuresOf(t *testing.T, test func(testing.TB)) string {
	f := &failures{TB: t}
	var group sync.WaitGroup
	group.Go(func() { test(f) })
	group.Wait()
	return f.text.String()
}

func TestStockGoPointsToExactMode(t *testing.T) {
	if exact.Enabled() {
		t.Skip("needs stock Go")
	}
	t.Setenv(kernel.WatchdogVariable, "10s")
	got := failuresOf(t, func(t testing.TB) { play(t, 1) })
	for _, want := range []string{"waits for a mutex", "controller_test.go", "reconsim test"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
