package process

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"

	"github.com/reconsim/reconsim/sim/program"
)

// Manager makes a program of a controller-runtime set-up function.
func Manager(scheme *runtime.Scheme, setup func(manager.Manager) error, adjust ...func(*manager.Options)) program.Program {
	return func(ctx context.Context, env *program.Env) error {
		s := current()
		if s == nil {
			return errors.New("this program runs only in a simulation")
		}
		options := manager.Options{Scheme: scheme}
		for _, change := range adjust {
			change(&options)
		}
		running, returned := context.WithCancel(context.Background())
		defer returned()
		mgr, err := s.instance.newManager(running, env, options)
		if err != nil {
			return err
		}
		if err := setUp(setup, mgr); err != nil {
			return fmt.Errorf("set-up: %w", err)
		}
		return mgr.Start(ctx)
	}
}

// setUp is a frame by which requests made during set-up are told from a worker's.
//
//go:noinline
func setUp(setup func(manager.Manager) error, mgr manager.Manager) error { return setup(mgr) }

// EnvOf returns the environment of the process that mgr belongs to, or nil.
func EnvOf(mgr manager.Manager) *program.Env {
	if observed, ok := mgr.(*observedManager); ok {
		return observed.instance.Env
	}
	if direct, ok := mgr.(interface{ Env() *program.Env }); ok {
		return direct.Env()
	}
	if s := current(); s != nil {
		return s.instance.Env
	}
	return nil
}

// newManager keeps the operator's options, except those that open ports or read files.
func (i *Instance) newManager(running context.Context, env *program.Env, options manager.Options) (manager.Manager, error) {
	config := rest.CopyConfig(env.Config)
	if config.QPS == 0 {
		config.QPS = -1 // as ctrl.GetConfig does
	}
	options.Logger, options.Controller.Logger = env.Log, env.Log
	options.Metrics = metricsserver.Options{BindAddress: "0"}
	options.HealthProbeBindAddress, options.PprofBindAddress = "0", "0"
	options.Controller.SkipNameValidation = ptr.To(true)
	options.NewCache = i.observeCache(options.NewCache)
	options.LeaderElectionConfig = nil
	if options.MapperProvider == nil {
		options.MapperProvider = newSharingMapper
	}
	webhooks := newWebhookServer()
	options.WebhookServer = webhooks
	i.mu.Lock()
	i.webhooks = webhooks
	i.mu.Unlock()
	if options.LeaderElection && options.LeaderElectionResourceLockInterface == nil {
		lock, err := leaseLock(config, env, options)
		if err != nil {
			return nil, err
		}
		options.LeaderElectionResourceLockInterface = lock
	}
	mgr, err := manager.New(config, options)
	observed := &observedManager{Manager: mgr, instance: i}
	if options.EventBroadcaster == nil { //nolint:staticcheck // Operators still set it.
		observed.broadcaster = newBroadcaster(running, mgr)
	}
	return observed, err
}

// leaseLock is the lock that a manager would make, with the pod's name and namespace
// in place of this machine's.
func leaseLock(config *rest.Config, env *program.Env, options manager.Options) (resourcelock.Interface, error) {
	if options.LeaderElectionID == "" {
		return nil, errors.New("leader election needs a LeaderElectionID")
	}
	config = rest.CopyConfig(config)
	config.Timeout = max(ptr.Deref(options.RenewDeadline, 10*time.Second)/2, time.Second)
	client, err := coordinationv1.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	lock := &resourcelock.LeaseLock{Client: client, Labels: options.LeaderElectionLabels}
	lock.LockConfig.Identity = env.Identity
	lock.LeaseMeta.Name, lock.LeaseMeta.Namespace = options.LeaderElectionID, options.LeaderElectionNamespace
	if lock.LeaseMeta.Namespace == "" {
		lock.LeaseMeta.Namespace = env.Namespace
	}
	return lock, nil
}

