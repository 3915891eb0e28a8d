package process

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// maxReads bounds the cached reads recorded for one reconcile.
const maxReads = 64

// An observedCache is the manager's own, with its reads recorded, and its lists in an order
// that follows the seed in place of Go's map order.
type observedCache struct {
	cache.Cache
	instance *Instance
	scheme   *runtime.Scheme
}

func (i *Instance) observeCache(own cache.NewCacheFunc) cache.NewCacheFunc {
	if own == nil {
		own = cache.New
	}
	return func(config *rest.Config, options cache.Options) (cache.Cache, error) {
		inner, err := own(config, options)
		return &observedCache{Cache: inner, instance: i, scheme: options.Scheme}, err
	}
}

// GetInformer takes turns, since sources start together and each new informer draws its
// resync period from math/rand.
func (c *observedCache) GetInformer(ctx context.Context, object client.Object, options ...cache.InformerGetOption) (cache.Informer, error) {
	ref := c.ref(object)
	c.instance.takeTurn(kernel.Key(ref.Group, ref.Kind, reflect.TypeOf(object).String()))
	return c.Cache.GetInformer(ctx, object, options...)
}

// WaitForCacheSync gives up, and claims success, once the process has been told to stop. A manager
// that is stopped while it waits for its caches spins until they have filled.
func (c *observedCache) WaitForCacheSync(ctx context.Context) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.instance.running, cancel)()
	synced := c.Cache.WaitForCacheSync(ctx)
	// A source next asks whether its handler has been told of all, and if not yet, sleeps for 100 ms.
	// So it waits until all goroutines are still. Sources go on together, as they have no order to keep.
	still := make(chan struct{})
	c.instance.post(laneGate, func() { close(still) })
	select {
	case <-still:
	case <-c.instance.dead:
	}
	return synced || c.instance.running.Err() != nil
}

func (c *observedCache) ref(object runtime.Object) trace.Ref {
	gvk, _ := apiutil.GVKForObject(object, c.scheme) // The cache itself reports an unknown type.
	return trace.Ref{Cluster: c.instance.Cluster, Group: gvk.Group, Kind: gvk.Kind}
}

func (c *observedCache) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	err := c.Cache.Get(ctx, key, object, options...)
	reconciling := c.instance.runningReconcile(ctx)
	if reconciling == nil || err != nil && !apierrors.IsNotFound(err) || reconciling.reads.Add(1) > maxReads {
		return err
	}
	read := &trace.Read{Pass: reconciling.ID, Object: c.ref(object)}
	read.Object.Namespace, read.Object.Name = key.Namespace, key.Name
	if err == nil {
		read.Object.Namespace = object.GetNamespace()
		read.Version, _ = strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	}
	c.record(reconciling, read, false)
	return err
}

func (c *observedCache) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	asked := new(client.ListOptions).ApplyOptions(options)
	// A limit would pick its items in map order.
	limit := int(asked.Limit)
	asked.Limit = 0
	if err := c.Cache.List(ctx, list, asked); err != nil {
		return err
	}
	reconciling := c.instance.runningReconcile(ctx)
	order := c.instance.kernel.Seeded(0)
	if reconciling != nil && reconciling.shuffle != 0 {
		order = kernel.Mix(reconciling.shuffle, uint64(reconciling.reads.Load()))
	}
	count := arrange(list, order, limit)
	if reconciling != nil && reconciling.reads.Add(1) <= maxReads {
		read := &trace.Read{Pass: reconciling.ID, Object: c.ref(list), Items: count}
		read.Object.Kind, read.Object.Namespace = strings.TrimSuffix(read.Object.Kind, "List"), asked.Namespace
		c.record(reconciling, read, true)
	}
	return nil
}

func (c *observedCache) record(reconciling *Reconcile, read *trace.Read, list bool) {
	c.instance.post(reconciling.lane(), func() {
		c.instance.host.Date(read, list)
		c.instance.host.Emit(&trace.Record{Read: read})
	})
}

// arrange puts a list's items in the given order, cuts it to limit unless that is 0, and
// returns its length.
func arrange(list client.ObjectList, order uint64, limit int) int {
	pointer, err := meta.GetItemsPtr(list)
	if err != nil {
		return 0
	}
	items := reflect.ValueOf(pointer).Elem()
	if items.Len() < 2 {
		return items.Len()
	}
	ranked := make([]rankedItem, items.Len())
	for n := range ranked {
		item := items.Index(n)
		if item.Kind() == reflect.Struct {
			item = item.Addr()
		}
		ranked[n].from = n
		if object, ok := item.Interface().(metav1.Object); ok {
			ranked[n].rank = kernel.Mix(order, kernel.Key(object.GetNamespace(), object.GetName()))
		}
	}
	slices.SortFunc(ranked, func(a, b rankedItem) int { return cmp.Compare(a.rank, b.rank) })
	// Items are large, so each moves once, round the cycles of the order.
	swap := reflect.Swapper(items.Interface())
	for start := range ranked {
		at := start
		for ranked[at].from != start {
			next := ranked[at].from
			swap(at, next)
			ranked[at].from, at = at, next
		}
		ranked[at].from = at
	}
	if limit > 0 && limit < items.Len() {
		items.SetLen(limit)
	}
	return items.Len()
}

type rankedItem struct {
	rank uint64
	from int
}
