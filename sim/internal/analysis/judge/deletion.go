package judge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:       check.StuckDeletion,
		Finds:      "a deletion that never ends",
		Fix:        `treat "already gone" and "the namespace is being deleted" as done`,
		start:      func(j *Judge) fold { return &stuckDeletions{history: j.history} },
		identity:   byAuthor | byKind,
		survives:   Moved,
		neverUnder: HeldUp,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Panic) && cause.lasting && cause.Waived == "" && cause.meets(effect)
		},
	})
}

// slowDeletion is how long a deletion may take while a controller is still working on it.
const slowDeletion = 10 * time.Minute

// stuckDeletions finds a deletion that a controller's finalizer holds up for good.
type stuckDeletions struct {
	*history
	// began holds the write that began each deletion under way.
	began map[trace.Ref]*write
	// guards holds, for each object with finalizers, the last write by a process that added one.
	guards map[trace.Ref]*write
}

func (c *stuckDeletions) observe(e event) {
	w := e.write
	if w == nil {
		return
	}
	if w.typ == trace.Deleted {
		delete(c.began, w.object)
		delete(c.guards, w.object)
		return
	}
	if len(e.Change.Finalizers) == 0 && !e.Change.Deleting {
		return
	}
	if c.began == nil {
		c.began, c.guards = map[trace.Ref]*write{}, map[trace.Ref]*write{}
	}
	if e.Change.Deleting && c.began[w.object] == nil {
		c.began[w.object] = w
	}
	adds := w.typ == trace.Added || slices.ContainsFunc(w.fields, func(f trace.Field) bool {
		return f.Path == "metadata.finalizers" && len(f.New) > len(f.Old)
	})
	if adds && w.Role == trace.RoleController {
		c.guards[w.object] = w
	}
}

// ownFinalizers leaves out the cluster's, which wait for other objects and not for a controller.
func ownFinalizers(o *object) []string {
	return slices.DeleteFunc(slices.Clone(o.finalizers), func(name string) bool {
		return name == "foregroundDeletion" || name == "orphan" || name == "customresourcecleanup.apiextensions.k8s.io" ||
			strings.HasPrefix(name, "kubernetes.io/") || strings.HasPrefix(name, "batch.kubernetes.io/")
	})
}

func (c *stuckDeletions) candidates() []*candidate {
	if c.end == nil || len(c.began) == 0 {
		return nil
	}
	deleting := c.objectsWhere(func(o *object) bool { return !o.gone && o.deleting })
	workers := map[[2]string][]*worker{}
	for _, w := range c.sortedWorkers() {
		if name := [2]string{w.key.Namespace, w.key.Name}; w.last.Role == trace.RoleController {
			workers[name] = append(workers[name], w)
		}
	}
	var found ledger
	// An owner that waits for its dependents is held up by them, so they are told first.
	slices.SortStableFunc(deleting, func(a, b *object) int { return len(b.owners) - len(a.owners) })
	var told []*object
	for _, o := range deleting {
		own := slices.DeleteFunc(slices.Clone(workers[[2]string{o.ref.Namespace, o.ref.Name}]), func(w *worker) bool { return !names(w.key, o.ref) })
		f := candidate{lasting: true, involves: []trace.Ref{o.ref}, Finding: check.Finding{
			Check: check.StuckDeletion, Object: o.ref, Fields: []string{"metadata.finalizers"}, AtSeconds: c.began[o.ref].at.Seconds(),
		}, variant: strings.Join(o.finalizers, " ")}
		handler := c.handler(o, own)
		if handler != nil {
			f.Process, f.Controller = handler.process, handler.controller
		} else if guard := c.guards[o.ref]; guard != nil {
			f.Process, f.Controller = guard.Process, guard.controller()
		}
		if f.Process == "" || len(ownFinalizers(o)) == 0 || c.inUse(o) || c.referredTo(o, handler) || c.mayFinish(o, own) {
			continue
		}
		waits := slices.ContainsFunc(told, func(d *object) bool { return d.ownedBy(o) })
		if told = append(told, o); !waits {
			found.add(f, func(f *candidate) { c.tell(f, o, handler, deleting) })
		}
	}
	return found.candidates
}

func (o *object) ownedBy(owner *object) bool {
	return slices.ContainsFunc(o.owners, func(ref trace.Owner) bool { return ref.UID == owner.uid })
}

