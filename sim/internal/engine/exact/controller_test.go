package exact_test

import (
	"context"
	cryptorand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// disorderly fills in each ConfigMap once, with whatever chance gives it.
type disorderly struct {
	client client.Client
	// lock is held across a request.
	lock sync.Locker
}

func (d *disorderly) setup(mgr manager.Manager) error {
	d.client = mgr.GetClient()
	return builder.ControllerManagedBy(mgr).For(&corev1.ConfigMap{}).
		WithOptions(controller.Options{MaxConcurrentReconciles: 4}).Complete(d)
}

func (d *disorderly) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var c corev1.ConfigMap
	if err := d.client.Get(ctx, req.NamespacedName, &c); err != nil || c.Labels["fill"] == "" || c.Data != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	c.Data = map[string]string{
		"order":  mapOrder(),
		"select": selections(),
		"draw-1": fmt.Sprint(rand.Uint64()), "draw-2": fmt.Sprint(rand.Uint64()),
		"token-1": cryptorand.Text(), "token-2": cryptorand.Text(),
	}
	time.Sleep(rand.N(3 * time.Millisecond).Truncate(time.Millisecond))
	d.lock.Lock()
	defer d.lock.Unlock()
	return reconcile.Result{}, d.client.Update(ctx, &c)
}

func mapOrder() string {
	letters := map[string]bool{}
	for _, letter := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		letters[letter] = true
	}
	var order strings.Builder
	for letter := range letters {
		order.WriteString(letter)
	}
	return order.String()
}

func selections() string {
	ready := make(chan struct{})
	close(ready)
	var taken strings.Builder
	for range 16 {
		select {
		case <-ready:
			taken.WriteByte('a')
		case <-ready:
			taken.WriteByte('b')
		}
	}
	return taken.String()
}
