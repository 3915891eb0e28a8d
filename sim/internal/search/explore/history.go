package explore

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const (
	historyFormat = 1
	// mostRecalled bounds what a history holds of each sort, and mostAhead the plans that it puts first for changed code.
	mostRecalled = 256
	mostAhead    = 32
)

// A history is what earlier explorations of one operator have learnt. It only orders the plans.
type history struct {
	Format int `json:"format"`
	// Versions gives a digest of each function's source, as it was last time.
	Versions map[string]uint32 `json:"versions"`
	// Failed are the plans that had a finding.
	Failed []plan.Plan `json:"failed,omitempty"`
	Leads  []lead      `json:"leads,omitempty"`
}

// A lead is a plan that was the first to reach some of the code in these functions.
type lead struct {
	Plan      plan.Plan `json:"plan"`
	Functions []string  `json:"functions"`
}

// A chronicler reads a history, and writes the next.
type chronicler struct {
	path       string
	past, next history
	functionOf map[cover.ID]string
}

// newChronicler starts from nothing if there is no history that it can read. With no path, it keeps none.
func newChronicler(path string, executables []string) *chronicler {
	c := &chronicler{path: path, next: history{Format: historyFormat, Versions: map[string]uint32{}}, functionOf: map[cover.ID]string{}}
	if path == "" {
		return c
	}
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &c.past) != nil || c.past.Format != historyFormat {
		c.past = history{}
	}
	// The result tells of a map that cannot be read.
	points, _ := cover.Load(executables)
	for _, file := range points {
		for _, p := range file.Points {
			if name := file.Name + " " + p.Function; p.Statements > 0 {
				c.functionOf[p.ID], c.next.Versions[name] = name, c.next.Versions[name]*31+p.Version
			}
		}
	}
	return c
}

// recall puts first the plans that failed before, and then those that reached code which has changed since.
func (c *chronicler) recall(a *agenda) {
	plans := slices.Clone(c.past.Failed)
	for _, l := range c.past.Leads {
		changed := func(name string) bool { return c.past.Versions[name] != c.next.Versions[name] }
		if slices.ContainsFunc(l.Functions, changed) && len(plans) < len(c.past.Failed)+mostAhead {
			plans = append(plans, l.Plan)
		}
	}
	for _, p := range plans {
		if p.Validate() == nil && !slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return a.install.has(e.Object().Kind, e.Namespace, e.Name) }) {
			a.add(recalled, trial{plan: p, recalled: true, rank: 1})
		}
	}
}

// learn takes a clean run's points, ahead of their being added to those that are known.
func (c *chronicler) learn(p plan.Plan, reached []cover.ID, known cover.Set) {
	l := lead{Plan: p}
	for _, id := range reached {
		if name := c.functionOf[id]; name != "" && !known[id] && !slices.Contains(l.Functions, name) {
			l.Functions = append(l.Functions, name)
		}
	}
	if len(l.Functions) > 0 {
		c.next.Leads = append(c.next.Leads, l)
	}
}

// save keeps an earlier lead for as long as no newer one reaches its functions.
func (c *chronicler) save(found []Found) error {
	if c.path == "" {
		return nil
	}
	for _, f := range found {
		if f.Plan.Probes > 0 && len(c.next.Failed) < mostRecalled {
			c.next.Failed = append(c.next.Failed, f.Plan)
		}
	}
	led := map[string]bool{}
	for _, l := range c.next.Leads {
		for _, name := range l.Functions {
			led[name] = true
		}
	}
	for _, l := range c.past.Leads {
		if slices.ContainsFunc(l.Functions, func(name string) bool { return !led[name] && c.next.Versions[name] != 0 }) {
			c.next.Leads = append(c.next.Leads, l)
		}
	}
	c.next.Leads = c.next.Leads[:min(len(c.next.Leads), mostRecalled)]
	text, err := json.Marshal(c.next)
	if err != nil {
		return err
	}
	return wholefile.Write(c.path, text, 0o600)
}
