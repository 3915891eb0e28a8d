package judge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.EarlyReady,
		Finds:     "a status that says Ready for a generation that has not rolled out",
		Fix:       "be Ready only once the workload's observedGeneration is its generation, and its updatedReplicas are all its replicas",
		Momentary: true,
		Explores:  true,
		start: func(j *Judge) fold {
			return &earlyReadiness{course: j.course, resources: map[*object]*readiness{}, rollouts: map[*object]*rollout{}}
		},
		identity: byAuthor | byKind,
	})
}

// earlyReadiness finds a resource that is called ready at a new generation while its pods are
// still those of the last. Ready can mean many things, so it counts only where it has been seen to wait for those pods.
type earlyReadiness struct {
	*course
	resources map[*object]*readiness
	// rollouts are by workload.
	rollouts map[*object]*rollout
	found    ledger
}

// A readiness is what is known of one resource's Ready.
type readiness struct {
	// awaited are the workloads whose pods were ready when it first was, with no fault to hold it up.
	awaited []*object
	// calm is the status from before the present generation.
	calm status
	// claim is the write since which the status has said Ready for this generation.
	claim *write
}

// A rollout is a controller's change to a pod template, until the pods have it.
type rollout struct{ change, claim *write }

// readyField gives the field of a status that says that it is ready, or "".
func (s status) readyField() string {
	switch ready := s.condition("Ready"); {
	case ready == "True":
		return conditionPath("Ready")
	case ready != "":
	case s["status.ready"] == "true":
		return "status.ready"
	case s.text("status.phase") == "Ready":
		return "status.phase"
	}
	return ""
}

func (s status) readyAt(generation int64) bool {
	return s.readyField() != "" && s.number(s.readyField()+".observedGeneration", "status.observedGeneration") == generation
}

func (c *earlyReadiness) observe(e event) {
	w := e.write
	if w == nil {
		return
	}
	switch o := c.objects[w.object]; {
	case w.typ != trace.Modified:
		delete(c.resources, o)
		delete(c.rollouts, o)
	case isWorkload(o.ref):
		c.rolled(o, w)
	case o.specWrite == w && c.resources[o] != nil:
		c.resources[o].calm, c.resources[o].claim = o.status, nil
	case w.Role == trace.RoleController && slices.ContainsFunc(w.fields, inStatus) && !o.deleting:
		c.reported(o, w)
	}
}

func (c *earlyReadiness) reported(o *object, w *write) {
	r := c.resources[o]
	if r == nil {
		if o.status.readyField() != "" {
			c.resources[o] = &readiness{awaited: slices.DeleteFunc(o.liveWorkloads(), func(d *object) bool {
				return c.faults.total > 0 || o.statusBefore.readyField() != "" || !d.serving() || d.wanted() == 0
			})}
		}
		return
	}
	// Another condition or phase that has changed with the generation may tell of the rollout.
	silent := maps.Equal(r.calm.conditions(), o.status.conditions()) && r.calm["status.phase"] == o.status["status.phase"]
	if r.calm == nil || !o.status.readyAt(o.generation) || !silent {
		r.claim = nil
		return
	}
	if r.claim != nil || c.confused() {
		return
	}
	r.claim = w
	for _, d := range r.awaited {
		// With a cache that has yet to show the change, the last rollout looks like this one.
		if roll := c.rollouts[d]; roll != nil && roll.change.id > o.specWrite.id &&
			(roll.change.reconcile == w.reconcile || !w.stale() && d.seenBy(w.Source) >= roll.change.version) {
			roll.claim = w
		}
	}
}

func (c *earlyReadiness) rolled(d *object, w *write) {
	r, roll := c.resources[d.resource], c.rollouts[d]
	switch {
	case r == nil || !slices.Contains(r.awaited, d):
	case w.Role == trace.RoleController && slices.ContainsFunc(w.fields, inTemplate) && d.wanted() > 0:
		if roll == nil {
			roll = &rollout{}
		}
		roll.change, c.rollouts[d] = w, roll
		// The claim came first, and nothing new has been asked for since.
		if r.claim != nil && c.input <= d.resource.specWrite.id && !c.confused() && !r.claim.stale() && c.rested < r.claim.id && !w.reconcile.paced() {
			roll.claim = r.claim
		}
	case roll != nil && d.updated():
		// A rollout that is paused or partitioned never gets here.
		if delete(c.rollouts, d); roll.claim != nil {
			c.report(d, roll, w)
		}
	}
}

func (c *earlyReadiness) report(d *object, roll *rollout, done *write) {
	claim := roll.claim
	c.found.add(candidate{involves: []trace.Ref{d.ref}, Finding: check.Finding{
		Check: check.EarlyReady, Process: claim.Process, Controller: claim.controller(), Object: claim.object, Fields: paths(claim.fields), AtSeconds: claim.at.Seconds(),
	}}, func(f *candidate) {
		f.Message = fmt.Sprintf("%s reports %s as Ready with a new observedGeneration, %s before %s has the pods of that generation; at first, Ready did wait for its pods",
			claim.author(), claim.object, span(done.at-claim.at), d.ref)
		var s explanation
		s.chain(roll.change, 2)
		s.chain(claim, 1)
		s.add(done.id, done.at, "only now does %s have all its pods from the new template", d.ref)
		s.faults(c.history)
		f.Story = s.inOrder()
	})
}

func (c *earlyReadiness) candidates() []*candidate { return c.found.candidates }