type observedManager struct {
	manager.Manager
	instance *Instance
	// broadcaster is nil if the operator brings its own.
	broadcaster func() record.EventBroadcaster
}

// Add steps in between a controller and its reconciler and queue. The controller's type is
// internal to controller-runtime, so its exported fields are reached by reflection.
func (m *observedManager) Add(runnable manager.Runnable) error {
	// Controllers whose keys are of another type are left alone, and their reconciles inferred.
	if _, ok := runnable.(reconcile.Reconciler); ok {
		if fields := reflect.Indirect(reflect.ValueOf(runnable)); strings.HasSuffix(fields.Type().PkgPath(), "controller-runtime/pkg/internal/controller") {
			if err := m.observe(fields); err != nil {
				m.instance.post(laneBackground, func() { m.instance.host.GiveUp(err.Error()) })
				return err
			}
		}
	}
	return m.Manager.Add(runnable)
}

func field[T any](fields reflect.Value, name string) *T {
	value := fields.FieldByName(name)
	if !value.IsValid() || !value.CanInterface() {
		return nil
	}
	pointer, _ := value.Addr().Interface().(*T)
	return pointer
}

func (m *observedManager) observe(fields reflect.Value) error {
	type limiter = workqueue.TypedRateLimiter[reconcile.Request]
	name := field[string](fields, "Name")
	do := field[reconcile.Reconciler](fields, "Do")
	recovers := field[*bool](fields, "RecoverPanic")
	newQueue := field[func(string, limiter) workQueue](fields, "NewQueue")
	if name == nil || do == nil || recovers == nil || newQueue == nil {
		return errors.New("this version of controller-runtime is not supported: its controller lacks one of the fields Name, Do, RecoverPanic and NewQueue")
	}
	c := m.instance.newReconciler(*name, *do, ptr.Deref(*recovers, true))
	ownQueue := *newQueue
	standard := strings.HasPrefix(runtimeName(ownQueue), "sigs.k8s.io/controller-runtime/")
	*do = c
	*newQueue = func(name string, limit limiter) workQueue {
		if standard {
			// A queue with a name wakes twice a second to update gauges that no run reads.
			name = ""
		}
		q := &queue{workQueue: ownQueue(name, limit), controller: c}
		q.priority, _ = q.workQueue.(priorityqueue.PriorityQueue[reconcile.Request])
		c.kind.Store(primaryKind(fields.FieldByName("startWatches"), m.GetScheme()))
		c.oneEntry = q.priority != nil
		c.queue.Store(q)
		c.started.Store(true)
		return q
	}
	return nil
}

// primaryKind finds the kind whose objects a controller queues under their own names.
// It only labels reconciles, so it gives nil for anything that it does not recognise.
func primaryKind(sources reflect.Value, scheme *runtime.Scheme) *schema.GroupKind {
	if gvk := primaryVersionKind(sources, scheme); gvk != nil {
		return ptr.To(gvk.GroupKind())
	}
	return nil
}

func primaryVersionKind(sources reflect.Value, scheme *runtime.Scheme) *schema.GroupVersionKind {
	if sources.Kind() != reflect.Slice {
		return nil
	}
	for n := range sources.Len() {
		source := reflect.Indirect(sources.Index(n).Elem())
		if source.Kind() != reflect.Struct || !source.CanAddr() {
			continue
		}
		source = reflect.NewAt(source.Type(), source.Addr().UnsafePointer()).Elem()
		object, handler := source.FieldByName("Type"), source.FieldByName("Handler")
		if !object.IsValid() || !handler.IsValid() || !strings.Contains(fmt.Sprintf("%T", handler.Interface()), "EnqueueRequestForObject") {
			continue
		}
		if typed, ok := object.Interface().(runtime.Object); ok {
			if gvk, err := apiutil.GVKForObject(typed, scheme); err == nil {
				return &gvk
			}
		}
	}
	return nil
}
