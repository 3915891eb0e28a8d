package runner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/trace"
)

// An account is a [trace.Sink] that notes what was done to a run, and counts what its
// controllers did.
type account struct {
	beats   []check.Beat
	effects []*effect
	index   map[string]*effect
}

// An effect is one kind of thing that controllers do, such as "creates a Pod".
type effect struct {
	text, kind string
	times      int
	first      time.Duration
}

// outsider is how a script names whoever makes a plan's edits.
const outsider = "someone else"

func (a *account) tell(at time.Duration, text string) {
	a.beats = append(a.beats, check.Beat{AtSeconds: at.Seconds(), Text: outsider + ": " + text})
}

func (a *account) Observe(r *trace.Record) {
	const toldFaults = 6
	switch {
	case r.Fault != nil && len(a.beats) < toldFaults:
		text := judge.TellFault(r.Fault)
		if i := slices.IndexFunc(a.beats, func(b check.Beat) bool { return strings.HasPrefix(b.Text, text) }); i >= 0 {
			a.beats[i].Text = text + ", and again later"
		} else {
			a.beats = append(a.beats, check.Beat{Record: r.ID, AtSeconds: r.At.Seconds(), Text: text})
		}
	case r.Call != nil && r.Call.Mutating && r.Call.Role == trace.RoleController && r.Call.Code < 400:
		a.count(r.At, "", fmt.Sprintf("calls %s, %s", r.Call.Service, r.Call.Operation))
	case r.Change != nil && r.Change.Role == trace.RoleController && !r.Change.Object.Chatter():
		kind := r.Change.Object.Kind
		switch r.Change.Type {
		case trace.Added:
			a.count(r.At, kind, "creates a "+kind)
		case trace.Deleted:
			a.count(r.At, kind, "deletes a "+kind)
		}
		if len(r.Change.Fields) > 0 {
			a.count(r.At, kind, fmt.Sprintf("changes %s of a %s", r.Change.Fields[0].Path, kind))
		}
	}
}

func (a *account) count(at time.Duration, kind, text string) {
	const most = 1000
	if a.index[text] == nil && len(a.effects) < most {
		if a.index == nil {
			a.index = map[string]*effect{}
		}
		a.index[text] = &effect{text: text, kind: kind, first: at}
		a.effects = append(a.effects, a.index[text])
	}
	if d := a.index[text]; d != nil {
		d.times++
	}
}

func (a *account) times(text string) int {
	if d := a.index[text]; d != nil {
		return d.times
	}
	return 0
}

// explain puts the plan's faults and edits in each finding's story, and ends the story
// with what the same run does without the faults.
func explain(result *check.Result, job Job, written *script.Script, r *run) error {
	var twin *run
	if job.HasFaults() && len(result.Findings) > 0 {
		p := job.WithoutFaults()
		twin = newRun(p.Script(written), p)
		twin.add(true, twin.account)
		if err := twin.play(); err != nil {
			return err
		}
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		f.Story = slices.Clone(f.Story)
		for _, beat := range slices.Backward(r.account.beats) {
			if slices.ContainsFunc(f.Story, func(told check.Beat) bool { return sameEvent(beat, told) }) {
				continue
			}
			later := slices.IndexFunc(f.Story, func(told check.Beat) bool { return told.AtSeconds >= beat.AtSeconds })
			if later >= 0 {
				f.Story = slices.Insert(f.Story, later, beat)
			} else if beat.AtSeconds <= f.AtSeconds {
				f.Story = append(f.Story, beat)
			}
		}
		if twin != nil && !twin.shows(*f) {
			// The second run has ruled out any cause that does not need the faults.
			f.Story = slices.DeleteFunc(f.Story, func(b check.Beat) bool { return b.Suspicion })
		}
		if twin != nil {
			f.Story = append(f.Story, check.Beat{AtSeconds: max(f.AtSeconds, lastMoment(f.Story)), Text: twin.scrub(instead(*f, r.account, twin))})
		}
	}
	return nil
}

// sameEvent reports whether a check has already told one of the account's beats.
func sameEvent(ours, told check.Beat) bool {
	if ours.Record != 0 {
		return ours.Record == told.Record
	}
	return told.Record != 0 && ours.AtSeconds > 0 && ours.AtSeconds == told.AtSeconds && strings.HasPrefix(told.Text, outsider)
}

func lastMoment(script []check.Beat) float64 {
	if len(script) == 0 {
		return 0
	}
	return script[len(script)-1].AtSeconds
}

func (r *run) shows(f check.Finding) bool {
	return slices.ContainsFunc(r.judge.Result().Findings, func(g check.Finding) bool { return judge.Same(g, f) })
}

// instead says what the fault-free twin of a run did.
func instead(f check.Finding, faulty *account, twin *run) string {
	result := twin.judge.Result()
	end := "has no such finding"
	switch {
	case twin.shows(f):
		return "without faults, the same run has this finding too"
	case result.Converged:
		end = "converges"
	case twin.periodic:
		end = "goes on ticking"
	}

	text := "without faults, the same run " + end
	if judge.Lookup(f.Check).Momentary {
		return text
	}
	var first *effect
	for _, d := range slices.Concat(faulty.effects, twin.account.effects) {
		with, without := faulty.times(d.text), twin.account.times(d.text)
		// Work on a timer is counted over runs of different lengths.
		ticks := min(with, without) > 20 && f.Check != check.Diverged
		if with != without && !ticks && (d.kind == f.Object.Kind || d.kind == "") && (first == nil || d.first < first.first) {
			first = d
		}
	}
	if first == nil {
		return text
	}
	switch with, without := faulty.times(first.text), twin.account.times(first.text); {
	case without == 0:
		return text + ", and never " + first.text
	case with == 0:
		return text + ", and " + first.text
	default:
		return fmt.Sprintf("%s, and %s %s, not %s", text, first.text, often(without), often(with))
	}
}

func often(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return phrase.Count(n, "time")
}
