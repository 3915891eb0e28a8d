package judge

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.SplitBrain,
		Finds:     "a former leader that still writes",
		Fix:       "end all work with the term of the Lease",
		start:     func(j *Judge) fold { return &splitBrains{history: j.history} },
		identity:  byProcess | byKind,
		Momentary: true,
		survives:  Deposed,
	})
}

// splitBrains finds a former leader that writes while another holds its Lease.
type splitBrains struct {
	*history
	// terms are those of the running instances that have led, oldest first.
	terms []*term
	found ledger
}

// A term is an instance's hold on the first Lease that it won.
type term struct {
	leader   trace.Source
	lease    trace.Ref
	identity string
	// renewed is the last renewal, which lasts so long. expires is when it runs out or was given up.
	renewed        *trace.Record
	lasts, expires time.Duration
	// takeover is the write that gave the Lease to its present holder, if that is another.
	takeover  *trace.Record
	successor string
}

type leaseContent struct {
	Spec struct {
		HolderIdentity       string `json:"holderIdentity"`
		LeaseDurationSeconds int    `json:"leaseDurationSeconds"`
	} `json:"spec"`
}

func (c *splitBrains) observe(e event) {
	switch {
	case e.Change != nil && e.Change.Object.Kind == "Lease" && e.Change.Object.Chatter():
		c.lease(e)
	case len(c.terms) == 0:
	case e.Renewals != nil:
		for _, t := range c.terms {
			if t.leader == e.Renewals.Source && t.takeover == nil {
				t.renewed, t.expires = e.Record, e.At+t.lasts
			}
		}
	case e.Process != nil && ended(e.Process.Event):
		c.terms = slices.DeleteFunc(c.terms, func(t *term) bool { return t.leader == e.Process.Source })
	case e.Request != nil && e.Request.Mutating() && (succeeded(e.Request) || e.Request.Code == http.StatusConflict) && !e.Request.DryRun && !e.Request.Object.Chatter():
		c.write(e, e.Request.Source, e.Request.Sent, e.Request.Object)
	case e.Call != nil && e.Call.Mutating && e.Call.Error == "" && e.Call.Code < 400:
		c.write(e, e.Call.Source, e.At-e.Call.Latency, trace.Ref{})
	}
}

func (c *splitBrains) lease(e event) {
	change := e.Change
	var lease leaseContent
	if change.Type != trace.Deleted && json.Unmarshal(change.Content, &lease) != nil {
		return
	}
	holder := lease.Spec.HolderIdentity
	// A Lease that a reconcile takes is a lock on one thing, not an election.
	elected := change.Role == trace.RoleController && holder != "" && (e.reconcile == nil || e.reconcile.Inferred)
	if elected && !slices.ContainsFunc(c.terms, func(t *term) bool { return t.leader == change.Source }) {
		c.terms = append(c.terms, &term{leader: change.Source, lease: change.Object, identity: holder})
	}
	for _, t := range c.terms {
		switch {
		case t.lease != change.Object:
		case holder == t.identity && change.Source == t.leader:
			t.lasts = time.Duration(lease.Spec.LeaseDurationSeconds) * time.Second
			t.renewed, t.expires = e.Record, e.At+t.lasts
			t.takeover, t.successor = nil, ""
		case holder == "" || holder == t.identity:
			if t.takeover, t.successor = nil, ""; change.Source == t.leader {
				t.expires = e.At
			}
		case holder != t.successor:
			t.takeover, t.successor = e.Record, holder
		}
	}
}

// write judges a write by when it was sent: no leader can call back one that is on its way.
// Nor can it know of a takeover before its own term has run out.
func (c *splitBrains) write(e event, by trace.Source, sent time.Duration, object trace.Ref) {
	i := slices.IndexFunc(c.terms, func(t *term) bool { return t.leader == by })
	if i < 0 || c.terms[i].takeover == nil || sent <= max(c.terms[i].takeover.At, c.terms[i].expires) {
		return
	}
	t := c.terms[i]
	c.found.add(candidate{involves: []trace.Ref{object}, Finding: check.Finding{
		Check: check.SplitBrain, Process: by.Process, Object: t.lease, Fields: []string{"spec.holderIdentity"}, AtSeconds: e.At.Seconds(),
	}}, func(f *candidate) {
		if e.reconcile != nil {
			f.Controller = e.reconcile.Controller
		}
		f.Message = fmt.Sprintf("%s, %s after %s took %s from it (%s)",
			question(e.Record), span(e.At-t.takeover.At), t.successor, t.lease, t.identity)
		var s explanation
		s.faults(c.history)
		s.add(t.renewed.ID, t.renewed.At, "%s renews %s for the last time", t.identity, t.lease)
		s.add(t.takeover.ID, t.takeover.At, "%s takes the Lease", t.successor)
		s.reconcile(e.reconcile)
		s.add(e.ID, e.At, "%s is still at work: %s", t.identity, question(e.Record))
		f.Story = s.inOrder()
	})
}

func (c *splitBrains) candidates() []*candidate { return c.found.candidates }
