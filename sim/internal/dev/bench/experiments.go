package main

import (
	"fmt"
	"strconv"
	"strings"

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
	{[]string{"binaryOverLinked", "idleLeaderHour"}, (*bench).binary},
	{[]string{"planSpeedup"}, (*bench).plans},
	{[]string{"envtestPlan"}, (*bench).realPlans},
	{[]string{"runsToFind"}, (*bench).runsToFind},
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
	// operators are the arguments of "reconsim check" for each operator of planSpeedup.
	operators []string
	folder    *outdir.Folder
}

func (b *bench) envtest() ([]figure, error) {
	sides, err := interleave(b.samples, probed("envtest", 1), probed("reference", 50, oneCore))
	if err != nil {
		return nil, err
	}
	real, ours := sides[0], sides[1]
	cold, warm, run := real.median(first), real.median(seconds), ours.median(seconds)
	return []figure{
		{"envtestCold", ratios(real, first, ours, seconds), atLeast(150), fmt.Sprintf("%s over %s; a process's first run takes %s", span(cold), span(run), span(ours.median(first)))},
		{"envtestWarm", ratios(real, seconds, ours, seconds), target{}, fmt.Sprintf("%s for %.0f requests over %s for %.0f", span(warm), real.median(requests), span(run), ours.median(requests))},
	}, nil
}

func (b *bench) update() ([]figure, error) {
	const updates = 2000
	sides, err := interleave(b.samples, probed("fake-update", updates, oneCore), probed("simulated-update", updates, oneCore))
	if err != nil {
		return nil, err
	}
	fake, ours := sides[0].median(seconds), sides[1].median(seconds)
	return []figure{{"fakeUpdate", ratios(sides[0], seconds, sides[1], seconds), atLeast(1), span(fake) + " over " + span(ours)}}, nil
}

func (b *bench) workers() ([]figure, error) {
	sides, err := interleave(b.samples, exploring(2), exploring(1))
	if err != nil {
		return nil, err
	}
	two, one := 1/sides[0].median(seconds), 1/sides[1].median(seconds)
	return []figure{
		{"twoWorkers", ratios(sides[1], seconds, sides[0], seconds), atLeast(1.7), fmt.Sprintf("%.0f runs a second over %.0f", two, one)},
		{"exploredRunsPerSecond", sides[0].each(func(r reading) float64 { return 1 / r.Seconds }), target{}, smallScenario + ", with two workers"},
	}, nil
}

// exploring samples the command line, which starts a worker for each core that it may use. A worker gets as many
// runs on either side, since its first ones are slower, and its start is a part of the time.
func exploring(cores int) side {
	return func() (reading, error) {
		var result check.Result
		err := again(&result, []string{cliVariable + "=1", "GOMAXPROCS=" + strconv.Itoa(cores)},
			"explore", smallScenario, "--variant", "fixed", "--runs", strconv.Itoa(500*cores), "--format", "json", "--out", "")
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
		{"harnessShare", storm.each(func(r reading) float64 { return r.Share.harness() }), atMost(0.18),
			fmt.Sprintf("%.2f in the simulator, %.2f in Go's collector and scheduler", simulator, runtime)},
		{"stormVirtualSecondsPerSecond", storm.each(pace), target{}, "the buggy oVirt loop"},
		{"requestsPerSecond", storm.each(func(r reading) float64 { return r.Requests / r.Seconds }), target{}, "the provider's, in that loop"},
	}, nil
}

func pace(r reading) float64 { return r.Virtual / r.Seconds }

// objects gives the worse of two kinds of work.
func (b *bench) objects() ([]figure, error) {
	worst := figure{key: "tenTimesObjects", target: atMost(12)}
	var parts []string
	for _, name := range []string{"objects", "calls"} {
		sides, err := interleave(b.samples, probed(name, 10_000, oneCore), probed(name, 1000, oneCore))
		if err != nil {
			return nil, err
		}
		if growth := ratios(sides[0], seconds, sides[1], seconds); worst.samples == nil || median(growth) > median(worst.samples) {
			worst.samples = growth
		}
		parts = append(parts, span(sides[0].median(seconds))+" over "+span(sides[1].median(seconds)))
	}
	worst.basis = strings.Join(parts, "; with calls, ")
	return []figure{worst}, nil
}

func (b *bench) binary() ([]figure, error) {
	const hours = 10
	sides, err := interleave(b.samples, probed("reference", 20, oneCore), probed("binary", 1, oneCore), probed("leader", 1, oneCore), probed("leader", 1+hours, oneCore))
	if err != nil {
		return nil, err
	}
	linked, binary := sides[0], sides[1]
	var hour series
	for i, long := range sides[3] {
		hour = append(hour, reading{Seconds: (long.Seconds - sides[2][i].Seconds) / hours})
	}
	over := " over " + span(linked.median(seconds))
	return []figure{
		{"binaryOverLinked", ratios(binary, seconds, linked, seconds), atMost(1.3), span(binary.median(seconds)) + over},
		{"idleLeaderHour", ratios(hour, seconds, linked, seconds), atMost(5), span(hour.median(seconds)) + over},
	}, nil
}

// duration keeps Go's default collector, since a worker's extra headroom would hide growth.
func (b *bench) duration() ([]figure, error) {
	env := []string{oneCore, "GOGC=100"}
	sides, err := interleave(b.samples, probed("storm-report", 20, env...), probed("storm-report", 2, env...))
	if err != nil {
		return nil, err
	}
	long, short := sides[0].median(peak), sides[1].median(peak)
	return []figure{{"tenTimesDurationMemory", ratios(sides[0], peak, sides[1], peak), atMost(1.5), megabytes(long) + " over " + megabytes(short)}}, nil
}

func (b *bench) idle() ([]figure, error) {
	sides, err := interleave(b.samples, probed("idle", 24, oneCore))
	if err != nil {
		return nil, err
	}
	return []figure{{"idleVirtualSecondsPerSecond", sides[0].each(pace), target{}, "a day of the fixed oVirt provider in " + span(sides[0].median(seconds))}}, nil
}

// heap takes one sample, since the live heap does not depend on the machine's load.
func (b *bench) heap() ([]figure, error) {
	r, err := probed("many-runs", 10_000, oneCore)()
	if err != nil {
		return nil, err
	}
	early, late := r.Heap[0], r.Heap[len(r.Heap)-1]
	return []figure{
		{"heapBytesAfter1000Runs", []float64{early}, target{}, smallScenario + ", in one process"},
		{"heapBytesAfter10000Runs", []float64{late}, target{}, phrase.Number(late/early) + " times as much"},
	}, nil
}
