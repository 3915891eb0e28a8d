// Package kubeletconfig models the KubeletConfig controller of OpenShift's machine-config-operator
// as it was in early 2019, when it conflicted with its own writes for ever, and its fix. It is
// plain client-go, as the original is. See docs/cases/kubeletconfig-conflict.md.
package kubeletconfig

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/openshift/client-go/machineconfiguration/clientset/versioned"
	mcfgclient "github.com/openshift/client-go/machineconfiguration/clientset/versioned/typed/machineconfiguration/v1"
	"github.com/openshift/client-go/machineconfiguration/informers/externalversions"
	mcfglisters "github.com/openshift/client-go/machineconfiguration/listers/machineconfiguration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

const (
	workers = 2
	// maxRequeues is how often a key is retried before it is dropped for a minute.
	maxRequeues = 15
)

// A release is the part of the controller that the fix changed.
type release struct {
	// wakes reports whether a change to a KubeletConfig needs a sync.
	wakes func(before, after *mcfgv1.KubeletConfig) bool
	// apply stores the MachineConfigs, and records that in the KubeletConfig.
	apply func(*controller, context.Context, *mcfgv1.KubeletConfig, []*mcfgv1.MachineConfig) error
}

type controller struct {
	release
	log     logr.Logger
	client  mcfgclient.MachineconfigurationV1Interface
	configs mcfglisters.KubeletConfigLister
	pools   mcfglisters.MachineConfigPoolLister
	queue   workqueue.TypedRateLimitingInterface[string]
}

func run(ctx context.Context, config *rest.Config, log logr.Logger, r release) error {
	clientset, err := versioned.NewForConfig(config)
	if err != nil {
		return err
	}
	factory := externalversions.NewSharedInformerFactory(clientset, 0)
	configs := factory.Machineconfiguration().V1().KubeletConfigs()
	pools := factory.Machineconfiguration().V1().MachineConfigPools()
	c := &controller{
		release: r,
		log:     log,
		client:  clientset.MachineconfigurationV1(),
		configs: configs.Lister(),
		pools:   pools.Lister(),
		queue:   workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()),
	}
	var running sync.WaitGroup
	defer running.Wait()
	defer c.queue.ShutDown()

	if _, err := configs.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) { c.queue.Add(obj.(*mcfgv1.KubeletConfig).Name) },
		UpdateFunc: func(before, after any) {
			if cfg := after.(*mcfgv1.KubeletConfig); c.wakes(before.(*mcfgv1.KubeletConfig), cfg) {
				c.queue.Add(cfg.Name)
			}
		},
	}); err != nil {
		return err
	}
	factory.Start(ctx.Done())
	defer factory.Shutdown()
	if !cache.WaitForCacheSync(ctx.Done(), configs.Informer().HasSynced, pools.Informer().HasSynced) {
		return nil // Only the end of ctx stops the wait.
	}
	for range workers {
		running.Go(func() { wait.UntilWithContext(ctx, c.work, time.Second) })
	}
	<-ctx.Done()
	return nil
}

func (c *controller) work(ctx context.Context) {
	for {
		name, stopped := c.queue.Get()
		if stopped {
			return
		}
		if err := c.sync(ctx, name); ctx.Err() == nil {
			c.requeue(name, err)
		}
		c.queue.Done(name)
	}
}

func (c *controller) requeue(name string, err error) {
	switch {
	case err == nil:
		c.queue.Forget(name)
	case c.queue.NumRequeues(name) < maxRequeues:
		c.log.Error(err, "Error syncing KubeletConfig", "name", name)
		c.queue.AddRateLimited(name)
	default:
		c.log.Error(err, "Dropping KubeletConfig out of the queue", "name", name)
		c.queue.Forget(name)
		c.queue.AddAfter(name, time.Minute)
	}
}

func (c *controller) sync(ctx context.Context, name string) error {
	cached, err := c.configs.Get(name)
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	cfg := cached.DeepCopy()
	if cfg.DeletionTimestamp != nil {
		return c.finalize(ctx, cfg)
	}
	if cfg.Status.ObservedGeneration >= cfg.Generation {
		return nil
	}
	wanted, err := c.render(cfg)
	if err != nil {
		return err
	}
	return c.apply(c, ctx, cfg, wanted)
}
