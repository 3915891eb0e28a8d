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
	// once is set if the machine's load plays no part, so that further runs would only repeat it.
	once bool
}

var experiments = []experiment{
	{keys: []string{"envtestCold", "envtestWarm"}, measure: (*bench).envtest},
	{keys: []string{"fakeUpdate"}, measure: (*bench).update},
	{keys: []string{"fuzzDirect"}, measure: (*bench).fuzz},
	{keys: []string{"twoWorkers", "exploredRunsPerSecond"}, measure: (*bench).workers},
	{keys: []string{"harnessShare", "stormVirtualSecondsPerSecond", "requestsPerSecond"}, measure: (*bench).storm},
	{keys: []string{"binaryOverLinked", "idleLeaderHour"}, measure: (*bench).binary},
	{keys: []string{"planSpeedup"}, measure: (*bench).plans},
	{keys: []string{"envtestPlan"}, measure: (*bench).realPlans},
	{keys: []string{"runsToFind"}, measure: (*bench).runsToFind, once: true},
	{keys: []string{"tenTimesObjects"}, measure: (*bench).objects},
	{keys: []string{"tenTimesDurationMemory"}, measure: (*bench).duration},
	{keys: []string{"idleVirtualSecondsPerSecond"}, measure: (*bench).idle},
	{keys: []string{"heapBytesAfter1000Runs", "heapBytesAfter10000Runs"}, measure: (*bench).heap, once: true},
}

// onRequest are the experiments that take too long to be run every time.
var onRequest = []experiment{{keys: []string{"machineSetPlot"}, measure: (*bench).machineSet, once: true}}

// smallScenario has an operator of a usual size, with a finalizer and a cloud.
const smallScenario = "leak-after-crash"

type bench struct {
	// run numbers the whole run that is under way, from 1.
	run int
	// machines is the largest size in the MachineSet plot.
	machines int
	// operators are the arguments of "reconsim check" for each operator of planSpeedup. None stand for Cluster API.
	operators []string
	folder    *outdir.Folder
	// scratch holds what is built once for all the runs.
	scratch string
}

func (b *bench) envtest() ([]figure, error) {
	sides, err := inTurn(probed("envtest", 1), probed("reference", 50, oneCore))
	if err != nil {
		return nil, err
	}
	real, ours := sides[0], sides[1]
	return []figure{
		{"envtestCold", real.First / ours.Seconds, atLeast(150), fmt.Sprintf("%s over %s; a process's first run takes %s", span(real.First), span(ours.Seconds), span(ours.First))},
		{"envtestWarm", real.Seconds / ours.Seconds, target{}, fmt.Sprintf("%s for %.0f requests over %s for %.0f", span(real.Seconds), real.Requests, span(ours.Seconds), ours.Requests)},
	}, nil
}

// ratio gives the figure that is one reading's time over another's.
func ratio(key string, t target, above, below reading) figure {
	return figure{key, above.Seconds / below.Seconds, t, span(above.Seconds) + " over " + span(below.Seconds)}
}

func (b *bench) update() ([]figure, error) {
	const updates = 2000
	sides, err := inTurn(probed("fake-update", updates, oneCore), probed("simulated-update", updates, oneCore))
	if err != nil {
		return nil, err
	}
	return []figure{ratio("fakeUpdate", atLeast(1), sides[0], sides[1])}, nil
}

func (b *bench) workers() ([]figure, error) {
	sides, err := inTurn(exploring(2), exploring(1))
	if err != nil {
		return nil, err
	}
	two, one := 1/sides[0].Seconds, 1/sides[1].Seconds
	return []figure{
		{"twoWorkers", two / one, atLeast(1.7), fmt.Sprintf("%.0f runs a second over %.0f", two, one)},
		{"exploredRunsPerSecond", two, target{}, smallScenario + ", with two workers"},
	}, nil
}

// exploring samples the command line, which starts a worker for each core that it may use. Both
// sides must play the same plans, since the later ones of an exploration are cheaper.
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
	storm, err := profiled("storm", 5)()
	if err != nil {
		return nil, err
	}
	s := storm.Share
	return []figure{
		{"harnessShare", s.harness(), atMost(0.18), fmt.Sprintf("%.2f in the simulator, %.2f in Go's collector and scheduler", s.Simulator/s.total(), s.Runtime/s.total())},
		{"stormVirtualSecondsPerSecond", storm.Virtual / storm.Seconds, target{}, "the buggy oVirt loop"},
		{"requestsPerSecond", storm.Requests / storm.Seconds, target{}, "the provider's, in that loop"},
	}, nil
}

// objects gives the worse of two kinds of work.
func (b *bench) objects() ([]figure, error) {
	const key = "tenTimesObjects"
	sides, err := inTurn(probed("objects", 10_000, oneCore), probed("objects", 1000, oneCore), probed("calls", 10_000, oneCore), probed("calls", 1000, oneCore))
	if err != nil {
		return nil, err
	}
	plain, calling := ratio(key, target{}, sides[0], sides[1]), ratio(key, target{}, sides[2], sides[3])
	return []figure{{key, max(plain.value, calling.value), atMost(12), plain.basis + "; with calls, " + calling.basis}}, nil
}

func (b *bench) binary() ([]figure, error) {
	const runs, hours = 30, 10
	sides, err := inTurn(probed("binary-plans", runs, oneCore), probed("linked-plans", runs, oneCore), probed("leader", 1, oneCore), probed("leader", 1+hours, oneCore))
	if err != nil {
		return nil, err
	}
	binary, linked, hour := sides[0], sides[1], reading{Seconds: (sides[3].Seconds - sides[2].Seconds) / hours}
	slower := ratio("binaryOverLinked", atMost(1.3), binary, linked)
	slower.basis += "; started afresh, a binary takes " + span(sides[2].Seconds)
	return []figure{slower, ratio("idleLeaderHour", atMost(5), hour, linked)}, nil
}

// duration keeps Go's default collector, since a worker's extra headroom would hide growth.
func (b *bench) duration() ([]figure, error) {
	env := []string{oneCore, "GOGC=100"}
	sides, err := inTurn(probed("storm-report", 20, env...), probed("storm-report", 2, env...))
	if err != nil {
		return nil, err
	}
	long, short := sides[0].Peak, sides[1].Peak
	return []figure{{"tenTimesDurationMemory", long / short, atMost(1.5), megabytes(long) + " over " + megabytes(short)}}, nil
}

func (b *bench) idle() ([]figure, error) {
	r, err := probed("idle", 24, oneCore)()
	if err != nil {
		return nil, err
	}
	return []figure{{"idleVirtualSecondsPerSecond", r.Virtual / r.Seconds, target{}, "a day of the fixed oVirt provider in " + span(r.Seconds)}}, nil
}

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
