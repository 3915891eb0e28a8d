// Package direct runs a plan against reconcilers, webhooks or a function over
// controller-runtime's fake client, with no informers and no API server. It looks only for panics.
//
// A [Runner] is made once for a target (runner.go), and plays each plan as a run (run.go): it calls
// the set-up with a manager that only takes notes (manager.go), creates the samples through the
// webhooks (webhook.go), and reconciles every object until nothing changes, before and after each edit.
// The client counts calls and injects faults (client.go), and stores objects in tracker.go; shortcut.go
// saves 28% of a run's time on the way.
// HTTP goes to the services (outside.go), or back to the client (rest.go). panic.go turns a
// panic into a finding, and evidence.go says whether the samples reached the code at all.
package direct

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
	"github.com/reconsim/reconsim/sim/program"
)

// Options describe a target.
type Options struct {
	Scheme *runtime.Scheme
	// Setup is called for each run.
	Setup func(manager.Manager) error
	// Objects are those of the files. Script gives the names, the date, the waivers and the expectations.
	Objects  []manifest.Object
	Script   *script.Script
	Services []func() world.Service
	Args     map[string]string
}

// A Runner does one job at a time, and owns this process's globals until it is closed.
type Runner struct {
	Options
	Space *input.Space
	// Notes say what of the code under test is not called.
	Notes []string
	Close func()

	kinds   *kinds
	stopped manager.Manager
	env     *program.Env
	client  client.Client
	routes  []route
	// fixed are the objects that no input changes, and samples the subjects as their files have them.
	fixed   []client.Object
	samples map[*input.Subject]client.Object
	// refused says what the code tried to reach in vain.
	refused atomic.Pointer[string]

	// mu guards the tracker and the run's counts.
	mu      sync.Mutex
	tracker *tracker
	run     *run
}

// plainFunction is the name of the reconciler that Func adds.
const plainFunction = "the function"

// Func gives the set-up of a plain function, which is called like a reconciler of its kind.
func Func(gvk schema.GroupVersionKind, call func(context.Context, client.Client, client.Object) error) func(manager.Manager) error {
	return func(mgr manager.Manager) error {
		c := mgr.(*collector)
		c.reconcilers = append(c.reconcilers, reconciler{plainFunction, gvk, reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			o, err := c.lookUp(gvk, request.NamespacedName)
			if err == nil {
				err = call(ctx, c.client, o)
			}
			return reconcile.Result{}, err
		})})
		return nil
	}
}

// New runs the set-up once, to learn its kinds, indexes and webhooks.
func New(o Options) (_ *Runner, err error) {
	r := &Runner{Options: o, samples: map[*input.Subject]client.Object{}, run: &run{lastCall: mostCallsInRun}}
	r.kinds = &kinds{scheme: o.Scheme, byName: map[schema.GroupVersionKind]*kind{}, byType: map[reflect.Type]*kind{}}
	r.tracker = &tracker{ObjectTracker: clienttesting.NewObjectTracker(o.Scheme, nil), kinds: r.kinds, secrets: &r.run.secrets,
		objects: map[schema.GroupVersionResource][]client.Object{}}
	r.Close = r.takeOverGlobals()
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	if r.kinds.server, err = input.NewServer(o.Objects); err != nil {
		return nil, err
	}
	mapper := mapperOf(o.Scheme, r.kinds.server)
	if r.stopped, err = newStoppedManager(o.Scheme, mapper, r); err != nil {
		return nil, err
	}
	config := r.stopped.GetConfig()
	r.env = &program.Env{Config: config, Configs: map[string]*rest.Config{"main": config}, HTTP: &http.Client{Transport: r},
		Log: logr.Discard(), Args: o.Args, Identity: "operator", Namespace: "default", Arch: "amd64"}
	r.client = r.newClient(mapper, nil)
	first, err := r.firstSetUp()
	if err != nil {
		return nil, err
	}
	r.client = r.newClient(mapper, first.indexes)
	if r.routes, err = routesOf(slices.Sorted(maps.Keys(first.webhooks.hooks)), o.Objects, o.Scheme, r.kinds.server); err != nil {
		return nil, err
	}
	return r, r.buildSpace(first)
}

// firstSetUp calls the set-up with the files' objects and the services in reach, as each run will.
func (r *Runner) firstSetUp() (*collector, error) {
	for _, o := range r.Objects {
		// An object that does not fit its type is reported once the subjects are known.
		if typed, _ := r.asWritten(o); typed != nil {
			r.tracker.put(r.kinds.of(typed).gvr, typed)
		}
	}
	for _, newService := range r.Services {
		r.run.services = append(r.run.services, newService())
	}
	first := r.newCollector()
	if err := first.collect(r.Setup); err != nil {
		return nil, errors.New(r.run.secrets.Hide(err.Error()))
	}
	return first, nil
}

