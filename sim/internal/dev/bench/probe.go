package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

// A reading is one sample. A probe fills in what applies to it.
type reading struct {
	// Seconds is the real time of one unit of work. First is that of the first, with all start-up.
	Seconds, First float64
	Virtual        float64
	Requests       float64
	// Share divides the CPU time, if the probe was profiled.
	Share share `json:",omitzero"`
	// Heap is the live heap, in bytes, at even steps of the work.
	Heap []float64 `json:",omitempty"`
	// Peak is the most memory that the process held, in bytes.
	Peak float64
}

// A probe does some work in this process.
type probe func(size int, watch *stopwatch) (reading, error)

var probes = map[string]probe{
	"envtest":          envtestProbe,
	"reference":        referenceProbe,
	"machines":         machinesProbe,
	"fake-update":      fakeUpdateProbe,
	"simulated-update": simulatedUpdateProbe,
	"storm":            stormProbe,
	"storm-report":     stormReportProbe,
	"idle":             idleProbe,
	"objects":          objectsProbe,
	"calls":            callsProbe,
	"linked-plans":     branchingProbe("linked"),
	"binary-plans":     branchingProbe("binary"),
	"leader":           leaderProbe,
	"simulated-plans":  simulatedPlansProbe,
	"real-plans":       realPlansProbe,
	"many-runs":        manyRunsProbe,
}

func serveProbe(name string, size int, profile string) error {
	take := probes[name]
	if take == nil {
		return spelling.Unknown("probe", name, slices.Sorted(maps.Keys(probes)))
	}
	watch := &stopwatch{profiled: profile != ""}
	r, err := take(size, watch)
	if err == nil && watch.profiled {
		if r.Share, err = divide(watch.profile.Bytes()); err == nil {
			err = os.WriteFile(profile, watch.profile.Bytes(), 0o644)
		}
	}
	if err != nil {
		return err
	}
	r.Peak = peakMemory()
	return json.NewEncoder(os.Stdout).Encode(r)
}

// A stopwatch times the part of a probe that counts, and profiles that if asked to.
type stopwatch struct {
	profiled bool
	profile  bytes.Buffer
}

func (s *stopwatch) time(work func() error) (seconds float64, err error) {
	if s.profiled {
		s.profile.Reset()
		if err := pprof.StartCPUProfile(&s.profile); err != nil {
			return 0, err
		}
		defer pprof.StopCPUProfile()
	}
	began := time.Now()
	err = work()
	return time.Since(began).Seconds(), err
}

// A side takes one sample of one side of a comparison.
type side func() (reading, error)

// oneCore is how a worker runs.
const oneCore = "GOMAXPROCS=1"

// probed samples a probe in a new process, with further environment variables.
func probed(name string, size int, env ...string) side {
	return func() (r reading, err error) {
		err = again(&r, env, "-probe", name, "-size", strconv.Itoa(size))
		return r, err
	}
}

// profiled is [probed] on one core, for a reading with a Share.
func profiled(name string, size int) side {
	return func() (r reading, err error) {
		err = again(&r, []string{oneCore}, "-probe", name, "-size", strconv.Itoa(size), "-cpuprofile", os.DevNull)
		return r, err
	}
}

// again runs this binary, and decodes what it prints.
func again(into any, env []string, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), env...)
	out, err := output(cmd)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(out), into)
}

func output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, out, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

// inTurn takes a sample of each side, one straight after the other, so that a change in the machine's load falls on all.
func inTurn(sides ...side) ([]reading, error) {
	readings := make([]reading, len(sides))
	for i, sample := range sides {
		var err error
		if readings[i], err = sample(); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

func median(values []float64) float64 {
	values = slices.Sorted(slices.Values(values))
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
