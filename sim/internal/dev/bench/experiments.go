package main

import (
	"fmt"
	"strconv"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// An experiment gives the figures that share their samples.
type experiment struct {
	keys    []string
	measure func(*bench) ([]figure, error)
}

var experiments = []experiment{
	{[]string{"envtestCold", "envtestWarm"}, (*bench).envtest},
	{[]string{"fakeUpdate"}, (*bench).update},
	{[]string{"fuzzDirect"}, (*bench).fuzz},
	{[]string{"twoWorkers", "exploredRunsPerSecond"}, (*bench).workers},
	{[]string{"harnessShare", "stormVirtualSecondsPerSecond", "requestsPerSecond"}, (*bench).storm},
	{[]string{"tenTimesObjects"}, (*bench).objects},
	{[]string{"tenTimesDurationMemory"}, (*bench).duration},
	{[]string{"idleVirtualSecondsPerSecond"}, (*bench).idle},
	{[]string{"heapBytesAfter1000Runs", "heapBytesAfter10000Runs"}, (*bench).heap},
}

// onRequest are the experiments that take too long to be run every time.
var onRequest = []experiment{{[]string{"machineSetPlot"}, (*bench).machineSet}}

// smallScenario has an operator of a usual size, with a finalizer and a cloud.
const smallScenario = "leak-after-crash"

type bench struct {
	samples int
	// machines is the largest size in the MachineSet plot.
	machines int
	folder   *outdir.Folder
}

func (b *bench) envtest() ([]figure, error) {
	sides, err := interleave(b.samples, probed("envtest", 1), probed("reference", 50, oneCore))
	if err != nil {
		return nil, err
	}
	real, ours := sides[0], sides[1]
	cold, warm, run := real.median(first), real.median(seconds), ours.median(seconds)
	return []figure{
		{"envtestCold", cold / run, atLeast(150), fmt.Sprintf("%s over %s; a process's first run takes %s", span(cold), span(run), span(ours.median(first)))},
		{"envtestWarm", warm / run, atLeast(40), fmt.Sprintf("%s for %.0f requests over %s for %.0f", span(warm), real.median(requests), span(run), ours.median(requests))},
	}, nil
}

func (b *bench) update() ([]figure, error) {
	const updates = 2000
	sides, err := interleave(b.samples, probed("fake-update", updates, oneCore), probed("simulated-update", updates, oneCore))
	if err != nil {
		return nil, err
	}
	fake, ours := sides[0].median(seconds), sides[1].median(seconds)
	return []figure{{"fakeUpdate", fake / ours, atLeast(1), span(fake) + " over " + span(ours)}}, nil
}

func (b *bench) workers() ([]figure, error) {
	sides, err := interleave(b.samples, exploring(2), exploring(1))
	if err != nil {
		return nil, err
	}
	two, one := 1/sides[0].median(seconds), 1/sides[1].median(seconds)
	return []figure{
		{"twoWorkers", two / one, atLeast(1.7), fmt.Sprintf("%.0f runs a second over %.0f", two, one)},
		{"exploredRunsPerSecond", two, target{}, smallScenario + ", with two workers"},
	}, nil
}

// exploring samples the command line, which starts a worker for each core that it may use.
func exploring(cores int) side {
	return func() (reading, error) {
		var result check.Result
		err := again(&result, []string{cliVariable + "=1", "GOMAXPROCS=" + strconv.Itoa(cores)},
			"explore", smallScenario, "--variant", "fixed", "--runs", "1000", "--format", "json", "--out", "")
		if err != nil {
			return reading{}, err
		}
		return reading{Seconds: result.WallSeconds / float64(result.Explored.Runs)}, nil
	}
}

func (b *bench) storm() ([]figure, error) {
	sides, err := interleave(b.samples, profiled("storm", 5))
	if err != nil {
		return nil, err
	}
	storm := sides[0]
	simulator := storm.median(func(r reading) float64 { return r.Share.Simulator / r.Share.total() })
	runtime := storm.median(func(r reading) float64 { return r.Share.Runtime / r.Share.total() })
	return []figure{
		{"harnessShare", storm.median(func(r reading) float64 { return r.Share.harness() }), atMost(0.4),
			fmt.Sprintf("%.2f in the simulator, %.2f in Go's collector and scheduler", simulator, runtime)},
		{"stormVirtualSecondsPerSecond", storm.median(pace), target{}, "the buggy oVirt loop"},
		{"requestsPerSecond", storm.median(func(r reading) float64 { return r.Requests / r.Seconds }), target{}, "the provider's, in that loop"},
	}, nil
}

func pace(r reading) float64 { return r.Virtual / r.Seconds }

func (b *bench) objects() ([]figure, error) {
	sides, err := interleave(b.samples, probed("objects", 10_000, oneCore), probed("objects", 1000, oneCore))
	if err != nil {
		return nil, err
	}
	many, few := sides[0].median(seconds), sides[1].median(seconds)
	return []figure{{"tenTimesObjects", many / few, atMost(12), span(many) + " over " + span(few)}}, nil
}

// duration keeps Go's default collector, since a worker's extra headroom would hide growth.
func (b *bench) duration() ([]figure, error) {
	env := []string{oneCore, "GOGC=100"}
	sides, err := interleave(b.samples, probed("storm-report", 20, env...), probed("storm-report", 2, env...))
	if err != nil {
		return nil, err
	}
	long, short := sides[0].median(peak), sides[1].median(peak)
	return []figure{{"tenTimesDurationMemory", long / short, atMost(1.5), megabytes(long) + " over " + megabytes(short)}}, nil
}

func (b *bench) idle() ([]figure, error) {
	sides, err := interleave(b.samples, probed("idle", 24, oneCore))
	if err != nil {
		return nil, err
	}
	return []figure{{"idleVirtualSecondsPerSecond", sides[0].median(pace), target{}, "a day of the fixed oVirt provider in " + span(sides[0].median(seconds))}}, nil
}

// heap takes one sample, since the live heap does not depend on the machine's load.
func (b *bench) heap() ([]figure, error) {
	r, err := probed("many-runs", 10_000, oneCore)()
	if err != nil {
		return nil, err
	}
	early, late := r.Heap[0], r.Heap[len(r.Heap)-1]
	return []figure{
		{"heapBytesAfter1000Runs", early, target{}, smallScenario + ", in one process"},
		{"heapBytesAfter10000Runs", late, target{}, phrase.Number(late/early) + " times as much"},
	}, nil
}
