package apiserver

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

func ownService() *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: metav1.NamespaceDefault, Name: "kubernetes", Labels: map[string]string{"component": "apiserver", "provider": "kubernetes"},
		},
		Spec: corev1.ServiceSpec{
			ClusterIP: addressAt(1), IPFamilyPolicy: new(corev1.IPFamilyPolicySingleStack),
			Ports: []corev1.ServicePort{{Name: "https", Port: 443, TargetPort: intstr.FromInt32(6443)}},
		},
	}
}

// A standardSet holds the standard objects of the clusters that were made in one second, which in virtual time is
// all of them. A kind is decoded when it is first used, and a server copies its collection when it first writes to
// it, so a run pays nothing for the kinds that it leaves alone.
type standardSet struct {
	start time.Time
	kinds map[schema.GroupKind]func() *collection
}

var latestStandardSet atomic.Pointer[standardSet]

func standardSetAt(start time.Time) *standardSet {
	if set := latestStandardSet.Load(); set != nil && set.start.Equal(start) {
		return set
	}
	set := &standardSet{start: start, kinds: map[schema.GroupKind]func() *collection{}}
	for _, kind := range standard.Kinds() {
		set.kinds[kind] = sync.OnceValue(func() *collection { return set.decode(kind) })
	}
	latestStandardSet.Store(set)
	return set
}

func (set *standardSet) decode(kind schema.GroupKind) *collection {
	r, c := builtins().byKind[kind], &collection{}
	for _, text := range standard.Objects(kind, set.start) {
		d := r.fromJSON([]byte(text))
		if d.err != nil {
			panic(fmt.Sprintf("decoding a standard %s: %v", kind, d.err))
		}
		d.meet(nil)
		m := d.meta
		m.UID, m.ResourceVersion, m.CreationTimestamp = new(identities).uid(subjectOf(r, m.Namespace, m.Name), 0), "1", metav1.NewTime(set.start)
		o := d.object(nil)
		o.Standard = true
		c.Record(store.Event{Type: watch.Added, New: o})
	}
	c.Compact(0)
	return c
}

// AddStandard stores a standard object that comes with another, as kube-root-ca.crt does with a namespace.
// There is no admission or validation.
func (s *Server) AddStandard(manager string, object runtime.Object) error {
	if s.options.Upstream != nil {
		_, err := s.Create(context.Background(), manager, object)
		return err
	}
	q, d, err := s.direct(context.Background(), "create", manager, "", object)
	if err != nil {
		return err
	}
	q.track(d, nil)
	q.identify(d.meta)
	o := d.object(nil)
	o.Standard = true
	_, err = q.commit(watch.Added, nil, o)
	return err
}
