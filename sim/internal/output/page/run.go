package page

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/trace"
)

// A runView is a run as it is seen on the page at a path.
type runView struct {
	Run
	on    string
	sweep bool
	// Link leads to where the run is told.
	Link string
}

// ID is the run's anchor. It is made of names, so it stays the same whatever else is in the folder.
func (r runView) ID() string {
	parts := []string{r.Result.Scenario, cmp.Or(r.Result.Variant, "default")}
	if r.sweep {
		parts = append(append(parts, strings.Fields(verdict.Parameters(r.Result.Parameters))...), fmt.Sprint("seed-", r.Result.Seed))
	}
	for i, part := range parts {
		// A browser would decode the escapes of a URL.
		parts[i] = strings.NewReplacer("%3D", "-", "%", "_").Replace(outdir.Segment(part))
	}
	return strings.Join(parts, "/")
}

// Setting tells one of a sweep's runs from the others.
func (r runView) Setting() string {
	if !r.sweep {
		return ""
	}
	return fmt.Sprintf("%s seed %d", verdict.Parameters(r.Result.Parameters), r.Result.Seed)
}

// Href gives the URL of one of the run's files.
func (r runView) Href(name string) string { return link(r.on, path.Join(r.Dir, name)) }

// Own gives the URL of the run's page. It is empty on that page, and if there is none.
func (r runView) Own() string {
	if r.Page == "" || r.Page == r.on {
		return ""
	}
	return link(r.on, r.Page)
}

// Expectation says whether the run went as its scenario declares, whatever was found.
func (r runView) Expectation() string {
	switch res := r.Result; {
	case verdict.Of(res) == verdict.Unjudged:
		return "cannot judge"
	case len(verdict.Unexpected(res)) > 0:
		return "not expected"
	case verdict.Of(res) == verdict.Failed:
		return verdict.Reason(res)
	}
	return "as expected"
}

// A findingView is a finding as it is seen on a page.
type findingView struct {
	check.Finding
	ID   string
	Logs []string
	// Traced is set if the run's timeline is that of the finding, and Elsewhere if it is of another run.
	Traced, Elsewhere bool
	// Command repeats the finding: from the folder that holds the page if Here is set, and otherwise from RepeatIn.
	Command string
	Here    bool
	page    string
}

// Event gives the URL of the timeline at a record.
func (f findingView) Event(id trace.ID) string { return fmt.Sprint(f.page, "#timeline?event=", id) }

// History gives the URL of an object's changes in the timeline, or of those of a kind.
func (f findingView) History(object trace.Ref) string {
	view := url.Values{"type": {"change"}, "object": {object.String()}}
	if object.Name == "" {
		view.Set("object", object.Kind)
	}
	return f.page + "#timeline?" + view.Encode()
}

// ownCommand matches the start of a command line of this program's, whatever it is called.
var ownCommand = regexp.MustCompile(`^([^\s=]+|'[^']*') (run|replay) `)

// Findings puts the unexpected first.
func (r runView) Findings() []findingView {
	var views []findingView
	for i, f := range r.Result.Findings {
		recorded := slices.ContainsFunc(f.Story, func(b check.Beat) bool { return b.Record != 0 })
		view := findingView{Finding: f, ID: r.ID() + "/" + anchor(f), Command: f.Repeat, page: r.Own()}
		if len(r.Timeline) > 0 {
			view.Traced, view.Elsewhere = recorded || r.Of == "", !recorded && r.Of != ""
		}
		for slices.ContainsFunc(views, func(other findingView) bool { return other.ID == view.ID }) {
			view.ID += "-again"
		}
		if i < len(r.Logs) {
			view.Logs = r.Logs[i]
		}
		// A reproducer in the run's folder goes wherever the report does.
		if match := ownCommand.FindStringSubmatch(f.Repeat); match != nil {
			name := filepath.Base(f.Reproducer)
			if match[2] == "run" {
				name = "repro.yaml"
			}
			if view.Here = slices.Contains(r.Files, name); view.Here {
				view.Command = match[1] + " replay " + phrase.ShellWord("./"+relative(r.on, path.Join(r.Dir, name)))
			}
		}
		views = append(views, view)
	}
	unexpected := slices.DeleteFunc(slices.Clone(views), func(f findingView) bool { return f.Expected })
	return append(unexpected, slices.DeleteFunc(views, func(f findingView) bool { return !f.Expected })...)
}

// anchor is the same in every run that shows the finding's cause.
func anchor(f check.Finding) string {
	id := judge.Identify(f)
	// A panic's line moves when the code above it is edited.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{id.Process, id.Controller, id.Group, id.Kind, id.Fields, id.Subject, id.Function}))
	return fmt.Sprintf("%s-%.3x", strings.ReplaceAll(outdir.Segment(f.Check), "%", "_"), sum)
}
