package explore

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

func (e *explorer) coverage() *check.Coverage {
	c := &check.Coverage{Runs: e.options.runs, Stopped: e.stopped, FirstFinding: e.firstFinding, SearchSeconds: e.searched.Seconds()}
	if plain := e.tally.plain; plain != nil {
		c.Samples, c.Unwoken = plain.Samples, plain.Unwoken
	}
	if e.agenda == nil {
		return c
	}
	c.Behaviours, c.Omitted = len(e.agenda.behaviours), e.Survey.Omitted
	c.Essential, c.EssentialTried = e.agenda.essential, e.agenda.done
	for _, f := range e.agenda.families {
		family := check.Family{Name: f.title, Runs: f.runs, Void: f.void, LeftOut: f.planned - f.runs}
		if c.Dropped += f.dropped; f.name == mixes || f.name == guided || f.name == recalled {
			family.LeftOut = 0
		} else {
			c.Planned, c.Tried = c.Planned+f.planned, c.Tried+f.runs
		}
		if family.Runs+family.LeftOut > 0 {
			c.Families = append(c.Families, family)
		}
	}
	return c
}

// describe words what was covered and what was not.
func describe(c *check.Coverage) []string {
	var covered, left []string
	for _, f := range c.Families {
		if f.Runs > f.Void {
			covered = append(covered, fmt.Sprintf("%s %s", f.Name, phrase.Int(f.Runs-f.Void)))
		}
		if f.LeftOut > 0 {
			left = append(left, fmt.Sprintf("%s %s", f.Name, phrase.Int(f.LeftOut)))
		}
	}
	lines := []string{"explored " + phrase.Count(c.Runs, "run")}
	if c.Planned > 0 {
		lines[0] += fmt.Sprintf(": %s of %s plans (%d%%), and %d of the %d essential ones",
			phrase.Int(c.Tried), phrase.Int(c.Planned), 100*c.Tried/c.Planned, c.EssentialTried, c.Essential)
	}
	if c.Dropped > 0 {
		lines[0] += fmt.Sprintf("; %s more must end as those do", phrase.Int(c.Dropped))
	}
	if len(covered) > 0 {
		lines[0] += "; took effect: " + strings.Join(covered, "; ")
	}
	if c.Omitted > 0 {
		left = append(left, phrase.Int(c.Omitted)+" writes, deliveries and objects that repeat others")
	}
	switch {
	case c.Stopped != "" && len(left) > 0:
		lines = append(lines, "stopped because "+c.Stopped+"; left out: "+strings.Join(left, "; "))
	case c.Stopped != "":
		lines = append(lines, "stopped because "+c.Stopped)
	case len(left) > 0:
		lines = append(lines, "the budget left out: "+strings.Join(left, "; "))
	}
	return lines
}

// describeExcuses gives a line for each reason.
func describeExcuses(excused []check.Excuse) []string {
	const most = 5
	var reasons, lines []string
	places := map[string][]string{}
	for _, e := range excused {
		if places[e.Reason] == nil {
			reasons = append(reasons, e.Reason)
		}
		places[e.Reason] = append(places[e.Reason], cmp.Or(strings.TrimSpace(e.Kind+e.Service+" "+e.Field), "any difference"))
	}
	for _, reason := range reasons {
		listed := places[reason]
		if len(listed) > most {
			listed = append(listed[:most], fmt.Sprintf("and %d more in result.json", len(listed)-most))
		}
		lines = append(lines, fmt.Sprintf("excused %s: %s", strings.Join(listed, ", "), reason))
	}
	return lines
}

// Announcement words a finding for [Options.Announce], in one line.
func Announcement(f check.Finding) string {
	return phrase.Line(fmt.Sprintf("found %s: %s", f.Check, f.Message))
}
