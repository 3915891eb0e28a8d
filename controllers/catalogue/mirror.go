package catalogue

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// A Main is a program that uses plain client-go. It runs until ctx ends.
type Main = func(ctx context.Context, config *rest.Config) error

// TombstonePanic asserts the type of a deleted object. When a relist finds that one has gone,
// the informer hands over a tombstone in its place.
var TombstonePanic = Pair[Main]{
	Buggy: mirror{deletedKey: func(deleted any) (string, error) {
		return cache.MetaNamespaceKeyFunc(deleted.(*corev1.ConfigMap))
	}}.run,
	Fixed: mirror{deletedKey: cache.DeletionHandlingMetaNamespaceKeyFunc}.run,
}

// ClientGoLoop notes the time of each sync on a copy, and watches its copies.
var ClientGoLoop = Pair[Main]{
	Buggy: mirror{deletedKey: cache.DeletionHandlingMetaNamespaceKeyFunc, stamp: true}.run,
	Fixed: mirror{deletedKey: cache.DeletionHandlingMetaNamespaceKeyFunc}.run,
}

const (
	mirrorLabel   = "catalogue.reconsim.dev/mirror"
	copySuffix    = "-copy"
	mirrorWorkers = 3
)

// A mirror keeps a copy of each ConfigMap that has mirrorLabel, with informers and an unnamed queue.
type mirror struct {
	deletedKey func(deleted any) (string, error)
	stamp      bool

	client kubernetes.Interface
	lister corelisters.ConfigMapLister
	queue  workqueue.TypedRateLimitingInterface[string]
}

func (m mirror) run(ctx context.Context, config *rest.Config) (err error) {
	if m.client, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	m.queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	defer m.queue.ShutDown()
	factory := informers.NewSharedInformerFactory(m.client, 0)
	configMaps := factory.Core().V1().ConfigMaps()
	m.lister = configMaps.Lister()
	_, err = configMaps.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(added any) { m.enqueue(cache.MetaNamespaceKeyFunc(added)) },
		UpdateFunc: func(_, updated any) { m.enqueue(cache.MetaNamespaceKeyFunc(updated)) },
		DeleteFunc: func(deleted any) { m.enqueue(m.deletedKey(deleted)) },
	})
	if err != nil {
		return err
	}
	factory.Start(ctx.Done())
	if cache.WaitForCacheSync(ctx.Done(), configMaps.Informer().HasSynced) {
		for range mirrorWorkers {
			go wait.UntilWithContext(ctx, m.work, time.Second)
		}
	}
	<-ctx.Done()
	return nil
}

func (m *mirror) enqueue(key string, err error) {
	if err != nil {
		utilruntime.HandleError(err)
		return
	}
	m.queue.Add(strings.TrimSuffix(key, copySuffix))
}

func (m *mirror) work(ctx context.Context) {
	for {
		key, stopped := m.queue.Get()
		if stopped {
			return
		}
		if err := m.sync(ctx, key); err != nil {
			utilruntime.HandleError(fmt.Errorf("syncing %s: %w", key, err))
			m.queue.AddRateLimited(key)
		} else {
			m.queue.Forget(key)
		}
		m.queue.Done(key)
	}
}

func (m *mirror) sync(ctx context.Context, key string) error {
	namespace, name, err := cache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	cached, live := m.lister.ConfigMaps(namespace), m.client.CoreV1().ConfigMaps(namespace)
	// A lister fails only for what is not there.
	source, _ := cached.Get(name)
	existing, _ := cached.Get(name + copySuffix)
	wanted := source != nil && source.Labels[mirrorLabel] != ""
	switch {
	case wanted && existing == nil:
		_, err = live.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name + copySuffix}, Data: source.Data}, metav1.CreateOptions{})
	case wanted && (m.stamp || !maps.Equal(existing.Data, source.Data)):
		updated := existing.DeepCopy()
		updated.Data = source.Data
		if m.stamp {
			metav1.SetMetaDataAnnotation(&updated.ObjectMeta, "synced-at", time.Now().UTC().Format(time.RFC3339Nano))
		}
		_, err = live.Update(ctx, updated, metav1.UpdateOptions{})
	case !wanted && existing != nil:
		if err = live.Delete(ctx, existing.Name, metav1.DeleteOptions{}); apierrors.IsNotFound(err) {
			return nil
		}
	}
	return err
}