// asWritten gives an object of the files in its Go type, or nil if the scheme has none.
func (r *Runner) asWritten(o manifest.Object) (client.Object, error) {
	k := r.kinds.named(o.GroupVersionKind())
	if k.goType == nil {
		return nil, nil
	}
	typed, err := k.decode(o.Object)
	if err != nil {
		return nil, fmt.Errorf("%s: %s does not fit its Go type: %w", o.Place(), o.Title(), err)
	}
	if info, _ := r.kinds.server.Resolve(k.gvk.GroupKind().String()); info.Namespaced && typed.GetNamespace() == "" {
		typed.SetNamespace("default")
	}
	typed.SetResourceVersion("1")
	return typed, nil
}

func (r *Runner) newCollector() *collector {
	return &collector{Manager: r.stopped, client: r.client, env: r.env, lookUp: r.lookUp}
}

// lookUp reads an object where no fault can strike.
func (r *Runner) lookUp(gvk schema.GroupVersionKind, key client.ObjectKey) (client.Object, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o, err := r.tracker.Get(r.kinds.named(gvk).gvr, key.Namespace, key.Name)
	object, _ := o.(client.Object)
	return object, err
}

func (r *Runner) buildSpace(first *collector) (err error) {
	var focus []schema.GroupVersionKind
	for _, u := range first.reconcilers {
		focus = append(focus, u.kind)
	}
	for _, route := range r.routes {
		focus = append(focus, route.kind)
	}
	if len(first.uncalled) > 0 {
		r.Notes = append(r.Notes, "not called, since no kind is theirs by For or EnqueueRequestForObject: "+strings.Join(first.uncalled, ", ")+". Fuzz runs any controller")
	}
	if len(focus) == 0 {
		return errors.New(strings.Join(append([]string{"the set-up adds no controller or webhook that can be called directly"}, r.Notes...), "; "))
	}
	if r.Space, err = input.New(r.kinds.server, r.Objects, focus); err != nil {
		return err
	}
	r.Space.Direct, r.Space.Faults = true, Faults()
	for _, subject := range r.Space.Subjects {
		if r.samples[subject], err = r.typed(subject, subject.Stored); err != nil {
			return fmt.Errorf("%s: %s does not fit its Go type: %w", subject.Place(), subject.Title(), err)
		}
	}
	for _, o := range r.Objects {
		if slices.ContainsFunc(r.Space.Subjects, func(s *input.Subject) bool { return s.Unstructured == o.Unstructured }) {
			continue
		}
		typed, err := r.asWritten(o)
		if err != nil {
			return err
		}
		if typed != nil {
			r.fixed = append(r.fixed, typed)
		}
	}
	return nil
}

func (r *Runner) newClient(mapper meta.RESTMapper, indexes []index) client.Client {
	builder := fake.NewClientBuilder().WithScheme(r.Scheme).WithRESTMapper(mapper).WithObjectTracker(r.tracker)
	for gvk := range r.Scheme.AllKnownTypes() {
		if info, _ := r.kinds.server.Resolve(gvk.GroupKind().String()); info.Status {
			builder.WithStatusSubresource(blank(gvk))
		}
	}
	for _, info := range r.kinds.server.Kinds() {
		if info.Status {
			builder.WithStatusSubresource(blank(info.GVK))
		}
	}
	for _, i := range indexes {
		builder.WithIndex(i.object, i.field, i.extract)
	}
	return r.intercept(builder.Build())
}

func blank(gvk schema.GroupVersionKind) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetGroupVersionKind(gvk)
	return o
}

// mapperOf takes a kind that has no CRD to be namespaced.
func mapperOf(scheme *runtime.Scheme, server *apiserver.Server) meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(scheme.PrioritizedVersionsAllGroups())
	add := func(gvk schema.GroupVersionKind) {
		if info, known := server.Resolve(gvk.GroupKind().String()); known && !info.Namespaced {
			mapper.Add(gvk, meta.RESTScopeRoot)
		} else {
			mapper.Add(gvk, meta.RESTScopeNamespace)
		}
	}
	for gvk := range scheme.AllKnownTypes() {
		add(gvk)
	}
	for _, info := range server.Kinds() {
		if !scheme.Recognizes(info.GVK) {
			add(info.GVK)
		}
	}
	return mapper
}
