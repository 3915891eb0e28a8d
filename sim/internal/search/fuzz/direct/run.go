package direct

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/engine/exact"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// mostRounds ends the wait for rest. Loops are for the simulated tier to judge.
	mostRounds = 12
	// idleRounds is how often a requeue or a retry is honoured while nothing changes.
	idleRounds = 1
	// oneRound is how long a round of reconciles is taken to last, for an edit that comes in the middle of the work.
	oneRound = 10 * time.Millisecond
)

// A run plays one plan.
type run struct {
	*Runner
	job      runner.Job
	ctx      context.Context
	began    time.Time
	manager  *collector
	services []world.Service
	secrets  secret.Set
	// efforts is kept, by reconciler, only for a survey.
	efforts      map[string]*effort
	atRest       bool
	outsideCalls atomic.Int64

	// These are guarded by the Runner's mu. matches and struck are by fault.
	calls, strikes int
	// lastCall is the number of the last call that is allowed.
	lastCall int
	matches  []int
	struck   []bool
	deleted  []trace.Ref

	// storyMu guards the rest, since the code under test may have goroutines of its own.
	storyMu    sync.Mutex
	story      []check.Beat
	doing      check.Finding
	finding    *check.Finding
	reconciles int
}

// Size is 1.
func (r *Runner) Size() int { return 1 }

// Do does a job. An edit that is refused ends the run, as inapplicable.
func (r *Runner) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	for _, f := range job.Faults {
		if f.Type != fault.Error && f.Type != fault.Conflict && f.Type != fault.LostReply {
			return runner.Answer{}, fmt.Errorf("a direct fuzz target takes the faults error, conflict and lost-reply, not %s", f.Type)
		}
	}
	current := &run{Runner: r, job: job, matches: make([]int, len(job.Faults)), struck: make([]bool, len(job.Faults))}
	r.run, r.tracker.changes, r.tracker.objects = current, 0, map[schema.GroupVersionResource][]client.Object{}
	if job.Survey {
		current.efforts = map[string]*effort{}
	}
	r.tracker.secrets = &current.secrets
	for _, o := range r.Objects {
		current.secrets.Given(o.Object)
	}
	utilrand.Seed(int64(job.Seed))
	var inapplicable error
	var lasted time.Duration
	stall := kernel.Run(job.Seed, r.date(), func(*kernel.Kernel) {
		exact.Seed(job.Seed)
		inapplicable, lasted = current.play(), time.Since(current.began)
	})

	current.storyMu.Lock()
	defer current.storyMu.Unlock()
	answer := runner.Answer{AtRest: true, Result: check.Result{Exact: exact.Enabled(), VirtualSeconds: lasted.Seconds(), Notes: slices.Clone(r.Notes)}}
	result := &answer.Result
	if stall != nil {
		answer.Aborted, result.CannotJudge = true, []string{stall.Error()}
	} else {
		result.Totals = check.Totals{Reconciles: current.reconciles, Requests: current.calls, Writes: r.tracker.changes}
		for i, f := range job.Faults {
			if !current.struck[i] {
				answer.Unused = append(answer.Unused, f)
			}
		}
	}
	if why := r.refused.Swap(nil); why != nil {
		result.CannotJudge = append(result.CannotJudge, *why)
	}
	if job.Survey && stall == nil && current.finding == nil {
		answer.Evidence = current.evidence()
	}
	if current.finding != nil {
		result.Findings, result.Totals.Panics = []check.Finding{*current.finding}, 1
	} else if inapplicable != nil {
		answer.Inapplicable = current.secrets.Hide(inapplicable.Error())
	}
	result.Converged = current.finding == nil && stall == nil && current.atRest
	err := runner.Conclude(job, r.Script, &answer, current.secrets.Hide)
	return answer, cmp.Or(ctx.Err(), err)
}

func (r *Runner) date() time.Time { return cmp.Or(r.Script.World.Date, world.DefaultDate) }

func (r *run) play() (err error) {
	ctx, cancel := context.WithCancel(logr.NewContext(context.Background(), logr.Discard()))
	defer cancel()
	r.ctx, r.began, r.manager = ctx, time.Now(), r.newCollector()
	for _, newService := range r.Services {
		r.services = append(r.services, newService())
	}
	for _, o := range r.fixed {
		r.tracker.put(r.kinds.of(o).gvr, o)
	}
	// The set-up may read its settings from a sample.
	for _, subject := range r.Space.Subjects {
		r.put(r.kindOf(subject), r.samples[subject])
	}
	if r.callSafely("the set-up", trace.Ref{}, func() { err = r.manager.collect(r.Setup) }); err != nil || r.over() {
		return err
	}
	for _, subject := range r.Space.Subjects {
		r.takeOut(subject)
	}
	for _, subject := range r.Space.Subjects {
		late := slices.ContainsFunc(r.job.Edits, func(e plan.Edit) bool { return e.Action == plan.Create && subject.Is(e) })
		if late || len(r.job.SkipObjects) > 0 && slices.Contains(r.job.SkipObjects, plan.Title(subject.Object)) {
			continue
		}
		if err := r.create(subject); err != nil {
			return fmt.Errorf("cannot create %s: %w", subject.Title(), err)
		}
	}
	for _, e := range r.job.Edits {
		switch {
		case e.Initial:
			continue
		case e.After == 0:
			r.settle(mostRounds)
		case e.After >= oneRound:
			r.settle(1)
		}
		if r.over() {
			return nil
		}
		time.Sleep(e.After)
		if err := r.edit(e); err != nil {
			return fmt.Errorf("cannot %s: %w", e, err)
		}
	}
	r.settle(mostRounds)
	return nil
}