// handler picks the worker that should let go of o: one that fails, or the one that added the finalizer.
func (c *stuckDeletions) handler(o *object, own []*worker) *worker {
	if i := slices.IndexFunc(own, func(w *worker) bool { return w.failures > 0 }); i >= 0 {
		return own[i]
	}
	if guard := c.guards[o.ref]; guard != nil && guard.reconcile != nil && guard.reconcile.worker.last != nil {
		return guard.reconcile.worker
	}
	// The finalizer of a manifest or a neighbour is not known to be ours, unless we were at work on the deletion.
	if i := slices.IndexFunc(own, func(w *worker) bool { return w.last.polls() || w.tip != nil }); i >= 0 && !c.foreign(o) {
		return own[i]
	}
	return nil
}

// foreign reports whether o was being deleted when the run first saw it, as in a dump.
func (c *stuckDeletions) foreign(o *object) bool { return c.began[o.ref] == o.created }

// inUse reports whether the finalizer protects o for the sake of another object that is staying.
func (c *stuckDeletions) inUse(o *object) bool {
	guard := c.guards[o.ref]
	if guard == nil || guard.reconcile == nil || guard.reconcile.Inferred || names(guard.reconcile.Key, o.ref) {
		return false
	}
	user := c.objects[guard.reconcile.Key]
	return user != nil && !user.gone && !user.deleting && !o.ownedBy(user)
}

// referredTo reports whether o's controller looked at one of the script's objects that is
// staying and whose spec names o. It is then right to wait, as a cluster does for its machines.
func (c *stuckDeletions) referredTo(o *object, handler *worker) bool {
	if handler == nil || handler.last.failed != nil && !routine(handler.last.failed) {
		return false
	}
	p := handler.last
	return len(c.objectsWhere(func(user *object) bool {
		if user.gone || user.deleting || user.created.Role != trace.RoleScenario || user.ownedBy(o) ||
			!p.Inferred && !slices.ContainsFunc(p.reads, func(r read) bool { return holds(r.object, user.ref) }) {
			return false
		}
		var content struct{ Spec json.RawMessage }
		return json.Unmarshal(user.content, &content) == nil && bytes.Contains(content.Spec, []byte(strconv.Quote(o.ref.Name)))
	})) > 0
}

// mayFinish reports whether the run ended too soon to tell.
func (c *stuckDeletions) mayFinish(o *object, own []*worker) bool {
	if c.now-c.began[o.ref].at >= slowDeletion {
		return false
	}
	if slices.ContainsFunc(own, func(w *worker) bool { return w.failures > 0 && endless(w.sameError) }) {
		return false
	}
	return !c.end.AtRest || slices.ContainsFunc(own, func(w *worker) bool { return w.last.polls() })
}

func (c *stuckDeletions) tell(f *candidate, o *object, handler *worker, deleting []*object) {
	began := c.began[o.ref]
	f.Message = fmt.Sprintf("%s has been deleting for %s, held by the finalizer %s", o.ref, span(c.now-began.at), series(ownFinalizers(o)))
	var s explanation
	var held []string
	for _, other := range deleting {
		if other.ref.Kind == "Namespace" && other.ref.Name == o.ref.Namespace && other.ref.Cluster == o.ref.Cluster || o.ownedBy(other) {
			held = append(held, other.ref.String())
			s.add(c.began[other.ref].id, c.began[other.ref].at, "%s asks to delete %s", c.began[other.ref].author(), other.ref)
		}
	}
	if guard := c.guards[o.ref]; guard != nil {
		s.write(guard)
	}
	s.add(began.id, began.at, "%s asks to delete %s", began.author(), o.ref)
	author := who(f.Process, f.Controller)
	switch {
	case handler == nil || handler.last.id < began.id:
		f.Message += fmt.Sprintf(": %s has not reconciled it since", author)
	case handler.last.failure() != "":
		f.Message += fmt.Sprintf(": %s fails with: %s", author, brief(handler.last.failure()))
		first := handler.firstFailure
		if first == nil || first.id < began.id || shape(first.failure()) != shape(handler.last.failure()) {
			first = handler.last
		}
		s.failedReconcile(first)
	case handler.last.polls():
		f.Message += fmt.Sprintf(": %s goes on waiting", author)
		s.reconcile(handler.last)
		s.asked(handler.last.lastAsked)
	default:
		f.Message += fmt.Sprintf(": %s reconciles it, leaves the finalizer and asks for no further reconcile", author)
		s.reconcile(handler.last)
		s.asked(handler.last.failed)
	}
	if len(held) > 0 {
		f.Message += "; that holds up the deletion of " + series(held)
	}
	s.faults(c.history)
	f.Story = s.inOrder()
}
