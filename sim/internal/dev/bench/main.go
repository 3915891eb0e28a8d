// Bench measures the simulator against envtest, the fake client and itself. See docs/performance.md.
//
// Each sample is taken by a probe in a process of its own, so that no side inherits the heap,
// the caches or the hooks of another.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim/cli"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// cliVariable makes this binary the command line, so that a benchmark needs no second build.
const cliVariable = "RECONSIM_BENCH_CLI"

func main() {
	if os.Getenv(cliVariable) != "" {
		cli.Main(scenarios.Registry())
	}
	var (
		out      = flag.String("out", "reconsim-out/bench", "the `folder` for the figures")
		only     = flag.String("only", "", "measure only these `keys`, separated by commas, and those that come with them")
		runs     = flag.Int("runs", 3, "the whole runs behind each median")
		machines = flag.Int("machines", 1000, "the largest size in machineSetPlot")
		name     = flag.String("probe", "", "take one sample of this probe, and print it")
		size     = flag.Int("size", 1, "how much work the probe does")
		profile  = flag.String("cpuprofile", "", "write the probe's CPU profile to this `file`")
	)
	var operators []string
	flag.Func("operator", "the `arguments` of \"reconsim check\" for an operator to take in planSpeedup, in place of Cluster API, for which an empty one stands (repeatable)", func(arguments string) error {
		operators = append(operators, arguments)
		return nil
	})
	flag.Parse()
	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flag.Arg(0))
	case *runs < 1 || *size < 1:
		err = fmt.Errorf("-runs and -size must be at least 1")
	case *name != "":
		err = serveProbe(*name, *size, *profile)
	default:
		if len(operators) == 0 {
			operators = []string{""}
		}
		err = measure(&bench{machines: *machines, operators: operators}, *runs, *out, *only)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measure(b *bench, runs int, out, only string) error {
	chosen, err := choose(only)
	if err != nil {
		return err
	}
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	if err := folder.Free(jsonFile, tableFile); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	b.folder = folder
	sheet := sheet{machine: describeMachine(), runs: runs}
	// One experiment's failure does not cost the figures of the others.
	var failures error
	for b.run = 1; b.run <= runs; b.run++ {
		for _, e := range chosen {
			if e.once && b.run > 1 {
				continue
			}
			figures, err := e.measure(b)
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", e.keys[0], err))
				continue
			}
			for _, f := range figures {
				fmt.Fprintf(os.Stderr, "%s run %d: %s is %s (%s)\n", time.Now().Format(time.TimeOnly), b.run, f.key, threeDigits(f.value), f.basis)
			}
			sheet.figures = append(sheet.figures, figures...)
		}
	}
	if len(sheet.figures) == 0 {
		return failures
	}
	fmt.Print(sheet.text())
	return errors.Join(failures, sheet.save(folder))
}

// choose finds the experiments that give the keys in a list, or else the usual ones.
func choose(list string) ([]experiment, error) {
	if list == "" {
		return experiments, nil
	}
	all := slices.Concat(experiments, onRequest)
	var known []string
	for _, e := range all {
		known = append(known, e.keys...)
	}
	keys := strings.Split(list, ",")
	for _, key := range keys {
		if !slices.Contains(known, key) {
			return nil, spelling.Unknown("key", key, known)
		}
	}
	return slices.DeleteFunc(all, func(e experiment) bool {
		return !slices.ContainsFunc(e.keys, func(key string) bool { return slices.Contains(keys, key) })
	}), nil
}
