package judge

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// unreadyHabit can be compared whenever the edits came: Kubernetes itself leaves no workload so once all its pods have the present template.
func unreadyHabit(workload *object) Habit {
	return Habit{"unready " + workload.ref.Kind, whateverTheWay}
}

// members counts the pods that a workload asks for, or has. A StatefulSet does not scale down past a pod that is unready.
func (o *object) members() int64 { return max(o.wanted(), o.status.number("status.replicas")) }

// unreadyWorkloads gives the controllers' workloads that have fewer ready pods than they should.
func (c *stuckWorkloads) unreadyWorkloads() []*object {
	return c.objectsWhere(func(o *object) bool {
		return isWorkload(o.ref) && !o.gone && !o.deleting && o.created.Role == trace.RoleController && o.readyPods() < o.members()
	})
}

// addUnready finds a workload whose pods all run, and are not all ready, where they are in the runs that this is compared with.
func (c *stuckWorkloads) addUnready(found *ledger) {
	if c.end == nil || !c.end.AtRest || c.end.Periodic || c.meddled != 0 {
		return
	}
	// What a fault brings about has another cause than what the edits do by themselves.
	subject := "unready after edits"
	if c.faults.total > 0 {
		subject = "unready after a fault"
	}
	for _, workload := range c.unreadyWorkloads() {
		if !workload.updated() || workload.updatedPods() < workload.members() || slices.ContainsFunc(c.stuck, func(o *object) bool { return c.workloadOf(o) == workload }) {
			continue
		}
		last := workload.latest()
		found.add(candidate{lasting: true, unless: unreadyHabit(workload), Finding: check.Finding{
			Check: check.NeverRuns, Subject: subject, Process: workload.created.Process, Controller: workload.created.controller(), Object: workload.ref, AtSeconds: last.at.Seconds(),
		}}, func(f *candidate) {
			f.Message = fmt.Sprintf("%s, made by %s, ends with %d of its %d pods ready, though all have started; they are ready in the run that this is compared with",
				workload.ref, workload.created.author(), workload.readyPods(), workload.members())
			var s explanation
			s.chain(workload.specWrite, 1)
			if call := c.lastCall; call.Record != nil {
				s.asked(call.Record)
			}
			s.write(last)
			s.faults(c.history)
			f.Story = s.inOrder()
		})
	}
}
