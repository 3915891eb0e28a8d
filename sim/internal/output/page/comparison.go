package page

import (
	"io"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// A Comparison is the page that sets two sets of results side by side.
type Comparison struct {
	Status   verdict.Status
	Sentence string
	// Base and New name the sides.
	Base, New string
	// Measures head the columns of each pair's Changes.
	Measures []string
	// Pairs have the worst first.
	Pairs []Pair
}

// A Pair is the runs of one variant on both sides.
type Pair struct {
	Name   string
	Status verdict.Status
	// Verdict is "worse", "no worse" or the like.
	Verdict string
	Changes []Change
	// Worse says what got worse, and Remarks all else.
	Worse, Remarks []string
	// Findings are those that only the new side has.
	Findings []check.Finding
	// Shared has both sides on the same axes. Each of Abreast is one plot of the base, and the same of the new side.
	Shared  *Picture
	Abreast [][2]Picture
}

// A Change is a cell that reads "base → new".
type Change struct {
	Text  string
	Worse bool
}

// ID is the pair's anchor.
func (p Pair) ID() string {
	return strings.NewReplacer("%2F", "/", "%20", "/", "%3D", "-", "%", "_").Replace(outdir.Segment(p.Name))
}

// Stories gives the findings for the page.
func (p Pair) Stories() []findingView {
	views := runView{Run: Run{Result: check.Result{Findings: p.Findings}}}.Findings()
	for i := range views {
		views[i].ID = p.ID() + "/" + anchor(views[i].Finding)
	}
	return views
}

// HTML writes the page.
func (c Comparison) HTML(w io.Writer) error { return layout().ExecuteTemplate(w, "comparison.html", c) }
