package judge

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.LostChild,
		Finds:     "a child that goes while its resource still needs it",
		Fix:       "look for each child on every reconcile, keep it in its owner's namespace, and clean up only what the resource owns",
		Momentary: true,
		Explores:  true,
		start:     func(j *Judge) fold { return &lostChildren{course: j.course} },
		identity:  byAuthor | byKind,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.concerns(effect.Object) || cause.lasting
		},
	})
}

// lostChildren follows the deletions of what controllers have made for a resource that stays.
type lostChildren struct {
	*course
	// removed are the children that someone else has deleted, and that have not been made again.
	removed []*removal
	found   ledger
}

type removal struct {
	*write
	resource *object
	// heard is the resource's reconcile that the deletion woke.
	heard *reconcile
}

func (c *lostChildren) observe(e event) {
	if p := e.reconcile; e.Pass != nil && p.Role == trace.RoleController && !p.Inferred {
		for _, r := range c.removed {
			if p.cause == r.write && p.Key == r.resource.ref {
				r.heard = p
			}
		}
	}
	w := e.write
	if w == nil {
		return
	}
	// Anything new of its kind may be what takes its place, and any word from the resource may tell of the loss.
	c.removed = slices.DeleteFunc(c.removed, func(r *removal) bool {
		return w.typ == trace.Added && w.object.Kind == r.object.Kind || w.object == r.resource.ref
	})
	child := c.objects[w.object]
	if child.created.Role != trace.RoleController || !beginsDeletion(e) {
		return
	}
	switch owner := c.ownerOf(child); {
	case w.Role == trace.RoleActor && owner == nil:
		c.collected(w, child)
	case owner == nil || owner.gone || owner.deleting:
	case w.Role == trace.RoleController:
		c.cleanedUp(w, owner)
	case w.Role == trace.RoleScenario && w.typ == trace.Deleted && isStanding(child.ref) && owner.status.readyField() != "":
		c.removed = append(c.removed, &removal{write: w, resource: owner})
	}
}

// isStanding reports whether ref is of a built-in kind that serves for as long as it is there, and is no record of work done.
func isStanding(ref trace.Ref) bool {
	return slices.Contains([]string{"", "apps", "networking.k8s.io", "policy", "rbac.authorization.k8s.io"}, ref.Group) &&
		!slices.Contains([]string{"Pod", "PersistentVolumeClaim", "ControllerRevision", "ReplicaSet"}, ref.Kind)
}

// collected finds a child whose owner is there, but not where the garbage collector looks for it.
func (c *lostChildren) collected(w *write, child *object) {
	made := child.created
	if made.reconcile == nil {
		return
	}
	resource := c.objects[made.reconcile.Key]
	if resource == nil || resource.gone || resource.deleting || resource.ref.Cluster == child.ref.Cluster && resource.ref.Namespace == child.ref.Namespace ||
		!slices.ContainsFunc(child.owners, func(o trace.Owner) bool { return o.UID == resource.uid }) || resource.ref.Namespace == "" {
		return
	}
	c.report(made, "an owner elsewhere", func(s *explanation) string {
		s.chain(made, 1)
		s.write(w)
		return fmt.Sprintf("%s gives %s the owner %s, which is in another namespace, so the garbage collector deletes it", made.author(), child.ref, resource.ref)
	})
}

// cleanedUp finds one resource's clean-up that takes a child of another.
func (c *lostChildren) cleanedUp(w *write, owner *object) {
	if w.reconcile == nil || w.reconcile.Inferred || c.blinded || c.rewound {
		return
	}
	leaving := c.objects[w.reconcile.Key]
	if leaving == nil || leaving == owner || leaving.ref.Kind != owner.ref.Kind || !leaving.gone && !leaving.deleting ||
		slices.ContainsFunc(c.objects[w.object].owners, func(o trace.Owner) bool { return o.UID == leaving.uid }) {
		return
	}
	c.report(w, "another's clean-up", func(s *explanation) string {
		s.chain(w, 2)
		return fmt.Sprintf("%s deletes %s as it cleans up after %s, though it belongs to %s, which stays", w.author(), w.object, leaving.ref, owner.ref)
	})
}

func (c *lostChildren) report(w *write, subject string, tell func(*explanation) string) {
	c.found.add(candidate{Finding: check.Finding{
		Check: check.LostChild, Subject: subject, Process: w.Process, Controller: w.controller(), Object: w.object, AtSeconds: w.at.Seconds(),
	}}, func(f *candidate) {
		var s explanation
		f.Message = tell(&s)
		f.Story = s.inOrder()
	})
}

// candidates adds the children that were missed. Only a controller that the deletion woke has shown that it means to keep them.
func (c *lostChildren) candidates() []*candidate {
	var missed ledger
	for _, r := range c.removed {
		p := r.heard
		if p == nil || c.end == nil || !c.end.AtRest || c.faults.total > 0 || c.input != r.id || p.worker.last == nil || p.worker.last.end.Error != "" {
			continue
		}
		missed.add(candidate{Finding: check.Finding{
			Check: check.LostChild, Subject: "never made again", Process: p.Process, Controller: p.controller(), Object: r.object, AtSeconds: r.at.Seconds(),
		}}, func(f *candidate) {
			f.Message = fmt.Sprintf("someone else deletes %s, which wakes %s; it never makes another, and %s goes on saying that it is ready",
				r.object, who(p.Process, p.controller()), r.resource.ref)
			var s explanation
			s.write(r.write)
			s.reconcile(p)
			f.Story = s.inOrder()
		})
	}
	return slices.Concat(c.found.candidates, missed.candidates)
}
