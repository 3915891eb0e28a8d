package sweep

import (
	"encoding/json"
	"io"

	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// shownRuns is how many of a scenario's failed runs the HTML report tells in full.
const shownRuns = 25

// Save writes the sweep to out, and sweep.json last. A shard has no plots and no verdict,
// since they would pass for those of the whole.
func (s *Sweep) Save(out string, images []string) error {
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	if s.Complete() {
		if err := s.saveWhole(folder, images); err != nil {
			return err
		}
	}
	return folder.Write(File, func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}

func (s *Sweep) saveWhole(folder *outdir.Folder, images []string) error {
	if err := folder.Write(outdir.SweepPrefix+".csv", s.runsCSV); err != nil {
		return err
	}
	if err := folder.Write(outdir.SweepPrefix+".points.csv", s.pointsCSV); err != nil {
		return err
	}
	report := page.Report{Results: s.Results(), Sweep: true}
	for _, scenario := range s.Plan.Scenarios() {
		section := page.Section{Title: scenario, Table: s.Table(scenario)}
		for i, axis := range s.Plan.Axes {
			if len(axis.Values) < 2 {
				continue
			}
			figure := s.figure(scenario, i)
			if err := figure.Save(folder, images); err != nil {
				return err
			}
			section.Pictures = append(section.Pictures, page.Picture{About: "Time to converge and API load against " + axis.Name, SVG: figure.SVG()})
		}
		for _, res := range report.Results {
			if res.Scenario == scenario && verdict.Of(res) != verdict.OK && len(section.Runs) < shownRuns {
				section.Runs = append(section.Runs, page.Run{Result: res})
			}
		}
		report.Sections = append(report.Sections, section)
	}
	return report.Save(folder)
}
