package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	fuzzPackages = "github.com/reconsim/reconsim/sim/internal/dev/bench/testdata/"
	fuzzTime     = 5 * time.Second
)

// fuzz builds the usual target as "go test -fuzz" does, with every dependency instrumented, and
// ours as "reconsim fuzz" does. It must be run within the repository.
func (b *bench) fuzz() ([]figure, error) {
	scratch := b.scratch
	direct, err := fuzzing(scratch, "direct", "-cover", "-covermode=set", "-coverpkg="+fuzzPackages+"operator", "-gcflags="+fuzzPackages+"operator=-d=libfuzzer")
	if err != nil {
		return nil, err
	}
	usual, err := fuzzing(scratch, "usual", "-fuzz=FuzzApp")
	if err != nil {
		return nil, err
	}
	sides, err := inTurn(direct, usual)
	if err != nil {
		return nil, err
	}
	ours, theirs := 1/sides[0].Seconds, 1/sides[1].Seconds
	return []figure{{"fuzzDirect", ours / theirs, atLeast(30), threeDigits(ours) + " runs a second over " + threeDigits(theirs)}}, nil
}

var executions = regexp.MustCompile(`execs: (\d+)`)

// fuzzing builds a target. Each sample starts with no corpus, and does not minimise what it
// adds to it, since the fuzzer counts no runs meanwhile.
func fuzzing(scratch, name string, flags ...string) (side, error) {
	binary := filepath.Join(scratch, name+".exe")
	dir, err := output(exec.Command("go", "list", "-f", "{{.Dir}}", fuzzPackages+name))
	if err == nil {
		_, err = output(exec.Command("go", append([]string{"test", fuzzPackages + name, "-c", "-vet=off", "-ldflags=-w", "-o", binary}, flags...)...))
	}
	return func() (reading, error) {
		corpus, err := os.MkdirTemp(scratch, "corpus")
		if err != nil {
			return reading{}, err
		}
		cmd := exec.Command(binary, "-test.run=^$", "-test.fuzz=FuzzApp", "-test.fuzztime="+fuzzTime.String(), "-test.fuzzminimizetime=0x", "-test.fuzzcachedir="+corpus)
		cmd.Dir = dir
		progress, err := cmd.CombinedOutput()
		// Go's fuzzer now and then reports the end of its own time as a failure.
		if err != nil && !strings.Contains(string(progress), "context deadline exceeded") {
			return reading{}, fmt.Errorf("the %s target: %w\n%s", name, err, progress)
		}
		var runs float64
		for _, match := range executions.FindAllStringSubmatch(string(progress), -1) {
			runs, _ = strconv.ParseFloat(match[1], 64)
		}
		if runs == 0 {
			return reading{}, fmt.Errorf("the %s target made no runs:\n%s", name, progress)
		}
		return reading{Seconds: fuzzTime.Seconds() / runs}, nil
	}, err
}
