// Tabulate writes results/README.md, and copies its plots, from the output folder of a run of the regressions.
// Every simulated figure is read from that folder.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const opening = `# Results

The five OpenShift regressions, as reported and as simulated. ` + "`make results`" + ` remakes this page and its plots, from one run of each
variant with seed 1. Times are virtual, so they do not depend on the hardware. [docs/cases](../docs/cases) explains each case,
and [docs/reports.md](../docs/reports.md#plots) each plot. A period here is the mean of a whole storm, whose start is quicker than its steady state.

| Case | Reported | Simulated, buggy | Simulated, fixed |
| --- | --- | --- | --- |
`

const sweeps = `
## Sweeps

![The buggy and the fixed KubeletConfig controller over 20 seeds, when three writes in ten meet a competing one](sweep-seeds.svg)

![Time to converge and load of the fixed KubeletConfig controller, against the chance of a conflict](sweep-conflicts.svg)

![Time to converge and load of the fixed oVirt provider, against the number of Machines](sweep-machines.svg)

![Time to converge and load of the fixed control-plane controllers, against API latency](sweep-latency.svg)
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: tabulate OUT")
	}
	var symptoms, loads, plots strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&symptoms, "| [%s](#%[1]s) | %s |", c.scenario, c.reported)
		for _, variant := range []string{"buggy", "fixed"} {
			r := readRun(filepath.Join(os.Args[1], c.scenario, variant))
			fmt.Fprintf(&symptoms, " %s |", c.simulated(r))
			fmt.Fprintf(&loads, "| %s | %s | %s | %s | %s | %d | %d | %d | %d |\n", c.scenario, variant, r.checks(), r.convergedAfter(),
				seconds(r.VirtualSeconds), r.Totals.Reconciles, r.Totals.Requests, r.Totals.Writes, r.Totals.Conflicts)
		}
		symptoms.WriteString("\n")
		fmt.Fprintf(&plots, "\n## %s\n\n![The symptom beside the fix](%[1]s.svg)\n\n![The buggy variant: %s](%[1]s-%[2]s.svg)\n", c.scenario, c.plot)
		copyFile(filepath.Join(os.Args[1], c.scenario, "slide.svg"), c.scenario+".svg")
		copyFile(filepath.Join(os.Args[1], c.scenario, "buggy", c.plot+".svg"), c.scenario+"-"+c.plot+".svg")
	}
	page := opening + symptoms.String() + `
| Case | Variant | Findings | Converged after | Run for | Reconciles | Requests | Writes | Conflicts |
| --- | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |
` + loads.String() + plots.String() + sweeps
	must(os.WriteFile(filepath.Join("results", "README.md"), []byte(page), 0o644))
}

func copyFile(from, name string) {
	must(os.WriteFile(filepath.Join("results", name), read(from), 0o644))
}

func read(path string) []byte {
	data, err := os.ReadFile(path)
	must(err)
	return data
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
