package direct

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/program"
)

// A reconciler is a controller, or a plain function. It is called for each object of one kind.
type reconciler struct {
	name string
	kind schema.GroupVersionKind
	reconcile.Reconciler
}

type index struct {
	object  client.Object
	field   string
	extract client.IndexerFunc
}

// A collector is the manager that a set-up function is given. It takes down what is added to
// it and starts nothing. The embedded manager has stopped, and stands in for the rest.
type collector struct {
	manager.Manager
	client client.Client
	env    *program.Env
	lookUp func(schema.GroupVersionKind, client.ObjectKey) (client.Object, error)

	added       []manager.Runnable
	reconcilers []reconciler
	// uncalled names the controllers whose keys come only from map functions or channels.
	uncalled []string
	indexes  []index
	webhooks webhooks
}

// newStoppedManager gives a manager that drops Events, and whose config reaches only transport.
func newStoppedManager(scheme *runtime.Scheme, mapper meta.RESTMapper, transport http.RoundTripper) (manager.Manager, error) {
	mgr, err := manager.New(&rest.Config{Host: "https://" + clusterHost, Transport: transport, QPS: -1}, manager.Options{
		Scheme: scheme, Logger: logr.Discard(), Metrics: metricsserver.Options{BindAddress: "0"},
		Controller:     config.Controller{SkipNameValidation: new(true), Logger: logr.Discard()},
		MapperProvider: func(*rest.Config, *http.Client) (meta.RESTMapper, error) { return mapper, nil },
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if err := mgr.Add(manager.RunnableFunc(func(context.Context) error { cancel(); return nil })); err != nil {
		return nil, err
	}
	return mgr, mgr.Start(ctx)
}

func (c *collector) GetClient() client.Client                        { return c.client }
func (c *collector) GetAPIReader() client.Reader                     { return c.client }
func (c *collector) GetFieldIndexer() client.FieldIndexer            { return c.GetCache() }
func (c *collector) GetCache() cache.Cache                           { return collectorCache{c.Manager.GetCache(), c} }
func (c *collector) GetWebhookServer() webhook.Server                { return &c.webhooks }
func (c *collector) GetEventRecorderFor(string) record.EventRecorder { return &record.FakeRecorder{} }
func (c *collector) AddHealthzCheck(string, healthz.Checker) error   { return nil }
func (c *collector) AddReadyzCheck(string, healthz.Checker) error    { return nil }
func (c *collector) Env() *program.Env                               { return c.env }

func (c *collector) Add(runnable manager.Runnable) error {
	c.added = append(c.added, runnable)
	return nil
}

// collect calls setup. Only afterwards do its controllers have their watches, which tell their kinds.
func (c *collector) collect(setup func(manager.Manager) error) error {
	if err := setup(c); err != nil {
		return fmt.Errorf("set-up: %w", err)
	}
	for _, runnable := range c.added {
		if name, code, kind := process.Inspect(runnable, c.GetScheme()); kind != nil {
			c.reconcilers = append(c.reconcilers, reconciler{name, *kind, code})
		} else if code != nil {
			c.uncalled = append(c.uncalled, name)
		}
	}
	return nil
}

type collectorCache struct {
	cache.Cache
	*collector
}

func (c collectorCache) Start(context.Context) error {
	return errors.New("this cache cannot be started")
}

func (c collectorCache) IndexField(_ context.Context, o client.Object, field string, extract client.IndexerFunc) error {
	if _, _, err := c.GetScheme().ObjectKinds(o); err != nil {
		return fmt.Errorf("the index %s: %w", field, err)
	}
	c.indexes = append(c.indexes, index{o, field, extract})
	return nil
}

func (c collectorCache) Get(ctx context.Context, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
	return c.client.Get(ctx, key, o, options...)
}

func (c collectorCache) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return c.client.List(ctx, list, options...)
}