// settle reconciles every object, round after round, until a round changes nothing.
func (r *run) settle(rounds int) {
	r.atRest = false
	for idle := 0; rounds > 0 && !r.over(); rounds-- {
		before := r.activity()
		var requeue time.Duration
		for _, u := range r.manager.reconcilers {
			for _, ref := range r.keys(u.kind) {
				requeue = max(requeue, r.reconcile(u, ref))
			}
		}
		if r.activity() != before {
			continue
		}
		if idle++; requeue == 0 || idle > idleRounds {
			r.atRest = !r.over()
			return
		}
		time.Sleep(min(requeue, 24*time.Hour))
	}
}

// reconcile calls a reconciler once, and gives the wait that it asks for.
func (r *run) reconcile(u reconciler, ref trace.Ref) time.Duration {
	var result reconcile.Result
	var err error
	done := r.watchEffort(u, ref)
	r.callSafely(u.name, ref, func() {
		result, err = u.Reconcile(r.ctx, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}})
	})
	done(err)
	return result.RequeueAfter
}

func (r *run) activity() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tracker.changes + r.strikes
}

// keys lists the objects of a kind, and the subjects that are gone: a deletion is reconciled too.
func (r *run) keys(gvk schema.GroupVersionKind) (refs []trace.Ref) {
	r.mu.Lock()
	defer r.mu.Unlock()
	gvr := r.kinds.named(gvk).gvr
	for _, o := range r.tracker.objects[gvr] {
		refs = append(refs, trace.Ref{Group: gvk.Group, Kind: gvk.Kind, Namespace: o.GetNamespace(), Name: o.GetName()})
	}
	for _, ref := range r.deleted {
		if ref.Group == gvk.Group && ref.Kind == gvk.Kind && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

func refOf(k *kind, object map[string]any) trace.Ref {
	return trace.Ref{Group: k.gvk.Group, Kind: k.gvk.Kind, Namespace: content.String(object, "metadata", "namespace"), Name: content.String(object, "metadata", "name")}
}

func (r *Runner) typed(subject *input.Subject, stored map[string]any) (client.Object, error) {
	o, err := r.kinds.named(subject.GroupVersionKind()).decode(stored)
	if err == nil {
		o.SetResourceVersion("1")
		o.SetCreationTimestamp(metav1.NewTime(r.date().Local()))
	}
	return o, err
}

func (r *run) create(subject *input.Subject) error {
	o, stored := r.samples[subject], subject.Stored
	written, changed, err := subject.Written(r.job.Plan)
	if err == nil && changed {
		r.tell("%s is created with the changes", subject.Title())
		stored, err = r.Space.Create(subject, written)
	}
	k := r.kindOf(subject)
	if err == nil && len(r.routes) > 0 {
		stored, err = r.admit(k, stored, nil, func(mutated map[string]any) (map[string]any, error) {
			return r.Space.Create(subject, k.withStatusOf(stored, mutated))
		})
	}
	if err == nil && (changed || len(r.routes) > 0) {
		o, err = r.typed(subject, stored)
	}
	if err == nil {
		r.put(k, o)
	}
	return err
}

func (r *run) kindOf(subject *input.Subject) *kind {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kinds.named(subject.GroupVersionKind())
}

func (r *run) put(k *kind, o client.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tracker.put(k.gvr, o)
}

func (r *run) takeOut(subject *input.Subject) {
	k := r.kindOf(subject)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tracker.forget(k.gvr, subject.Namespace, subject.GetName())
}

func (r *run) edit(e plan.Edit) error {
	i := slices.IndexFunc(r.Space.Subjects, func(s *input.Subject) bool { return s.Is(e) })
	if i < 0 {
		return errors.New("the target has no such object")
	}
	subject := r.Space.Subjects[i]
	r.tell("%s", e)
	if e.Action == plan.Create {
		return r.create(subject)
	}
	k := r.kindOf(subject)
	live, err := r.lookUp(k.gvk, client.ObjectKey{Namespace: subject.Namespace, Name: subject.GetName()})
	if err != nil {
		return err
	}
	old := fieldsOf(live, k.gvk)
	if e.Action == plan.Delete {
		if _, err := r.admit(k, nil, old, nil); err != nil {
			return err
		}
		return r.remove(k, live, refOf(k, old))
	}
	next, err := r.Space.Update(subject, old, e)
	if err == nil && !e.OnStatus() {
		next, err = r.admit(k, next, old, func(mutated map[string]any) (map[string]any, error) { return r.Space.Vet(subject, mutated, old) })
	}
	if err != nil {
		return err
	}
	o, err := k.decode(next)
	if err == nil {
		o.SetResourceVersion(nextVersion(live))
		r.put(k, o)
	}
	return err
}

func (r *run) remove(k *kind, live client.Object, ref trace.Ref) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.deleted = append(r.deleted, ref); len(live.GetFinalizers()) == 0 {
		return r.tracker.Delete(k.gvr, ref.Namespace, ref.Name)
	}
	live.SetDeletionTimestamp(new(metav1.Now().Rfc3339Copy()))
	live.SetDeletionGracePeriodSeconds(new(int64(0)))
	live.SetGeneration(live.GetGeneration() + 1)
	live.SetResourceVersion(nextVersion(live))
	r.tracker.put(k.gvr, live)
	return nil
}
