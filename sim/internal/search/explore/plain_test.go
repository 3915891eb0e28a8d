package explore_test

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/reconsim/reconsim/sim"
)

// A plain operator is written like client-go's sample controller. Its child is a Service.
type plain struct {
	sync func(ctx context.Context, clients kubernetes.Interface, services corelisters.ServiceNamespaceLister, w *Widget) error
	// deleted unwraps what a delete handler is given, and hears says whether an update matters.
	deleted func(object any) metav1.Object
	hears   func(before, after metav1.Object) bool
}

func unwrap(object any) metav1.Object {
	if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	return object.(metav1.Object)
}

func (p plain) run(ctx context.Context, env *sim.Env) error {
	clients := kubernetes.NewForConfigOrDie(env.Config)
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())
	defer queue.ShutDown()
	builtIn := informers.NewSharedInformerFactory(clients, 10*time.Hour)
	custom := dynamicinformer.NewDynamicSharedInformerFactory(dynamic.NewForConfigOrDie(env.Config), 0)
	widgets, services := custom.ForResource(widgetVersion.WithResource("widgets")), builtIn.Core().V1().Services()
	if p.deleted == nil {
		p.deleted = unwrap
	}
	for _, informer := range []cache.SharedIndexInformer{widgets.Informer(), services.Informer()} {
		// A child has the name of its owner.
		_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(added any) { queue.Add(cache.MetaObjectToName(unwrap(added))) },
			DeleteFunc: func(deleted any) { queue.Add(cache.MetaObjectToName(p.deleted(deleted))) },
			UpdateFunc: func(before, after any) {
				if p.hears == nil || p.hears(unwrap(before), unwrap(after)) {
					queue.Add(cache.MetaObjectToName(unwrap(after)))
				}
			},
		})
	}
	builtIn.Start(ctx.Done())
	custom.Start(ctx.Done())
	cache.WaitForCacheSync(ctx.Done(), widgets.Informer().HasSynced, services.Informer().HasSynced)
	sync := func(key cache.ObjectName) error {
		object, missing := widgets.Lister().ByNamespace(key.Namespace).Get(key.Name)
		if missing != nil {
			return nil
		}
		var w Widget
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.(*unstructured.Unstructured).Object, &w); err != nil {
			return err
		}
		return p.sync(ctx, clients, services.Lister().Services(key.Namespace), &w)
	}
	go func() {
		for key, stopped := queue.Get(); !stopped; key, stopped = queue.Get() {
			if sync(key) != nil {
				queue.AddRateLimited(key)
			} else {
				queue.Forget(key)
			}
			queue.Done(key)
		}
	}()
	<-ctx.Done()
	return nil
}
